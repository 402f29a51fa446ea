package tab

import (
	"fmt"
	"testing"
	"testing/synctest"

	"github.com/chromedp/cdproto/network"
)

const testOrigin = "https://alder.test"

// A fakeProxy plays the proxy and the browser's events for a tab that has released the request "post".
type fakeProxy struct {
	Proxied
	tab    *Tab
	states [4]TunnelState
	// duringFlush runs in the next Flush.
	duringFlush func()
}

func (p *fakeProxy) Flush() error {
	if do := p.duringFlush; do != nil {
		p.duringFlush = nil
		do()
	}
	return nil
}

func (p *fakeProxy) pass(id int64) bool {
	return p.tab.pass(Tunnel{ID: id, Origin: testOrigin, State: func() TunnelState { return p.states[id] }})
}

func (p *fakeProxy) release(id network.RequestID) {
	p.tab.traffic.single.release(id, "page", testOrigin+"/", id == "post")
}

func (p *fakeProxy) reportSent() {
	p.tab.traffic.single.handle(Event{Method: network.RequestWillBeSentExtraInfo.Method, Params: []byte(`{"requestId":"post"}`)})
}

func (p *fakeProxy) reportAnswer(id string, status int, header string) {
	params := fmt.Appendf(nil, `{"requestId":%q,"statusCode":%d,"headersText":"HTTP/1.1 %[2]d\r\n%s"}`, id, status, header)
	p.tab.traffic.single.handle(Event{Method: network.ResponseReceivedExtraInfo.Method, Params: params})
}

// post sends the request on tunnel 1.
func (p *fakeProxy) post() {
	p.pass(1)
	p.reportSent()
}

// closeOther answers another request on tunnel 3 with "Connection: close".
func (p *fakeProxy) closeOther() {
	p.release("other")
	p.pass(3)
	p.reportAnswer("other", 200, "Connection: close")
	p.states[3] = ClosedAfterData
}

// Each case sets up an order of events, after which bytes come on tunnel 2.
func TestWhatPassesWhileARequestIsOut(t *testing.T) {
	for name, c := range map[string]struct {
		before func(*fakeProxy)
		passes bool
	}{
		"nothing closed":                {func(p *fakeProxy) { p.post() }, true},
		"a repeat":                      {func(p *fakeProxy) { p.post(); p.states[1] = ClosedUnanswered }, false},
		"a repeat after unread bytes":   {func(p *fakeProxy) { p.post(); p.states[1] = ClosedAfterData }, false},
		"a repeat on the latest tunnel": {func(p *fakeProxy) { p.post(); p.pass(2); p.states[1] = ClosedUnanswered }, false},
		"a repeat before the first attempt is reported": {func(p *fakeProxy) {
			p.pass(1)
			p.states[1], p.duringFlush = ClosedUnanswered, p.reportSent
		}, false},
		"a repeat of a request that was sent during a flush": {func(p *fakeProxy) {
			p.pass(1)
			p.pass(3)
			p.states[3] = ClosedUnanswered
			p.duringFlush = func() { p.states[1], p.duringFlush = ClosedUnanswered, p.reportSent }
		}, false},
		"a repeat while another answer has yet to close its tunnel": {func(p *fakeProxy) {
			p.post()
			p.closeOther()
			p.states[3], p.states[1] = Connected, ClosedUnanswered
		}, false},
		"a repeat after a late report of a redirect": {func(p *fakeProxy) {
			p.release("post")
			p.reportAnswer("post", 307, "")
			p.post()
			p.states[1] = ClosedUnanswered
		}, false},
		"bytes left on a closed tunnel": {func(p *fakeProxy) { p.post(); p.states[2] = ClosedUnanswered }, false},
		"a failed handshake":            {func(p *fakeProxy) { p.pass(1); p.states[1] = ClosedUnanswered }, true},
		"another answer closed":         {func(p *fakeProxy) { p.post(); p.closeOther() }, true},
		"a plain answer closed":         {func(p *fakeProxy) { p.post(); p.pass(3); p.states[3] = ClosedAfterAnswer }, true},
		"the answer comes in time": {func(p *fakeProxy) {
			p.post()
			p.pass(3)
			p.states[3], p.duringFlush = ClosedUnanswered, func() { p.reportAnswer("post", 200, "") }
		}, true},
		"a redirect was followed": {func(p *fakeProxy) {
			p.post()
			p.states[1] = ClosedAfterData
			p.tab.traffic.single.release("post", "page", testOrigin+"/sent", false)
		}, true},
		"the page is gone": {func(p *fakeProxy) {
			p.post()
			p.states[1] = ClosedUnanswered
			p.tab.sessions = map[string]*session{"page": {detached: make(chan struct{})}}
			p.tab.detached("page")
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				p := &fakeProxy{tab: &Tab{traffic: newTraffic()}}
				p.tab.proxy = p
				p.release("post")
				c.before(p)
				// The browser tries again after a refusal.
				for range 2 {
					if got := p.pass(2); got != c.passes {
						t.Errorf("passed: %v", got)
					}
				}
			})
		})
	}
}
