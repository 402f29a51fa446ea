package live

import "context"

// commit is the run's OnCommit. Under the lock, "stop unless committed" and "commit unless stopped" cannot cross.
func (r *Run) commit(ctx context.Context, _ string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.committed = r.committed || ctx.Err() == nil
	return ctx.Err()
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
