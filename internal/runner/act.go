package runner

import (
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/overlay"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func (l *loop) take(m *Move) State {
	l.reportVisit(!m.StartsOver)
	if l.ending.Move = m; m.StartsOver {
		l.Trail.Entries, l.trouble, l.ending.Lost = nil, nil, false
	}
	return Acting
}

func (l *loop) act(ctx context.Context) (State, error) {
	m := l.ending.Move
	if m.Step.ActionType == script.Wait {
		l.Trail.Entries = append(l.Trail.Entries, Entry{Step: m.Step})
		m.done()
		_, err := l.Driver.Do(ctx, &m.Action)
		return Looking, err
	}
	if m.Reading != nil {
		return l.read(m), nil
	}
	if l.Debugger != nil {
		paused, stop := l.Debugger.before(ctx, l.Driver, l.Log, m)
		if stop != nil || ctx.Err() != nil {
			return l.end(stop), context.Cause(ctx)
		} else if paused {
			// The element is looked at and gated again.
			if l.restartWait(); m.Element != nil {
				return Looking, nil
			}
		}
	}

	result, err := l.Driver.Do(ctx, &m.Action)
	if result.Refusal != "" {
		return l.refused(ctx, m, result)
	}
	l.Log.Decide(m.Decisions...)
	if result.Effect != nil {
		l.pause, l.checked = pause{stalled: m.Element == nil}, nil
		l.Trail.add(m, result.Effect)
		if m.Element != nil {
			l.tried[overlay.Key(result.Effect.Before, m.Element)] = true
		}
	}
	switch {
	case err != nil:
		return Ended, err
	case result.Stop != nil && result.Effect != nil:
		return l.follow(ctx, l.guide.Failed(l.situation(), result.Stop)), nil
	case result.Stop != nil:
		return l.end(result.Stop), nil
	}
	l.Debugger.did(m)
	if m.Element == nil {
		l.visit = m
	} else {
		l.Log.Did(m.Step.Describe(m.Element))
	}
	m.done()
	return Looking, nil
}

// An element that has changed this often, on a page that has had its time, will go on changing.
const mostRefusals = 20

// refused deals with a move that the driver could not take just now.
func (l *loop) refused(ctx context.Context, m *Move, result driver.Result) (State, error) {
	spent := l.view.Patience == match.Spent
	switch refusal := result.Refusal; {
	case result.First != nil:
		return l.take(&Move{Action: *result.First}), nil
	case refusal == driver.Challenge:
		l.pause.held = m
		return l.hold(false), nil
	case refusal == driver.ChallengePassed:
		return l.resume(), nil
	case refusal == driver.Covered && m.Step.Optional:
		l.tried[overlay.Key(l.view.Page, m.Element)] = true
		m.done()
		return Looking, nil
	case refusal == driver.Covered:
		return l.uncover(ctx, m, spent)
	case refusal == driver.Disabled && spent:
		return l.end(whyDisabled(l.view.Page, m.Element)), nil
	case refusal == driver.Changed && spent && l.pause.refusals > mostRefusals:
		return l.end(report.Stop(report.Failed, report.ElementUnsteady, "%s changed each time it was about to be used", m.Element)), nil
	case refusal == driver.Changed:
		l.pause.refusals++
	}
	return Waiting, nil
}

// uncover clears an overlay, by a step that was learned for it or else by the rules.
func (l *loop) uncover(ctx context.Context, m *Move, spent bool) (_ State, err error) {
	for i, entry := range l.Trail.Entries {
		if !entry.Skipped {
			continue
		}
		if l.view, err = l.Driver.Look(ctx, snapshot.Query{Selectors: entry.Step.AllSelectors()}); err != nil {
			return Ended, err
		}
		if verdict := l.Gate.Check(&entry.Step, l.view.Page); verdict.Miss == "" {
			l.Trail.Entries = slices.Delete(l.Trail.Entries, i, i+1)
			return l.take(l.situation().Hit(entry.Step, verdict)), nil
		}
	}
	var query snapshot.Query
	// Only a look at its XPath lists a plain text.
	if m.Element.Role == "generic" {
		query.Selectors.XPath = m.Element.XPath
	}
	if l.view, err = l.Driver.Look(ctx, query); err != nil {
		return Ended, err
	}
	page := l.view.Page
	target := page.ByRef(m.Element.Ref)
	if target == nil {
		return Looking, nil
	}
	if field := overlay.Suggesting(page, l.Driver.History().Fills.Fields(page)); field != nil {
		if move, err := l.closeSuggestions(ctx, field); err != nil {
			return Ended, err
		} else if move != nil {
			return l.take(move), nil
		} else if l.view.Patience == match.Early || l.view.Page != page {
			return Waiting, nil
		}
	}
	if way := l.tried.Dismiss(page, target); way != nil && !l.typedInto(page, way.Element.Layer) {
		return l.take(l.situation().Found(way.Step, way.Element)), nil
	}
	if spent {
		return l.end(report.Stop(report.Failed, report.ElementCovered, "%s is covered, and nothing harmless clears the way", m.Element)), nil
	}
	return Waiting, nil
}

// typedInto reports whether a layer has text that the flow has typed and not yet sent. To close it would lose that.
func (l *loop) typedInto(page *snapshot.Snapshot, layer int) bool {
	return slices.ContainsFunc(l.Driver.History().Fills.Fields(page), func(field *snapshot.Element) bool { return field.Layer == layer })
}

// whyDisabled names a field that the control's form still wants, if there is one.
func whyDisabled(page *snapshot.Snapshot, control *snapshot.Element) *report.Verdict {
	for _, el := range page.Members(control.Form) {
		if control.Form != 0 && !el.Shunned && (el.Role == "checkbox" && !el.Checked || el.TakesText() && el.Value == "") {
			return driver.Wanted(el)
		}
	}
	return report.Stop(report.Failed, report.ElementDisabled, "%s stays disabled", control)
}
