package tab

import (
	"errors"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// ErrNoSuchHost is for Options.Reach to return. The request then fails as an unresolved name, and not as a refusal.
var ErrNoSuchHost = errors.New("the name does not resolve")

// intercept has the browser hold back the requests that the options may refuse.
func (t *Tab) intercept(s *session) {
	pattern := &fetch.RequestPattern{URLPattern: "*"}
	if t.options.Reach == nil {
		if t.options.Navigation == nil {
			return
		}
		pattern.ResourceType = network.ResourceTypeDocument
	}
	send(s, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{pattern}})
}

// filterRequest lets a held request go, or fails it.
func (t *Tab) filterRequest(s *session, e *fetch.EventRequestPaused) {
	var refusal error
	if t.options.Navigation != nil && e.ResourceType == network.ResourceTypeDocument {
		refusal = t.options.Navigation(e.Request.URL+e.Request.URLFragment, bodyOf(e.Request))
	}
	if t.options.Reach != nil && refusal == nil {
		refusal = t.options.Reach(e.Request.URL)
	}
	if refusal == nil {
		send(s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID})
		return
	}
	if errors.Is(refusal, ErrNoSuchHost) {
		send(s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonNameNotResolved})
		return
	}
	t.mu.Lock()
	if r := t.traffic.open[e.NetworkID]; r != nil {
		r.Refused = refusal
	}
	t.mu.Unlock()
	// An aborted navigation leaves the page as it is, with no error page.
	send(s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
}
