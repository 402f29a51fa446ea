package change

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/runner"
)

// These are the pages that may stand before and after the form.

// addressForm returns a form that asks for the address once more, or nil. One that would send another mail is none.
func (g *rules) addressForm(s runner.Situation) *forms.Form {
	for _, form := range forms.All(s.Page, g.Progress.Hints) {
		if len(form.Identity) == 0 || form.Submit == nil || form.Code != nil || len(plan.PasswordFields(s.Page, form.Number)) > 0 ||
			form.Purpose != forms.Recovery && form.Purpose != forms.Unknown || gate.FormFingerprint(s.Page, form.Number) == g.change.RequestForm {
			continue
		}
		asks := lexicon.Concepts(form.Submit.Label()) | lexicon.Concepts(s.Page.Forms[form.Number-1].Intro)&(lexicon.Send|lexicon.Link)
		if wording.Continues(form.Submit.Label()) && !asks.Any(lexicon.Send|lexicon.Link|lexicon.Again) && !lexicon.Concepts(form.Identity[0].Heading).Has(lexicon.Forgot) {
			return &form
		}
	}
	return nil
}

// landing returns the press of the one button that goes on, on a page that has nothing to fill in. It may return nil.
func (g *rules) landing(s runner.Situation) (move *plan.Move) {
	if signedIn, _ := account.OffersSignOut(s.Page); signedIn || s.Submits > 0 && g.change.CodeLength == 0 || saysMailSent(s.Page.Texts).Kind == lexicon.Sent && g.change.CodeLength == 0 && s.Patience < match.Spent {
		return nil
	}
	for i := range s.Page.Elements {
		el := &s.Page.Elements[i]
		outside := el.Layer != 0 && !s.Page.Layers[el.Layer-1].Dialog || slices.Contains([]string{"header", "nav", "footer", "aside"}, el.Landmark)
		// A link that leads to the form for a request would start it all again.
		startsOver := el.Role == "link" && (lexicon.Concepts(el.Label()).Has(lexicon.Forgot) || site.Place(el.Href) == g.change.RequestPlace)
		if !el.IsPressable() || el.Disabled || outside || startsOver || s.Page.HasOpenField(el.Form) || !wording.Continues(el.Label()) || s.Tried[overlay.Key(s.Page, el)] {
			continue
		}
		if move != nil {
			return nil
		}
		move = &plan.Move{Method: script.Click, Element: el, Commit: true, Instruction: fmt.Sprintf("Click %q", el.Label())}
	}
	return move
}

// dialog returns the next move in one that asks, after the form was sent, whether the password is really to be changed. It may want the current one. It may return nil.
func (g *rules) dialog(s runner.Situation) *plan.Move {
	page, form := s.Page, &forms.Form{}
	inDialog := func(layer int) bool { return layer != 0 && page.Layers[layer-1].Dialog }
	var entries []plan.Entry
	for i := range page.Elements {
		switch el, words := &page.Elements[i], lexicon.Concepts(page.Elements[i].Label()); {
		case !inDialog(el.Layer):
		case el.Type == "password" && g.change.KnowsCurrent && len(entries) == 0 && roleOf(el) <= wording.Current:
			entries = []plan.Entry{{Field: el, Placeholder: Current}}
		case el.IsField():
			return nil
		case el.Role == "button" && words.Any(lexicon.Confirm|lexicon.Continue|lexicon.Change|lexicon.Save) && !words.Any(lexicon.Harmful|lexicon.Cancel|lexicon.Close|lexicon.Not):
			if form.Submit != nil {
				return nil
			}
			form.Submit = el
		}
	}
	said := ""
	for _, text := range page.Texts {
		if inDialog(text.Layer) {
			said += text.Text + "\n"
		}
	}
	about := lexicon.Concepts(said)
	asks := len(entries) > 0 || strings.ContainsAny(said, "?？؟")
	if g.assured || form.Submit == nil || !asks || !about.Has(lexicon.Password) || about.Any(lexicon.Harmful) || wording.SignsOut(form.Submit.Label()) || wording.PasswordChanged(said) {
		return nil
	}
	return plan.Send(form, entries, s.Fills.Fields(page))
}
