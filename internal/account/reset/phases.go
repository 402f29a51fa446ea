package reset

import (
	"context"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/remote"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// phases is one reset on its way from phase to phase.
type phases struct {
	Mode
	run *engine.Run
	// rules and progress are those of the current browser context, and guide is that of the current phase.
	rules    engine.Rules
	progress *plan.Progress
	guide    runner.Guide
	// replay is the guide of the first phase, if that followed a script.
	replay         *guide.Script
	soughtPlaybook bool
	// adopted is set if the script held its author's own address.
	adopted bool
	// veto is set by Ask.
	veto func(*snapshot.Snapshot) *report.Verdict
}

func (p *phases) Run(ctx context.Context, r *engine.Run) (*report.Verdict, error) {
	p.run, r.LocalDiagnosis = r, p.Mode == scouting || p.Mode == trial
	r.Mails = true
	if verdict, err := p.chooseTenant(ctx); verdict != nil || err != nil {
		return verdict, err
	}
	if err := p.beginFirst(ctx); err != nil {
		return nil, err
	}
	var noPassword *report.Verdict
	if login := r.Notes.LoginType; login == annotation.OTP || login == annotation.SSOOnly {
		noPassword = report.Stop(report.Skipped, report.LoginType, "the site is annotated as %s, so it has no password to reset", login)
	}
	if verdict := r.Admit(ctx, noPassword, p.guide.Remaining()); verdict != nil {
		return verdict, nil
	}

	var blocked *report.Verdict
	for {
		verdict, err := p.runPhase(ctx)
		if err != nil {
			return nil, err
		}
		if r.Log.EndPhase(verdict); verdict.Code == report.ForeignHost {
			blocked = verdict
		}
		if p.beginNext(ctx, verdict) {
			continue
		}
		if blocked != nil && verdict.Code == report.FormNotFound {
			verdict = blocked // it says what to do
		} else if verdict.Code == report.FormNotFound {
			verdict = p.withCause(verdict)
		}
		p.scripts().keep(ctx, verdict, p.adopted)
		if p.Mode != scouting && p.Mode != trial {
			r.AddHistory(ctx, verdict)
		}
		return verdict, nil
	}
}

// withCause adds to the verdict of a search for the form what made the search necessary.
func (p *phases) withCause(lost *report.Verdict) *report.Verdict {
	r, verdict := p.run, *lost
	switch first := r.Log.Result.Phases[0]; {
	case first.ReasonCode == report.ElementChanged:
		verdict.Reason = first.Reason + "; " + lost.Reason
	case r.Page != nil && r.Page.DeadEnd != nil && r.Page.DeadEnd.View != nil && r.Page.DeadEnd.View.Page.Frames[0].Status >= 400:
		verdict.Reason = fmt.Sprintf("the page answers with status %d; %s", r.Page.DeadEnd.View.Page.Frames[0].Status, lost.Reason)
	}
	return &verdict
}

func (p *phases) scripts() scripts { return scripts{p.run, p.Mode} }

// newRules forgets the way so far, for a phase that begins in a fresh context.
func (p *phases) newRules() engine.Rules {
	r := p.run
	base := account.NewPolicy(r.Job.Identity, r.Job.Values, r.Notes)
	p.progress, p.rules = base.Progress, engine.Rules{
		Driver: driver.Rules{Policy: policy{base, r, p.veto}}, Judge: judge{r, base.Progress}, Patterns: patterns(r), GuardsTyping: true,
		Purpose: forms.ResetPurpose{},
		Guide: guide.Flow{
			Rules: stepRules{p}, Forms: forms.Reader{}, Watch: base.Progress.Named, URLMaySend: true, ClearsConsent: true,
		},
	}
	return p.rules
}

// beginFirst begins the first phase that has something to offer.
func (p *phases) beginFirst(ctx context.Context) (err error) {
	r, local := p.run, p.run.Engine.Connect != nil
	if r.Script, err = p.scripts().choose(); err != nil {
		return err
	}
	if r.Script != nil && p.Mode != Build && local {
		steps, adopted, err := p.scripts().runnable(r.Script)
		if err == nil {
			p.replay = r.BeginReplay(p.newRules(), steps)
			p.guide, p.adopted, p.replay.Designs = p.replay, adopted, p.scripts().designs
			return nil
		}
		err = fmt.Errorf("script %s of %s is refused: %w", r.Script.ID, r.File.Domain, err)
		if p.Mode != Request || r.Job.ScriptID != "" {
			return fmt.Errorf("%w; mend it, or "+advice.DeleteScript, err)
		}
		r.Log.Warn(err)
		r.Script = nil
	}
	switch err := p.findPlaybook(ctx); {
	case err != nil:
		return err
	case r.Playbook != nil:
		p.guide = r.BeginPlaybook(p.newRules())
	case !local:
		return fmt.Errorf("no browser was found, and without one only a playbook can run; "+advice.StorePlaybook+", or "+advice.NameBrowser, r.Job.Site.Key)
	default:
		p.beginBuild(true)
		r.Log.Decide(report.Decision{Intent: "Ask for a password reset", Decision: report.Missed, Reason: report.Cold})
	}
	return nil
}

// beginBuild begins to learn the flow, in a fresh context or from the page on show.
func (p *phases) beginBuild(fresh bool) {
	if fresh {
		p.newRules()
	}
	p.run.Log.Begin(report.Build, "learning the flow")
	p.guide = newExplorer(p.run, p.progress, fresh)
}

// findPlaybook looks up the site's playbook. A replay that goes well never needs it.
func (p *phases) findPlaybook(ctx context.Context) error {
	r := p.run
	if p.Mode != Request || r.Playbook != nil || p.soughtPlaybook {
		return nil
	}
	p.soughtPlaybook = true
	book, err := playbook.Find(ctx, r.Engine.Store, r.Job.Site.Key)
	if book != nil && !servesTenant(book, r.File, r.Ledger.Tenant(), r.Mask.URL(r.Job.Site.Entry)) {
		return nil
	}
	if book != nil && !book.GivesIdentity() {
		return fmt.Errorf("the playbook of %s has no step with __IDENTITY__, so it asks for no reset; put that where the address goes", book.DomainKey)
	}
	r.Playbook = book
	return err
}

// hasPlaybook is for a run that is under way, and goes on without a playbook that is damaged.
func (p *phases) hasPlaybook(ctx context.Context) bool {
	p.run.Log.Warn(p.findPlaybook(ctx))
	return p.run.Playbook != nil
}

// runPhase runs the one that has begun. If its steps run out, a build goes on from the same page.
func (p *phases) runPhase(ctx context.Context) (*report.Verdict, error) {
	r := p.run
	if r.Log.Result.Phase == report.Playbook && p.remote() {
		return remote.Run(ctx, r, p.rules), nil
	}
	verdict, err := r.Drive(ctx, p.rules, p.guide)
	if p.replay != nil {
		r.Drift = p.replay.Drift
	}
	if r.Page == nil || !r.Page.Ending.HandOver {
		return verdict, err
	}
	if r.Engine.NeverExplore {
		p.guide = observer{progress: p.progress, why: verdict}
	} else {
		r.Log.EndPhase(verdict)
		p.beginBuild(false)
	}
	return r.Page.Follow(ctx, p.guide), nil
}

// remote reports whether a playbook runs elsewhere. A flow that goes on needs its page here.
func (p *phases) remote() bool { return p.run.Engine.Remote != nil && p.veto == nil }

// beginNext begins the phase that takes over, and reports whether there is one. Nothing starts over once anything may have been sent.
func (p *phases) beginNext(ctx context.Context, verdict *report.Verdict) bool {
	r, phase := p.run, p.run.Log.Result.Phase
	// The steps may start on a host that the site has since given up.
	steps, hasSteps := p.guide.(interface{ FailedStart() string })
	stale := hasSteps && steps.FailedStart() != "" && site.KeyOf(steps.FailedStart()) != r.Job.Site.Key
	replayed := phase == report.Replay && p.Mode == Request
	startsOver := replayed && (p.lostDrawing() || stale) || phase == report.Playbook && p.Mode == Request && (stale || p.buildMayDoBetter(verdict))
	switch {
	case r.Ledger.SentIdentity() || ctx.Err() != nil || r.Engine.Connect == nil:
		return false
	case replayed && (verdict.Code.FaultOfScript() || stale || r.Drift != nil) && p.hasPlaybook(ctx):
		p.guide = r.BeginPlaybook(p.newRules())
	case startsOver && !p.lostDrawing():
		p.beginBuild(true)
	case (startsOver || phase == report.Build && verdict.Code == report.FormNotFound) && r.Adviser.Ready():
		p.newRules()
		r.Log.Begin(report.Vision, "learning the flow with the model")
		p.guide = newVisionGuide(r, p.progress, p.lostDrawing())
	default:
		return false
	}
	return true
}

// buildMayDoBetter reports whether a playbook stopped for a reason that a build need not meet too.
func (p *phases) buildMayDoBetter(v *report.Verdict) bool {
	switch v.Code {
	case report.Timeout, report.Interrupted, report.JournalFailed, report.PrivateAddress:
		return false
	}
	elsewhere := p.remote() && (v.Outcome == report.Unreachable || v.Outcome == report.Captcha)
	return v.Outcome == report.Failed || v.Outcome == report.NoForm || v.Code == report.ValueWanted || elsewhere
}

// lostDrawing reports whether the script stopped fitting before a click on something drawn. The rules' guess at Enter must not stand in for that.
func (p *phases) lostDrawing() bool {
	return p.replay != nil && p.replay.Drift != nil && slices.ContainsFunc(p.replay.Remaining(), func(step script.Step) bool { return step.Spot != nil })
}
