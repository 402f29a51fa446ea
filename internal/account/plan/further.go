package plan

import (
	"cmp"
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// further returns the step with which a site has answered a submit. The mail
// may be out already, so the page must positively ask for more. A form that
// merely could ask for a reset is not enough.
func (p *Progress) further(page *snapshot.Snapshot) *Move {
	last := p.submits[len(p.submits)-1]
	if last.signIn || last.forgot {
		if form := p.Recovery(page); form != nil && !p.sentBefore(page, form.Number) {
			return p.complete(page, form)
		}
	}
	if last.signIn {
		leads := p.leads(page)
		if len(leads) > 0 && leads[0].Lead == Forgot && leads[0].Element != nil {
			return &leads[0]
		}
		return nil
	}
	for _, form := range forms.All(page, forms.Hints{Address: p.Hints.Address}) {
		if p.asksForMore(page, &form, last) {
			return p.complete(page, &form)
		}
	}
	move := p.nextButton(page, last)
	switch {
	case move == nil || move.Element.Form == 0:
		return move
	case emailRank(move.Element.Label()) > 0:
		// The button names email itself, so only the boxes can be wrong.
		return cmp.Or(p.clearBox(page.Members(move.Element.Form)), move)
	}
	return cmp.Or(p.beforeSending(page, move.Element.Form, move.Element), move)
}

// sameLabel returns the further step of a press that has sent nothing, where the button is named like the one that was pressed.
// It is for a page that has had its full time, since a request that is only late would make this a second one.
func (p *Progress) sameLabel(page *snapshot.Snapshot) *Move {
	last := p.submits[len(p.submits)-1]
	for i := range page.Elements {
		el := &page.Elements[i]
		if !p.Silent || last.signIn || el.Label() != last.label || !el.IsPressable() || el.Disabled || !inFocus(el) || harmful(el) ||
			p.sentBefore(page, el.Form) || hasPassword(page, el.Form) && el.Form != 0 {
			continue
		}
		if el.Form == 0 {
			return click(el)
		}
		if !page.HasOpenField(el.Form) {
			return cmp.Or(p.beforeSending(page, el.Form, el), click(el))
		}
		if form := forms.Read(page, el.Form, p.Hints); form.Purpose == forms.Recovery && form.Code == nil {
			return p.complete(page, &form)
		}
	}
	return nil
}

func (p *Progress) sentBefore(page *snapshot.Snapshot, form int) bool {
	fields := gate.FormFingerprint(page, form)
	return slices.ContainsFunc(p.submits, func(done submit) bool { return !done.signIn && !done.forgot && done.fields == fields })
}

// asksForMore reports whether a form is a choice of method, or the next page of the one that was sent.
func (p *Progress) asksForMore(page *snapshot.Snapshot, form *forms.Form, last submit) bool {
	members := page.Members(form.Number)
	if form.Purpose != forms.Recovery && form.Purpose != forms.Unknown || form.Code != nil || form.Submit == nil ||
		p.sentBefore(page, form.Number) || hasPassword(page, form.Number) || !inFocus(form.Submit) || harmful(form.Submit) {
		return false
	}
	radios := radiosOf(members)
	menu := slices.ContainsFunc(members, func(el *snapshot.Element) bool {
		return slices.ContainsFunc(el.Options, byPhone) || isCustomDropdown(el) && showsPhone(el, members)
	})
	if len(form.Identity) == 0 && (bestForEmail(radios) != nil || menu) {
		return true
	}
	if len(form.Identity) > 0 {
		field := form.Identity[0]
		if p.offered[field.Label()] && field.Label() != "" && !last.forgot {
			return false
		}
		return lexicon.Concepts(field.Label()+" "+field.Heading).Has(lexicon.Confirm) || !last.sends && form.Purpose == forms.Recovery
	}
	return len(form.Wanted) > 0 && !p.Told
}

// nextButton returns a button that is new since the submit and goes on with it.
func (p *Progress) nextButton(page *snapshot.Snapshot, last submit) *Move {
	var fresh []*snapshot.Element
	choice, refusable := false, false
	// After a button that promised no mail, or an answer that only announces one, it is likely still to be sent.
	unsent := !last.sends && !p.Told || p.Announced
	for i := range page.Elements {
		el := &page.Elements[i]
		if !el.IsPressable() || p.offered[el.Label()] || !inFocus(el) || harmful(el) || page.HasOpenField(el.Form) {
			continue
		}
		fresh = append(fresh, el)
		refusable = refusable || lexicon.Concepts(el.Label()).Has(lexicon.Not)
		choice = choice || byPhone(el.Label()) && !lexicon.Concepts(el.Label()).Any(lexicon.Contact|lexicon.Help)
	}
	if email := bestForEmail(fresh); email != nil && (choice || unsent && lexicon.Concepts(email.Label()).Any(lexicon.Send|lexicon.Link|lexicon.Reset)) {
		return click(email)
	}
	for _, el := range fresh {
		concepts := lexicon.Concepts(el.Label())
		switch {
		case el.Role != "button" || byPhone(el.Label()) || concepts.Any(lexicon.Not|lexicon.Cancel|lexicon.Close|lexicon.SignIn):
		// The page asks "are you sure?" before it has sent anything.
		case p.Silent && el.Layer != 0 && concepts.Any(lexicon.Confirm|lexicon.Continue|lexicon.Send|lexicon.Reset),
			// "Find my account" is followed by "Is this you?".
			unsent && concepts.Any(lexicon.Send|lexicon.Reset),
			// "OK" only closes the message.
			p.Announced && !el.Submits && len(el.Label()) > len("OK") && concepts.Any(lexicon.Confirm|lexicon.Continue),
			unsent && posts(page, el) && (concepts.Any(lexicon.Confirm|lexicon.Continue) || refusable && concepts == lexicon.Account):
			return click(el)
		}
	}
	return nil
}

// posts reports whether a button makes the site do something, unlike one that only goes back to a page.
func posts(page *snapshot.Snapshot, el *snapshot.Element) bool {
	return el.Submits && el.Form != 0 && page.Forms[el.Form-1].Method == "post"
}

// inFocus reports whether the element is in the page's content, and not in what every page has around it.
func inFocus(el *snapshot.Element) bool {
	return !el.Shunned && (el.Landmark == "" || el.Landmark == "main" || el.Landmark == "dialog")
}

// harmful reports whether pressing the element could do what no reset needs, or send the mail once more.
func harmful(el *snapshot.Element) bool {
	return lexicon.Concepts(el.Label()).Any(forms.Unrelated | lexicon.Again)
}
