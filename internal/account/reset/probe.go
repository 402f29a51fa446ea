package reset

import (
	"context"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A run may need three probes, and has to be left most of its time.
const probeLimit = 25 * time.Second

// probe follows the links from an entry to the form, in a context and a log of its own. It types nothing and sends nothing.
// Without a sighting, the verdict says why.
func probe(ctx context.Context, of *engine.Run, entry string) (*sighting, *report.Verdict) {
	ctx, cancel := context.WithTimeoutCause(ctx, probeLimit, runner.ErrTimeout)
	defer cancel()
	var opened *tab.Tab
	r := &engine.Run{
		Engine: of.Engine, Mask: of.Mask, Log: runner.NewLog(of.Job.Site.Key, nil), Ledger: of.Ledger.Dry(), File: of.File, Notes: of.Notes,
		Job: engine.Job{
			Site: site.Site{Key: of.Job.Site.Key, Entry: entry}, Identity: of.Job.Identity, Values: of.Job.Values, DryRun: true,
			AllowHosts: of.Job.AllowHosts, Locale: of.Job.Locale, Reach: of.Job.Reach, OnTab: func(t *tab.Tab) { opened = t },
		},
	}
	defer r.LeavePage()
	p := &phases{Mode: scouting, run: r}
	p.newRules()
	r.Log.Begin(report.Build, "")
	finder := &formFinder{explorer: newExplorer(r, p.progress, true)}
	if len(site.Names(entry)) > 0 {
		finder.stayAtEntry()
	}
	verdict, err := r.Drive(ctx, p.rules, finder)
	if err == nil && finder.field == nil {
		return nil, verdict
	}
	var state tab.State
	if err == nil {
		state, err = opened.State(ctx, finder.page.URL(), targetOf(finder.page, finder.field))
	}
	if err != nil {
		return nil, runner.Explain(ctx, err, r.Mask)
	}
	return newSighting(finder.page, finder.field, finder.recovery, state), verdict
}

// A formFinder is an explorer that stops where it would first type.
type formFinder struct {
	*explorer
	page     *snapshot.Snapshot
	field    *snapshot.Element
	recovery bool
}

func (f *formFinder) Next(ctx context.Context, s runner.Situation) (runner.Proposal, error) {
	proposal, err := f.explorer.Next(ctx, s)
	types := proposal.Move != nil && proposal.Move.Step.Method == script.Fill
	if !types && (proposal.Verdict == nil || proposal.Verdict.Code != report.ValueWanted) {
		return proposal, err
	}
	if form := f.progress.Recovery(s.Page); form != nil && len(form.Identity) > 0 {
		f.field, f.recovery = form.Identity[0], true
	} else if types {
		f.field = proposal.Move.Element
	}
	f.page = s.Page
	return runner.End(&report.Verdict{Outcome: report.Ready}), nil
}

// stayAtEntry drops the host's common paths, which would lead to another tenant's form.
func (x *explorer) stayAtEntry() { x.starts = x.starts[:1] }
