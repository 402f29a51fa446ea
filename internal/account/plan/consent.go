package plan

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// beforeSending returns the next move without which a form must not be sent by this control, or nil. The control may be nil.
func (p *Progress) beforeSending(page *snapshot.Snapshot, form int, control *snapshot.Element) *Move {
	members := page.Members(form)
	if control != nil {
		// A form around the whole page also holds the boxes of a cookie dialog.
		members = slices.DeleteFunc(slices.Clone(members), func(el *snapshot.Element) bool { return el.Layer != control.Layer && el.Role != "radio" })
	}
	if move := choices(members); move != nil {
		return move
	}
	if move := p.clearBox(members); move != nil {
		return move
	}
	for _, el := range slices.Concat(members, looseChoices(page, control)) {
		if el == control && onlyByPhone(el.Label()) || el != control && showsPhone(el, members) {
			if el != control && isCustomDropdown(el) && !p.tried[overlay.Key(page, el)] {
				return &Move{Method: script.Select, Element: el, Prefer: emailRank, Instruction: "Choose email"}
			}
			return &Move{Element: el, Refusal: fmt.Sprintf("%s would have the site send a text message or call, and email cannot be chosen", el)}
		}
	}
	return nil
}

// looseChoices returns the choices that stand with a control and in no form element. A script may send them along.
func looseChoices(page *snapshot.Snapshot, control *snapshot.Element) (found []*snapshot.Element) {
	for i := range page.Elements {
		el := &page.Elements[i]
		if control != nil && (el.Form == 0 || page.Forms[el.Form-1].Loose) && (el.Checked || el.Role == "combobox") &&
			el.Frame == control.Frame && el.Layer == control.Layer && el.Landmark == control.Landmark && el.Heading == control.Heading {
			found = append(found, el)
		}
	}
	return found
}

// clearBox returns the move that clears a box which no step has ticked, or nil.
func (p *Progress) clearBox(members []*snapshot.Element) *Move {
	for _, el := range members {
		if !forms.MustClear(el) {
			continue
		}
		switch method, set := p.boxes[el.Ref]; {
		case set && method != script.Uncheck:
		case set || el.Required:
			return &Move{Element: el, Refusal: fmt.Sprintf("the form cannot be sent without agreeing to %s", el)}
		default:
			return &Move{Method: script.Uncheck, Element: el, Instruction: fmt.Sprintf("Clear %q", el.Label())}
		}
	}
	return nil
}

var dropdownMarks = regexp.MustCompile(`(?i)select($|[^e])|dropdown|[▾▼⌄˅∨]`)

// isCustomDropdown reports whether a click on el only opens a list. On another control that names a phone, it might send the message.
func isCustomDropdown(el *snapshot.Element) bool {
	if el.Tag == "select" || el.Disabled || el.Submits && el.Role != "combobox" || el.IsChoice() {
		return false
	}
	return el.Role == "combobox" || el.Role == "listbox" || el.Expands || el.ReadOnly || el.Role == "generic" && dropdownMarks.MatchString(el.Class+" "+el.Text)
}

var chosenClass = regexp.MustCompile(`(?i)(^|[\s_-])(active|selected|checked|current)($|\s)`)

// showsPhone reports whether a control shows a text message or a call as the way that is chosen.
func showsPhone(el *snapshot.Element, members []*snapshot.Element) bool {
	switch {
	case el.IsChoice():
		return el.Checked && (onlyByPhone(el.Label()) || emailRank(el.Label()) == 0 && lexicon.OnlyNames(el.Value, lexicon.Phone))
	case el.Tag == "select":
		return onlyByPhone(el.Value)
	case el.IsField():
		return (el.ReadOnly || el.Role == "combobox") && lexicon.Concepts(el.Choice())&(lexicon.Phone|lexicon.Email) == lexicon.Phone
	case el.Role == "combobox", el.Role == "listbox":
		// Its value may hold options that have no role, after the choice.
		picked := slices.ContainsFunc(members, func(option *snapshot.Element) bool {
			return el.Role == "listbox" && option.Role == "option" && option.Checked && onlyByPhone(option.Label())
		})
		return picked || phoneComesFirst(cmp.Or(el.Value, el.Name)) &&
			!slices.ContainsFunc(members, func(option *snapshot.Element) bool {
				return option.Role == "option" && option.Checked && emailRank(option.Label()) > 0
			})
	}
	words := cmp.Or(el.Text, el.Name)
	switch {
	case !onlyByPhone(words), el.Submits, lexicon.Concepts(words).Any(lexicon.Help | lexicon.Contact):
		return false
	case el.Checked, el.Expands, chosenClass.MatchString(el.Class):
		return true
	}
	// A dropdown with no role shows its choice alone. Beside "Email", or as "Use a phone instead", it is only on offer.
	return el.Role != "link" && lexicon.OnlyNames(words, lexicon.Phone) &&
		!slices.ContainsFunc(members, func(other *snapshot.Element) bool {
			return !other.TakesText() && lexicon.OnlyNames(other.Label(), lexicon.Email)
		})
}

// phoneComesFirst reports whether a text names a phone before any email.
func phoneComesFirst(text string) bool {
	if !byPhone(text) && !lexicon.Concepts(text).Has(lexicon.Phone) {
		return false
	}
	for end := range text {
		if c := lexicon.Concepts(text[:end]); c.Any(lexicon.Phone | lexicon.Email) {
			return !c.Has(lexicon.Email)
		}
	}
	return !lexicon.Concepts(text).Has(lexicon.Email)
}

func onlyByPhone(label string) bool {
	return byPhone(label) && !lexicon.Concepts(label).Has(lexicon.Email)
}
