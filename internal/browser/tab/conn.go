package tab

import (
	"context"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
)

// A Conn carries the DevTools protocol to one browser context.
type Conn interface {
	// Attach opens the first page and hands every event of the context to
	// handle, one at a time, in order with the replies. Each page announces
	// itself with Target.attachedToTarget.
	Attach(ctx context.Context, handle func(Event)) error
	// Send writes a command without waiting for it. Commands arrive in order.
	Send(session, method string, params []byte) <-chan Reply
	// Lost is closed when the browser is gone.
	Lost() <-chan struct{}
	// Close ends the context, with all its pages and cookies.
	Close()
}

// A Shared is a Conn whose browser may be at work on other contexts.
type Shared interface {
	// Crowded reports whether they are enough to keep the processors busy. It is asked before Attach.
	Crowded() bool
}

// An Event is a message that the browser sent unasked.
type Event struct {
	Session string
	Method  string
	Params  []byte
}

// A Reply answers one command.
type Reply struct {
	Result []byte
	Err    error
}

// ErrLost means that the browser or the tab crashed or was closed.
var ErrLost = errors.New("the browser has closed or crashed")

var errDetached = errors.New("the page is gone")

// Pages hold broken Unicode, which must not cost a whole message.
var lenient = jsonv2.AllowInvalidUTF8(true)

// A session is the connection to one page, cross-site frame or worker.
type session struct {
	worker   bool
	id       string
	conn     Conn
	detached chan struct{}
}

// An answer waits for the reply to a command that is already on its way.
type answer[R any] func(context.Context) (R, error)

func send[P, R any](s *session, command cdp.Command[P, R], params P) answer[R] {
	var replies <-chan Reply
	data, err := jsonv2.Marshal(params, lenient)
	if err == nil {
		replies = s.conn.Send(s.id, command.Method, data)
	}
	return func(ctx context.Context) (result R, _ error) {
		if err != nil {
			return result, err
		}
		select {
		case reply := <-replies:
			if reply.Err != nil {
				return result, fmt.Errorf("%s: %w", command.Method, reply.Err)
			}
			err := jsonv2.Unmarshal(reply.Result, &result, lenient)
			return result, err
		case <-s.detached:
			return result, errDetached
		case <-s.conn.Lost():
			return result, ErrLost
		case <-ctx.Done():
			return result, context.Cause(ctx)
		}
	}
}

// on calls handle if the event is of the given kind.
func on[E any](event Event, kind cdp.Event[E], handle func(*E)) {
	if event.Method != kind.Method {
		return
	}
	var params E
	if jsonv2.Unmarshal(event.Params, &params, lenient) == nil {
		handle(&params)
	}
}
