package reset

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// stepRules hold the steps of a script or a playbook to what a reset may do.
type stepRules struct{ *phases }

// Objection asks less of what a fingerprint has proved than of what was healed or found by words, and most of a model's pick.
func (r stepRules) Objection(s runner.Situation, step *script.Step, el *snapshot.Element, by match.Source) string {
	switch drift := r.run.Drift; {
	case by == match.ByModel && s.Submits > 0:
		return "after a submit, a wrong pick could send the same thing again"
	case by == match.ByModel:
		return objectionToModel(s, r.progress, step, el)
	// Words must not let through what a fingerprint has just refused.
	case drift != nil && step.Method == script.Click &&
		(by == match.ByPartOfWords || by == match.ByWords && el.String() == drift.Learned && r.progress.Recovery(s.Page) == nil):
		return cmp.Or(objection(s, r.progress, step, el, false), fmt.Sprintf("the script has stopped fitting, and its words alone do not vouch for %s", el))
	}
	return objection(s, r.progress, step, el, by == match.ByFingerprint)
}

func objection(s runner.Situation, progress *plan.Progress, step *script.Step, el *snapshot.Element, proved bool) string {
	if step.Optional {
		return ""
	}
	if el.Submits && slices.ContainsFunc(s.Fills.Fields(s.Page), func(field *snapshot.Element) bool { return field.Form != el.Form }) {
		return fmt.Sprintf("%s sends another form than the one that was filled", el)
	}
	if step.Presses(el) && s.IdentityGiven {
		// A field that the page has wiped is typed again before the press.
		if why := progress.Unfinished(s.Page, el); why != "" && !s.Fills.Lost(s.View) {
			return why
		}
	}
	if why := progress.Premature(s.Page, el); why != "" && step.Method == script.Click {
		return why
	}
	if proved {
		return ""
	}
	return progress.Objection(s.Page, el)
}

func objectionToModel(s runner.Situation, progress *plan.Progress, step *script.Step, el *snapshot.Element) string {
	why := objection(s, progress, step, el, false)
	if step.Method == script.Click || step.Method == script.Press || step.Argument() == script.Identity {
		why = cmp.Or(why, progress.Vet(s.Page, step.Method, el, step.Words()))
	}
	return why
}

func (r stepRules) SeesWay(s runner.Situation) bool {
	return (r.Mode == Request || s.Submits > 0) && seesForm(s, r.progress)
}

// TakesOver holds where a build can go on from this very page. A playbook, which comes before a build, has to start over.
func (r stepRules) TakesOver(ctx context.Context, s runner.Situation) bool {
	return s.Submits > 0 || r.Mode == Request && !r.lostDrawing() && !r.hasPlaybook(ctx)
}

func (r stepRules) Unfinished(s runner.Situation) bool {
	return r.Mode == Request && s.Submits == 0 || seesForm(s, r.progress)
}

// seesForm reports whether the rules have a sure move on this page.
func seesForm(s runner.Situation, progress *plan.Progress) bool {
	if s.Submits > 0 {
		return nextMove(s, progress) != nil
	}
	return progress.Recovery(s.Page) != nil
}

func nextMove(s runner.Situation, progress *plan.Progress) *plan.Move {
	progress.Alerted = s.Effect != nil && len(s.Effect.Heard) > 0
	return progress.Next(s.Page, s.Patience)
}
