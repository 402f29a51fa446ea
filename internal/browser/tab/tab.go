// Package tab takes snapshots of a browser tab, with its frames and the
// tabs that it opens, and sends it guarded input.
//
// It holds no policy, imports only page/snapshot, and reaches the browser only through a Conn.
package tab

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Options say how the tab presents itself and what it may ask for.
type Options struct {
	// Locale is the browser language, such as "de-DE".
	Locale string
	// Filter, if set, may refuse any request by its content, redirects included. It may block.
	Filter func(Outgoing) error
	// Reach, if set, may refuse any request by its address. It may block.
	Reach func(url string) error
	// Socket, if set, may refuse what a WebSocket sends, by its host, which closes it. It needs a Proxied, and must not block.
	Socket func(url string) error
	// SignIn, if set, is what the context begins with.
	SignIn *SignIn
	// DrawsLazily leaves the far part of long lists without a layout, for as long as only focused looks are taken.
	DrawsLazily bool
	// Record gives the tab to a person from the start, and keeps what they do for UserActions.
	Record bool
	// Confirm, if set, judges the native dialogs that a person's forwarded input brings up.
	Confirm func(message string) bool
}

// A Tab is driven by one goroutine at a time. Screencast and Forward may be called beside it.
type Tab struct {
	conn Conn
	// proxy is conn, if that is a Proxied.
	proxy   Proxied
	options Options
	changed chan struct{}
	// verdicts carries what the guard in the page did with the input.
	verdicts chan message
	gone     chan struct{}

	mu       sync.Mutex
	sessions map[string]*session
	frames   map[cdp.FrameID]*frame
	// pages holds the top frames, oldest first. The last is the one in use.
	pages     []*frame
	documents int
	traffic   traffic
	heard     Heard
	released  bool
	ended     bool
	// blank is set until a run first opens a URL.
	blank bool
	// warmsUp has the probe run once in the blank page. That shortens a run, but costs more time than it saves, and so needs an idle processor.
	warmsUp bool
	// confirm judges the native dialogs that the last action brings up.
	confirm func(message string) bool
	// acted is the frame of the last action. It is nil before the first.
	acted *frame
	// forwarded is set while the person is one who sees only the screencast.
	forwarded bool
	cast      cast
	actions   []UserAction
	// chooser gets the field of a file chooser that an upload has opened.
	chooser chan cdp.BackendNodeID
}

// Heard is the text that the page has shown between snapshots.
type Heard struct {
	// Texts have appeared since a submit, perhaps only briefly, or were in an alert box.
	Texts []snapshot.Text
	// Since is the earliest that the first of them can have come. With none, it is when
	// the page made a change that has yet to be read for texts, or else zero.
	Since time.Time
	// Declined is the question of a native dialog that was answered with no.
	Declined string
}

// Open attaches to a blank page.
func Open(ctx context.Context, conn Conn, options Options) (*Tab, error) {
	t := &Tab{
		conn: conn, options: options, released: options.Record, blank: !options.Record,
		changed: make(chan struct{}, 1), verdicts: make(chan message, 8), gone: make(chan struct{}),
		sessions: map[string]*session{}, frames: map[cdp.FrameID]*frame{}, traffic: newTraffic(),
		cast: cast{viewers: map[chan Picture]bool{}},
	}
	shared, _ := conn.(Shared)
	t.warmsUp = t.blank && (shared == nil || !shared.Crowded())
	if t.proxy, _ = conn.(Proxied); t.proxy != nil {
		t.proxy.Gate(t.pass)
	}
	if err := conn.Attach(ctx, t.handle); err != nil {
		return nil, err
	}
	for {
		top, err := t.top()
		if top != nil {
			// A navigation could start before the page is set up, and its document would have no probe.
			_, err = top.prepared(ctx)
		}
		if top != nil && err == nil && options.SignIn != nil {
			err = options.SignIn.restore(ctx, top.page)
		}
		if top != nil || err != nil {
			return t, err
		}
		select {
		case <-t.changed:
		case <-conn.Lost():
			return nil, ErrLost
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// A LoadError is the browser's reason for which a page did not load.
type LoadError string

func (e LoadError) Error() string { return string(e) }

// Go opens a URL, and returns when the server has begun to answer.
func (t *Tab) Go(ctx context.Context, url string) error {
	top, err := t.top()
	if err != nil {
		return err
	}
	t.mu.Lock()
	t.acted, t.confirm, t.blank, top.scripted = nil, nil, false, true
	t.mu.Unlock()
	result, err := send(top.page, page.Navigate, page.NavigateParams{URL: url})(ctx)
	if err != nil {
		return fmt.Errorf("opening the page: %w", err)
	}
	if result.ErrorText != "" {
		return LoadError(t.unproxied(url, result.ErrorText))
	}
	return nil
}

// Changed signals that another look may show something new.
func (t *Tab) Changed() <-chan struct{} { return t.changed }

// Gone is closed when the last page has been closed or has crashed.
func (t *Tab) Gone() <-chan struct{} { return t.gone }

// Listen returns the text that was collected since the last call.
func (t *Tab) Listen() Heard {
	t.mu.Lock()
	defer t.mu.Unlock()
	heard := t.heard
	t.heard = Heard{}
	if f := t.acted; f != nil && f.world != nil && len(heard.Texts) == 0 {
		heard.Since = f.world.unreadSince
	}
	return heard
}

// Release lets a person use the tab, or takes it back. While it is ours, input
// from anyone else is refused.
func (t *Tab) Release(toPerson bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.released, t.forwarded = toPerson, false
	for _, f := range t.frames {
		if f.world != nil {
			f.world.call("release", toPerson)
		}
	}
}

func (t *Tab) top() (*frame, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	select {
	case <-t.conn.Lost():
		return nil, ErrLost
	default:
	}
	if t.ended {
		return nil, ErrLost
	}
	if len(t.pages) == 0 {
		return nil, nil
	}
	return t.pages[len(t.pages)-1], nil
}

func (t *Tab) signal() {
	select {
	case t.changed <- struct{}{}:
	default:
	}
}
