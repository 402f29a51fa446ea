package remote

import (
	"cmp"
	"slices"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
)

// conclude returns the verdict at the first step that was not taken, which may be the plan's end.
func (r *review) conclude(at int, seen bool, verdict report.Verdict) *report.Verdict {
	step, trace, before := &r.plan.Steps[at], &r.traces[at], r.plan.Steps[at].After
	ended, number := step.Action == bql.End, r.index(at)+1
	if verdict.Outcome != "" && (verdict.Outcome != report.Success || ended || r.plan.StopAtConfirmation && !verdict.Announced) {
		return r.stand(at, verdict)
	}
	// An error status is an answer, however empty its page.
	answered := r.view != nil && r.view.Page.Frames[0].Status >= 400
	switch {
	case at > 0 && r.plan.Steps[before].Action == playbook.Goto && r.traces[before].Error != "" && !answered:
		return report.Stop(report.Unreachable, report.NetworkError, "the site could not be reached%s", quoted(r.mask, r.plan, r.traces[before].Error))
	case step.Withheld && at == 0, seen && trace.Observation.Withheld, r.refusedWrite():
		return &report.Verdict{Outcome: report.Ready}
	case !seen && trace.Observation != nil:
		return report.Stop(report.Failed, report.RemoteFailed, "step %d: the step before it was not seen to arrive, so nothing more was done", number)
	case !seen:
		return report.Stop(report.Failed, report.RemoteFailed, "the remote browser could not read the page%s", quoted(r.mask, r.plan, trace.Error))
	case classify.Holds(r.view.Page) == classify.Checking, ended && r.answer != nil && r.answer.BroughtChallenge(r.view.Page):
		return driver.Challenged()
	case ended && r.answer != nil && r.answer.Suspect != nil:
		return r.answer.Suspect
	case ended:
		return r.answer.Unconfirmed(verdict)
	case trace.Observation.Stop == nil:
		return report.Stop(report.Failed, report.ElementUnsteady, "step %d: the element was gone when its turn came", number)
	}
	return cmp.Or(r.loadFailure(), r.stopped(number, trace.Observation))
}

// stand returns a success only if the page at the end has not taken it back, and its requests were answered.
func (r *review) stand(at int, verdict report.Verdict) *report.Verdict {
	if verdict.Outcome != report.Success {
		return &verdict
	}
	if end := len(r.traces) - 1; at < end {
		if _, seen := r.look(r.traces[end].Observation); !seen {
			return report.Stop(report.Unconfirmed, report.RemoteFailed, "the reply does not show whether the confirmation stayed")
		}
		if last := r.judge(end); last.Outcome != "" && last.Outcome != report.Success {
			return &last
		}
	}
	return cmp.Or(r.answer.Suspect, r.unsettled(r.submit), &verdict)
}

// loadFailure returns why the page is of no use through no fault of the playbook, or nil.
func (r *review) loadFailure() *report.Verdict {
	var document tab.Request
	for _, request := range slices.Backward(r.requestsOf(r.exchanges)) {
		if document = request; request.Top {
			break
		}
	}
	page := r.view.Page
	switch document.Status = cmp.Or(page.Frames[0].Status, document.Status); {
	case driver.BehindFirewall(page, &document):
		return driver.Challenged()
	case document.Status < 400 && r.answer == nil && classify.OutOfOrder(page):
		return driver.OutOfOrder()
	}
	return driver.StatusFailure(&document)
}

// stopped puts the page's reason for stopping into the words of a local run.
func (r *review) stopped(number int, observation *bql.Observation) *report.Verdict {
	detail, page := r.mask.Text(observation.Stop.Detail), r.mask.Page(observation.Page)
	switch el, kind := elementOf(page, observation.Stop.Node), observation.Stop.Kind; {
	case kind == "foreign_host":
		return driver.Foreign(observation.Stop.Detail)
	case kind == "error_page":
		return driver.Unreachable("no page came")
	case kind == "challenge", kind == "value_wanted" && el != nil && r.rules.Driver.Policy.ChallengeField(page, el.Form) == el:
		return driver.Challenged()
	case kind == "repeated", kind == "answered":
		return r.answer.Unconfirmed(report.Verdict{})
	case kind == "value_not_kept":
		return report.Stop(report.Failed, report.ValueNotKept, "step %d: the field does not keep what is typed into it", number)
	case kind == "hidden":
		return report.Stop(report.Failed, report.ElementUnsteady, "the page hid a field after it was filled, as it would a trap for robots")
	case el == nil:
		return report.Stop(report.Failed, report.ElementNotFound, "step %d: %.300s", number, detail)
	case kind == "value_unfit":
		return driver.Unfit(el, detail)
	case kind == "value_wanted":
		return driver.Wanted(el)
	case kind == "ticked":
		return report.Stop(report.NeedsInput, report.ValueWanted, "%s comes ticked, and would be sent along; add a step that clicks it, or "+advice.UseBrowser, el)
	case kind == "disabled":
		return report.Stop(report.Failed, report.ElementDisabled, "%s stays disabled", el)
	case kind == "covered":
		return report.Stop(report.Failed, report.ElementCovered, "%s is covered; add a step that clears the way", el)
	default:
		return report.Stop(report.Failed, report.ElementNotFound, "step %d: %s is in a shadow root, which BQL's guards do not reach; "+advice.UseBrowser, number, el)
	}
}
