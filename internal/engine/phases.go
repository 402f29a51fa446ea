package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// firstPhase begins the first phase that has something to offer.
func (r *run) firstPhase(ctx context.Context) error {
	local := r.engine.Connect != nil
	if r.script != nil && r.job.Mode != Build && local {
		steps, err := r.stepsOf(r.script)
		if err == nil {
			r.result.ScriptID = r.script.ID
			r.begin(report.Replay, &follower{run: r, steps: steps})
			return nil
		}
		err = fmt.Errorf("script %s of %s is refused: %w", r.script.ID, r.file.Domain, err)
		if r.job.Mode != Reset || r.job.ScriptID != "" {
			return fmt.Errorf("%w; mend it, or remove it with `surefoot script delete`", err)
		}
		r.warn(err)
		r.script = nil
	}
	switch err := r.findPlaybook(ctx); {
	case err != nil:
		return err
	case r.book != nil:
		r.beginPlaybook()
	case !local:
		return fmt.Errorf("no browser was found, and without one only a playbook can run; store one for %s with `surefoot playbook put`, or name a browser with --browser", r.job.Site.Key)
	default:
		r.begin(report.Build, newExplorer(r))
		r.log(report.Decision{Intent: "Ask for a password reset", Decision: report.Missed, Reason: report.Cold})
	}
	return nil
}

// findPlaybook looks up a reset's playbook. A replay that goes well never needs it.
func (r *run) findPlaybook(ctx context.Context) error {
	if r.job.Mode != Reset || r.book != nil || r.soughtBook {
		return nil
	}
	r.soughtBook = true
	book, err := playbook.Find(ctx, r.engine.Store, r.job.Site.Key)
	if book != nil && !book.GivesIdentity() {
		return fmt.Errorf("the playbook of %s has no step with __IDENTITY__, so it asks for no reset; put that where the address goes", book.DomainKey)
	}
	r.book = book
	return err
}

// hasPlaybook is for a run that is under way, and goes on without a playbook that is damaged.
func (r *run) hasPlaybook(ctx context.Context) bool {
	r.warn(r.findPlaybook(ctx))
	return r.book != nil
}

func (r *run) beginPlaybook() {
	r.begin(report.Playbook, &follower{run: r, steps: r.stepsOfPlaybook(), cold: true})
}

// phases runs the phase that has begun, and then each that may take over. An error means that no run took place.
func (r *run) phases(ctx context.Context) (*ending, error) {
	var guarded *ending
	for first := true; ; first = false {
		var err error
		if r.result.Phase == report.Playbook && r.engine.Remote != nil {
			err = r.remotely(ctx, r.book)
		} else if r.conn, err = r.engine.Connect(ctx); err == nil {
			err = r.drive(ctx, r.conn)
		} else if r.conn = nil; first && ctx.Err() == nil {
			return nil, err
		}
		end := r.explain(ctx, err)
		r.endPhase(end)
		if end.Code == report.ForeignHost {
			guarded = end
		}
		begin := r.successor(ctx, end)
		if begin == nil && guarded != nil && end.Code == report.FormNotFound {
			return guarded, nil // it says what to do
		} else if begin == nil {
			return end, nil
		}
		if r.conn != nil {
			r.conn.Close()
		}
		r.conn, r.result.EvidenceDir = nil, ""
		r.startOver()
		begin()
	}
}

// successor returns what begins the next phase, or nil. Nothing starts over once anything may have been sent.
func (r *run) successor(ctx context.Context, end *ending) (begin func()) {
	phase, mode := r.result.Phase, r.job.Mode
	replayed := phase == report.Replay && mode == Reset
	startsOver := replayed && (r.lostDrawing || end.stale) || phase == report.Playbook && mode == Reset && r.yields(end)
	rulesFailed := phase == report.Build && end.Code == report.FormNotFound
	switch {
	case r.result.Committed || r.commits > 0 || ctx.Err() != nil || r.engine.Connect == nil:
		return nil
	case replayed && (end.Code.FaultOfScript() || end.stale || r.drift != nil) && r.hasPlaybook(ctx):
		return r.beginPlaybook
	case startsOver && !r.lostDrawing:
		return func() { r.begin(report.Build, newExplorer(r)) }
	case (startsOver || rulesFailed) && r.adviser.Ready():
		return func() { r.begin(report.Vision, newSeer(r)) }
	}
	return nil
}

// yields reports whether a playbook stopped for a reason that a build need not meet too.
func (r *run) yields(end *ending) bool {
	switch end.Code {
	case report.Timeout, report.Interrupted, report.JournalFailed, report.PrivateAddress:
		return false
	}
	elsewhere := r.engine.Remote != nil && (end.Outcome == report.Unreachable || end.Outcome == report.Captcha)
	return end.Outcome == report.Failed || end.Outcome == report.NoForm || end.Code == report.ValueWanted || end.stale || elsewhere
}

// rebuild hands the page on show to the local rules, where they may act.
func (r *run) rebuild(why *ending) {
	if r.engine.NeverExplore {
		r.guide = &bystander{run: r, why: why}
		return
	}
	r.endPhase(why)
	r.begin(report.Build, newExplorer(r))
}

// builds reports whether the run is finding its own way.
func (r *run) builds() bool { return r.result.Phase == report.Build || r.result.Phase == report.Vision }

var phaseTexts = map[report.Phase]string{
	report.Replay: "replaying the script", report.Playbook: "following the playbook",
	report.Build: "learning the flow", report.Vision: "learning the flow with the model",
}

func (r *run) begin(phase report.Phase, g guide) {
	r.guide, r.result.Phase, r.phaseBegan = g, phase, time.Now()
	r.result.Phases = append(r.result.Phases, report.Attempt{Phase: phase})
	text := phaseTexts[phase]
	if phase == report.Playbook && r.book.Unverified {
		text += ", which is unverified"
	}
	r.emit(report.Event{Kind: report.Began, Text: text})
}

func (r *run) attempt() *report.Attempt { return &r.result.Phases[len(r.result.Phases)-1] }

// did tells of a step that the phase has taken.
func (r *run) did(step string) {
	r.attempt().Steps = append(r.attempt().Steps, step)
	r.emit(report.Event{Kind: report.Acted, Text: step})
}

func (r *run) endPhase(end *ending) {
	a := r.attempt()
	a.Outcome, a.ReasonCode, a.Reason, a.DurationMs = end.Outcome, end.Code, end.Reason, time.Since(r.phaseBegan).Milliseconds()
}
