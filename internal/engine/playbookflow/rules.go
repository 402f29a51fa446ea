package playbookflow

import (
	"context"
	"fmt"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// A judge takes a playbook's success patterns for its confirmation, once all its steps are done.
type judge struct{ patterns []string }

func (j judge) Judge(s runner.Situation) runner.Judgement {
	judgement := runner.Read(s.Answer.Facts(s.View, j.patterns), s.Answer.BeforeReply, classify.Confirmation)
	// The page after a sign-in may well list failed things. It has refused only if the next step is not on it.
	mayGoOn := judgement.Outcome == report.Failed && !s.Answer.Final && s.Answer.Reply.Status < 400 && s.Patience < match.Spent
	if s.StepsLeft > 0 && (judgement.Confirmed() || mayGoOn) {
		return runner.Judgement{}
	}
	judgement.StepsGoOn = s.StepsLeft > 0 && judgement.Code == report.NoVerdict
	return judgement
}

// stepRules know no way through a page but the steps.
type stepRules struct {
	// checksFields is set for a script that has no answer yet. It may have been learned without regard to the field that its instruction names.
	checksFields bool
}

// Objection holds a learned click to its instruction. A fingerprint knows the
// element's row and heading, but not that the page is now about another order.
func (r stepRules) Objection(s runner.Situation, step *script.Step, el *snapshot.Element, _ match.Source) string {
	if r.checksFields && step.Fingerprint != nil && step.Method == script.Fill && !script.HasIdentity(*step) && !guide.IsPlaybookText(step.Argument()) {
		// The field stands for its form's button.
		if pick := intent.ToType(s.Page, step.Argument(), step.Instruction, el, forms.Reader{}); pick.Element != el && pick.Miss != report.Ambiguous {
			return fmt.Sprintf("the instruction does not name %s", el)
		}
	}
	if step.Optional || step.Method != script.Click || step.Fingerprint == nil {
		return ""
	}
	return intent.Contradicts(s.Page, el, step.Fingerprint.Name+" "+step.Fingerprint.FirstName, step.Instruction)
}

func (stepRules) SeesWay(runner.Situation) bool                    { return false }
func (stepRules) TakesOver(context.Context, runner.Situation) bool { return false }
func (stepRules) Unfinished(runner.Situation) bool                 { return false }
