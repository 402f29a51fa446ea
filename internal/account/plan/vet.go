package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const (
	// forbidden are what no name, id or heading of a model's pick may speak of. Markup says "active" too often for Activate to count there.
	forbidden = forms.Unrelated&^lexicon.Activate | lexicon.Captcha
	// access are the words of getting back into an account.
	access = lexicon.Password | lexicon.Forgot | lexicon.Reset | lexicon.Trouble | lexicon.SignIn
)

// Vet returns why a reset must not take a step that a model asks for, or "". A page can talk a model
// into anything, so only what the rules read off the element counts. Words are those drawn on it, if any.
func (p *Progress) Vet(page *snapshot.Snapshot, method script.Method, el *snapshot.Element, words string) string {
	if why := p.Objection(page, el); why != "" {
		return why
	}
	switch {
	case method == script.Fill:
		return p.vetField(page, el)
	case method == script.Press && (el.Value != script.Identity || hasPassword(page, el.Form)):
		return fmt.Sprintf("Enter in %s would not send the identity for a reset", el)
	case method == script.Press:
		return p.harmInForm(page, el)
	case !p.typed && lexicon.Concepts(el.Label()+" "+words).Has(lexicon.Send) && !gate.LeadsSomewhere(el):
		return fmt.Sprintf("%s sends something, and the identity is not yet typed", el)
	}
	filled := slices.ContainsFunc(page.Members(el.Form), func(field *snapshot.Element) bool { return field.Value == script.Identity })
	if !filled && (posts(page, el) || p.typed && el.Form != 0) {
		return fmt.Sprintf("%s belongs to a form that does not hold the identity", el)
	}
	return Harm(el, words)
}

// Harm returns why a reset never clicks an element, whatever came before, or "".
func Harm(el *snapshot.Element, words string) string {
	words = el.Label() + " " + words
	about := []string{words, el.ID, el.NameAttr, el.TestID, el.Heading, pathOf(el.Href), pathOf(el.Action)}
	if el.Label() == "" {
		about = append(about, el.Class, el.Row)
	}
	switch {
	case el.TakesText(), el.Tag == "select":
		return fmt.Sprintf("%s is not there to be clicked", el)
	case names(forbidden, about...), names(lexicon.Again|lexicon.Activate, words), namesOtherAction(words):
		return fmt.Sprintf("%s %q does not ask for a reset", el.Role, strings.TrimSpace(words))
	}
	return ""
}

// namesOtherAction reports whether a label names any action but to send, confirm or reset, or one of those to something that is no part of a reset.
func namesOtherAction(label string) bool {
	const own, objects = lexicon.Send | lexicon.Confirm | lexicon.Reset, lexicon.Password | lexicon.Link | lexicon.Email | lexicon.Code
	words := compare.Words(label)
	return slices.ContainsFunc(words, func(word string) bool { return compare.NamesAction(word) && !names(own, word) }) ||
		compare.NamesAction(label) && !names(objects, label) && slices.ContainsFunc(words, func(word string) bool { return !names(own, word) && !intent.IsFiller(word) })
}

// harmInForm returns why the button that sends a field's form must not be pressed, as Enter would, or "".
func (p *Progress) harmInForm(page *snapshot.Snapshot, field *snapshot.Element) string {
	button := forms.Read(page, field.Form, p.Hints).Submit
	members := page.Members(field.Form)
	if i := slices.IndexFunc(members, func(el *snapshot.Element) bool { return el.Submits }); i >= 0 {
		button = members[i]
	}
	if button == nil || field.Form == 0 || p.hasForgotButton(page, field.Form) {
		return ""
	}
	return Harm(button, "")
}

func (p *Progress) vetField(page *snapshot.Snapshot, el *snapshot.Element) string {
	if !p.couldTakeIdentity(page, el) {
		return fmt.Sprintf("%s is no field for the identity", el)
	}
	// Where the page's words say nothing, a model may read them. It may not choose among forms on its own.
	if !speaksOfAccess(page, el) && slices.ContainsFunc(page.Elements, func(other snapshot.Element) bool {
		return other.Form != el.Form && (p.couldTakeIdentity(page, &other) && p.Objection(page, &other) == "" || other.Value == script.Identity)
	}) {
		return fmt.Sprintf("nothing ties %s to a password, and another form could be meant", el)
	}
	return p.harmInForm(page, el)
}

func (p *Progress) couldTakeIdentity(page *snapshot.Snapshot, el *snapshot.Element) bool {
	if el.Role != "textbox" || el.Tag != "input" || el.Shunned || !slices.Contains([]string{"", "text", "email", "tel"}, el.Type) {
		return false
	}
	form := forms.Read(page, el.Form, p.Hints)
	message := el.Form != 0 && slices.ContainsFunc(page.Members(el.Form), func(other *snapshot.Element) bool { return other.Tag == "textarea" })
	return !message && form.Captcha != el && form.Code != el &&
		!names(forbidden|lexicon.Search, el.Label(), el.NameAttr, el.ID, pathOf(el.Action)) && !names(forbidden, el.Heading)
}

// speaksOfAccess looks at a field's own form only, as running text is where a page would lie to a model.
func speaksOfAccess(page *snapshot.Snapshot, field *snapshot.Element) bool {
	return slices.ContainsFunc(page.Members(field.Form), func(el *snapshot.Element) bool {
		return field.Form != 0 && names(access, el.Label(), el.NameAttr, pathOf(el.Action))
	})
}

func names(some lexicon.Concept, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return lexicon.Concepts(text).Any(some) })
}
