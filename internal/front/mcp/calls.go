package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// More calls than this, waiting for the one page, come from a client that has lost its way.
const mostWaiting = 32

// A client that has given up on a call tries again within this time.
const keptResult = 5 * time.Minute

// calls takes the calls in turn, and sees to it that one which is repeated does not repeat a commit.
type calls struct {
	life context.Context
	end  context.CancelFunc
	// turn has room for the one call that may use the page.
	turn    chan struct{}
	working sync.WaitGroup

	mu sync.Mutex
	// open holds, by tool and arguments, the calls under way, and those that sent something and whose result nobody has had.
	open map[string]*call
}

// A call is one piece of work. Requests with the same tool and arguments share it while it is open.
type call struct {
	calls     *calls
	arguments []byte
	cancel    context.CancelFunc
	done      chan struct{}
	result    *mcp.CallToolResult

	// The rest is under the lock of calls.
	listeners map[*mcp.CallToolRequest]context.Context
	events    float64
	ended     time.Time
	// sent is set once a commit may have begun, and abandoned if all its requests were cancelled before that.
	sent, abandoned bool
}

func newCalls(ctx context.Context) *calls {
	cs := &calls{turn: make(chan struct{}, 1), open: map[string]*call{}}
	cs.life, cs.end = context.WithCancel(ctx)
	return cs
}

func (cs *calls) close() {
	cs.mu.Lock()
	cs.end()
	cs.mu.Unlock()
	cs.working.Wait()
}

func (cs *calls) serve(ctx context.Context, request *mcp.CallToolRequest, handle handler) (*mcp.CallToolResult, error) {
	// Decoded and encoded again, the same arguments are the same text.
	arguments := []byte(request.Params.Arguments)
	var canonical any
	if json.Unmarshal(arguments, &canonical) != nil || canonical == nil {
		arguments = []byte("{}")
	}
	text, _ := json.Marshal(canonical)
	key := request.Params.Name + " " + string(text)
	c, joined, err := cs.join(ctx, key, request, arguments, handle)
	if err != nil {
		return failure(err), nil
	}
	select {
	case <-c.done:
	case <-ctx.Done():
	}
	cs.mu.Lock()
	defer cs.mu.Unlock()
	delete(c.listeners, request)
	if c.abandoned = ctx.Err() != nil && len(c.listeners) == 0 && !c.sent; (ctx.Err() == nil || c.abandoned) && cs.open[key] == c {
		delete(cs.open, key)
	}
	if c.abandoned {
		c.cancel()
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	result := *c.result
	if joined && c.sent {
		result.Content = append([]mcp.Content{&mcp.TextContent{Text: "The same call was under way already. This is its result, and nothing was sent twice.\n"}}, result.Content...)
	}
	return &result, nil
}

// join returns the open call with that key, or else starts one.
func (cs *calls) join(ctx context.Context, key string, request *mcp.CallToolRequest, arguments []byte, handle handler) (c *call, joined bool, _ error) {
	cs.mu.Lock()
	defer cs.mu.Unlock()
	// Once the agent has gone on, the same call is a new one.
	maps.DeleteFunc(cs.open, func(other string, c *call) bool {
		wentOn := other != key && strings.HasPrefix(other, "act ") && request.Params.Name != "look"
		return len(c.listeners) == 0 && !c.ended.IsZero() && (wentOn || time.Since(c.ended) > keptResult)
	})
	if c, joined = cs.open[key]; joined {
		c.listeners[request] = ctx
		return c, true, nil
	}
	waiting := 0
	for _, other := range cs.open {
		waiting += min(1, len(other.listeners))
	}
	if cs.life.Err() != nil {
		return nil, false, errors.New("the server is stopping")
	} else if waiting >= mostWaiting {
		return nil, false, errors.New("too many calls are waiting; send more once some have been answered")
	}
	c = &call{calls: cs, arguments: arguments, done: make(chan struct{}), listeners: map[*mcp.CallToolRequest]context.Context{request: ctx}}
	// The work outlives its request once it has sent something.
	work, cancel := context.WithCancel(cs.life)
	c.cancel, cs.open[key] = cancel, c
	cs.working.Go(func() {
		defer close(c.done)
		defer cancel()
		var err error
		select {
		case cs.turn <- struct{}{}:
			c.result, err = handle(work, c)
			<-cs.turn
		case <-work.Done():
			err = errors.New("the call was cancelled before its turn")
		}
		if err != nil {
			c.result = failure(err)
		}
		cs.mu.Lock()
		defer cs.mu.Unlock()
		c.ended = time.Now()
	})
	return c, false, nil
}

// commit is the job's OnCommit.
func (c *call) commit(context.Context, string) error {
	c.calls.mu.Lock()
	defer c.calls.mu.Unlock()
	if c.abandoned {
		return errors.New("the call was cancelled")
	}
	c.sent = true
	return nil
}

// progress is the job's OnEvent. It tells the requests that have asked.
func (c *call) progress(event report.Event) {
	if event.Kind == report.Decided {
		return
	}
	c.calls.mu.Lock()
	c.events++
	listeners, count := maps.Clone(c.listeners), c.events
	c.calls.mu.Unlock()
	for request, ctx := range listeners {
		if token := request.Params.GetProgressToken(); token != nil {
			// A client that cannot be told has gone, which ends the server.
			_ = request.Session.NotifyProgress(ctx, &mcp.ProgressNotificationParams{ProgressToken: token, Progress: count, Message: event.Text})
		}
	}
}
