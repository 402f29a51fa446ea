package live

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/browser/tab"
)

// The signals.
const (
	StopRecord    = "stop-record"
	SaveRecord    = "save-record"
	ReviewConfirm = "review-confirm"
	ReviewDiscard = "review-discard"
	DebugStep     = "debug-step"
	DebugResume   = "debug-resume"
	Cancel        = "cancel"
	ReviewEdit    = "review-edit"
	KeepAlive     = "keep-alive"
	HandBack      = "hand-back"
)

// A Signal is a person's command to a run.
type Signal struct {
	Action string
	// Commit lets the debugger take a step that may make the site act.
	Commit bool
	// Pause, if set, is the number of the only pause that the signal answers.
	Pause int
	Edits Edits
	// Store is where a recording is saved, and OnSave is told the id of its script.
	Store  record.Store
	OnSave func(id string)
}

// A SignalError is the error of a signal or an input that does not fit the run as it stands. Nothing has changed.
type SignalError struct {
	// Field is the one that is wrong, as in JSON. It is empty if the run is in the wrong state.
	Field string
	Err   error
}

func (m *SignalError) Error() string { return m.Err.Error() }

var (
	errCancelled = errors.New("the run was cancelled")
	errAbandoned = errors.New("nobody attended to the run, so it timed out")
	// errNotNow is a question's answer to a signal that is not for it.
	errNotNow = errors.New("not now")
	// errStillOpen is a question's answer to a signal that it has taken, and that does not end it.
	errStillOpen = errors.New("still open")
)

// A question is a run's wait for a signal. A nil error from answer ends it.
type question struct {
	answer   func(context.Context, Signal) error
	answered chan struct{}
}

// Signal hands the run a signal, and returns once it has taken effect.
func (r *Run) Signal(ctx context.Context, signal Signal) error {
	r.answering.Lock()
	defer r.answering.Unlock()
	r.touch()
	state, err := r.Info().State, errNotNow
	switch q := r.question; {
	case state == Done:
	case signal.Action == Cancel:
		r.cancel(errCancelled)
		return nil
	case signal.Action == KeepAlive, signal.Action == HandBack && r.handBack():
		return nil
	case q != nil:
		if err = q.answer(ctx, signal); errors.Is(err, errStillOpen) {
			return nil
		} else if err == nil {
			r.question = nil
			r.enter(Running)
			close(q.answered)
		}
	}
	if errors.Is(err, errNotNow) && state == Done {
		return &SignalError{Err: errors.New("the run has ended")}
	} else if errors.Is(err, errNotNow) {
		return &SignalError{Err: fmt.Errorf("%s does not fit a run whose state is %s", signal.Action, state)}
	}
	return err
}

// ask waits in a state until a signal answers. It gives up when the person has been idle too long, or the server shuts down.
func (r *Run) ask(ctx context.Context, state State, announce func(), answer func(context.Context, Signal) error) error {
	q := &question{answer, make(chan struct{})}
	// A client may answer as soon as it is told.
	r.answering.Lock()
	r.question = q
	r.enter(state)
	announce()
	r.answering.Unlock()

	idle := time.NewTimer(r.runs.Idle)
	defer idle.Stop()
	var err error
	for err == nil {
		select {
		case <-q.answered:
			return nil
		case <-r.touched:
			idle.Reset(r.runs.Idle)
		case <-idle.C:
			err = errAbandoned
		case <-r.leaving.Done():
			err = ErrDraining
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
	r.answering.Lock()
	defer r.answering.Unlock()
	if r.question != q {
		return nil // the answer came in the same moment
	}
	r.question = nil
	r.enter(Running)
	return err
}

func (r *Run) touch() {
	select {
	case r.touched <- struct{}{}:
	default:
	}
}

// Forward hands a person's mouse or keys to the page.
func (r *Run) Forward(ctx context.Context, input tab.Input) error {
	r.mu.Lock()
	shown := r.tab
	r.mu.Unlock()
	if shown == nil {
		return &SignalError{Err: errors.New("the run has no page open")}
	}
	r.touch()
	if err := shown.Forward(ctx, input); err != nil {
		return &SignalError{Err: err}
	}
	return nil
}

// awaitCode is the run's HandBack.
func (r *Run) awaitCode() <-chan struct{} {
	typed := make(chan struct{})
	r.update(func(info *Info) { r.typed, info.State, info.WantsCode = typed, Challenge, true })
	return typed
}

// handBack ends the person's turn at a code, and reports whether they had one.
func (r *Run) handBack() (had bool) {
	r.update(func(info *Info) {
		if had = info.WantsCode; had {
			close(r.typed)
			info.State, info.WantsCode = Running, false
		}
	})
	return had
}
