package imap

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/surefoot/surefoot/internal/mail"
)

// A watcher whose unread mail would pass either limit gets what it has, and then ErrFlood.
const (
	maxUnread      = 1000
	maxUnreadBytes = 16 * mail.MaxSize
)

var errFlood = fmt.Errorf("%w: over %d messages or %d MB were waiting; try again when the mailbox is quiet", ErrFlood, maxUnread, maxUnreadBytes>>20)

// watchers is the set of a mailbox's watchers. Handing mail to them never blocks.
type watchers struct {
	// added is signalled when a watcher waits to be started.
	added chan struct{}

	mu sync.Mutex
	// started has every watcher, and says whether it gets mail yet.
	started map[*watcher]bool
	// closed is the error for all later watchers.
	closed error
}

func newWatchers() *watchers {
	return &watchers{added: make(chan struct{}, 1), started: map[*watcher]bool{}}
}

// add returns once the new watcher has been started.
func (ws *watchers) add(ctx context.Context) (mail.Watcher, error) {
	w := &watcher{ctx: ctx, ready: make(chan struct{}), unread: make(chan []byte, maxUnread)}
	ws.mu.Lock()
	closed := ws.closed
	if closed == nil {
		ws.started[w] = false
	}
	ws.mu.Unlock()
	if closed != nil {
		return nil, closed
	}
	context.AfterFunc(ctx, func() {
		ws.mu.Lock()
		defer ws.mu.Unlock()
		ws.end(w, ctx.Err())
	})
	signal(ws.added)
	<-w.ready
	if w.startErr != nil {
		return nil, w.startErr
	}
	return w, nil
}

// end needs the lock.
func (ws *watchers) end(w *watcher, err error) {
	started, present := ws.started[w]
	if !present {
		return
	}
	delete(ws.started, w)
	w.err = err
	close(w.unread)
	if !started {
		w.startErr = err
		close(w.ready)
	}
}

func (ws *watchers) empty() bool {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	return len(ws.started) == 0
}

func (ws *watchers) anyStarted() bool {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for _, started := range ws.started {
		if started {
			return true
		}
	}
	return false
}

// waiting returns the watchers that have not been started.
func (ws *watchers) waiting() (waiting []*watcher) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for w, started := range ws.started {
		if !started {
			waiting = append(waiting, w)
		}
	}
	return waiting
}

func (ws *watchers) start(waiting []*watcher) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for _, w := range waiting {
		if _, present := ws.started[w]; present {
			ws.started[w] = true
			close(w.ready)
		}
	}
}

func (ws *watchers) deliver(message []byte) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for w, started := range ws.started {
		switch {
		case !started:
		case len(w.unread) == maxUnread || w.unreadBytes.Add(int64(len(message))) > maxUnreadBytes:
			ws.end(w, errFlood)
		default:
			w.unread <- message
		}
	}
}

// fail ends the present watchers.
func (ws *watchers) fail(err error) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	for w := range ws.started {
		ws.end(w, err)
	}
}

// close ends the present watchers, and refuses later ones.
func (ws *watchers) close(err error) {
	ws.mu.Lock()
	ws.closed = err
	ws.mu.Unlock()
	ws.fail(err)
}

type watcher struct {
	// ctx is the one given to Watch.
	ctx context.Context
	// startErr may be read once ready is closed, and err once unread is.
	ready         chan struct{}
	unread        chan []byte
	startErr, err error
	unreadBytes   atomic.Int64
}

func (w *watcher) Next(ctx context.Context) ([]byte, error) {
	if err := cmp.Or(w.ctx.Err(), ctx.Err()); err != nil {
		return nil, err
	}
	select {
	case message, ok := <-w.unread:
		if !ok {
			return nil, w.err
		}
		w.unreadBytes.Add(-int64(len(message)))
		// The watchers share the waiting message, and a caller may change what it gets.
		return bytes.Clone(message), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
