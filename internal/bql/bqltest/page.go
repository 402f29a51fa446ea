package bqltest

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

// A page is the one tab of a query, with none of surefoot's own probe or guards in it.
type page struct {
	conn     tab.Conn
	isolated bool

	mu             sync.Mutex
	session, frame string
	// events counts them by method.
	events              map[string]int
	requests, responses []object
	// open are the requests in flight, and changed is when one last began or ended.
	open    map[string]object
	changed time.Time
	rejects func(kind, method, url string) bool
}

func open(ctx context.Context, conn tab.Conn, isolated bool) (*page, error) {
	p := &page{conn: conn, isolated: isolated, events: map[string]int{}, open: map[string]object{}}
	if err := conn.Attach(ctx, p.handle); err != nil {
		return nil, err
	}
	err := p.until(ctx, func() bool { return p.session != "" })
	for _, method := range []string{"Page.enable", "Network.enable"} {
		if err == nil {
			err = p.call(ctx, method, object{}, nil)
		}
	}
	if err == nil {
		err = p.call(ctx, "Emulation.setFocusEmulationEnabled", object{"enabled": true}, nil)
	}
	return p, err
}

func (p *page) post(session, method string, params object) <-chan tab.Reply {
	data, _ := json.Marshal(params)
	return p.conn.Send(session, method, data)
}

func (p *page) call(ctx context.Context, method string, params object, result any) error {
	select {
	case reply := <-p.post(p.session, method, params):
		if reply.Err != nil || result == nil {
			return reply.Err
		}
		return json.Unmarshal(reply.Result, result)
	case <-p.conn.Lost():
		return tab.ErrLost
	case <-ctx.Done():
		return ctx.Err()
	}
}

// until waits for a condition, which it tests under the lock.
func (p *page) until(ctx context.Context, condition func() bool) error {
	for ctx.Err() == nil {
		p.mu.Lock()
		met := condition()
		p.mu.Unlock()
		if met {
			return nil
		}
		time.Sleep(5 * time.Millisecond)
	}
	return ctx.Err()
}

type response struct {
	Status  int
	Headers map[string]string
}

func (p *page) handle(event tab.Event) {
	var e struct {
		SessionID, RequestID, Type, ResourceType string
		TargetInfo                               struct{ TargetID, Type string }
		Request                                  struct{ URL, Method string }
		Response, RedirectResponse               *response
	}
	_ = json.Unmarshal(event.Params, &e) // another event may use one of these names for something else
	p.mu.Lock()
	defer p.mu.Unlock()
	p.events[event.Method]++
	switch event.Method {
	case "Target.attachedToTarget":
		if p.session == "" && e.TargetInfo.Type == "page" {
			p.session, p.frame = e.SessionID, e.TargetInfo.TargetID
		}
		p.post(e.SessionID, "Runtime.runIfWaitingForDebugger", object{})
	case "Page.javascriptDialogOpening":
		p.post(event.Session, "Page.handleJavaScriptDialog", object{"accept": false})
	case "Fetch.requestPaused":
		if p.rejects(strings.ToLower(e.ResourceType), e.Request.Method, e.Request.URL) {
			p.post(event.Session, "Fetch.failRequest", object{"requestId": e.RequestID, "errorReason": "BlockedByClient"})
		} else {
			p.post(event.Session, "Fetch.continueRequest", object{"requestId": e.RequestID})
		}
	case "Network.requestWillBeSent":
		p.answer(e.RequestID, e.RedirectResponse)
		request := object{"url": e.Request.URL, "method": e.Request.Method, "type": strings.ToLower(e.Type)}
		p.requests, p.open[e.RequestID], p.changed = append(p.requests, request), request, time.Now()
	case "Network.responseReceived":
		// As in Puppeteer, a request is out until its response begins.
		p.answer(e.RequestID, e.Response)
		fallthrough
	case "Network.loadingFinished", "Network.loadingFailed":
		delete(p.open, e.RequestID)
		p.changed = time.Now()
	}
}

func (p *page) answer(id string, r *response) {
	if request := p.open[id]; request != nil && r != nil {
		var headers []object
		for name, value := range r.Headers {
			headers = append(headers, object{"name": name, "value": value})
		}
		p.responses = append(p.responses, object{
			"url": request["url"], "method": request["method"], "type": request["type"], "status": r.Status, "headers": headers,
		})
	}
}

// ofType returns copies of the requests or responses of the given types.
func (p *page) ofType(all *[]object, types []string) []object {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(*all), func(one object) bool { return !slices.Contains(types, one["type"].(string)) })
}
