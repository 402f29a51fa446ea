package engine

import (
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// refused deals with an element that could not be acted on just now.
func (r *run) refused(ctx context.Context, m *move, refusal tab.Refusal) error {
	spent := r.view.patience == plan.Spent
	switch {
	case m.step.Optional && refusal == tab.Covered:
		// What was to clear the way is itself in the dark. Another way out may not be.
		r.progress.Did(r.view.page, &m.step, m.el, false)
		if m.made != nil {
			m.made()
		}
		return nil
	case refusal == tab.Covered:
		return r.uncover(ctx, m, spent)
	case refusal == tab.Disabled:
		return r.enable(ctx, m, spent)
	case spent && r.pace.refusals > 20:
		return stop(report.Failed, report.ElementUnsteady, "%s changed each time it was about to be used", m.el)
	}
	r.pace.refusals++
	return r.pause(ctx)
}

// uncover clears an overlay, by a step that was learned for it or else by the rules.
func (r *run) uncover(ctx context.Context, m *move, spent bool) error {
	for i, entry := range r.trail {
		if !entry.skipped {
			continue
		}
		v, err := r.look(ctx, entry.step.AllSelectors())
		if err != nil {
			return err
		}
		if verdict := r.engine.Gate.Check(&entry.step, v.page); verdict.Miss == "" {
			r.trail = slices.Delete(r.trail, i, i+1)
			return r.make(ctx, r.hit(entry.step, verdict, v))
		}
	}
	v, err := r.look(ctx, snapshot.Selectors{})
	if err != nil {
		return err
	}
	target := v.page.ByRef(m.el.Ref)
	if target == nil {
		return nil
	}
	if way := r.progress.Dismiss(v.page, target); way != nil {
		return r.make(ctx, r.planned(way, v))
	}
	if spent {
		return stop(report.Failed, report.ElementCovered, "%s is covered, and nothing harmless clears the way", m.el)
	}
	return r.pause(ctx)
}

// enable waits for a disabled control, and types once more key by key for a page that missed the text.
func (r *run) enable(ctx context.Context, m *move, spent bool) error {
	v := r.view
	if len(r.fills) > 0 && v.patience > plan.Early && !v.busy {
		last := r.fills[len(r.fills)-1]
		if field := last.find(v.page); field != nil && last.times < 3 {
			last.times = 2
			return r.make(ctx, &move{step: last.step, el: field})
		}
	}
	if !spent {
		return r.pause(ctx)
	}
	for _, el := range v.page.Members(m.el.Form) {
		if m.el.Form != 0 && !el.Shunned && (el.Role == "checkbox" && !el.Checked || el.TakesText() && el.Value == "") {
			return wanted(el)
		}
	}
	return stop(report.Failed, report.ElementDisabled, "%s stays disabled", m.el)
}

func wanted(el *snapshot.Element) *ending {
	return stop(report.NeedsInput, report.ValueWanted, "the form also wants %s; give it with --value %s=TEXT", el, plan.ValueName(el))
}
