package client

import (
	"context"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/engine"
)

// Record lets a person do a site's flow, in the window or through the tab's
// screencast, and returns it for review. A context that ends discards it.
func (c *Client) Record(ctx context.Context, job record.Job) (*record.Draft, error) {
	return do(ctx, c, engine.Job{Site: job.Site}, func(ctx context.Context, e *engine.Engine, fenced engine.Job) (*record.Draft, error) {
		return record.Record(ctx, e, job, fenced.Reach)
	})
}

// RecordTask is Record for any task.
func (c *Client) RecordTask(ctx context.Context, job record.Job) (*record.Task, error) {
	return do(ctx, c, engine.Job{Site: job.Site}, func(ctx context.Context, e *engine.Engine, fenced engine.Job) (*record.Task, error) {
		return record.AnyTask(ctx, e, job, fenced.Reach)
	})
}
