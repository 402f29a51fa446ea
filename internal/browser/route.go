package browser

import (
	"errors"
	"maps"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

// A message is a command, a reply or an event.
type message struct {
	ID      int64        `json:"id,omitzero"`
	Session string       `json:"sessionId,omitempty"`
	Method  string       `json:"method,omitempty"`
	Params  jsonv2.Value `json:"params,omitzero"`
	Result  jsonv2.Value `json:"result,omitzero"`
	Error   *struct {
		Message string `json:"message"`
	} `json:"error,omitzero"`
}

// A call is a command that waits for its reply.
type call struct {
	session string
	reply   chan tab.Reply
}

var lenient = jsonv2.AllowInvalidUTF8(true)

func (b *Browser) send(session, method string, params []byte) <-chan tab.Reply {
	reply := make(chan tab.Reply, 1)
	b.writing.Lock()
	defer b.writing.Unlock()
	b.mu.Lock()
	b.lastID++
	id := b.lastID
	b.pending[id] = call{session, reply}
	b.mu.Unlock()
	data, err := jsonv2.Marshal(message{ID: id, Session: session, Method: method, Params: params}, lenient)
	if err == nil && b.transport.write(data) != nil {
		err = tab.ErrLost
	}
	if err != nil {
		b.answer(id, tab.Reply{Err: err})
	}
	return reply
}

func (b *Browser) answer(id int64, reply tab.Reply) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if waiting, ok := b.pending[id]; ok {
		delete(b.pending, id)
		waiting.reply <- reply
	}
}

func (b *Browser) listen() {
	defer close(b.lost)
	for {
		data, err := b.transport.read()
		if err != nil {
			return
		}
		var m message
		switch err := jsonv2.Unmarshal(data, &m, lenient); {
		case err != nil:
			return // the other end is not a browser
		case m.ID == 0:
			b.route(m)
		case m.Error != nil:
			b.answer(m.ID, tab.Reply{Err: errors.New(m.Error.Message)})
		default:
			b.answer(m.ID, tab.Reply{Result: m.Result})
		}
	}
}

// route hands an event to the context that it belongs to.
func (b *Browser) route(m message) {
	var about target.EventAttachedToTarget
	attached, detached := m.Method == target.AttachedToTarget.Method, m.Method == target.DetachedFromTarget.Method
	if (attached || detached) && jsonv2.Unmarshal(m.Params, &about, lenient) != nil {
		return
	}
	child := string(about.SessionID)

	b.mu.Lock()
	owner := b.sessions[m.Session]
	switch {
	case attached:
		if owner == nil {
			owner = b.contexts[about.TargetInfo.BrowserContextID]
		}
		if owner != nil {
			b.sessions[child] = owner
		}
	case detached:
		owner = b.sessions[child]
		delete(b.sessions, child)
		maps.DeleteFunc(b.pending, func(_ int64, c call) bool { return c.session == child })
	}
	b.mu.Unlock()

	if owner != nil {
		owner.handle(tab.Event{Session: m.Session, Method: m.Method, Params: m.Params})
	} else if attached {
		// In a shared browser, another client's page is detached at once.
		post(b, child, runtime.RunIfWaitingForDebugger, cdp.Empty{})
		post(b, "", target.DetachFromTarget, target.DetachFromTargetParams{SessionID: about.SessionID})
	}
}
