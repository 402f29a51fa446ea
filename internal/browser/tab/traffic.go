package tab

import (
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// A Kind is what a request is for.
type Kind int

// The kinds of request that bear on a flow. Images, fonts and the like do not.
const (
	Document Kind = iota + 1
	Script
	// Data is a request that a script made.
	Data
	// Message is a WebSocket message or a beacon, which has no answer of its own.
	Message
	Style
)

var kinds = map[network.ResourceType]Kind{
	network.ResourceTypeDocument: Document, network.ResourceTypeScript: Script, network.ResourceTypeStylesheet: Style,
	network.ResourceTypeXHR: Data, network.ResourceTypeFetch: Data, network.ResourceTypePing: Message,
}

// A Request is one request of the tab, with the redirects that followed it.
type Request struct {
	Kind    Kind
	Method  string
	URL     string
	Body    string
	Started time.Time
	// Top is set on the document of a page, as against that of a frame.
	Top bool

	// Status is that of the last answer, or 0.
	Status     int
	Answered   time.Time
	RetryAfter string
	// Challenged is set when a firewall answered with a challenge.
	Challenged bool
	Done       bool
	Ended      time.Time
	// AwaitsReply is set on a WebSocket message until the server sends one that is no heartbeat.
	AwaitsReply bool
	// Failure is the browser's code for a network error.
	Failure string
	// Refused is the error of the option that kept it, or a redirect of it, from being sent.
	Refused error
	// Resent is set if the answer is to a repeat that the browser made by itself, of a request that was to be sent once.
	Resent bool

	frame  cdp.FrameID
	loader cdp.LoaderID
}

// Activity is what the tab has asked of the network.
type Activity struct {
	// Navigating is set while the page, or the frame last acted in, is about to be replaced.
	Navigating bool
	// Requests are in the order of their start. The list only grows.
	Requests []Request
	Sockets  []Socket
	// Workers counts the running web workers.
	Workers int
}

// aborted is the browser's code for a request that was cancelled, with no error page.
const aborted = "net::ERR_ABORTED"

// A page that asks for more than this in one run is only polling.
const mostRequests = 10000

type traffic struct {
	all  []*Request
	open map[network.RequestID]*Request
	// refused holds the refusals that came before their requests were announced.
	refused map[network.RequestID]error
	sockets map[network.RequestID]*Socket
	single  singleRequests
}

func newTraffic() traffic {
	single := singleRequests{all: map[network.RequestID]*singleRequest{}, hosts: map[network.RequestID]string{}}
	return traffic{single: single, open: map[network.RequestID]*Request{}, refused: map[network.RequestID]error{}, sockets: map[network.RequestID]*Socket{}}
}

func (t *traffic) refuse(id network.RequestID, refusal error) {
	if r := t.open[id]; r != nil {
		r.Refused = refusal
	} else if len(t.refused) < mostRequests {
		t.refused[id] = refusal
	}
}

// Activity returns the state of the network now.
func (t *Tab) Activity() Activity {
	t.mu.Lock()
	defer t.mu.Unlock()
	activity := Activity{Requests: make([]Request, len(t.traffic.all)), Sockets: t.traffic.openSockets()}
	for _, s := range t.sessions {
		if s.worker {
			activity.Workers++
		}
	}
	for i, r := range t.traffic.all {
		activity.Requests[i] = *r
	}
	activity.Navigating = len(t.pages) > 0 && t.pages[len(t.pages)-1].navigating() || t.acted != nil && t.acted.navigating()
	return activity
}

func (t *Tab) handleTraffic(s *session, event Event) {
	on(event, network.RequestWillBeSent, t.requestBegan)
	t.handleSockets(event)
	if event.Method == network.ResponseReceived.Method {
		t.answered(event.Params)
	}
	on(event, network.LoadingFinished, func(e *network.EventLoadingFinished) { t.requestEnded(e.RequestID, "") })
	on(event, network.LoadingFailed, func(e *network.EventLoadingFailed) { t.requestEnded(e.RequestID, e.ErrorText) })
	on(event, fetch.RequestPaused, func(e *fetch.EventRequestPaused) { go t.filterRequest(s, e) })
}

func (t *Tab) requestBegan(e *network.EventRequestWillBeSent) {
	kind := kinds[e.Type]
	if kind == 0 || t.traffic.open[e.RequestID] != nil || !strings.HasPrefix(e.Request.URL, "http") {
		return
	}
	r := &Request{
		Kind: kind, Method: e.Request.Method, URL: e.Request.URL, Body: bodyOf(e.Request),
		Done: kind == Message, frame: e.FrameID, loader: e.LoaderID,
	}
	if t.options.Record {
		r.Body = "" // it may hold a password
	}
	if kind == Document {
		f := t.frame(e.FrameID)
		f.asked, f.loading, r.Top = time.Time{}, r, f.page != nil
	}
	t.traffic.add(e.RequestID, r)
}

func (t *traffic) add(id network.RequestID, r *Request) {
	if r.Refused = t.refused[id]; !r.Done {
		t.open[id] = r
	}
	if r.Started = time.Now(); len(t.all) < mostRequests {
		t.all = append(t.all, r)
	}
}

// answered reads only what it needs of a response. The rest is large, and its
// shape differs between browser versions.
func (t *Tab) answered(params []byte) {
	var e struct {
		RequestID network.RequestID `json:"requestId"`
		Response  struct {
			Status  int             `json:"status"`
			Headers network.Headers `json:"headers"`
		} `json:"response"`
	}
	if jsonv2.Unmarshal(params, &e, lenient) != nil || t.traffic.open[e.RequestID] == nil {
		return
	}
	r := t.traffic.open[e.RequestID]
	r.Status, r.Answered = e.Response.Status, time.Now()
	r.Resent = t.traffic.single.wasResent(e.RequestID)
	for name, value := range e.Response.Headers {
		switch strings.ToLower(name) {
		case "retry-after":
			r.RetryAfter = fmt.Sprint(value)
		case "cf-mitigated":
			r.Challenged = value == "challenge"
		}
	}
	t.signal()
}

func (t *Tab) requestEnded(id network.RequestID, failure string) {
	r := t.traffic.open[id]
	if r == nil {
		return
	}
	delete(t.traffic.open, id)
	r.Done, r.Ended, r.Failure = true, time.Now(), t.unproxied(r.URL, failure)
	// A document that fails may never replace the page: a download, or an empty answer.
	if f := t.frames[r.frame]; f != nil && f.loading == r && failure != "" {
		f.loading, f.scripted = nil, f.scripted && (failure != aborted || !f.asked.IsZero())
	}
	t.signal()
}

// abandon ends the requests of a frame's earlier documents, for which no more events will come.
func (t *traffic) abandon(frame cdp.FrameID, current cdp.LoaderID) {
	for id, r := range t.open {
		if r.frame == frame && r.loader != current {
			r.Done = true
			t.single.end(id)
			delete(t.open, id)
		}
	}
}

func bodyOf(request *network.Request) string {
	var body []byte
	for _, entry := range request.PostDataEntries {
		body = append(body, entry.Bytes...)
	}
	return string(body)
}
