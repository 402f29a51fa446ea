// Package overlay finds a harmless way past a cookie banner or another box that covers a page.
//
// It is pure, and imports only page, flow and language.
package overlay

import (
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// The ways out of an overlay, from the one that consents to least.
const (
	noWayOut = iota
	byAccepting
	bySettings
	bySaving
	byClosing
	byRejecting
)

// A Way is one step out of an overlay.
type Way struct {
	Step    script.Step
	Element *snapshot.Element
}

// Tried holds the controls that a run has used, so that none is offered twice.
type Tried map[string]bool

// Key names a link by where it leads, and any other control by where it is.
func Key(page *snapshot.Snapshot, el *snapshot.Element) string {
	if strings.HasPrefix(el.Href, "http") {
		return el.Href
	}
	return page.Frames[el.Frame].URL + " " + el.Role + " " + el.Label() + " " + el.XPath
}

// Dismiss returns the way that clears what covers the target, by the choice
// that consents to least, or nil if there is no harmless one.
func (t Tried) Dismiss(page *snapshot.Snapshot, target *snapshot.Element) *Way {
	// A backdrop is often a layer of its own, beside the box that has the buttons.
	inCover := func(el *snapshot.Element) bool { return el.Layer != 0 && page.Layers[el.Layer-1].Covering }
	if way := t.wayOut(page, inCover); way != nil {
		return way
	}
	return t.wayOut(page, func(el *snapshot.Element) bool { return el.Layer != 0 && (target == nil || el.Layer != target.Layer) })
}

// Consent returns the way out of a page, or a dialog, that asks about cookies in place of showing the site.
func (t Tried) Consent(page *snapshot.Snapshot) *Way {
	return t.wayOut(page, func(el *snapshot.Element) bool { return el.Role == "button" && aboutCookies(page, el.Layer) })
}

func (t Tried) wayOut(page *snapshot.Snapshot, within func(*snapshot.Element) bool) *Way {
	var best *snapshot.Element
	top := noWayOut
	for i := range page.Elements {
		el := &page.Elements[i]
		if !el.IsPressable() || el.Disabled || !within(el) || t[Key(page, el)] || LeavesPage(page, el) {
			continue
		}
		if way := wayOf(page, el); way > top {
			best, top = el, way
		}
	}
	if best == nil {
		return nil
	}
	if top == bySaving {
		for i := range page.Elements {
			el := &page.Elements[i]
			if el.Layer == best.Layer && el.IsChoice() && el.Role != "radio" && el.Checked && !el.Disabled && !t[Key(page, el)] {
				return newWay(script.Uncheck, el, fmt.Sprintf("Decline %q", el.Label()))
			}
		}
	}
	return newWay(script.Click, best, fmt.Sprintf("Clear the overlay with %q", best.Label()))
}

func newWay(method script.Method, el *snapshot.Element, instruction string) *Way {
	return &Way{script.Step{ActionType: script.ActElement, Method: method, Instruction: instruction, Optional: true}, el}
}

func wayOf(page *snapshot.Snapshot, el *snapshot.Element) int {
	label := el.Label()
	words := lexicon.Concepts(label)
	if label == "" || len([]rune(label)) == 1 {
		words = lexicon.Concepts(el.ID + " " + el.Class + " " + el.TestID)
		if strings.ContainsAny(label, "×xX✕✖✗╳⨯") {
			words = lexicon.Close
		}
	}
	declines := words.Any(lexicon.Reject|lexicon.Necessary) || words.Has(lexicon.Not) && words.Any(lexicon.Accept|lexicon.Continue|lexicon.Cookie)
	switch {
	// "Reject and subscribe" is a pay wall, and a button that sends fields sends something.
	case words.Any(lexicon.Harmful|lexicon.SignIn|lexicon.Account|lexicon.Send) && !words.Has(lexicon.Not),
		el.Submits && page.HasOpenField(el.Form):
		return noWayOut
	case declines:
		return byRejecting
	case words.Any(lexicon.Close | lexicon.Cancel), words == lexicon.Not:
		return byClosing
	case words == lexicon.Continue && onlyInforms(page, el.Layer):
		return byClosing
	// Agreeing to anything but cookies is for a person to do.
	case !aboutCookies(page, el.Layer):
		return noWayOut
	case words.Has(lexicon.Save), words.Has(lexicon.Settings) && words.Any(lexicon.Confirm|lexicon.Accept):
		return bySaving
	case words.Has(lexicon.Settings):
		return bySettings
	case words.Any(lexicon.Accept | lexicon.Continue | lexicon.Confirm):
		return byAccepting
	}
	return noWayOut
}

// onlyInforms reports whether going on from a layer agrees to nothing and sends nothing.
func onlyInforms(page *snapshot.Snapshot, layer int) bool {
	const binding = lexicon.Terms | lexicon.Accept | lexicon.Cookie | lexicon.Harmful&^lexicon.SignUp | lexicon.Send | lexicon.Confirm
	return layer != 0 && !slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool { return el.Layer == layer && el.IsField() }) &&
		!slices.ContainsFunc(page.Texts, func(text snapshot.Text) bool { return text.Layer == layer && lexicon.Concepts(text.Text).Any(binding) })
}

func aboutCookies(page *snapshot.Snapshot, layer int) bool {
	if layer != 0 && lexicon.Concepts(page.Layers[layer-1].Hints).Has(lexicon.Cookie) {
		return true
	}
	return slices.ContainsFunc(page.Texts, func(text snapshot.Text) bool {
		// Outside a layer, a footer's link to the cookie policy does not make a page a consent page.
		return text.Layer == layer && (layer != 0 || text.Heading) && lexicon.Concepts(text.Text).Has(lexicon.Cookie)
	})
}

// LeavesPage reports whether the element is a link to another page, such as the privacy policy.
func LeavesPage(page *snapshot.Snapshot, el *snapshot.Element) bool {
	here, _, _ := strings.Cut(page.Frames[el.Frame].URL, "#")
	there, _, _ := strings.Cut(el.Href, "#")
	return strings.HasPrefix(there, "http") && there != here && !lexicon.Concepts(el.Label()).Any(lexicon.Reject|lexicon.Accept)
}
