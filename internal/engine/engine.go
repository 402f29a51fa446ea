// Package engine is the one runner: look, gate, heal, act, classify. Replays,
// builds and playbooks differ only in the guide that proposes its moves.
//
// It imports formats, decisions and the tab. It is handed a browser and a store,
// and touches no operating system, so that it also runs as WebAssembly.
package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/model/prompt"
)

// An Engine runs jobs. It is safe for concurrent use.
type Engine struct {
	// Connect opens a browser context that shares nothing with any other. It may be nil if there is a Remote.
	Connect func(context.Context) (tab.Conn, error)
	Store   Store
	Gate    gate.Gate
	// Cooldown is how long after a commit the same identity is refused at the same site.
	Cooldown time.Duration
	// Model, if set, is asked where the rules run out.
	Model prompt.Model
	// Remote, if set, runs the playbook phase in a browser elsewhere.
	Remote Remote
	// Limits are how long a run waits. The zero value means DefaultLimits.
	Limits Limits
	// NeverExplore is for a browser that a person is signed in to. A run takes the steps of
	// its script, healed if need be, and leaves any other step to the person.
	NeverExplore bool
}

// A Store is what a run needs kept. internal/store says what each method promises.
type Store interface {
	playbook.Shelf
	Writable(ctx context.Context) error
	LockSite(ctx context.Context, key string) (unlock func(), err error)
	Lookup(ctx context.Context, key string) (*script.File, error)
	Update(ctx context.Context, key string, change func(*script.File) error) error
	Annotation(ctx context.Context, key string) (annotation.Annotation, error)
	Annotate(ctx context.Context, key string, change func(*annotation.Annotation)) error
	LastCommit(ctx context.Context, key, identity string) (time.Time, error)
	RecordCommit(ctx context.Context, key, identity, runID string, at time.Time) (withdraw func() error, err error)
	Log(ctx context.Context, decisions ...report.Decision) error
	SaveEvidence(ctx context.Context, runID string, files map[string][]byte) (dir string, err error)
}

// DefaultTimeout bounds a run that names no limit. With a person at the window it is five times as long.
const DefaultTimeout = 2 * time.Minute

var errTimeout = errors.New("the run's time is up")

// Run does the job. An error means that no run took place.
func (e *Engine) Run(ctx context.Context, job Job) (report.Result, error) {
	r, err := e.run(ctx, job)
	if err != nil {
		return report.Result{}, err
	}
	return r.result, nil
}

// run returns the run with its result complete.
func (e *Engine) run(ctx context.Context, job Job) (*run, error) {
	if err := job.check(); err != nil {
		return nil, err
	}
	if e.NeverExplore && job.Mode != Replay {
		return nil, errors.New("this browser only replays scripts; learn the flow with `surefoot reset`")
	}
	if job.Timeout == 0 && job.Attended {
		job.Timeout = 5 * DefaultTimeout
	}
	ctx, cancel := context.WithTimeoutCause(ctx, cmp.Or(job.Timeout, DefaultTimeout), errTimeout)
	defer cancel()

	r := newRun(e, job)
	if err := e.Store.Writable(ctx); err != nil {
		return nil, err
	}
	unlock, err := e.Store.LockSite(ctx, job.Site.Key)
	if errors.Is(context.Cause(ctx), errTimeout) && err != nil {
		r.report(stop(report.Skipped, report.SiteBusy, "another run is still at this site"))
		return r, nil
	} else if err != nil {
		return nil, err
	}
	defer unlock()

	if err := r.load(ctx); err != nil {
		return nil, err
	}
	if ruledOut := r.admit(); ruledOut != nil {
		r.result.Phases = nil
		r.report(ruledOut)
		return r, nil
	}
	end, err := r.phases(ctx)
	if err != nil {
		return nil, err
	}
	r.pauseAtEnd(ctx, end)
	result := r.finish(ctx, end)
	if r.tab != nil && job.Keep != nil && (result.Outcome == report.NeedsInput || result.Outcome == report.Captcha || result.Next == report.EnterCode) {
		r.tab.Release(true)
		job.Keep(r.tab.Gone())
	} else if r.conn != nil {
		r.conn.Close()
	}
	return r, nil
}

// load reads what is known of the site, and chooses the first phase.
func (r *run) load(ctx context.Context) (err error) {
	store, key := r.engine.Store, r.job.Site.Key
	if r.file, err = store.Lookup(ctx, key); err != nil {
		return err
	}
	if r.notes, err = store.Annotation(ctx, key); err != nil {
		return err
	}
	if r.job.Identity != "" && r.engine.Cooldown > 0 {
		if r.lastCommit, err = store.LastCommit(ctx, r.account(), r.job.Identity); err != nil {
			return err
		}
	}
	if r.script, err = r.job.pick(r.file); err != nil {
		return err
	}
	r.configure()
	return r.firstPhase(ctx)
}

// admit returns why the run must not begin, or nil.
func (r *run) admit() *ending {
	left := r.engine.Cooldown - time.Since(r.lastCommit)
	switch login := r.notes.LoginType; {
	case r.job.resets() && (login == annotation.OTP || login == annotation.SSOOnly):
		return stop(report.Skipped, report.LoginType, "the site is annotated as %s, so it has no password to reset", login)
	case left > 0 && !r.job.DryRun:
		end := stop(report.Skipped, report.Cooldown, "a request for this account was made %s ago", time.Since(r.lastCommit).Round(time.Second))
		end.RetryAfter = left
		return end
	}
	for _, step := range r.guide.remaining() {
		_, secret := r.secretOf(step.Argument())
		if missing := r.mask.Missing(step.Argument()); missing != "" && !secret {
			return stop(report.NeedsInput, report.ValueWanted, "step %d needs %s", step.Index+1, flagFor(missing))
		}
	}
	return nil
}

func flagFor(placeholder string) string {
	if placeholder == script.Identity {
		return "an identity (--identity)"
	}
	return fmt.Sprintf("a value (--value %s=TEXT)", placeholder[2:len(placeholder)-2])
}
