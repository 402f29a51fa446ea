package guide

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A Playbook guides a flow along steps in plain words.
type Playbook struct {
	cursor
	book *playbook.Playbook
	// bare holds, by the index of a click, the XPath of the plain text that is taken for its element.
	bare map[int]string
}

// NewPlaybook returns the guide for a playbook.
func NewPlaybook(config Config, book *playbook.Playbook) *Playbook {
	return &Playbook{cursor{Config: config, steps: StepsOf(book, config.Mask)}, book, map[int]string{}}
}

// StepsOf returns a playbook as masked steps that have words and no selectors. Each one's Index is its position in the playbook.
func StepsOf(book *playbook.Playbook, m *mask.Mask) (steps []script.Step) {
	if book.Steps[0].Action != playbook.Goto {
		steps = append(steps, script.Visit(book.EntryURL))
	}
	for i, said := range book.Steps {
		step := script.Step{ActionType: script.ActElement, Method: script.Click}
		switch said.Action {
		case playbook.Goto:
			step = script.Visit(m.URL(said.Target))
		case playbook.Wait:
			step = script.Step{ActionType: script.Wait, DurationMs: float64(said.Duration().Milliseconds())}
		case playbook.Type:
			step.Method, step.Arguments = script.Fill, []string{m.Text(said.Target)}
		}
		step.Index, step.Instruction, step.Commit = i, m.Text(said.Instruction), book.IsCommit(i)
		steps = append(steps, step)
	}
	return steps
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

// Ahead implements runner.Guide.
func (g *Playbook) Ahead(s runner.Situation) (*runner.Move, runner.Look) {
	move, look := g.cursor.Ahead(s)
	if xpath := g.bare[g.at]; xpath != "" {
		look.Selectors.XPath = xpath
	}
	return move, look
}

// Next implements runner.Guide.
func (g *Playbook) Next(ctx context.Context, s runner.Situation) (runner.Proposal, error) {
	return g.next(s, func(step script.Step) runner.Proposal { return g.find(ctx, s, step) }), nil
}

func (g *Playbook) find(ctx context.Context, s runner.Situation, step script.Step) runner.Proposal {
	// An earlier step may have typed a secret that this one mentions.
	step.Instruction = g.Mask.Text(step.Instruction)
	pick := g.pick(s, &step)
	// A loose match waits longer, as the exact one may be still to come.
	if s.Patience == match.Early && (pick.Element == nil || !pick.Exact || s.Busy) || s.Patience == match.Calm && pick.Element == nil && !g.Rules.SeesWay(s) {
		return runner.Proposal{}
	}
	missed := match.Decision(&step, report.Missed, report.Cold, nil)
	if step.Instruction == "" && step.Method == script.Click {
		missed.Intent = fmt.Sprintf("Click %q", g.target(&step))
	}
	if pick.Element == nil {
		// The commit is not spent on what may be only text.
		if step.Method == script.Click && !step.Commit && g.bare[g.at] == "" {
			if g.bare[g.at] = intent.BareTarget(s.Page, g.target(&step)); g.bare[g.at] != "" {
				return runner.Proposal{Kind: runner.LookAgain}
			}
		}
		if !s.OnSite {
			return runner.End(driver.Foreign(s.Page.URL()))
		}
		if m := consent(s); m != nil && g.ClearsConsent {
			return runner.Take(m)
		}
		if text := step.Argument(); step.Method == script.Fill && text != "" && !script.Placeholder.MatchString(text) {
			// Without its field, nothing shows that the text is no password.
			missed.Intent = strings.ReplaceAll(missed.Intent, text, "…")
		}
		refused := missed
		refused.Decision, refused.Reason, refused.Detail = report.Refused, pick.Miss, pick.Why
		g.Log.Decide(missed, refused)
		return g.giveUp(ctx, s, report.Stop(report.Failed, report.ElementNotFound, "step %d: %s", step.Index+1, pick.Why))
	}
	if step.Method == script.Fill && (mask.TakesSecret(pick.Element) || mask.NamesSecret(step.Instruction)) && !script.Placeholder.MatchString(step.Argument()) {
		// The script is tied to its playbook, and looks the password up there.
		step.Arguments, step.Instruction, missed.Intent = []string{placeholderOf(step.Index)}, "Type the password", "Type the password"
	}
	m := s.Found(step, pick.Element)
	m.Decisions[0].Intent = missed.Intent
	m.Decisions = slices.Insert(m.Decisions, 0, missed)
	return runner.Take(g.advancing(m))
}

// pick finds a step's element by its words.
func (g *Playbook) pick(s runner.Situation, step *script.Step) (pick intent.Pick) {
	toClick := func(step *script.Step) intent.Pick { return intent.ToClick(s.Page, g.target(step), step.Instruction) }
	if step.Method == script.Click {
		pick = toClick(step)
	} else {
		var button *snapshot.Element
		if i := slices.IndexFunc(g.Remaining(), func(later script.Step) bool { return later.Method == script.Click }); i >= 0 {
			button = toClick(&g.Remaining()[i]).Element
		}
		pick = intent.ToType(s.Page, step.Argument(), step.Instruction, button, g.Forms)
	}
	by := match.ByPartOfWords
	if pick.Exact {
		by = match.ByWords
	}
	if pick.Element != nil {
		if why := g.Rules.Objection(s, step, pick.Element, by); why != "" {
			return intent.Pick{Miss: report.ContentDrift, Why: why}
		}
	}
	return pick
}

func (g *Playbook) target(step *script.Step) string {
	return g.Mask.Text(g.book.Steps[step.Index].Target)
}
