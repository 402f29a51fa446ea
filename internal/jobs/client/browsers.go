package client

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/network"
	"github.com/surefoot/surefoot/internal/browser/tab"
)

// Chromium keeps some 15 kB of each context that it has closed, which comes to gigabytes in
// a worker's week. A new browser costs about as much as one run.
const contextsPerBrowser = 500

// A pooledBrowser opens a fixed number of contexts, and is closed when the last of them is.
type pooledBrowser struct {
	*browser.Browser
	// left is how many more contexts may be opened, and unfinished how many of all have yet to close.
	left       int
	unfinished atomic.Int32
}

func (b *pooledBrowser) lost() bool {
	select {
	case <-b.Lost():
		b.Close()
		return true
	default:
		return false
	}
}

func (b *pooledBrowser) finishOne() {
	if b.unfinished.Add(-1) == 0 {
		go b.Close()
	}
}

func (c *Client) connect(ctx context.Context, guard *network.Guard) (_ tab.Conn, err error) {
	select {
	case c.starting <- struct{}{}:
		defer func() { <-c.starting }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	c.browsers = slices.DeleteFunc(c.browsers, (*pooledBrowser).lost)
	if len(c.browsers) == 0 || c.browsers[len(c.browsers)-1].left == 0 {
		next := &pooledBrowser{left: contextsPerBrowser}
		if next.Browser, err = c.open(ctx); err != nil {
			return nil, err
		}
		next.unfinished.Store(contextsPerBrowser)
		c.browsers = append(c.browsers, next)
	}
	b := c.browsers[len(c.browsers)-1]
	b.left--
	conn, err := guard.NewContext(ctx, b.Browser)
	if err != nil {
		b.finishOne()
		return nil, err
	}
	conn.OnClose(sync.OnceFunc(b.finishOne))
	return conn, nil
}

// open starts a browser. The caller holds c.starting.
func (c *Client) open(ctx context.Context) (*browser.Browser, error) {
	options := c.config.Browser
	options.Location = cmp.Or(options.Location, c.program)
	b, err := browser.Open(ctx, options)
	if err != nil {
		// An upgrade may have removed or broken it, so the next start searches again.
		c.program = ""
		return nil, err
	}
	c.program = b.Program()
	if note := b.Fallback(); note != "" {
		c.fallback.Store(&note)
	}
	return b, nil
}
