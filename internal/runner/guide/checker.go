package guide

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/match/value"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A checker takes a playbook's expect and read steps. It finds their elements by words in every run.
type checker struct {
	Words
	// first is the text that the element showed when it was first seen on a page with no request out, and changed is set once it has shown another.
	first   *string
	changed bool
}

// next proposes a step once it holds and the page has shown all that it will.
func (c *checker) next(s runner.Situation, step script.Step) runner.Proposal {
	page := c.Mask.Reveal(s.Raw, s.Page)
	pick := c.Find(page, step.Index, step.Places)
	known := pick.Element != nil && step.Element != nil && c.isLearned(step.Element, pick.Element)
	if why := c.failure(&step, pick, known); why != nil {
		if s.Patience < match.Spent {
			return runner.Proposal{}
		}
		return runner.End(cmp.Or(s.Trouble, why))
	}
	el, text := s.Page.ByRef(pick.Element.Ref), Shows(pick.Element)
	if !s.SiteBusy {
		c.changed, c.first = c.changed || c.first != nil && *c.first != text, cmp.Or(c.first, &text)
	}
	reading := &runner.Reading{Text: text, Fresh: isFresh(s, el)}
	// A text may stand in for one that is still to come.
	provisional := step.Method == script.Read && (!known || step.WaitsFor != "" || step.Element.Text != shapeOf(text) || classify.AsksToWait([]snapshot.Text{{Text: text}}))
	switch {
	case s.Patience == match.Spent:
	case s.SiteBusy, s.Patience == match.Early && (!pick.Exact && !known || !reading.Fresh && !s.Navigated()):
		return runner.Proposal{}
	case !s.Steady && (provisional || !reading.Fresh && s.Answer != nil && !s.Answer.LedOn(s.Page)):
		return runner.Proposal{}
	}
	said := &c.Book.Steps[step.Index]
	if step.Method == script.Read {
		reading.As = said.As
	}
	m := &runner.Move{Action: driver.Action{Step: step, Element: el}, Reading: reading, Changed: !known || c.changed && step.WaitsFor == "" && step.Method == script.Read}
	if m.Decisions = []report.Decision{match.Decision(&step, report.Hit, "", nil)}; m.Changed {
		m.Step = c.learn(step, el, text)
		m.Step.Places = c.Places(page, step.Index, pick.Element)
		m.Decisions = []report.Decision{match.Decision(&script.Step{}, report.Resolved, report.Cold, m.Step.Element)}
	}
	m.Decisions[0].Intent = c.Mask.Text(fmt.Sprintf("%s %q", said.Action, said.Target))
	c.first, c.changed = nil, false
	return runner.Take(m)
}

// failure returns why the step does not hold on the element that its words have found, or nil.
func (c *checker) failure(step *script.Step, pick intent.Pick, known bool) *report.Verdict {
	said, el := &c.Book.Steps[step.Index], pick.Element
	stop := func(code report.ReasonCode, why string) *report.Verdict {
		return report.Stop(report.Failed, code, "step %d: %s", step.Index+1, c.Mask.Text(why))
	}
	if el == nil {
		return stop(report.ElementNotFound, pick.Why)
	}
	only := c.Mask.SecretsOnly()
	text, wanted := Shows(el), only.Expand(only.Text(said.Value))
	switch {
	case said.Action == playbook.Read && el.Type == "password":
		return stop(report.UnexpectedText, fmt.Sprintf("%s holds a password, which is never read", el))
	case said.Action == playbook.Read && step.Element != nil && !known && !pick.Exact:
		return stop(report.ElementChanged, fmt.Sprintf("%q meant %s, and now finds only %s", said.Target, step.Element, el))
	case said.Action == playbook.Read:
	case wanted != "" && !says(el, text, wanted):
		return stop(report.UnexpectedText, fmt.Sprintf("%q shows %.200q, and not %q", said.Target, text, wanted))
	// "Order placed" is an excerpt of "Order not placed".
	case wanted == "" && el.IsRead() && !pick.Exact && denies(text) && !denies(only.Expand(said.Target)) && sharesWords(text, said.Target):
		return stop(report.UnexpectedText, fmt.Sprintf("the page says %.200q, and not %q", text, said.Target))
	}
	return nil
}

func denies(text string) bool { return lexicon.Concepts(text).Has(lexicon.Not) }

func sharesWords(text, target string) bool {
	for _, word := range compare.Words(target) {
		if !intent.IsFiller(word) && value.StandsIn(text, word) {
			return true
		}
	}
	return false
}

// says reports whether an element shows the wanted text: a field all of it, and a sentence as a statement.
func says(el *snapshot.Element, text, wanted string) bool {
	if el.IsChoice() {
		ticked, err := strconv.ParseBool(strings.NewReplacer("unchecked", "false", "checked", "true").Replace(strings.ToLower(wanted)))
		return err == nil && ticked == el.Checked
	}
	return compare.Fold(text) == compare.Fold(wanted) || !el.HasValue() && value.StandsIn(text, wanted) && classify.States(text, wanted)
}

// Shows returns what a read of the element gives.
func Shows(el *snapshot.Element) string {
	switch {
	case el.IsChoice():
		return strconv.FormatBool(el.Checked)
	case el.HasValue():
		return el.Choice()
	case el.IsRead():
		return cmp.Or(el.Value, el.Text)
	}
	return cmp.Or(el.Text, el.Label())
}

// isFresh reports whether the page shows an element's words more often than it did before the submit, or else before the last action.
func isFresh(s runner.Situation, el *snapshot.Element) bool {
	var before *snapshot.Snapshot
	if s.Answer != nil {
		before = s.Answer.Before
	} else if s.Effect != nil {
		before = s.Effect.Before
	}
	count := func(page *snapshot.Snapshot, words string) (n int) {
		for _, text := range page.Texts {
			// A region has the words of several blocks.
			if words != "" && (strings.Contains(text.Text, words) && value.StandsIn(text.Text, words) || el.Role == "region" && strings.Contains(words, text.Text)) {
				n++
			}
		}
		return n
	}
	return before == nil || count(s.Page, el.Text) > count(before, el.Text)
}

func (c *checker) isLearned(learned, live *snapshot.Element) bool {
	return learned.Role == live.Role && learned.Tag == live.Tag && (learned.Name == "" || value.Run{Values: c.values()}.Fits(learned.Name, live.Name, true))
}

// learn returns the step with what sort of element it has found. What that showed is the user's data, and is not kept.
func (c *checker) learn(step script.Step, el *snapshot.Element, text string) script.Step {
	kept := &snapshot.Element{Tag: el.Tag, Role: el.Role, XPath: el.XPath}
	if el.IsRead() || el.HasValue() {
		kept.Name = el.Name
	}
	step.XPath, step.Element, step.Fingerprint = el.XPath, kept, new(gate.Fingerprint(kept))
	if step.Method == script.Read {
		if kept.Text = shapeOf(text); c.changed {
			step.WaitsFor = script.Text
		}
	}
	return step
}

// shapeOf says only whether a text has letters, and whether it has digits.
func shapeOf(text string) (shape string) {
	if strings.ContainsFunc(text, unicode.IsLetter) {
		shape += "a"
	}
	if strings.ContainsFunc(text, unicode.IsDigit) {
		shape += "0"
	}
	return shape
}
