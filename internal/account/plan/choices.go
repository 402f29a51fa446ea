package plan

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// choices returns the next move that sets a form's options to a reset of the password by email, or nil.
func choices(members []*snapshot.Element) *Move {
	if option := passwordOption(members); option != nil && !option.Checked {
		return &Move{Method: script.Check, Element: option, Instruction: "Choose the password"}
	}
	return chooseEmail(members)
}

// passwordOption returns the answer to "What have you forgotten?".
func passwordOption(members []*snapshot.Element) *snapshot.Element {
	i := slices.IndexFunc(members, func(el *snapshot.Element) bool {
		concepts := lexicon.Concepts(el.Label())
		return el.Role == "radio" && !el.Disabled && concepts.Has(lexicon.Password) && !concepts.Any(lexicon.Phone|lexicon.Email|lexicon.Change|lexicon.SignIn)
	})
	if i < 0 {
		return nil
	}
	return members[i]
}

// beforeIdentity returns the move on a reset page that asks how, or what was forgotten, before it shows a field.
func (p *Progress) beforeIdentity(page *snapshot.Snapshot) *Move {
	about := p.Hints.Led || slices.ContainsFunc(page.Texts, func(text snapshot.Text) bool { return text.Heading && lexicon.LeadsToReset(text.Text) })
	if !about || hasPasswordField(page) {
		return nil
	}
	for _, form := range forms.All(page, p.Hints) {
		members := page.Members(form.Number)
		radios := radiosOf(members)
		if len(form.Identity) > 0 || passwordOption(radios) == nil && bestForEmail(radios) == nil {
			continue
		}
		if move := p.beforeSending(page, form.Number, form.Submit); move != nil {
			return move
		}
		if form.Submit != nil && !harmful(form.Submit) && !p.tried[overlay.Key(page, form.Submit)] && !page.HasOpenField(form.Number) {
			return click(form.Submit)
		}
	}
	var options []*snapshot.Element
	phone := false
	for i := range page.Elements {
		el := &page.Elements[i]
		phone = phone || byPhone(el.Label())
		if el.IsPressable() && inFocus(el) && !el.Submits && !harmful(el) && !p.tried[overlay.Key(page, el)] && !strings.HasPrefix(el.Href, "mailto:") {
			options = append(options, el)
		}
	}
	if email := bestForEmail(options); email != nil && phone {
		return click(email)
	}
	return nil
}

// chooseEmail returns the move that picks email as the way of recovery, or nil if that is done or not asked.
func chooseEmail(members []*snapshot.Element) *Move {
	var radios []*snapshot.Element
	for _, el := range members {
		if el.Role == "radio" && !el.Disabled {
			radios = append(radios, el)
		}
		if el.Tag == "select" && slices.ContainsFunc(el.Options, byPhone) && emailRank(el.Value) == 0 {
			if i := slices.IndexFunc(el.Options, func(option string) bool { return emailRank(option) > 0 }); i >= 0 {
				return &Move{Method: script.Select, Element: el, Argument: el.Options[i], Instruction: "Choose email"}
			}
		}
	}
	if best := bestForEmail(radios); best != nil && !best.Checked {
		return &Move{Method: script.Check, Element: best, Instruction: "Choose email"}
	}
	// Ways of recovery can also be boxes, one for each.
	boxes := slices.DeleteFunc(slices.Clone(members), func(el *snapshot.Element) bool { return el.Role != "checkbox" || el.Disabled })
	if slices.ContainsFunc(boxes, func(el *snapshot.Element) bool { return el.Checked && onlyByPhone(el.Label()) }) {
		for _, el := range boxes {
			if !el.Checked && emailRank(el.Label()) > 0 && lexicon.OnlyNames(el.Label(), lexicon.Email|lexicon.Send|lexicon.Link|lexicon.Reset) {
				return &Move{Method: script.Check, Element: el, Instruction: "Choose email"}
			}
		}
	}
	return nil
}

func radiosOf(members []*snapshot.Element) []*snapshot.Element {
	return slices.DeleteFunc(slices.Clone(members), func(el *snapshot.Element) bool { return el.Role != "radio" })
}

func bestForEmail(options []*snapshot.Element) (best *snapshot.Element) {
	top := 0
	for _, el := range options {
		rank := emailRank(el.Label())
		if rank == 0 && el.IsChoice() && !byPhone(el.Label()) {
			rank = emailRank(el.Value)
		}
		if rank > top {
			best, top = el, rank
		}
	}
	return best
}

// emailRank is 0 for an option that is not a reset by email, and highest for one that names the identity.
func emailRank(label string) int {
	concepts := lexicon.Concepts(label)
	switch {
	case byPhone(label), concepts.Any(lexicon.Not | lexicon.Again | lexicon.Change | lexicon.Contact | lexicon.Help | lexicon.Newsletter | lexicon.Delete):
		return 0
	case concepts.Has(lexicon.Forgot) && !concepts.Has(lexicon.Password):
		return 0
	}
	rank := 0
	if strings.Contains(label, script.Identity) {
		rank = 4
	} else if strings.Contains(label, mask.Address) || concepts.Has(lexicon.Email) {
		rank = 2
	}
	// A link needs no open page afterwards, as a code does.
	if rank > 0 && concepts.Any(lexicon.Link|lexicon.Reset) {
		rank++
	}
	return rank
}

func byPhone(label string) bool {
	return strings.Contains(label, mask.Phone) || lexicon.Concepts(compare.Fold(label)).Has(lexicon.Phone)
}
