package remote

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
)

// after returns the exchanges since a step began. If the reply does not say when that was, it returns all.
func (t *transcript) after(at int) []bql.Exchange {
	return t.exchanges[min(max(t.traces[at].Requests, 0), len(t.exchanges)):]
}

// first returns the position of the first step that was taken and passes the test, or -1.
func (t *transcript) first(test func(*bql.Step) bool) int {
	for at := range t.traces {
		if t.traces[at].Taken && test(&t.plan.Steps[at]) {
			return at
		}
	}
	return -1
}

func onElement(step *bql.Step) bool {
	return step.Action == playbook.Click || step.Action == playbook.Type
}

// isWrite reports whether a request may change something. Another party's beacon does not.
func (r *review) isWrite(e bql.Exchange) bool {
	return tab.Writes(e.Method) && (r.hosts.Allows(e.URL) || e.Type != "ping")
}

// wrote reports whether a step has changed something at the site, or may have.
func (r *review) wrote() bool {
	at := r.first(onElement)
	if at < 0 {
		return false
	}
	// A link or a message on a WebSocket can act too, and neither shows as a write.
	if !r.plan.DryRun && (len(r.exchanges) == 0 || r.first(func(step *bql.Step) bool { return step.Acts }) >= 0) {
		return true
	}
	return slices.ContainsFunc(r.after(at), func(e bql.Exchange) bool {
		rejected := e.Status == 0 && (r.plan.DryRun || r.isFenced(e))
		return r.isWrite(e) && !rejected
	})
}

// isFenced reports whether a request is one that the service was told to reject.
func (r *review) isFenced(e bql.Exchange) bool {
	at := r.first(func(step *bql.Step) bool { return step.Reach != "" })
	return at >= 0 && e.Position >= r.traces[at].Requests && !r.hosts.Allows(e.URL)
}

// refusedWrite reports whether a dry run's step has caused a write, which was rejected. The page may then lack what the next step needs.
func (r *review) refusedWrite() bool {
	at := r.first(onElement)
	return r.plan.DryRun && at >= 0 && slices.ContainsFunc(r.after(at), func(e bql.Exchange) bool {
		return tab.Writes(e.Method) && r.hosts.Allows(e.URL) && !r.isRoutine(e, at)
	})
}

// isRoutine reports whether the page made such a request before a step too, as it would a heartbeat or a poll.
func (t *transcript) isRoutine(e bql.Exchange, at int) bool {
	path := func(e bql.Exchange) string { return e.Method + strings.SplitN(e.URL, "?", 2)[0] }
	earlier := t.exchanges[:len(t.exchanges)-len(t.after(at))]
	return e.Type != "document" && slices.ContainsFunc(earlier, func(other bql.Exchange) bool { return path(other) == path(e) })
}

// leak returns another party's host that has answered a request which may have carried a secret, or "".
func (r *review) leak(assets []bql.Exchange) string {
	if r.first(func(step *bql.Step) bool { return step.Reach != "" }) < 0 {
		return ""
	}
	for _, e := range slices.Concat(r.exchanges, assets) {
		misplaced := slices.ContainsFunc(r.mask.SecretsIn(e.URL), func(secret string) bool { return !r.hosts.AllowsSecret(secret, e.URL) })
		// The reply does not show a request's body.
		if e.Status != 0 && strings.HasPrefix(e.URL, "http") && (misplaced || tab.Writes(e.Method) && r.isFenced(e)) {
			return site.KeyOf(e.URL)
		}
	}
	return ""
}

// unsettled returns why a confirmation of the submit at a step cannot be relied on, or nil.
func (r *review) unsettled(at int) *report.Verdict {
	all := r.after(at)
	for i, e := range all {
		writes := tab.Writes(e.Method)
		// A page that is left gives up what it was reading.
		left := slices.ContainsFunc(all[i+1:], func(later bql.Exchange) bool { return later.Type == "document" && r.hosts.Allows(later.URL) })
		switch {
		case !r.hosts.Allows(e.URL), e.Type == "ping":
		case writes && e.Status >= 500:
			return report.Stop(report.Unconfirmed, report.ServerError, "the site confirmed, but a request of the submit had failed with status %d", e.Status)
		case e.Status == 0 && (writes || !left && !r.isRoutine(e, at)):
			return report.Stop(report.Unconfirmed, report.NetworkError, "the site confirmed, but a request of its page got no answer in time")
		}
	}
	return nil
}

// requestsOf joins each redirect to the request that led to it, as a tab does.
func (r *review) requestsOf(exchanges []bql.Exchange) (requests []tab.Request) {
	redirected := -1
	for _, e := range exchanges {
		request := tab.Request{
			Kind: tab.Data, Method: e.Method, URL: e.URL, Status: e.Status, Done: e.Status != 0,
			RetryAfter: e.Header("Retry-After"), Challenged: e.Header("Cf-Mitigated") == "challenge",
		}
		rejected := e.Status == 0 && r.isFenced(e)
		if e.Type == "ping" || rejected && e.Type != "document" && !tab.Writes(e.Method) {
			continue
		}
		if request.Done = request.Done || rejected; rejected && tab.Writes(e.Method) {
			request.Refused = driver.ForeignError(e.URL)
		}
		if e.Type != "document" {
			requests = append(requests, request)
			continue
		}
		request.Kind, request.Top = tab.Document, r.hosts.Allows(e.URL)
		if redirected < 0 {
			redirected, requests = len(requests), append(requests, request)
		} else {
			first := &requests[redirected]
			if !request.Top && first.Top && (e.Method != "GET" || r.mask.Carries(e.URL)) {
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
