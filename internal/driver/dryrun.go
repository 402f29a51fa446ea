package driver

import (
	"slices"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/gate"
)

// maySend guesses whether an action that is no submit would send something. A dry run stops there.
// If the guess misses one, the filter refuses its request.
func (x execution) maySend() bool {
	step, el := &x.action.Step, x.action.Element
	if el == nil || step.Optional || !step.Presses(el) {
		return step.Advances
	}
	sendsForm := el.Submits || step.Method == script.Press && el.Form != 0
	// Even a plain link can delete something, and no filter can tell.
	namesAction := x.flow.LinksMayAct && (compare.NamesAction(el.Label()) || lexicon.Concepts(el.Label()).Any(lexicon.Harmful))
	// The filter sees no message on a WebSocket.
	bySocket := x.action.Lead == nil && !gate.LeadsSomewhere(el) && slices.ContainsFunc(x.view.Activity.Sockets, func(s tab.Socket) bool { return x.config.Hosts.Allows(s.URL) })
	return step.Advances || sendsForm || namesAction || bySocket
}
