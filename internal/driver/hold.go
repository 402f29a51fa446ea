package driver

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Hold is the wait for a challenge to clear, by itself or by a person's hand.
type Hold struct {
	// WholePage is set when the challenge stands in for the site's page.
	WholePage bool
	// Attended is set when a person has been given the page.
	Attended bool
	// Code is set when they are to type a code from a picture.
	Code bool

	since        time.Time
	page         *snapshot.Snapshot
	firstRequest int
	// handBack is closed when the person is done with the code.
	handBack <-chan struct{}
	// name is that of the code's field, and typed the last text that it was seen to have.
	name, typed string
}

// A turn is what a flow knows of a person's use of its page.
type turn struct {
	// code is the field that the last guard has left to them, if any.
	code snapshot.Ref
	// submit is the guard of the submit that waits for them, if any.
	submit *guard
	// open is set from when they get the page until they say that they have typed the code.
	open bool
}

// awaitsCode reports whether a submit must wait for the person to fill a field from a picture. No pause in their typing ends that wait.
func (d *Driver) awaitsCode(field *snapshot.Element) bool {
	if d.hold != nil && !d.hold.Code {
		return false // the hold was for another challenge, and has to end first
	}
	if d.hold != nil {
		select {
		case <-d.hold.handBack:
			d.flow.turn.open = false
			return false // the next look has all that they typed
		default:
		}
	}
	// In a dry run they cannot send the form, and half a code goes nowhere.
	onlyLooks := d.config.HandBack == nil && d.flow.Ledger.DryRun()
	if field.Value != "" && (!d.flow.turn.open || onlyLooks) {
		return false
	}
	d.flow.turn.code = field.Ref
	return true
}

// Held returns the hold, or nil.
func (d *Driver) Held() *Hold { return d.hold }

// Hold starts or goes on with the wait for a challenge, and gives the page to the person
// if there is one. It reports whether the challenge may still clear.
func (d *Driver) Hold(v *View, wholePage bool) bool {
	if d.hold == nil {
		d.filter.skips.Store(false)
		d.hold = &Hold{WholePage: wholePage, Attended: d.config.Attended, since: d.timer.clock.Now(), page: v.Page, firstRequest: len(v.Activity.Requests)}
		if d.hold.Attended {
			d.filter.expectPerson()
			d.page.Release(true)
			d.flow.turn.open, d.hold.Code = true, !wholePage && d.flow.turn.code != snapshot.Ref{}
		}
		if d.hold.Code && d.config.HandBack != nil {
			d.hold.handBack = d.config.HandBack()
		}
	}
	return d.hold.Attended || d.timer.since(d.hold.since) <= d.config.Limits.Challenge
}

// Resume ends the hold, and takes the page back.
func (d *Driver) Resume() {
	d.hold, d.flow.turn.submit = nil, nil
	d.page.Release(false)
	d.RestartWait()
}

// noticePerson finds out whether the person who has the page has sent the form too, and then waits for its answer.
func (d *Driver) noticePerson(ctx context.Context, v *View) {
	hold := d.hold
	if hold == nil || !hold.Attended || d.flow.Answer != nil || d.flow.Ledger.DryRun() {
		return
	}
	field := v.Page.ByRef(d.flow.turn.code)
	if field != nil {
		hold.name, hold.typed = field.NameAttr, cmp.Or(field.Value, hold.typed)
	}
	// A page that is being left shows nothing, and its request may not have been seen yet.
	gone := func(ref snapshot.Ref) bool {
		return v.Page.ByRef(ref) == nil && !v.Activity.Navigating && !v.Page.Frames[0].Loading
	}
	// A form that gives way to other content of the same page has been sent, whatever its request looks like.
	gaveWay := gone(d.flow.turn.code) && !slices.ContainsFunc(v.Activity.Requests[hold.firstRequest:], func(request tab.Request) bool { return request.Top })
	sends := func(request tab.Request) bool {
		// A challenge may reload a page whose URL had the identity from the start.
		byURL := request.Top && d.config.Mask.Carries(request.URL) && d.config.Mask.URL(request.URL) != hold.page.URL()
		// The page may check the identity alone, as its field loses the focus to that of the code.
		if hold.Code && !gaveWay && !request.Top && !hasCode(d.config.Mask.Text(request.Body), hold.name, hold.typed) {
			return false
		}
		return request.Refused == nil && (byURL || d.config.Mask.Carries(request.Body)) && d.config.Hosts.Allows(request.URL)
	}
	held, sent := d.flow.turn.submit, slices.IndexFunc(v.Activity.Requests[hold.firstRequest:], sends)
	if sent < 0 {
		if held != nil && gone(held.action.Element.Ref) {
			d.flow.turn.submit = nil // they have left its form
		}
		return
	}
	d.flow.Ledger.Observe(ctx, "")
	d.Resume()
	if held == nil {
		d.flow.Answer = &Answer{FirstRequest: hold.firstRequest, Before: hold.page, ByPerson: true}
		return
	}
	// They have made the press for the flow, which goes on from there.
	effect := execution{Driver: d, action: held.action}.note(hold.firstRequest+sent, true)
	effect.action, d.flow.Answer.ByPerson = held.action, true
	d.flow.Actions++
	d.flow.sent, d.flow.Fills, d.flow.pressed = append(d.flow.sent, held.submission), nil, effect
}

// hasCode reports whether a request's body has a field's name, or a word that begins as the text typed into it does.
func hasCode(body, name, typed string) bool {
	words := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	}
	code := append(words(typed), "")[0]
	return name != "" && strings.Contains(body, name) || slices.ContainsFunc(words(body), func(word string) bool {
		return word == code || len(code) > 2 && strings.HasPrefix(word, code)
	})
}
