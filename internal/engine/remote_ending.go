package engine

import (
	"cmp"
	"slices"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
)

// conclude returns the ending at the first step that was not taken, which may be the flow's end.
func (h *hearing) conclude(at int, seen bool, verdict classify.Verdict) *ending {
	step, trace := &h.flow.Steps[at], &h.traces[at]
	ended := step.Action == bql.End
	// A reset is done once it is confirmed. Another flow must be followed to its end.
	confirms := verdict.Outcome == report.Success
	if verdict.Outcome != "" && (!confirms || ended || h.job.resets() && !verdict.Announced) {
		return &ending{Verdict: verdict}
	}
	if end := h.failedVisit(at); end != nil {
		return end
	}
	switch {
	case step.Withheld && (at == 0 || seen && trace.Sight.Stop == nil):
		return &ending{Verdict: classify.Verdict{Outcome: report.Ready}}
	case !seen && trace.Sight != nil:
		return stop(report.Failed, report.RemoteFailed, "step %d: the step before it was not seen to arrive, so nothing more was done", h.index(at)+1)
	case !seen:
		return stop(report.Failed, report.RemoteFailed, "the remote browser could not read the page%s", h.quoted(h.flow, trace.Error))
	case classify.Holds(h.view.page) == classify.Checking, ended && h.answer != nil && classify.Widget(h.view.page, 0) && !classify.Widget(h.answer.page(), 0):
		return challenged()
	case ended:
		return h.noVerdict(verdict)
	case trace.Sight.Stop == nil:
		return stop(report.Failed, report.ElementUnsteady, "step %d: the element was gone when its turn came", h.index(at)+1)
	}
	if end := h.troubled(); end != nil {
		return end
	}
	return h.stopped(at, trace.Sight)
}

// failedVisit returns the ending for a goto just before the step, if it brought no page.
func (h *hearing) failedVisit(at int) *ending {
	before := h.flow.Steps[at].After
	if at == 0 || h.flow.Steps[before].Action != playbook.Goto || h.traces[before].Error == "" {
		return nil
	}
	if h.view != nil && h.view.page.Frames[0].Status >= 400 {
		return nil // an answer, however empty
	}
	return stop(report.Unreachable, report.NetworkError, "the site could not be reached%s", h.quoted(h.flow, h.traces[before].Error))
}

// troubled returns why the page is of no use through no fault of the playbook, or nil.
func (h *hearing) troubled() *ending {
	frame := h.view.page.Frames[0]
	var document tab.Request
	for _, request := range slices.Backward(h.requestsOf(h.exchanges)) {
		if document = request; request.Top {
			break
		}
	}
	switch status := cmp.Or(frame.Status, document.Status); {
	case document.Challenged || status >= 400 && len(h.view.page.Texts) > 0 && classify.Holds(h.view.page) == classify.Loading:
		return challenged()
	case status == 429:
		end := stop(report.RateLimited, report.TooManyRequests, "the site has had too many requests")
		end.RetryAfter = retryAfter(document.RetryAfter)
		return end
	case status >= 500:
		return stop(report.Unreachable, report.ServerError, "the server answered with status %d", status)
	case status == 401 || status == 403:
		return stop(report.Failed, report.AccessDenied, "the site turned the browser away with status %d", status)
	case status < 400 && h.answer == nil && classify.OutOfOrder(h.view.page):
		return stop(report.Unreachable, report.ServerError, "the site shows a notice that it is out of order")
	}
	return nil
}

// stopped puts the probe's reason into the words of a local run.
func (h *hearing) stopped(at int, sight *bql.Sight) *ending {
	number, detail, page := h.index(at)+1, h.mask.Text(sight.Stop.Detail), h.mask.Page(sight.Page)
	switch sight.Stop.Kind {
	case "foreign_host":
		return foreign(sight.Stop.Detail)
	case "error_page":
		return unreachable("no page came")
	case "challenge":
		return challenged()
	case "repeated", "answered":
		return h.noVerdict(classify.Verdict{})
	case "value_not_kept":
		return stop(report.Failed, report.ValueNotKept, "step %d: the field does not keep what is typed into it", number)
	}
	el := elementOf(page, sight.Stop.Node)
	if el == nil {
		return stop(report.Failed, report.ElementNotFound, "step %d: %.300s", number, detail)
	}
	switch kind := sight.Stop.Kind; {
	case kind == "value_unfit":
		return unfit(el, detail)
	case kind == "value_wanted" && forms.Read(page, el.Form, h.progress.Hints).Captcha == el:
		return challenged()
	case kind == "value_wanted":
		return wanted(el)
	case kind == "disabled":
		return stop(report.Failed, report.ElementDisabled, "%s stays disabled", el)
	case kind == "covered":
		return stop(report.Failed, report.ElementCovered, "%s is covered; add a step that clears the way", el)
	}
	return stop(report.Failed, report.ElementNotFound, "step %d: %s is in a shadow root, which BQL's guards do not reach; use --browser", number, el)
}
