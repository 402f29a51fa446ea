package reset

import (
	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

const (
	// A sign-in page, the form and a choice of method are three submits. Ten leaves room, and still ends a loop.
	mostSubmits = 10
	// A build that has taken this many actions is going round in circles.
	mostActions = 60
)

// Topic is what a native dialog may ask during a reset.
var Topic = &classify.Topic{Never: lexicon.Phone | lexicon.Activate, Asked: func(question string) bool {
	asked := lexicon.Concepts(question)
	return lexicon.LeadsToReset(question) || asked.Has(lexicon.Send) && asked.Any(lexicon.Email|lexicon.Link|lexicon.Code)
}}

// A policy is what a reset adds to the driver's guards.
type policy struct {
	account.Policy
	run *engine.Run
	// veto is nil unless the flow goes on after the request.
	veto func(*snapshot.Snapshot) *report.Verdict
}

func (policy) Topic() *classify.Topic { return Topic }

// Vouches is false in a replay, which goes only where its build went.
func (p policy) Vouches(page *snapshot.Snapshot, el *snapshot.Element) bool {
	return p.run.Log.Result.Phase != report.Replay && p.Policy.Vouches(page, el)
}

func (p policy) Check(v *driver.View, h driver.History, a *driver.Action, submits bool) *report.Verdict {
	job, phase, step, el := &p.run.Job, p.run.Log.Result.Phase, &a.Step, a.Element
	switch {
	case el == nil:
	case phase.Builds() && h.Actions >= mostActions, submits && h.Submits >= mostSubmits:
		return report.Stop(report.Failed, report.TooManySteps, "the flow did not come to an end")
	case job.AddressAtHand && step.Method == script.Fill && step.Argument() == script.Identity && account.AsksForAddress(el):
		return report.Stop(report.NeedsInput, report.IdentityRejected, "%s asks for an address, and the identity is a user name", el)
	case step.Presses(el) && el.Submits:
		for _, field := range v.Page.Members(el.Form) {
			if field.Required && field.Unfit != "" && p.Progress.LeadOf(v.Page, el) == plan.NoLead && (field.Value != "" || field != p.ChallengeField(v.Page, el.Form)) {
				return driver.Wanted(field)
			}
		}
	}
	if p.veto != nil && submits && v != nil {
		return p.veto(v.Page)
	}
	if p.veto == nil && step.Commit && phase == report.Replay && p.run.Script.EndsInCode && job.Keep == nil && !job.DryRun {
		return report.Stop(report.NeedsInput, report.EndsInCode, "this site mails a code that must be typed into the open page, so nothing was sent")
	}
	return nil
}
