package remote

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A review goes through a transcript step by step, and shows the flow's judge each page as if the run were at it.
type review struct {
	*transcript
	rules engine.Rules
	mask  *mask.Mask
	log   *runner.Log
	hosts *driver.Hosts

	view *driver.View
	seen classify.Seen
	// refs give an element one reference in all snapshots of its document.
	refs map[place]snapshot.Ref
	// answer is that to the last submit, and since counts the exchanges from before it. It is -1 if that is not known.
	answer *driver.Answer
	since  int
	// submit is the position of that step.
	submit int
}

type place struct {
	document    float64
	role, xpath string
}

// verdict returns how the flow has ended.
func (r *review) verdict() *report.Verdict {
	var verdict, confirmed report.Verdict
	for at := range r.plan.Steps {
		step, trace := &r.plan.Steps[at], &r.traces[at]
		if step.Action == playbook.Wait {
			continue
		}
		el, seen := r.look(trace.Observation)
		if seen && trace.Observation.Blocked != "" {
			return driver.Foreign(trace.Observation.Blocked)
		}
		if seen && r.answer != nil {
			if verdict = r.judge(at); r.answer.Blocked != nil {
				return r.answer.Blocked
			}
			if r.plan.StopAtConfirmation && verdict.Outcome == report.Success && !verdict.Tentative {
				confirmed = verdict
			}
		} else if seen {
			r.seen.Add(r.view.Page.Texts)
		}
		switch {
		case step.Action == bql.End || !trace.Taken:
			if verdict.Outcome == "" {
				verdict = confirmed
			}
			return r.conclude(at, seen, verdict)
		// All of a form's page would pass for the answer to a URL that only fills it in.
		case step.Action == playbook.Goto && !r.isCommit(at):
		case r.submits(at) && (r.answer == nil || !r.answer.Final):
			r.openAnswer(at, el, seen)
			verdict = report.Verdict{}
		}
		r.took(at, el)
	}
	panic("a plan ends with its End")
}

// look makes the page before a step the view, and returns the step's element in it.
func (r *review) look(observation *bql.Observation) (el *snapshot.Element, seen bool) {
	if observation == nil || observation.Page == nil {
		return nil, false
	}
	page := r.mask.Page(observation.Page)
	r.view = &driver.View{Raw: observation.Page, Page: page, Heard: tab.Heard{Texts: r.mask.Texts(observation.Heard)}, Ready: !page.Frames[0].Loading, Patience: match.Spent}
	el = elementOf(page, observation.Node)
	for i := range page.Elements {
		one := &page.Elements[i]
		at := place{observation.Document, one.Role, one.XPath}
		if _, known := r.refs[at]; !known {
			r.refs[at] = snapshot.Ref{Document: 1, Node: len(r.refs) + 1}
		}
		page.SetRef(one, r.refs[at])
	}
	return el, true
}

func (r *review) openAnswer(at int, el *snapshot.Element, seen bool) {
	r.answer, r.since = &driver.Answer{Final: r.isCommit(at) && r.rules.Driver.FinalCommit}, r.traces[at].Requests
	r.submit = at
	// With no text from before the submit, nothing can be shown to be new.
	if !seen && at > 0 {
		r.since = -1
	}
	if el != nil {
		r.answer.Before, r.answer.Control = r.view.Page, el.Ref
	}
}

// judge reads the answer as it stood before a step.
func (r *review) judge(at int) report.Verdict {
	if r.since < 0 || r.since > len(r.exchanges) {
		return *report.Stop(report.Unconfirmed, report.RemoteFailed, "the reply does not show the page as it was before the submit")
	}
	until := len(r.exchanges)
	if next := r.traces[at]; next.Taken && next.Requests >= r.since {
		until = min(until, next.Requests)
	}
	earlier := r.requestsOf(r.exchanges[:r.since])
	r.answer.FirstRequest, r.view.Activity.Requests = len(earlier), slices.Concat(earlier, r.requestsOf(r.exchanges[r.since:until]))
	r.answer.Update(r.view, &r.seen, r.hosts)
	return r.rules.Judge.Judge(runner.Situation{View: r.view, History: driver.History{Answer: r.answer}}).Verdict
}

// took notes a step that was taken.
func (r *review) took(at int, el *snapshot.Element) {
	step := script.Step{ActionType: script.ActElement, Method: script.Click}
	switch taken := r.plan.Steps[at]; {
	case taken.Action == playbook.Goto:
		step = script.Visit(r.mask.URL(taken.Text))
	case el == nil:
		return
	case taken.Action == playbook.Type:
		step.Method = script.Fill
		if strings.Contains(r.book.Steps[r.index(at)].Target, script.Identity) {
			step.Arguments = []string{script.Identity}
		}
	}
	if el != nil {
		r.rules.Driver.Policy.Did(r.view.Page, &driver.Action{Step: step, Element: el}, r.submits(at))
	}
	r.log.Did(step.Describe(el))
}
