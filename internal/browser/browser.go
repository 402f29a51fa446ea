// Package browser starts or reaches a Chromium, and opens isolated contexts in it.
//
// It knows the DevTools protocol and nothing of flows, and imports only tab.
package browser

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/advice"
)

// Options say which browser to use, and how.
type Options struct {
	// Location is the path of a program, or the ws:// URL of a remote browser.
	// When it is empty, the installed ones are searched.
	Location string
	Headed   bool
	// Flags are added to the command line of a browser that is started here.
	Flags []string
}

// A Browser is one running browser. It is safe for concurrent use.
type Browser struct {
	transport transport
	lost      chan struct{}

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
	// stderrNote returns the browser's last error output, as a remark for an error message, or "".
	stderrNote() string
}

// A cold start on a busy machine takes some seconds. One that takes this long is stuck.
const startLimit = 30 * time.Second

// IsRemote reports whether a location names a browser that runs elsewhere.
func IsRemote(location string) bool {
	return strings.HasPrefix(location, "ws://") || strings.HasPrefix(location, "wss://")
}

// Open starts a browser or connects to one.
func Open(ctx context.Context, options Options) (*Browser, error) {
	ctx, cancel := context.WithTimeout(ctx, startLimit)
	defer cancel()
	connect := launch
	if IsRemote(options.Location) {
		connect = dial
	}
	conn, err := connect(ctx, options)
	if err != nil {
		return nil, err
	}
	b := &Browser{
		transport: conn, lost: make(chan struct{}), pending: map[int64]call{},
		contexts: map[cdp.BrowserContextID]*Context{}, sessions: map[string]*Context{},
	}
	go b.listen()
	_, err = command(ctx, b, target.SetAutoAttach, target.SetAutoAttachParams{
		AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true),
	})
	if err != nil {
		b.Close()
		return nil, fmt.Errorf("the browser did not start: %w%s; "+advice.CheckBrowser, err, conn.stderrNote())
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
