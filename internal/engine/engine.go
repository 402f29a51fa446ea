// Package engine does what every run needs, whatever its kind of flow: it checks the job, takes
// the site's lock, gives each phase a browser context, and stores what the run has shown.
//
// It is handed a browser and a store, and touches no operating system, so that it also runs as WebAssembly.
// It imports the runner, the driver and the ledger, and no kind of flow.
package engine

import (
	"context"
	"errors"
	"time"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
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
	// Remote, if set, runs playbooks in a browser elsewhere.
	Remote Remote
	// Limits are how long a run waits. The zero value means driver.DefaultLimits.
	Limits driver.Limits
	// NeverExplore is for a browser that a person is signed in to. A run takes the steps of
	// its script, healed if need be, and leaves any other step to the person.
	NeverExplore bool
}

// A Store is what a run needs kept. internal/store says what each method promises.
type Store interface {
	ledger.Store
	playbook.Store
	Writable(ctx context.Context) error
	Sign(ctx context.Context, text string) (string, error)
	Update(ctx context.Context, key string, change func(*script.File) error) error
	Annotation(ctx context.Context, key string) (annotation.Annotation, error)
	Annotate(ctx context.Context, key string, change func(*annotation.Annotation)) error
	Log(ctx context.Context, decisions ...report.Decision) error
	AddHistory(ctx context.Context, key string, runs ...history.Run) error
	Audit(ctx context.Context, entries ...audit.Entry) error
	SaveEvidence(ctx context.Context, runID string, files map[string][]byte) (dir string, err error)
}

// A Remote runs a whole playbook in a browser elsewhere, in one request.
type Remote interface {
	// Send makes the request once. Only a *bql.Failure can say that nothing of it ran.
	Send(ctx context.Context, mutation string) (*bql.Reply, error)
	// FullWaits reports whether the fixed waits are slept through.
	FullWaits() bool
}

// A Flow is a kind of run, such as a reset.
type Flow interface {
	// Prepare refuses a job that lacks what the flow needs, and may complete it.
	Prepare(e *Engine, job *Job) error
	// Rules returns the flow's part in a phase that begins in a fresh context.
	Rules(r *Run) Rules
	// Run takes the flow through its phases, and keeps what it has learned. An error means that no run took place.
	Run(ctx context.Context, r *Run) (*report.Verdict, error)
}

// Rules are what a kind of flow gives the driver, the runner and the guides.
type Rules struct {
	Driver  driver.Rules
	Judge   runner.Judge
	Guide   guide.Flow
	Purpose heal.Purpose
	// Patterns are the phrases of success, and GuardsTyping keeps text out of forms that are not plainly
	// the flow's own. Both are for a remote page, which cannot ask the judge or the guide's rules.
	Patterns     []string
	GuardsTyping bool
}

// DefaultTimeout bounds a run that names no limit. With a person at the window it is five times as long.
const DefaultTimeout = 2 * time.Minute

// Run does the job. An error means that no run took place.
func (e *Engine) Run(ctx context.Context, job Job) (report.Result, error) {
	r, err := e.NewRun(job)
	if err != nil {
		return report.Result{}, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, job.Limit(), runner.ErrTimeout)
	defer cancel()

	if err := r.Open(ctx); err != nil && errors.Is(context.Cause(ctx), runner.ErrTimeout) {
		r.Log.End(report.Stop(report.Skipped, report.SiteBusy, "another run is still at this site"))
		return r.Log.Result, nil
	} else if err != nil {
		return report.Result{}, err
	}
	err = r.do(ctx)
	return r.Log.Result, err
}

// do runs the flow in a run that is open, and closes it.
func (r *Run) do(ctx context.Context) error {
	defer r.Close(ctx)
	verdict, err := r.Job.Flow.Run(ctx, r)
	if err != nil {
		r.Log.Result = report.Result{}
		return err
	}
	if len(r.Log.Result.Phases) > 0 {
		finish{r, verdict}.store(ctx)
	}
	r.report(verdict)
	if wantsPerson := verdict.Outcome == report.NeedsInput || verdict.Outcome == report.Captcha || verdict.Next == report.EnterCode; wantsPerson && r.Page != nil && r.Job.Keep != nil {
		r.Page.tab.Release(true)
		r.Job.Keep(r.Page.tab.Gone())
		r.Page = nil
	}
	if r.Page != nil && r.Job.OnEnd != nil {
		r.Job.OnEnd(ctx, r)
	}
	return nil
}
