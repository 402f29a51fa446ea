// Package live holds the runs that a server has under way: their events, which any number of
// clients may follow at their own pace, and the signals with which a person steers them.
//
// It imports the client and what is below it, and knows nothing of HTTP.
package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/client"
)

// keptRuns is how many runs can still be read after their end.
const keptRuns = 20

// Runs starts runs and keeps them. Its fields are set before the first use.
type Runs struct {
	Client *client.Client
	// Max is how many runs may be live at once, and Idle how long one waits for its person.
	Max  int
	Idle time.Duration
	// OnResult is told of every result.
	OnResult func(Action, report.Result)

	mu       sync.Mutex
	all      []*Run
	draining bool
}

// The reasons for which a run is not started.
var (
	ErrFull     = errors.New("as many runs are live as the server allows; wait for one to end, or cancel one")
	ErrDraining = errors.New("the server is shutting down")
)

func (rs *Runs) start(action Action, domain string, work func(context.Context, *Run) error) (*Run, error) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	live := rs.countLive()
	switch {
	case rs.draining:
		return nil, ErrDraining
	case live >= rs.Max:
		return nil, ErrFull
	}
	surplus := len(rs.all) - live - keptRuns
	rs.all = slices.DeleteFunc(rs.all, func(r *Run) bool {
		if r.Info().State != Done {
			return false
		}
		surplus--
		return surplus >= 0
	})

	r := newRun(rs, Info{ID: uuid.NewString(), Action: action, Domain: domain, State: Running, StartedAt: time.Now().UTC()})
	rs.all = append(rs.all, r)
	go func() {
		var err error
		// One run's fault must not take the others with it.
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("an internal error stopped the run: %v", fault)
			}
			r.end(err)
		}()
		err = work(r.ctx, r)
	}()
	return r, nil
}

func (rs *Runs) countLive() (n int) {
	for _, r := range rs.all {
		if r.Info().State != Done {
			n++
		}
	}
	return n
}

// Live counts the runs that have not ended.
func (rs *Runs) Live() int {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	return rs.countLive()
}

// All returns the live and the recent runs, the latest first.
func (rs *Runs) All() []*Run {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	all := slices.Clone(rs.all)
	slices.Reverse(all)
	return all
}

// Forget drops a run that never began.
func (rs *Runs) Forget(gone *Run) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	rs.all = slices.DeleteFunc(rs.all, func(r *Run) bool { return r == gone })
}

// Drain refuses new runs and stops those that have sent nothing. It waits for the
// others to hear the site's answer, and interrupts them only when ctx ends.
func (rs *Runs) Drain(ctx context.Context) {
	rs.mu.Lock()
	rs.draining = true
	rs.mu.Unlock()
	all := rs.All()
	for _, r := range all {
		r.windDown()
		defer context.AfterFunc(ctx, func() { r.cancel(ErrDraining) })()
	}
	for _, r := range all {
		<-r.ended
	}
}
