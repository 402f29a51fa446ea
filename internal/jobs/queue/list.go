package queue

import (
	"context"
	"errors"
	"fmt"
)

// List returns up to limit jobs: those that have ended, the latest first, or else the running ones and then the oldest that wait.
func (q *Queue) List(ctx context.Context, ended bool, limit int) ([]Job, error) {
	which := `IS NULL ORDER BY state <> 'running', created_at, id`
	if ended {
		which = `IS NOT NULL ORDER BY ended_at DESC, id`
	}
	var id string
	var ids []string
	err := q.each(ctx, fmt.Sprintf(`SELECT id FROM surefoot_resets WHERE ended_at %s LIMIT %d`, which, limit), []any{&id}, func() { ids = append(ids, id) })
	jobs := []Job{}
	for _, id := range ids {
		// A job may have been swept away since.
		if job, failure := q.find(ctx, "id", id); failure == nil {
			jobs = append(jobs, job)
		} else if !errors.Is(failure, ErrNotFound) {
			return nil, failure
		}
	}
	return jobs, err
}
