package live

import (
	"context"
	"time"

	"github.com/surefoot/surefoot/internal/store"
)

type runKey struct{}

// NoticeCommits returns the store with a watch on its journal. The runner writes there before every
// commit, so this is the one place where "stop unless committed" and "commit unless stopped" cannot cross.
func NoticeCommits(s store.Store) store.Store { return noticing{s} }

type noticing struct{ store.Store }

func (n noticing) RecordCommit(ctx context.Context, key, identity, runID string, at time.Time) (func() error, error) {
	if r, ok := ctx.Value(runKey{}).(*Run); ok {
		r.mu.Lock()
		err := ctx.Err()
		r.committed = r.committed || err == nil
		r.mu.Unlock()
		if err != nil {
			return nil, err
		}
	}
	return n.Store.RecordCommit(ctx, key, identity, runID, at)
}

// windDown stops the run, unless it is past a commit.
func (r *Run) windDown() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.leave(); !r.committed {
		r.cancel(ErrDraining)
	}
}

// nextSite forgets the commit of a batch's last site, and reports whether another may begin.
func (r *Run) nextSite() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.committed = false; r.leaving.Err() != nil {
		r.cancel(ErrDraining)
	}
	return r.ctx.Err() == nil
}
