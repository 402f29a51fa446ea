package client

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/tab"
)

// Chromium keeps some 15 kB of each context that it has closed, which comes to gigabytes in
// a worker's week. A new browser costs about as much as one run.
const contextsPerShift = 500

// A shift is one browser's time in service. It ends with its last context.
type shift struct {
	*browser.Browser
	// left is how many more contexts may be opened, and unfinished how many of all have yet to close.
	left       int
	unfinished atomic.Int32
}

func (s *shift) over() bool {
	select {
	case <-s.Lost():
		s.Close()
		return true
	default:
		return false
	}
}

func (s *shift) finishOne() {
	if s.unfinished.Add(-1) == 0 {
		go s.Close()
	}
}

// A tied is a browser context with something else to end when it does.
type tied struct {
	tab.Conn
	after func()
}

func (c tied) Close() {
	c.Conn.Close()
	c.after()
}

func (c *Client) connect(ctx context.Context, f *fence) (conn tab.Conn, err error) {
	select {
	case c.starting <- struct{}{}:
		defer func() { <-c.starting }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	c.shifts = slices.DeleteFunc(c.shifts, (*shift).over)
	if len(c.shifts) == 0 || c.shifts[len(c.shifts)-1].left == 0 {
		next := &shift{left: contextsPerShift}
		if next.Browser, err = browser.Open(ctx, c.config.Browser); err != nil {
			return nil, err
		}
		next.unfinished.Store(contextsPerShift)
		c.shifts = append(c.shifts, next)
	}
	s := c.shifts[len(c.shifts)-1]
	s.left--
	if f != nil && f.proxied {
		conn, err = f.newContext(ctx, s.Browser)
	} else {
		conn, err = s.NewContext(ctx)
	}
	if err != nil {
		s.finishOne()
		return nil, err
	}
	return tied{conn, sync.OnceFunc(s.finishOne)}, nil
}
