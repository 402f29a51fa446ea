package teach

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/match/value"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

func (s *Session) words() guide.Words {
	return guide.Words{Book: s.run.Playbook, Mask: s.run.Mask, Forms: forms.Reader{}}
}

// reword gives step i the first of the wordings by which it finds the element, and reports whether there was one.
func reword(w guide.Words, i int, page *snapshot.Snapshot, el *snapshot.Element, wordings []playbook.Step) bool {
	old := w.Book.Steps[i]
	for _, wording := range wordings {
		if w.Book.Steps[i] = wording; wording.Target != "" && w.Find(page, i, nil).Element == el {
			return true
		}
	}
	w.Book.Steps[i] = old
	return false
}

// WordsFor returns the step with words for an element of the page. If none find it, they only describe it, and a run goes by its fingerprint.
func (s *Session) WordsFor(said playbook.Step, page *snapshot.Snapshot, el *snapshot.Element) (playbook.Step, error) {
	if !guide.Suits(said.Action, el) && said.Action != playbook.Click {
		return said, fmt.Errorf("%q cannot be done to %s", said.Action, el)
	}
	plain, _ := intent.Words(page, el)
	// A position would mean whatever stands there in the next run, and it is this element that was pointed at.
	if intent.NamesPosition(plain, el) {
		plain = ""
	}
	label := snapshot.WithoutIcons(el.Label())
	var wordings []playbook.Step
	add := func(target, instruction string) {
		wording := said
		if wording.Instruction = instruction; said.Action != playbook.Type {
			wording.Target = target
		}
		wordings = append(wordings, wording)
	}
	switch said.Action {
	case playbook.Type:
		add("", intent.TypingInstruction(el, said.Target))
		if plain != "" {
			add("", "Type it into "+plain)
		}
	case playbook.Click:
		add(value.WithoutCount(label), "")
		add(plain, "")
		if instruction := intent.ClickInstruction(page, el); !intent.NamesPosition(instruction, el) {
			add(el.Label(), instruction)
		}
	case playbook.Select:
		// A dropdown that is only a button is named by its choice, which is another in the next run.
		if dropdowns := guide.WithDropdowns(page); !el.HasValue() && el.Expands {
			captioned, _ := intent.Words(dropdowns, dropdowns.ByRef(el.Ref))
			add(captioned, "")
		}
		fallthrough
	default:
		add(label, "")
		add(plain, "")
	}
	w := s.words()
	w.Book = &playbook.Playbook{Steps: []playbook.Step{said}}
	if !reword(w, 0, page, el, wordings) {
		add(cmp.Or(el.Label(), "the "+el.Role), wordings[0].Instruction)
		return wordings[len(wordings)-1], nil
	}
	return w.Book.Steps[0], nil
}

var numbered = regexp.MustCompile(`\S*\d\S*`)

// renameRead names the element of a read by something other than its text, which the next run may not share. It reports whether the step now has such words.
func renameRead(w guide.Words, i int, t taken) bool {
	said, el := w.Book.Steps[i], t.element
	quotes := func(target string) bool {
		target = strings.Trim(target, `"“”`)
		return el.IsRead() && (value.StandsIn(el.Text, target) || value.StandsIn(target, el.Text)) && !value.StandsIn(el.Name, target)
	}
	if !quotes(said.Target) {
		return true
	}
	named, worded := said, said
	if named.Target, _ = intent.Words(t.page, el); !quotes(named.Target) && reword(w, i, t.page, el, []playbook.Step{named}) {
		return true
	}
	// The words of "Order 1002 was placed" stay, and its number is what is read for.
	worded.Target = strings.Join(strings.Fields(numbered.ReplaceAllString(said.Target, "")), " ")
	return numbered.MatchString(said.Target) && strings.Contains(worded.Target, " ") && reword(w, i, t.page, el, []playbook.Step{worded})
}

// byValues returns wordings that choose the element by values in its row or heading.
func byValues(said playbook.Step, el *snapshot.Element, values []value.Value) (wordings []playbook.Step) {
	label := cmp.Or(value.WithoutCount(el.Label()), "the "+el.Role)
	for _, pointer := range []string{" for ", " under ", " next to "} {
		wording, place := said, ""
		for _, v := range values {
			label, place = v.Replace(label), place+pointer+v.Placeholder
		}
		switch said.Action {
		case playbook.Type:
			wording.Instruction = fmt.Sprintf("Type it into “%s”%s", label, place)
		case playbook.Click:
			wording.Target, wording.Instruction = label, fmt.Sprintf("Click “%s”%s", label, place)
		default:
			wording.Target, wording.Instruction = label+place, ""
		}
		wordings = append(wordings, wording)
	}
	return wordings
}

// hasNamesake reports whether only its row or heading tells the element from another.
func hasNamesake(page *snapshot.Snapshot, el *snapshot.Element) bool {
	return slices.ContainsFunc(page.Elements, func(other snapshot.Element) bool {
		return other.Ref != el.Ref && other.Role == el.Role && other.Label() == el.Label()
	})
}
