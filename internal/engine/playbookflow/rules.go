package playbookflow

import (
	"context"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// stepRules know no way through a page but the steps.
type stepRules struct {
	// checksFields is set for a script that has no answer yet. It may have been learned without regard to the field that its instruction names.
	checksFields bool
}

// Objection holds a learned click to its instruction. A fingerprint knows the
// element's row and heading, but not that the page is now about another order.
func (r stepRules) Objection(s runner.Situation, step *script.Step, el *snapshot.Element, by match.Source) string {
	if step.Optional || step.Fingerprint == nil || by == match.ByWords || by == match.ByPartOfWords {
		return ""
	}
	if r.checksFields && step.Source == "" && step.Method == script.Fill && !script.HasIdentity(*step) && !guide.IsPlaybookText(step.Argument()) {
		// The field stands for its form's button.
		if pick := intent.ToType(s.Page, step.Argument(), step.Instruction, el, forms.Reader{}); pick.Element != el && pick.Miss != report.Ambiguous {
			return fmt.Sprintf("the instruction does not name %s", el)
		}
	}
	if step.Method != script.Click {
		return ""
	}
	return intent.Contradicts(s.Page, el, step.Fingerprint.Name+" "+step.Fingerprint.FirstName, step.Instruction)
}

func (stepRules) SeesWay(runner.Situation) bool                    { return false }
func (stepRules) TakesOver(context.Context, runner.Situation) bool { return false }
func (stepRules) Unfinished(runner.Situation) bool                 { return false }

// A policy adds to that of a sign-in's pages that no step follows a write which the site has refused.
type policy struct{ account.Policy }

func (policy) Check(_ *driver.View, h driver.History, a *driver.Action, _ bool) *report.Verdict {
	if a.Element == nil {
		return nil
	}
	return RefusedWrite(h.Effect)
}

// RefusedWrite returns the stop after a press that was no submit, and whose request to change something has failed. The effect may be nil.
func RefusedWrite(effect *driver.Effect) *report.Verdict {
	if effect == nil || effect.Submitted || !effect.Wrote || effect.Method() == script.Fill {
		return nil
	}
	writes := slices.DeleteFunc(slices.Clone(effect.Requests()), func(r tab.Request) bool {
		return !tab.Writes(r.Method) || r.Kind != tab.Document && r.Kind != tab.Data || r.Refused != nil || site.KeyOf(r.URL) != site.KeyOf(effect.Before.URL())
	})
	// A page may make a request again with a new token.
	if len(writes) == 0 || slices.ContainsFunc(writes, func(r tab.Request) bool { return r.Status < 400 }) {
		return nil
	}
	return report.Stop(report.Failed, report.SiteError, "the site refused the last step's request with status %d", writes[0].Status)
}
