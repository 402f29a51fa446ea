package server

import (
	"context"

	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/jobs/queue"
	"github.com/surefoot/surefoot/internal/store"
)

type queueQuery struct {
	Ended bool `query:"ended" doc:"List the jobs that have ended, the latest first. Otherwise it is the others, the oldest first."`
	Limit int  `query:"limit" default:"50" minimum:"0" maximum:"1000"`
}

type queuePage struct {
	Off   string      `json:"off,omitempty" doc:"Why the server has no queue, if it has none."`
	Stats queue.Stats `json:"stats"`
	Jobs  []queue.Job `json:"jobs"`
}

// addQueue gives the admin a view of all jobs. A client of /api/resets knows only its own.
func (rs queueRoutes) addQueue() {
	route(rs.router, operation(access.Admin, "GET /api/admin/queue", "get-queue", "Count the queue's jobs, and list them"), rs.getQueue)
	route(rs.router, operation(access.Admin, "DELETE /api/admin/queue/{id}", "cancel-job", "Cancel a job that has not begun"), rs.cancelJob)
}

func (rs queueRoutes) getQueue(ctx context.Context, in *queueQuery) (_ *reply[queuePage], err error) {
	page, q := queuePage{Jobs: []queue.Job{}}, rs.queue
	if q == nil {
		page.Off = queue.ErrNoSecret.Error()
	} else if page.Stats, err = q.Stats(ctx); err == nil {
		page.Jobs, err = q.List(ctx, in.Ended, in.Limit)
	}
	return &reply[queuePage]{page}, err
}

func (rs queueRoutes) cancelJob(ctx context.Context, in *resetID) (*reply[queue.Job], error) {
	var out reply[queue.Job]
	c := &change{action: "cancel-job"}
	return &out, rs.changes.apply(ctx, c, func(store.Store) (err error) {
		out.Body, err = rs.inQueue(ctx, func(q *queue.Queue) (queue.Job, error) { return q.Cancel(ctx, in.ID) })
		c.site = out.Body.Site
		return err
	})
}
