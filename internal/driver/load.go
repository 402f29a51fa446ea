package driver

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Document returns the request of the page on show, or of the last attempt at one. It returns nil before the first.
func Document(requests []tab.Request) *tab.Request {
	for i := len(requests) - 1; i >= 0; i-- {
		if request := &requests[i]; request.Top && (request.Failure != aborted || request.Refused != nil) {
			return request
		}
	}
	return nil
}

func (v *View) isErrorPage() bool {
	document := Document(v.Activity.Requests)
	return document != nil && document.Status >= 400 && !document.Challenged
}

// HasAnswered reports whether the server has begun to send the page.
func (v *View) HasAnswered() bool {
	document := Document(v.Activity.Requests)
	return document != nil && document.Status != 0 && document.Failure == ""
}

// isDownload reports whether the URL that was just opened has answered with something that is no page.
func (d *Driver) isDownload() bool {
	effect := d.flow.Effect
	return effect != nil && effect.element == snapshot.Ref{} && !slices.ContainsFunc(effect.Requests(), func(r tab.Request) bool { return r.Top && r.Failure != aborted }) &&
		slices.ContainsFunc(effect.Requests(), func(r tab.Request) bool { return r.Top && r.Refused == nil && r.Status/100 == 2 })
}

// BehindFirewall reports whether a firewall has put its own page in the place of the site's. The document may be nil.
func BehindFirewall(page *snapshot.Snapshot, document *tab.Request) bool {
	return document != nil && (document.Challenged || document.Status >= 400 && len(page.Texts) > 0 && classify.Holds(page) == classify.Loading)
}

// LoadFailure returns why the page is of no use through no fault of a script, or nil.
func (d *Driver) LoadFailure(v *View) *report.Verdict {
	switch document := Document(v.Activity.Requests); {
	case d.isDownload():
		return report.Stop(report.NoForm, report.FormNotFound, "the address gives a download or an empty answer, and no page")
	case document == nil:
	case document.Refused != nil && document.Started.After(d.timer.began):
		return Blocked(document.Refused)
	// An error status with an empty page counts as a failure for the browser, but it is an answer.
	case document.Failure != "" && document.Refused == nil && document.Status < 400:
		return Unreachable(strings.TrimPrefix(document.Failure, "net::"))
	case v.Ready && (document.Status == 429 || document.Status >= 500 && v.Patience > match.Early):
		return StatusFailure(document)
	}
	switch {
	case v.Patience < match.Spent:
	case !v.Ready && v.HasAnswered():
		return report.Stop(report.Failed, report.Timeout, "the site answered, but its page took too long to load")
	case !v.Ready:
		return Unreachable("no answer in time")
	case !v.isErrorPage() && len(v.Page.Elements) == 0 && classify.Holds(v.Page) == classify.Loading:
		return tooSlow("its page never finished loading")
	}
	return nil
}

// tooSlow is the verdict for a site that is there, and whose page did not arrive whole.
func tooSlow(what string) *report.Verdict {
	return report.Stop(report.Unreachable, report.Timeout, "the site answered, but %s", what)
}

// Trouble returns a fault of the network or the server that would explain why nothing is found on a page, or nil.
func (d *Driver) Trouble(v *View) *report.Verdict {
	for _, request := range v.Activity.Requests[d.timer.firstRequest:] {
		if broke := request.Status >= 500 || request.Failure != "" && request.Failure != aborted; broke && d.config.Hosts.Allows(request.URL) {
			return report.Stop(report.Unreachable, report.ServerError, "parts of the page failed to load")
		}
	}
	switch {
	case !v.isErrorPage() && classify.OutOfOrder(v.Page):
		return OutOfOrder()
	case v.Stalled:
		return tooSlow("parts of its page did not come in time")
	}
	return nil
}

// StatusFailure returns the verdict for a document whose status refuses the visit, or nil. The document may be nil.
func StatusFailure(document *tab.Request) *report.Verdict {
	switch {
	case document == nil:
	case document.Status == 429:
		verdict := report.Stop(report.RateLimited, report.TooManyRequests, "the site has had too many requests")
		verdict.RetryAfter = retryAfter(document.RetryAfter)
		return verdict
	case document.Status >= 500:
		return report.Stop(report.Unreachable, report.ServerError, "the server answered with status %d", document.Status)
	case document.Status == 401 || document.Status == 403:
		return report.Stop(report.Failed, report.AccessDenied, "the site turned the browser away with status %d", document.Status)
	}
	return nil
}
