package record

import (
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// withheld is what the probe shows of a password or a code.
const withheld = "•"

// pausesFor reports whether an entry is part of a challenge, and so is not kept.
func (r *recording) pausesFor(t *entry) bool {
	if inChallenge(t.page, t.el) {
		if !r.paused {
			r.run.Log.Emit(report.Event{Kind: report.HandedOver, Text: "a challenge: nothing is recorded until it is passed"})
		}
		r.paused = true
		r.remark("What you did in the challenge was left out. A replay needs a person for it too.")
		return true
	}
	r.paused = false
	return false
}

// holdsSecret reports whether an entry types a password or a code.
func (r *recording) holdsSecret(t *entry) bool {
	for _, el := range t.page.Elements {
		if el.Type == "password" {
			r.passwords[el.Ref] = true
		}
	}
	if t.step.Method != script.Fill {
		t.secret = t.sends() && slices.ContainsFunc(t.page.Members(t.el.Form), func(el *snapshot.Element) bool { return r.isPassword(el) && el.Value != "" })
		return false
	}
	if r.isPassword(t.el) {
		r.remark("A password was typed and left out.")
		return true
	}
	return r.holdsCode(t)
}

func (r *recording) isPassword(el *snapshot.Element) bool {
	words := lexicon.Concepts(el.Label())
	named := words.Has(lexicon.Password) && !words.Any(lexicon.Email|lexicon.Username|lexicon.Phone|lexicon.Account|lexicon.Reset) && !lexicon.LeadsToReset(el.Label())
	return el.TakesText() && (r.passwords[el.Ref] || strings.Contains(el.Autocomplete, "password") || named && el.Type != "email" && len(strings.Fields(el.Label())) <= 3)
}

// holdsCode reports whether a fill is a one-time code or another secret. A code after a submit ends the flow.
func (r *recording) holdsCode(t *entry) bool {
	text := t.step.Argument()
	form := forms.Read(t.page, t.el.Form, r.progress.Hints)
	code := text == withheld || t.el == form.Code || strings.Contains(t.el.Autocomplete, "one-time-code")
	// In a language that is not known, a code is a few digits that follow a submit.
	if !code && r.run.Ledger.Committed() && r.masks.text(text) == text && !r.identities().retypes(t) {
		code = regexp.MustCompile(`^ *(\d{4,8}|\d{3,4}[ -]\d{3,4}) *$`).MatchString(text) && !plainlyPersonal(t.el)
	}
	switch {
	case code && r.run.Ledger.Committed():
		r.endsInCode = true
		r.remark("A code was typed. It was left out, with all that came after it.")
	case code:
		r.remark("A secret was typed and left out.")
	}
	return code
}

// plainlyPersonal reports whether the page says that a field is for a postcode, a birthday or the like.
func plainlyPersonal(el *snapshot.Element) bool {
	marks := strings.ToLower(el.Autocomplete + " " + el.NameAttr + " " + el.ID)
	return regexp.MustCompile(`postal|postcode|zip|bday|birth|dob|year|tel|phone|customer|member`).MatchString(marks)
}

// inChallenge reports whether an element is part of a challenge, as against the form that it guards.
func inChallenge(page *snapshot.Snapshot, el *snapshot.Element) bool {
	// Each part is judged alone, and as if it were not yet passed.
	widget := func(part snapshot.Element) bool {
		part.Live = snapshot.Live{}
		return classify.Widget(&snapshot.Snapshot{Frames: []snapshot.Frame{{}}, Elements: []snapshot.Element{part}}, 0)
	}
	path := page.Frames[el.Frame].Path
	for _, owner := range page.Elements {
		if to := append(slices.Clone(page.Frames[owner.Frame].Path), owner.XPath); owner.Role == "iframe" && len(to) <= len(path) && slices.Equal(to, path[:len(to)]) && widget(owner) {
			return true
		}
	}
	form := forms.Read(page, el.Form, forms.Hints{})
	speaksOfOne := func(words string) bool { return lexicon.Concepts(words).Has(lexicon.Captcha) }
	switch {
	case widget(*el) || el == form.Captcha:
		return true
	case slices.Contains(form.Identity, el) || len(form.Identity) > 0 && (el == form.Submit || el.Submits):
		return false
	// A page may ask for a tick beside the very button that sends the mail.
	case el.IsPressable() && lexicon.Concepts(el.Label()).Any(lexicon.Reset|lexicon.Email|lexicon.Link|lexicon.Password) && !speaksOfOne(el.Label()):
		return false
	case el.Layer != 0 && speaksOfOne(page.Layers[el.Layer-1].Hints), speaksOfOne(el.ID + " " + el.Class), !el.Submits && speaksOfOne(el.Label()):
		return true
	}
	// A puzzle of the site's own making fills a dialog, or the page.
	around := &snapshot.Snapshot{Frames: page.Frames}
	around.Texts = slices.DeleteFunc(slices.Clone(page.Texts), func(text snapshot.Text) bool { return text.Layer != el.Layer })
	around.Elements = slices.DeleteFunc(slices.Clone(page.Elements), func(other snapshot.Element) bool {
		return other.Layer != el.Layer || other.Role == "iframe" || other.IsChoice() || form.Captcha != nil && other.Ref == form.Captcha.Ref
	})
	onlyAnswers := form.Captcha != nil && len(form.Identity)+len(form.Wanted) == 0 && el == form.Submit && el.Layer != 0
	return onlyAnswers || classify.Holds(around) == classify.Checking
}
