package engine

import (
	"errors"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A hearing goes through what a remote browser saw, as if the run were at that page.
type hearing struct {
	// run is a run of its own, so that a later phase finds the real one as it was.
	*run
	// tell adds a step to the real one.
	tell      func(step string)
	flow      *bql.Plan
	traces    []bql.Trace
	exchanges []bql.Exchange
	// refs give an element one handle in all sights of its document.
	refs map[place]snapshot.Ref
	// since counts the exchanges from before the submit whose answer is being read.
	since int
}

type place struct {
	document    float64
	role, xpath string
}

func newHearing(r *run, flow *bql.Plan, book *playbook.Playbook, reply *bql.Reply) *hearing {
	own := newRun(r.engine, r.job)
	own.started, own.file, own.book, own.notes, own.result.Phase = r.started, r.file, book, r.notes, report.Playbook
	own.startOver()
	return &hearing{run: own, tell: r.did, flow: flow, traces: reply.Traces(flow), exchanges: reply.Exchanges(), refs: map[place]snapshot.Ref{}}
}

// submitted reports whether any step that may make the site act may have been taken.
func (h *hearing) submitted() bool {
	for at := range h.traces {
		if h.submits(at) {
			return true
		}
	}
	return false
}

func (h *hearing) submits(at int) bool {
	step, trace := &h.flow.Steps[at], &h.traces[at]
	if !step.Submits || !trace.Taken {
		return false
	}
	// Ticking a box sends nothing.
	if trace.Sight != nil && trace.Sight.Page != nil && !h.isCommit(at) {
		el := elementOf(trace.Sight.Page, trace.Sight.Node)
		return el == nil || el.IsPressable()
	}
	return true
}

// index returns the position in the playbook of a step of the flow, which may have an entry before it.
func (h *hearing) index(at int) int { return at - (len(h.flow.Steps) - 1 - len(h.book.Steps)) }

func (h *hearing) isCommit(at int) bool { return h.book.IsCommit(h.index(at)) }

func elementOf(page *snapshot.Snapshot, node int) *snapshot.Element {
	if i := slices.IndexFunc(page.Elements, func(el snapshot.Element) bool { return el.Ref.Node == node }); i >= 0 {
		return &page.Elements[i]
	}
	return nil
}

// judge returns the ending of the flow.
func (h *hearing) judge() *ending {
	var verdict, confirmed classify.Verdict
	for at := range h.flow.Steps {
		step, trace := &h.flow.Steps[at], &h.traces[at]
		if step.Action == playbook.Wait {
			continue
		}
		el, seen := h.see(trace.Sight)
		if seen && trace.Sight.Blocked != "" {
			return foreign(trace.Sight.Blocked)
		}
		if seen && h.answer != nil {
			var err error
			if verdict, err = h.hear(at); err != nil {
				end, _ := errors.AsType[*ending](err)
				return end
			}
			if h.job.resets() && verdict.Outcome == report.Success && !verdict.Tentative {
				confirmed = verdict
			}
		} else if seen {
			h.seen.Add(h.view.page.Texts)
		}

		switch {
		case step.Action == bql.End || !trace.Taken:
			if verdict.Outcome == "" {
				verdict = confirmed
			}
			return h.conclude(at, seen, verdict)
		// All of a form's page would pass for the answer to a URL that only fills it in.
		case step.Action == playbook.Goto && !h.isCommit(at):
		case h.submits(at) && (h.answer == nil || !h.answer.final):
			h.listen(at, el, seen)
			verdict = classify.Verdict{}
		}
		h.took(at, el)
	}
	panic("a plan ends with its End")
}

// see makes a sight the view, and returns the step's element in it.
func (h *hearing) see(sight *bql.Sight) (el *snapshot.Element, seen bool) {
	if sight == nil || sight.Page == nil {
		return nil, false
	}
	v := &view{raw: sight.Page, page: h.mask.Page(sight.Page), ready: !sight.Page.Frames[0].Loading, patience: plan.Spent}
	v.heard.Texts = sight.Heard
	el = elementOf(v.page, sight.Node)
	for i := range v.page.Elements {
		one := &v.page.Elements[i]
		at := place{sight.Document, one.Role, one.XPath}
		if _, known := h.refs[at]; !known {
			h.refs[at] = snapshot.Ref{Document: 1, Node: len(h.refs) + 1}
		}
		one.Ref = h.refs[at]
	}
	h.view = v
	return el, true
}

// listen begins the answer to a submit.
func (h *hearing) listen(at int, el *snapshot.Element, seen bool) {
	h.answer, h.since = &answer{final: h.isCommit(at) && !h.job.resets()}, h.traces[at].Requests
	// With no text or no count from before it, nothing can be shown to be new.
	if h.since < 0 || !seen && at > 0 {
		h.since = -1
	}
	if el != nil {
		h.answer.before, h.answer.control = h.view.page, el.Ref
	}
}

// hear classifies the answer as it stood before a step.
func (h *hearing) hear(at int) (classify.Verdict, error) {
	if h.since < 0 || h.since > len(h.exchanges) {
		return stop(report.Unconfirmed, report.RemoteFailed, "the reply does not show the page as it was before the submit").Verdict, nil
	}
	until := len(h.exchanges)
	if next := h.traces[at]; next.Taken && next.Requests >= h.since {
		until = min(until, next.Requests)
	}
	earlier := h.requestsOf(h.exchanges[:h.since])
	h.answer.requests, h.view.activity.Requests = len(earlier), slices.Concat(earlier, h.requestsOf(h.exchanges[h.since:until]))
	verdict, err := h.read(h.view)
	// Whatever the first page of a sign-in has mailed, it was no reset.
	if h.job.resets() && h.progress.SigningIn() && !h.progress.Hints.Magic && (verdict.Outcome == report.Success || verdict.Code == report.CodeWanted) {
		verdict = classify.Verdict{}
	}
	return verdict, err
}

// requestsOf joins each redirect to the request that led to it, as a tab does.
func (h *hearing) requestsOf(exchanges []bql.Exchange) (requests []tab.Request) {
	leads := -1
	for _, e := range exchanges {
		request := tab.Request{
			Kind: tab.Data, Method: e.Method, URL: e.URL, Status: e.Status, Done: e.Status != 0,
			RetryAfter: e.Header("Retry-After"), Challenged: e.Header("Cf-Mitigated") == "challenge",
		}
		if e.Type != "document" {
			requests = append(requests, request)
			continue
		}
		request.Kind, request.Top = tab.Document, h.hosts.allows(e.URL)
		if leads < 0 {
			leads, requests = len(requests), append(requests, request)
		} else {
			if !request.Top && requests[leads].Top && (e.Method != "GET" || h.mask.Carries(e.URL)) {
				request.Refused = foreign(e.URL)
			}
			request.Method, request.URL, request.Top = requests[leads].Method, requests[leads].URL, requests[leads].Top
			requests[leads] = request
		}
		if e.Status/100 != 3 || e.Status == 304 {
			leads = -1
		}
	}
	return requests
}

// took notes a step that was taken.
func (h *hearing) took(at int, el *snapshot.Element) {
	step := script.Step{ActionType: script.ActElement, Method: script.Click}
	switch taken := h.flow.Steps[at]; {
	case taken.Action == playbook.Goto:
		step = visit(h.mask.URL(taken.Text))
	case el == nil:
		return
	case taken.Action == playbook.Type:
		step.Method = script.Fill
		if strings.Contains(h.book.Steps[h.index(at)].Target, script.Identity) {
			step.Arguments = []string{script.Identity}
		}
	}
	if el != nil {
		h.progress.Did(h.view.page, &step, el, h.submits(at))
	}
	h.tell(describe(&step, el))
}
