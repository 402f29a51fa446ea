package engine

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/language/classify"
)

// caused returns the requests that a submit made, out of all since it: those
// that carry the identity, else those that write, else any that is not routine.
// Within each kind the site's own come first, so that a tracker decides nothing.
func (r *run) caused(requests []tab.Request, since int) []*tab.Request {
	best, top := []*tab.Request(nil), 0
	isRoutine := routine(requests)
	for i := since; i < len(requests); i++ {
		request := &requests[i]
		carries, own := r.mask.Carries(request.URL+" "+request.Body), r.hosts.allows(request.URL) || request.URL == ""
		writes := request.Kind != tab.Message && request.Method != "GET"
		rank := 0
		switch {
		case request.Kind == tab.Script && !carries, !carries && isRoutine(i):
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
			best = append(slices.DeleteFunc(best, func(earlier *tab.Request) bool { return earlier.URL == request.URL && earlier.Status != 0 }), request)
		}
	}
	return best
}

func replyOf(requests []*tab.Request) classify.Reply {
	reply := classify.Reply{Sent: len(requests) > 0}
	for _, request := range requests {
		reply.Pending = reply.Pending || unanswered(request)
		reply.Status = max(reply.Status, request.Status)
		reply.Challenged = reply.Challenged || request.Challenged
		reply.RetryAfter = max(reply.RetryAfter, retryAfter(request.RetryAfter))
		if request.Done && request.Status == 0 && request.Kind != tab.Message {
			reply.Failure = strings.TrimPrefix(request.Failure, "net::")
			if reply.Failure == "" {
				reply.Failure = "the page was left first"
			}
		}
	}
	return reply
}
