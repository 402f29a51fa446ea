package client

import (
	"context"

	"github.com/surefoot/surefoot/internal/record"
)

// Record lets a person do a site's flow, in the window or through the tab's
// screencast, and returns it for review. A context that ends discards it.
func (c *Client) Record(ctx context.Context, job record.Job) (*record.Draft, error) {
	c.mu.Lock()
	if c.closing.Err() != nil {
		c.mu.Unlock()
		return nil, ErrClosed
	}
	c.runs.Add(1)
	c.mu.Unlock()
	defer c.runs.Done()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.closing, cancel)()
	return c.engine.Record(ctx, job, reach(ctx, c.config.Private, job.Site))
}
