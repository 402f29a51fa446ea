package engine

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
)

// aborted is the browser's word for a request that the page itself gave up.
const aborted = "net::ERR_ABORTED"

// unanswered reports whether a request is still out. A script's request counts
// as answered with its status, as its body may never be read.
func unanswered(request *tab.Request) bool {
	return !request.Done && (request.Kind != tab.Data || request.Status == 0)
}

// routine returns a test for the requests that a page makes over and over.
func routine(requests []tab.Request) func(i int) bool {
	likeness := func(request *tab.Request) string {
		return strings.Map(func(r rune) rune {
			if r >= '0' && r <= '9' {
				return -1
			}
			return r
		}, request.Method+request.URL+request.Body)
	}
	return func(i int) bool {
		own, earlier := likeness(&requests[i]), 0
		for j := i - 1; j >= 0 && earlier < 2; j-- {
			if requests[j].Kind == requests[i].Kind && likeness(&requests[j]) == own {
				earlier++
			}
		}
		return earlier == 2 && requests[i].Kind != tab.Document
	}
}

// awaited returns the requests since the last action whose answers may change the page.
func (r *run) awaited(v *view) []*tab.Request {
	var out []*tab.Request
	requests, isRoutine := v.activity.Requests, routine(v.activity.Requests)
	for i := r.pace.requests; i < len(requests); i++ {
		request := &requests[i]
		// Another party's slow tracker is not what a page is made of.
		late := time.Since(request.Started) > r.limits.Settle && !request.Top && !r.hosts.allows(request.URL) && !r.mask.Carries(request.Body)
		if unanswered(request) && !late && !isRoutine(i) {
			out = append(out, request)
		}
	}
	return out
}

// document returns the request of the page on show, or of the last attempt at one.
func (v *view) document() *tab.Request {
	for i := len(v.activity.Requests) - 1; i >= 0; i-- {
		if request := &v.activity.Requests[i]; request.Top && (request.Failure != aborted || request.Refused != nil) {
			return request
		}
	}
	return nil
}

func (v *view) isErrorPage() bool {
	document := v.document()
	return document != nil && document.Status >= 400 && !document.Challenged
}

// loadFailure returns why the page is of no use through no fault of a script, or nil.
func (r *run) loadFailure(v *view) *ending {
	document := v.document()
	switch {
	case document == nil:
	case document.Refused != nil && document.Started.After(r.pace.began):
		return refusal(document.Refused)
	// An error status with an empty page counts as a failure for the browser, but it is an answer.
	case document.Failure != "" && document.Refused == nil && document.Status < 400:
		return unreachable(strings.TrimPrefix(document.Failure, "net::"))
	case !v.ready:
	case document.Status == 429:
		end := stop(report.RateLimited, report.TooManyRequests, "the site has had too many requests")
		end.RetryAfter = retryAfter(document.RetryAfter)
		return end
	case document.Status >= 500 && v.patience > plan.Early:
		return stop(report.Unreachable, report.ServerError, "the server answered with status %d", document.Status)
	}
	if v.patience < plan.Spent {
		return nil
	}
	if !v.ready {
		return unreachable("no answer in time")
	}
	if !v.isErrorPage() && len(v.page.Elements) == 0 && classify.Holds(v.page) == classify.Loading {
		return unreachable("its page never finished loading")
	}
	r.noteTrouble(v, document)
	return nil
}

// noteTrouble remembers what may be the reason if nothing is found on this page.
func (r *run) noteTrouble(v *view, document *tab.Request) {
	if r.pace.stalled {
		r.trouble = unreachable("parts of the page got no answer in time")
	}
	if !v.isErrorPage() && classify.OutOfOrder(v.page) {
		r.trouble = stop(report.Unreachable, report.ServerError, "the site shows a notice that it is out of order")
	}
	if document != nil && (document.Status == 401 || document.Status == 403) && len(r.trail) <= 1 && r.trouble == nil {
		r.trouble = stop(report.Failed, report.AccessDenied, "the site turned the browser away with status %d", document.Status)
	}
	for _, request := range v.activity.Requests[r.pace.requests:] {
		broke := request.Status >= 500 || request.Failure != "" && request.Failure != aborted
		if broke && r.hosts.allows(request.URL) {
			r.trouble = stop(report.Unreachable, report.ServerError, "parts of the page failed to load")
		}
	}
}

func unreachable(why string) *ending {
	return stop(report.Unreachable, report.NetworkError, "the site could not be reached (%s)", why)
}

// refusal is the ending for a request that was kept from being sent.
func refusal(err error) *ending {
	if end, ok := errors.AsType[*ending](err); ok {
		return end
	}
	return stop(report.Failed, report.PrivateAddress, "%v", err)
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(strings.TrimSpace(header), 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	at, _ := time.Parse(time.RFC1123, header)
	return max(0, time.Until(at))
}
