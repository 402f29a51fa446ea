package guide

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
)

var methods = map[playbook.Action]script.Method{
	playbook.Click: script.Click, playbook.Type: script.Fill, playbook.Select: script.Select, playbook.Check: script.Check,
	playbook.Uncheck: script.Uncheck, playbook.Hover: script.Hover, playbook.Press: script.Press, playbook.Upload: script.Upload,
	playbook.Expect: script.Expect, playbook.Read: script.Read,
}

// StepsOf returns a playbook as masked steps that have words and no selectors. Each one's Index is its position in the playbook.
func StepsOf(book *playbook.Playbook, m *mask.Mask) (steps []script.Step) {
	if book.Steps[0].Action != playbook.Goto {
		steps = append(steps, script.Visit(book.EntryURL))
	}
	// A text that only happens to be one of this run's values is the same text in the next run.
	m = m.SecretsOnly()
	for i, said := range book.Steps {
		step := script.Step{ActionType: script.ActElement, Method: methods[said.Action]}
		switch {
		case said.Action == playbook.Goto:
			step = script.Visit(m.URL(said.Target))
		case said.Action == playbook.Wait:
			step = script.Step{ActionType: script.Wait, DurationMs: float64(said.Duration().Milliseconds())}
		case said.Input() != "":
			step.Arguments = []string{m.Text(said.Input())}
		}
		step.Index, step.Instruction, step.Commit, step.Source = i, m.Text(said.Instruction), book.IsCommit(i), sourceOf(book, i, m)
		steps = append(steps, step)
	}
	return steps
}

// sourceOf returns a digest of all that decides which element a step goes to. Its own text does not go into it, nor does any password.
func sourceOf(book *playbook.Playbook, i int, m *mask.Mask) string {
	said := &book.Steps[i]
	words := said.Words() + "\n" + said.Instruction
	for j, other := range book.Steps {
		switch {
		case other.Action != playbook.Type || script.Placeholder.MatchString(other.Target):
		case mask.NamesSecret(other.Instruction):
			words = strings.ReplaceAll(words, other.Target, "")
		// Any other text may also name the row of a step.
		case j == i:
			words = strings.Replace(words, other.Target, "", 1)
		}
	}
	switch said.Action {
	case playbook.Goto:
		words += site.Stored(m.URL(said.Target))
	case playbook.Type:
		words += strings.Join(said.Placeholders(), " ")
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(string(said.Action)+"\n"+m.Text(words))))
}

// Texts returns what each step of a playbook types, by the placeholder that a script has for a password. The playbook may be nil.
func Texts(book *playbook.Playbook) map[string]string {
	texts := map[string]string{}
	for i := 0; book != nil && i < len(book.Steps); i++ {
		texts[placeholderOf(i)] = book.Steps[i].Target
	}
	return texts
}

const textPrefix = "__PLAYBOOK_STEP_"

func placeholderOf(index int) string { return fmt.Sprintf("%s%d__", textPrefix, index+1) }

// IsPlaybookText reports whether a step's argument stands for a secret that its playbook holds.
func IsPlaybookText(argument string) bool { return strings.HasPrefix(argument, textPrefix) }

// Attach gives the steps of a script their positions in the playbook that it was learned from. Said is from StepsOf.
// It merges the two if a step's words now read otherwise, as they do where this run's identity is one of them.
func Attach(learned, said []script.Step) []script.Step {
	steps := slices.Clone(learned)
	for i, j := range pair(learned, said) {
		if j >= 0 {
			steps[i].Index = said[j].Index
		} else if steps[i].Source != "" {
			return Merge(learned, said)
		}
	}
	return steps
}

// Merge returns the steps of a playbook that was edited. Those that the script has too keep what it has learned of their elements.
func Merge(learned, said []script.Step) (steps []script.Step) {
	for i, j := range pair(said, learned) {
		step := said[i]
		if j < 0 || step.ActionType != script.ActElement {
			steps = append(steps, step)
			continue
		}
		first := j
		for first > 0 && learned[first-1].Optional && learned[first-1].Source == "" {
			first--
		}
		steps = append(steps, learned[first:j+1]...)
		kept := &steps[len(steps)-1]
		if IsPlaybookText(kept.Argument()) {
			step.Arguments = []string{placeholderOf(step.Index)}
		} else {
			kept.Instruction = step.Instruction
		}
		kept.Index, kept.Arguments, kept.Commit, kept.Answer = step.Index, step.Arguments, step.Commit, nil
	}
	return steps
}

// pair returns, for each step of a, the position of the one in b that has the same source, or -1. It keeps their order, and pairs as many as it can.
func pair(a, b []script.Step) []int {
	same := func(i, j int) bool { return a[i].Source != "" && a[i].Source == b[j].Source }
	// common[i][j] counts the pairs among a[i:] and b[j:].
	common := make([][]int, len(a)+1)
	for i := len(a); i >= 0; i-- {
		common[i] = make([]int, len(b)+1)
		for j := len(b) - 1; j >= 0 && i < len(a); j-- {
			if common[i][j] = max(common[i+1][j], common[i][j+1]); same(i, j) {
				common[i][j] = common[i+1][j+1] + 1
			}
		}
	}
	partners := slices.Repeat([]int{-1}, len(a))
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case same(i, j):
			partners[i] = j
			i, j = i+1, j+1
		case common[i+1][j] >= common[i][j+1]:
			i++
		default:
			j++
		}
	}
	return partners
}
