package engine

import (
	"cmp"
	"context"
	"net/url"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// An explorer guides a run by the local rules, from wherever it stands.
type explorer struct {
	stepless
	run *run
	// starts are the pages to begin from when the one on show leads nowhere.
	starts []string
	// lost is set when the next move is to the next of them.
	lost bool
	// guessing is set once the start is not the one that was given, so that its failure says little of the site.
	guessing bool
	// setback is the weightiest reason for which a way was given up.
	setback *ending
}

func newExplorer(r *run) *explorer {
	entry, _ := url.Parse(r.job.Site.Entry)
	x := &explorer{run: r, starts: []string{r.job.Site.Entry}, lost: r.view == nil}
	for _, path := range plan.CommonPaths() {
		x.starts = append(x.starts, entry.Scheme+"://"+entry.Host+path)
	}
	return x
}

func (x *explorer) ahead() (*move, snapshot.Selectors) {
	r := x.run
	for x.lost && len(x.starts) > 0 {
		start := x.starts[0]
		x.starts, x.guessing = x.starts[1:], start != r.job.Site.Entry
		if step := visit(r.mask.URL(start)); !r.progress.Tried(step.Argument()) {
			x.lost, r.trail, r.trouble = false, nil, nil
			return &move{step: step}, snapshot.Selectors{}
		}
	}
	return nil, snapshot.Selectors{CSS: r.progress.Named}
}

func (x *explorer) next(_ context.Context, v *view) (*move, error) {
	r := x.run
	if x.lost {
		return nil, x.giveUp()
	}
	if r.answer == nil && !r.hosts.open(v.page.URL()) {
		if v.patience == plan.Early {
			return nil, nil // it may be one hop of several
		}
		return nil, r.fail(foreign(v.page.URL()))
	}
	planned := r.progress.Next(v.page, v.patience)
	switch {
	case r.result.Phase == report.Build && r.commits == 0 && r.adviser.Ready() && r.lacksButton(v):
		// Enter is a guess, and cannot be taken back.
		if v.patience == plan.Early {
			return nil, nil
		}
		return nil, stop(report.NoForm, report.FormNotFound, "the form for a forgotten password has no button that the rules can see")
	case planned != nil && planned.Wanted:
		if v.patience == plan.Early {
			return nil, nil
		}
		return nil, wanted(planned.Element)
	case planned != nil:
		return r.planned(planned, v), nil
	case v.patience < plan.Spent || r.answer != nil:
		return nil, nil
	case r.commits > 0:
		return nil, r.noVerdict(classify.Verdict{})
	}
	if !x.guessing || r.moves > 0 {
		x.setback = cmp.Or(x.setback, r.trouble)
	}
	x.lost = true
	return nil, errAgain
}

func (x *explorer) failed(end *ending) error {
	r := x.run
	atEntry := !x.guessing && len(r.trail) == 1 && r.progress.Tried(r.mask.URL(r.job.Site.Entry))
	// Nothing starts over after a commit, and a site that limits requests is not asked for more.
	if atEntry || r.commits > 0 || end.Outcome == report.RateLimited || end.Code == report.ForeignHost && r.followed.Vouches() {
		return end
	}
	if !x.guessing || r.followed != plan.NoLead || end.Code == report.ForeignHost {
		x.setback = cmp.Or(x.setback, end)
	}
	if x.lost = true; len(x.starts) == 0 {
		return x.giveUp()
	}
	return nil
}

func (x *explorer) astray() bool { return x.lost }

func (x *explorer) giveUp() *ending {
	return cmp.Or(x.setback, stop(report.NoForm, report.FormNotFound, "no form for a forgotten password was found"))
}

// planned turns the planner's choice into a move.
func (r *run) planned(p *plan.Move, v *view) *move {
	if p.Element == nil {
		step := visit(p.URL)
		step.Instruction = p.Instruction
		return &move{step: step, lead: p.Lead}
	}
	step := script.Step{ActionType: script.ActElement, Method: p.Method, Instruction: p.Instruction, Optional: p.Overlay}
	if p.Argument != "" {
		step.Arguments = []string{p.Argument}
	}
	return &move{
		step: learn(step, v.page, p.Element), el: p.Element, lead: p.Lead,
		decisions: []report.Decision{decision(&step, report.Resolved, report.Cold, p.Element)},
		made:      func() { r.mended = true },
	}
}
