package remote

import (
	"slices"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A transcript is a plan with what the remote browser says it did. Steps are named by their position in the plan.
type transcript struct {
	book      *playbook.Playbook
	plan      *bql.Plan
	traces    []bql.Trace
	exchanges []bql.Exchange
}

// submitted reports whether any step that may make the site act may have been taken.
func (t *transcript) submitted() bool {
	for at := range t.traces {
		if t.submits(at) {
			return true
		}
	}
	return false
}

func (t *transcript) submits(at int) bool {
	step, trace := &t.plan.Steps[at], &t.traces[at]
	if !step.Submits || !trace.Taken {
		return false
	}
	// Ticking a box sends nothing.
	if trace.Observation != nil && trace.Observation.Page != nil && !t.isCommit(at) {
		el := elementOf(trace.Observation.Page, trace.Observation.Node)
		return el == nil || el.IsPressable()
	}
	return true
}

// index returns a step's position in the playbook, which may lack the plan's first.
func (t *transcript) index(at int) int { return at - (len(t.plan.Steps) - 1 - len(t.book.Steps)) }

func (t *transcript) isCommit(at int) bool { return t.book.IsCommit(t.index(at)) }

func (t *transcript) screenshots() map[string][]byte {
	files := map[string][]byte{}
	for i, trace := range t.traces {
		if len(trace.Screenshot) > 0 {
			files["bql-"+t.plan.Steps[i].Name+".png"] = trace.Screenshot
		}
	}
	return files
}

func elementOf(page *snapshot.Snapshot, node int) *snapshot.Element {
	if i := slices.IndexFunc(page.Elements, func(el snapshot.Element) bool { return el.Ref.Node == node }); i >= 0 {
		return &page.Elements[i]
	}
	return nil
}

// requestsOf joins each redirect to the request that led to it, as a tab does.
func requestsOf(exchanges []bql.Exchange, hosts *driver.Hosts, m *mask.Mask) (requests []tab.Request) {
	redirected := -1
	for _, e := range exchanges {
		request := tab.Request{
			Kind: tab.Data, Method: e.Method, URL: e.URL, Status: e.Status, Done: e.Status != 0,
			RetryAfter: e.Header("Retry-After"), Challenged: e.Header("Cf-Mitigated") == "challenge",
		}
		if e.Type != "document" {
			requests = append(requests, request)
			continue
		}
		request.Kind, request.Top = tab.Document, hosts.Allows(e.URL)
		if redirected < 0 {
			redirected, requests = len(requests), append(requests, request)
		} else {
			first := &requests[redirected]
			if !request.Top && first.Top && (e.Method != "GET" || m.Carries(e.URL)) {
				request.Refused = driver.ForeignError(e.URL)
			}
			request.Method, request.URL, request.Top = first.Method, first.URL, first.Top
			*first = request
		}
		if e.Status/100 != 3 || e.Status == 304 {
			redirected = -1
		}
	}
	return requests
}
