package driver

import (
	"slices"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A page may move once and then still be starting. After that the control does nothing.
const mostRepeats = 2

// LostClick returns the last action once more if it was a click that the page did not get, or else nil.
// It never returns one that may have sent something.
func (d *Driver) LostClick(v *View) *Action {
	e := d.flow.Effect
	if e == nil || e.Submitted || e.action == nil || e.action.Step.Method != script.Click || e.action.Repeats >= mostRepeats || v.Patience == match.Early || e.Navigated() {
		return nil
	}
	was, el := e.action.Element, v.Page.ByRef(e.element)
	if el == nil || el.Brief || el.Submits || el.Checked != was.Checked || gate.Fingerprint(el) != gate.Fingerprint(was) || e.reached() {
		return nil
	}
	again := *e.action
	again.Element, again.Repeats = el, again.Repeats+1
	// Only a way to a form is harmless to open twice. Any other whole click may have had an effect that does not show.
	opens := again.Lead != nil || again.Step.WaitsFor == script.Listener
	switch {
	case e.cutShort && el.Box != was.Box:
	case opens && v.Patience == match.Spent && len(e.NewText()) == 0 && len(v.Page.Elements) == len(e.Before.Elements):
		again.Step.WaitsFor = script.Listener
	default:
		return nil
	}
	return &again
}

// reached reports whether the page has reacted to the action with a request, an alert or a new control.
func (e *Effect) reached() bool {
	requests := e.After.Activity.Requests
	for i := e.firstRequest; i < len(requests); i++ {
		if r := &requests[i]; r.Kind != tab.Script && r.Kind != tab.Style && !isPolling(requests, i) && !isHeartbeat(r) {
			return true
		}
	}
	return len(e.Heard) > 0 || slices.ContainsFunc(e.After.Page.Elements, func(el snapshot.Element) bool { return e.Before.ByRef(el.Ref) == nil })
}
