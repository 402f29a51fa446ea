// Package browser starts or reaches a Chromium, and opens isolated contexts in it.
//
// It knows the DevTools protocol and nothing of flows, and imports only tab and flow/advice.
package browser

import (
	"context"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

// Options say which browser to use, and how.
type Options struct {
	// Location is the path of a program, or the ws:// URL of a remote browser.
	// When it is empty, the installed ones are tried in turn.
	Location string
	Headed   bool
	// Flags are added to the command line of a browser that is started here.
	Flags []string
}

// A Browser is one running browser. It is safe for concurrent use.
type Browser struct {
	transport transport
	lost      chan struct{}
	// program is the path that was started, and passedOver are those that failed before it.
	program    string
	passedOver []failure

	writing sync.Mutex
	mu      sync.Mutex
	lastID  int64
	pending map[int64]call
	// contexts and sessions map each event to its context.
	contexts map[cdp.BrowserContextID]*Context
	sessions map[string]*Context
}

// A transport carries whole protocol messages.
type transport interface {
	read() ([]byte, error)
	write(message []byte) error
	// close ends the connection, and the browser too if it was started here.
	close()
}

// IsRemote reports whether a location names a browser that runs elsewhere.
func IsRemote(location string) bool {
	return strings.HasPrefix(location, "ws://") || strings.HasPrefix(location, "wss://")
}

// attach returns once the browser has answered. If it does not, the transport is closed.
func attach(ctx context.Context, conn transport) (*Browser, error) {
	b := &Browser{
		transport: conn, lost: make(chan struct{}), pending: map[int64]call{},
		contexts: map[cdp.BrowserContextID]*Context{}, sessions: map[string]*Context{},
	}
	go b.listen()
	_, err := command(ctx, b, target.SetAutoAttach, target.SetAutoAttachParams{
		AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true),
	})
	if err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// Version returns the browser's name and version.
func (b *Browser) Version(ctx context.Context) (string, error) {
	version, err := command(ctx, b, browser.GetVersion, cdp.Empty{})
	return version.Product, err
}

// Lost is closed when the browser is gone.
func (b *Browser) Lost() <-chan struct{} { return b.lost }

// Close ends a browser that was started here, and leaves a remote one running.
func (b *Browser) Close() {
	b.transport.close()
	<-b.lost
}

func command[P, R any](ctx context.Context, b *Browser, c cdp.Command[P, R], params P) (result R, _ error) {
	select {
	case reply := <-post(b, "", c, params):
		if reply.Err != nil {
			return result, reply.Err
		}
		err := jsonv2.Unmarshal(reply.Result, &result)
		return result, err
	case <-b.lost:
		return result, tab.ErrLost
	case <-ctx.Done():
		return result, context.Cause(ctx)
	}
}

func post[P, R any](b *Browser, session string, c cdp.Command[P, R], params P) <-chan tab.Reply {
	data, err := jsonv2.Marshal(params)
	if err != nil {
		panic(err) // the parameters are ours, and always have a JSON form
	}
	return b.send(session, c.Method, data)
}
