package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/forms"
	"github.com/surefoot/surefoot/internal/lexicon"
	"github.com/surefoot/surefoot/internal/mask"
	"github.com/surefoot/surefoot/internal/meaning"
	"github.com/surefoot/surefoot/internal/script"
	"github.com/surefoot/surefoot/internal/snapshot"
)

// complete returns the next move that fills in and sends a form. The identity
// comes last, so that it is not typed into a form that cannot be finished.
func (p *Progress) complete(page *snapshot.Snapshot, form *forms.Form) *Move {
	if move := chooseEmail(page.Members(form.Number)); move != nil {
		return move
	}
	for _, el := range form.Wanted {
		if move := p.supply(el); move != nil {
			return move
		}
	}
	for i, field := range form.Identity {
		// On the first page it is typed even over itself, or the script would not hold it.
		filled := field.Value == script.Identity && (p.typed || len(p.submits) > 0 || i > 0)
		if !filled && !field.ReadOnly && !field.Disabled {
			return &Move{Method: script.Fill, Element: field, Argument: script.Identity, Instruction: "Type the identity"}
		}
	}
	switch {
	case form.Submit != nil:
		return click(form.Submit)
	case len(form.Identity) > 0:
		return &Move{Method: script.Press, Element: form.Identity[0], Argument: "Enter", Instruction: "Press Enter"}
	}
	return nil
}

func click(el *snapshot.Element) *Move {
	return &Move{Method: script.Click, Element: el, Instruction: fmt.Sprintf("Click %q", el.Label())}
}

// supply returns the move that gives a wanted field its value, or nil if it has one.
func (p *Progress) supply(el *snapshot.Element) *Move {
	if el.IsChoice() && el.Checked || !el.IsChoice() && el.Value != "" {
		return nil
	}
	for _, name := range p.Values {
		if !slices.Contains(namesOf(el), name) {
			continue
		}
		move := &Move{Method: script.Fill, Element: el, Argument: mask.Placeholder(name), Instruction: fmt.Sprintf("Fill in %q", el.Label())}
		if el.Tag == "select" {
			move.Method = script.Select
		} else if el.IsChoice() {
			move.Method, move.Argument = script.Check, ""
		}
		return move
	}
	return &Move{Element: el, Wanted: true}
}

// ValueName returns the name under which a value for the field is best given.
func ValueName(el *snapshot.Element) string {
	return namesOf(el)[0]
}

func namesOf(el *snapshot.Element) []string {
	var names []string
	for _, text := range []string{el.NameAttr, el.Label(), el.ID, el.Autocomplete, "value"} {
		name := strings.ToUpper(strings.Join(strings.FieldsFunc(text, func(r rune) bool {
			return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", r)
		}), "_"))
		if placeholder := mask.Placeholder(name); script.Placeholder.FindString(placeholder) == placeholder && placeholder != script.Identity {
			names = append(names, name)
		}
	}
	return names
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
	return nil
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
	return strings.Contains(label, mask.Phone) || lexicon.Concepts(meaning.Fold(label)).Has(lexicon.Phone)
}
