package live

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// An Action is the kind of a run.
type Action string

// The actions.
const (
	Build    Action = "build"
	Replay   Action = "replay"
	Record   Action = "record"
	Debug    Action = "replay-debug"
	Validate Action = "batch-validate"
	Try      Action = "try-playbook"
)

// A State is where a run stands.
type State string

// The states. In all but Running and Done the run waits for a person.
const (
	Running   State = "running"
	Challenge State = "challenge"
	Recording State = "recording"
	Paused    State = "paused"
	Review    State = "review"
	Done      State = "done"
)

// Info describes a run.
type Info struct {
	ID        string    `json:"id"`
	Action    Action    `json:"action"`
	Domain    string    `json:"domain,omitempty"`
	State     State     `json:"state" enum:"running,challenge,recording,paused,review,done"`
	StartedAt time.Time `json:"startedAt"`
	// Outcome is the result's. For a recording it is saved or discarded, and for a batch fit or unfit.
	Outcome string `json:"outcome,omitempty"`
	// Error says why the run ended without one.
	Error string `json:"error,omitempty"`
	// Stopped is set if the run did not come to its own end.
	Stopped string `json:"stopped,omitempty" enum:"cancelled,timed_out,shut_down"`
	// WantsCode is set while the person is to type a code from a picture, and then to signal HandBack or send the form.
	WantsCode bool `json:"wantsCode,omitempty"`
}

// A Run is safe for concurrent use.
type Run struct {
	runs   *Runs
	ctx    context.Context
	cancel context.CancelCauseFunc
	// leaving ends when the server begins to shut down.
	leaving context.Context
	leave   context.CancelFunc
	// begun is closed at the first sign that the job was accepted. err is set before ended is closed.
	begun, ended chan struct{}
	begin        func()
	err          error
	// touched has a value if the person has done something since it was last read.
	touched chan struct{}

	mu        sync.Mutex
	info      Info
	feed      feed
	tab       *tab.Tab
	committed bool
	// typed is closed when the person hands the page back.
	typed chan struct{}

	// answering is held while a signal is handled, and guards question.
	answering sync.Mutex
	question  *question
}

func newRun(runs *Runs, info Info) *Run {
	r := &Run{runs: runs, info: info, begun: make(chan struct{}), ended: make(chan struct{}), touched: make(chan struct{}, 1)}
	r.ctx, r.cancel = context.WithCancelCause(context.Background())
	r.leaving, r.leave = context.WithCancel(context.Background())
	r.begin = sync.OnceFunc(func() { close(r.begun) })
	r.feed.changed = make(chan struct{})
	r.feed.add("run", info)
	return r
}

// Info returns how the run stands.
func (r *Run) Info() Info {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.info
}

// Refused waits until the job is accepted or ctx ends. It returns the error of a job that never began.
func (r *Run) Refused(ctx context.Context) error {
	select {
	case <-r.begun:
	case <-ctx.Done():
	case <-r.ended:
		select {
		case <-r.begun:
		default:
			return r.err
		}
	}
	return nil
}

func (r *Run) emit(name string, data any) {
	r.begin()
	r.mu.Lock()
	defer r.mu.Unlock()
	r.feed.add(name, data)
}

// update changes the Info, and tells the followers.
func (r *Run) update(change func(*Info)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	before := r.info
	if change(&r.info); r.info != before {
		r.feed.add("run", r.info)
	}
}

func (r *Run) enter(state State) { r.update(func(info *Info) { info.State = state }) }

func (r *Run) conclude(outcome string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.info.Outcome = outcome
}

func (r *Run) progress(event report.Event) {
	r.emit("progress", event)
	r.update(func(info *Info) {
		switch {
		case info.State == Running && event.Kind == report.HandedOver:
			info.State = Challenge
		case info.State == Challenge && event.Kind != report.HandedOver && event.Kind != report.Waiting:
			info.State, info.WantsCode = Running, false
		}
	})
}

func (r *Run) result(result report.Result) {
	r.runs.OnResult(r.Info().Action, result)
	r.emit("result", result)
}

// stopped notes that the run was cut short, if the error is a cause of that.
func (r *Run) stopped(cause error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for known, name := range map[error]string{errCancelled: "cancelled", errAbandoned: "timed_out", ErrDraining: "shut_down"} {
		if errors.Is(cause, known) {
			r.info.Stopped = name
		}
	}
}

func (r *Run) end(err error) {
	switch {
	case err != nil && r.ctx.Err() != nil:
		err = context.Cause(r.ctx)
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		err = errors.New("the run did not get its turn, as another was still at the site")
	}
	r.err = err
	r.stopped(err)
	r.update(func(info *Info) {
		if info.State, info.WantsCode, r.tab = Done, false, nil; err != nil {
			info.Error = err.Error()
		}
	})
	r.cancel(nil)
	close(r.ended)
}
