package driver

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/language/classify"
)

// aborted is the browser's word for a request that the page itself gave up.
const aborted = "net::ERR_ABORTED"

// unanswered reports whether a request is still out. A script's request counts
// as answered with its status, as its body may never be read.
func unanswered(request *tab.Request) bool {
	return !request.Done && (request.Kind != tab.Data || request.Status == 0)
}

func isHeartbeat(request *tab.Request) bool {
	return request.Kind == tab.Message && request.URL == "" && tab.IsHeartbeat(request.Body)
}

// isPolling reports whether the request at i is one that the page makes over and over.
func isPolling(requests []tab.Request, i int) bool {
	shape := func(request *tab.Request) string { return withoutDigits(request.Method + request.URL + request.Body) }
	own, earlier := shape(&requests[i]), 0
	for j := i - 1; j >= 0 && earlier < 2; j-- {
		if requests[j].Kind == requests[i].Kind && shape(&requests[j]) == own {
			earlier++
		}
	}
	return earlier == 2 && requests[i].Kind != tab.Document
}

// caused returns the requests that a submit made, out of all since it: those
// that carry the identity, else those that write, else any that is no polling.
// Within each kind the site's own come first, so that a tracker decides nothing.
func caused(requests []tab.Request, first int, hosts *Hosts) []*tab.Request {
	best, top := []*tab.Request(nil), 0
	for i := first; i < len(requests); i++ {
		request := &requests[i]
		carries, own := hosts.mask.Carries(request.URL+" "+request.Body), hosts.Allows(request.URL) || request.URL == ""
		writes := request.Kind != tab.Message && request.Method != "GET"
		rank := 0
		switch {
		case request.Refused != nil, request.Kind == tab.Style, request.Kind == tab.Script && !carries, !carries && (isPolling(requests, i) || isHeartbeat(request)):
		case carries && (writes || request.Top):
			rank = 5
		case writes && own, carries && own:
			rank = 4
		case own || request.Top:
			rank = 2
		case writes || carries:
			rank = 1
		}
		if rank == 5 && (own || request.Top) {
			rank++
		}
		if rank > top {
			best, top = nil, rank
		}
		if rank == top && rank > 0 {
			// A request that the page has made again counts as it went the last time.
			best = append(slices.DeleteFunc(best, func(earlier *tab.Request) bool {
				return earlier.URL == request.URL && earlier.Status != 0 && !earlier.Resent
			}), request)
		}
	}
	return best
}

func replyOf(requests []*tab.Request, hosts *Hosts) classify.Reply {
	reply := classify.Reply{Sent: len(requests) > 0}
	for _, request := range requests {
		reply.Pending = reply.Pending || unanswered(request) || request.AwaitsReply && hosts.mask.Carries(request.Body)
		reply.Status = max(reply.Status, request.Status)
		reply.Challenged = reply.Challenged || request.Challenged
		reply.RetryAfter = max(reply.RetryAfter, retryAfter(request.RetryAfter))
		if request.Done && request.Status == 0 && request.Kind != tab.Message {
			reply.Failure = cmp.Or(strings.TrimPrefix(request.Failure, "net::"), "the page was left first")
		}
		if request.Resent {
			reply.Failure = "the browser then sent it again, so it may have arrived more than once"
		}
	}
	return reply
}

func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(strings.TrimSpace(header), 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	at, _ := time.Parse(time.RFC1123, header)
	return max(0, time.Until(at))
}
