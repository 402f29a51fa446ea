package reset

import (
	"cmp"
	"context"
	"net/url"
	"slices"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// An explorer guides a build by the local rules, from wherever it stands.
type explorer struct {
	runner.Idle
	run      *engine.Run
	progress *plan.Progress
	// starts are the pages to begin from when the one on show leads nowhere.
	starts []string
	// lost is set when the next move is to the next of them.
	lost bool
	// guessing is set once the start is not the one that was given, so that its failure says little of the site.
	guessing bool
	// setback is the weightiest reason for which a way was given up.
	setback *report.Verdict
	// bare is the XPath of a plain text that the next look is to show as an element.
	bare string
}

func newExplorer(r *engine.Run, progress *plan.Progress, lost bool) *explorer {
	entry, _ := url.Parse(r.Job.Site.Entry)
	x := &explorer{run: r, progress: progress, starts: []string{r.Job.Site.Entry}, lost: lost}
	for _, path := range plan.CommonPaths() {
		x.starts = append(x.starts, entry.Scheme+"://"+entry.Host+path)
	}
	if (r.Ledger.Tenant() != "" || len(r.File.TenantNames()) > 1) && len(site.Names(r.Job.Site.Entry)) > 0 {
		x.stayAtEntry()
	}
	return x
}

func (x *explorer) Ahead(runner.Situation) (*runner.Move, runner.Look) {
	for x.lost && len(x.starts) > 0 {
		start := x.starts[0]
		if x.starts, x.guessing = x.starts[1:], start != x.run.Job.Site.Entry; !x.progress.Tried(x.run.Mask.URL(start)) {
			return x.startOver(start), runner.Look{}
		}
	}
	return nil, runner.Look{Selectors: snapshot.Selectors{CSS: x.progress.Named, XPath: x.bare}}
}

func (x *explorer) startOver(url string) *runner.Move {
	x.lost, x.bare = false, ""
	return &runner.Move{Action: driver.Action{Step: script.Visit(x.run.Mask.URL(url))}, StartsOver: true, Guess: x.guessing}
}

func (x *explorer) Next(_ context.Context, s runner.Situation) (runner.Proposal, error) {
	if x.lost {
		return x.giveUp(), nil
	}
	if s.Answer == nil && !s.OnSite {
		if s.Patience == match.Early {
			return runner.Proposal{}, nil // it may be one redirect of several
		}
		return x.Failed(s, driver.Foreign(s.Page.URL())), nil
	}
	planned := nextMove(s, x.progress)
	if s.Patience == match.Spent && s.Submits == 0 && (planned == nil || planned.Lead > plan.Forgot) {
		if x.bare = x.progress.BareLead(s.Page); x.bare != "" {
			return runner.Proposal{Kind: runner.LookAgain}, nil
		}
	}
	switch {
	case x.run.Log.Result.Phase == report.Build && s.Submits == 0 && x.run.Adviser.Ready() && x.lacksButton(s.Page):
		// Enter is a guess, and cannot be taken back.
		return account.EndOnceCalm(s, report.Stop(report.NoForm, report.FormNotFound, "the form for a forgotten password has no button that the rules can see")), nil
	case planned != nil && planned.Value != "":
		return account.EndOnceCalm(s, wantsBoth(planned.Value)), nil
	case planned != nil:
		proposal := account.Follow(s, planned)
		if proposal.Move != nil {
			proposal.Move.OnDone = func() { x.bare = "" }
		}
		return proposal, nil
	case s.Patience < match.Spent || s.Answer != nil:
		return runner.Proposal{}, nil
	case s.Submits > 0:
		return runner.End(s.Answer.Unconfirmed(report.Verdict{})), nil
	}
	if !x.guessing || s.Actions > 0 {
		x.setback = cmp.Or(x.setback, s.Trouble)
	}
	return x.deadEnd(), nil
}

func (x *explorer) Failed(s runner.Situation, why *report.Verdict) runner.Proposal {
	foreign, followed := why.Code == report.ForeignHost, x.progress.Followed
	atEntry := !x.guessing && s.Steps == 1 && x.progress.Tried(x.run.Mask.URL(x.run.Job.Site.Entry))
	// Nothing starts over after a commit, and a site that limits requests is not asked for more.
	if atEntry || s.Submits > 0 || why.Outcome == report.RateLimited || foreign && followed.Vouches() {
		return runner.End(why)
	}
	if !x.guessing || followed != plan.NoLead || foreign {
		x.setback = cmp.Or(x.setback, why)
	}
	if len(x.starts) == 0 {
		return x.giveUp()
	}
	return x.deadEnd()
}

func (x *explorer) deadEnd() runner.Proposal {
	x.lost = true
	return runner.Proposal{Kind: runner.LookAgain, DeadEnd: true}
}

func (x *explorer) giveUp() runner.Proposal {
	proposal := x.deadEnd()
	proposal.Kind, proposal.Verdict = runner.Stop, cmp.Or(x.setback, report.Stop(report.NoForm, report.FormNotFound, "no form for a forgotten password was found"))
	return proposal
}

// lacksButton reports whether the reset form has no element that sends it. Its button may be drawn.
func (x *explorer) lacksButton(page *snapshot.Snapshot) bool {
	form := x.progress.Recovery(page)
	return form != nil && form.Submit == nil && !slices.ContainsFunc(form.Wanted, func(el *snapshot.Element) bool { return el.Value == "" })
}

// An observer takes an explorer's place where none may act. It makes no move. It still asks
// the rules whether they would, so that "we will send you a link" above a button is no success.
type observer struct {
	runner.Idle
	progress *plan.Progress
	// why is the reason for which the steps were left.
	why *report.Verdict
}

func (o observer) Ahead(runner.Situation) (*runner.Move, runner.Look) {
	return nil, runner.Look{Selectors: snapshot.Selectors{CSS: o.progress.Named}}
}

func (o observer) Next(_ context.Context, s runner.Situation) (runner.Proposal, error) {
	switch {
	case s.Answer == nil:
		return account.EndOnceCalm(s, o.why), nil
	case seesForm(s, o.progress):
		return account.EndOnceCalm(s, report.Stop(report.NeedsInput, report.FurtherStep, "the site asks for a step that the script does not have")), nil
	}
	return runner.Proposal{}, nil
}
