package tab

import (
	"net/url"
	"regexp"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/network"
)

// Chromium sends any request again if its connection had been used before and closes without an answer.
// Fetch does not pause the repeat, and no event announces it. A proxy sees the connection close first,
// and can refuse what follows. Without one, only the timing of the answer can show a repeat.

// A singleRequest is a request that must reach the server only once.
type singleRequest struct {
	*hop
	// sentWithin holds the longest that each hop can have taken to be first sent, by the browser's time of its start.
	sentWithin map[float64]time.Duration
	resent     bool
}

// A hop is the request itself, or a redirect of it, from its release until its answer.
type hop struct {
	host, session string
	released      time.Time
	waiting, sent bool
	// tunnels holds the state of each one to the host that has carried anything since. One of them has the request.
	tunnels map[int64]func() TunnelState
	// closingAnswers counts the answers from the host that said they would close their connection.
	closingAnswers int
	// suspected is when bytes were first held back as a possible repeat.
	suspected time.Time
}

// singleRequests follows the requests that are to be sent once. The tab's lock guards it.
type singleRequests struct {
	all map[network.RequestID]*singleRequest
	// hosts holds the host of every request that has been released and not answered.
	hosts map[network.RequestID]string
}

func hostOf(address string) string {
	if u, err := url.Parse(origin.FindString(address)); err == nil {
		return u.Host
	}
	return ""
}

// The browser lets more through in a path than url.Parse does.
var origin = regexp.MustCompile(`^https?://[^/]*`)

func (s singleRequests) release(id network.RequestID, session, address string, once bool) {
	s.end(id) // the hop that was redirected here
	if s.hosts[id] = hostOf(address); !once {
		return
	}
	if s.all[id] == nil {
		s.all[id] = &singleRequest{sentWithin: map[float64]time.Duration{}}
	}
	s.all[id].hop = &hop{host: s.hosts[id], session: session, released: time.Now(), waiting: true, tunnels: map[int64]func() TunnelState{}}
}

func (s singleRequests) end(id network.RequestID) {
	delete(s.hosts, id)
	if r := s.all[id]; r != nil {
		r.waiting = false
	}
}

// endSession ends the requests of a page, frame or worker that is gone, for which no more events will come.
func (s singleRequests) endSession(session string) {
	for id, r := range s.all {
		if r.session == session {
			s.end(id)
		}
	}
}

func (s singleRequests) wasResent(id network.RequestID) bool {
	return s.all[id] != nil && s.all[id].resent
}

func (s singleRequests) waitingAt(host string) (hops []*hop) {
	for _, r := range s.all {
		if r.waiting && r.host == host {
			hops = append(hops, r.hop)
		}
	}
	return hops
}

var closingAnswer = regexp.MustCompile(`(?im)\AHTTP/1\.0|^connection:\s*close`)

var requestEvents = []string{
	network.RequestWillBeSent.Method, network.RequestWillBeSentExtraInfo.Method, network.ResponseReceivedExtraInfo.Method,
	network.ResponseReceived.Method, network.LoadingFinished.Method, network.LoadingFailed.Method,
}

type timing struct {
	RequestTime float64 `json:"requestTime"`
	// SendStart is that of the last attempt, in milliseconds since RequestTime.
	SendStart float64 `json:"sendStart"`
}

type timedResponse struct {
	Timing timing `json:"timing"`
}

func (s singleRequests) handle(event Event) {
	var e struct {
		ID       network.RequestID `json:"requestId"`
		Headers  string            `json:"headersText"`
		Status   int               `json:"statusCode"`
		Connect  timing            `json:"connectTiming"`
		Redirect timedResponse     `json:"redirectResponse"`
		Response timedResponse     `json:"response"`
	}
	if len(s.all) == 0 || !slices.Contains(requestEvents, event.Method) || jsonv2.Unmarshal(event.Params, &e, lenient) != nil {
		return
	}
	r := s.all[e.ID]
	switch event.Method {
	case network.RequestWillBeSentExtraInfo.Method:
		// This comes with the first attempt only.
		if r != nil && r.waiting && !r.sent {
			r.sent, r.sentWithin[e.Connect.RequestTime] = true, time.Since(r.released)
		}
	case network.RequestWillBeSent.Method:
		r.checkTiming(e.Redirect.Timing)
	case network.ResponseReceived.Method:
		r.checkTiming(e.Response.Timing)
		s.end(e.ID)
	default:
		if closingAnswer.MatchString(e.Headers) {
			for _, h := range s.waitingAt(s.hosts[e.ID]) {
				h.closingAnswers++
			}
		}
		// The headers of a redirect can be reported after the next hop's release, which they must not end.
		if e.Status/100 != 3 {
			s.end(e.ID)
		}
	}
}

// An extension's clock counts whole milliseconds.
const clockError = 2 * time.Millisecond

// checkTiming finds a repeat by an answered attempt that began after the first was known to be sent. The request may be nil.
func (r *singleRequest) checkTiming(t timing) {
	if r == nil {
		return
	}
	if within, sent := r.sentWithin[t.RequestTime]; sent && time.Duration(t.SendStart*float64(time.Millisecond)) > within+clockError {
		r.resent = true
	}
}
