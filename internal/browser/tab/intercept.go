package tab

import (
	"encoding/base64"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
)

// ErrNoSuchHost is for Options.Reach to return. The request then fails as an unresolved name, and not as a refusal.
var ErrNoSuchHost = errors.New("the name does not resolve")

// An Outgoing is a request that the browser is about to send.
type Outgoing struct {
	// Kind is 0 for a picture, a font and the like.
	Kind              Kind
	Method, URL, Body string
	Referrer          string
	// Headers are the values of those that a page's script has set.
	Headers []string
	// Unread is set if the browser has not shown all of the body.
	Unread bool
	// Top is set on the document of a page, as against that of a frame.
	Top bool
	// Redirected is set if a server has sent the browser on to this URL.
	Redirected bool
	// Media is set on a picture, a font or a clip.
	Media bool

	once, noReferrer, skip *bool
}

// DropReferrer is for Options.Filter to call. The request then tells only the origin of its page.
func (o Outgoing) DropReferrer() { *o.noReferrer = true }

// Skip is for Options.Filter to call, on Media. Unless a person sees the page, it is then not fetched.
func (o Outgoing) Skip() { *o.skip = true }

// SendOnce is for Options.Filter to call. Behind a Proxied, the request then fails
// where the browser would send it again. Elsewhere such a request is marked as Resent.
func (o Outgoing) SendOnce() {
	if o.once != nil {
		*o.once = true
	}
}

// Writes reports whether a request with this method may change something on the server.
func Writes(method string) bool { return method != "GET" && method != "HEAD" && method != "OPTIONS" }

// intercept has the browser hold back every request, if the options may refuse any.
func (t *Tab) intercept(s *session) {
	if t.options.Reach != nil || t.options.Filter != nil || t.options.Record {
		send(s, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{URLPattern: "*"}}})
	}
}

func (t *Tab) outgoing(e *fetch.EventRequestPaused) Outgoing {
	r := e.Request
	out := Outgoing{Kind: kinds[e.ResourceType], Method: r.Method, URL: r.URL, Body: bodyOf(r), Redirected: e.RedirectedRequestID != ""}
	out.Media = e.ResourceType == network.ResourceTypeImage || e.ResourceType == network.ResourceTypeFont || e.ResourceType == network.ResourceTypeMedia
	if out.Kind == Document {
		out.URL += r.URLFragment // the next page's scripts can read it
		t.mu.Lock()
		out.Top = slices.ContainsFunc(t.pages, func(f *frame) bool { return f == t.frames[e.FrameID] })
		t.mu.Unlock()
	}
	out.Unread = r.HasPostData && (len(r.PostDataEntries) == 0 || slices.ContainsFunc(r.PostDataEntries, func(part *network.PostDataEntry) bool { return len(part.Bytes) == 0 }))
	for name, value := range r.Headers {
		if name = strings.ToLower(name); name == "referer" {
			out.Referrer = fmt.Sprint(value)
		} else if !browsersOwn.MatchString(name) {
			out.Headers = append(out.Headers, fmt.Sprint(value))
		}
	}
	return out
}

var browsersOwn = regexp.MustCompile(`^(accept|content-|sec-|cookie$|origin$|user-agent$|upgrade-|access-control-)`)

// filterRequest lets a held request go, or fails it.
func (t *Tab) filterRequest(s *session, e *fetch.EventRequestPaused) {
	var refusal error
	if t.options.Reach != nil {
		refusal = t.options.Reach(e.Request.URL)
	}
	// While a person records, no filter knows which writes are theirs.
	once := t.options.Record && Writes(e.Request.Method)
	noReferrer, skip := false, false
	// The filter comes last, as it takes a request that it lets through for sent.
	if t.options.Filter != nil && refusal == nil {
		out := t.outgoing(e)
		out.once, out.noReferrer, out.skip = &once, &noReferrer, &skip
		refusal = t.options.Filter(out)
	}
	if refusal == nil && skip && t.skipMedia(s, e) {
		return
	}
	if refusal == nil {
		// The end of a beacon is not always reported.
		kind := kinds[e.ResourceType]
		t.mu.Lock()
		t.traffic.single.release(e.NetworkID, s.id, e.Request.URL, once && e.NetworkID != "" && (kind == Document || kind == Data))
		t.mu.Unlock()
		params := fetch.ContinueRequestParams{RequestID: e.RequestID}
		if noReferrer {
			params.Headers = withBareReferrer(e.Request.Headers)
		}
		send(s, fetch.ContinueRequest, params)
		return
	}
	if errors.Is(refusal, ErrNoSuchHost) {
		send(s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonNameNotResolved})
		return
	}
	t.mu.Lock()
	t.traffic.refuse(e.NetworkID, refusal)
	t.mu.Unlock()
	// An aborted navigation leaves the page as it is, with no error page.
	send(s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonAborted})
}

// clearPixel is a GIF of one transparent pixel.
var clearPixel, _ = base64.StdEncoding.DecodeString("R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAIBRAA7")

// skipMedia ends a held request without the network, and reports whether it could. A page may wait for its picture to load, so it gets one.
func (t *Tab) skipMedia(s *session, e *fetch.EventRequestPaused) bool {
	t.mu.Lock()
	seen := t.released || len(t.cast.viewers) > 0
	t.mu.Unlock()
	switch {
	case seen:
	case e.ResourceType == network.ResourceTypeImage:
		send(s, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: e.RequestID, ResponseCode: 200, Body: clearPixel,
			ResponseHeaders: []*fetch.HeaderEntry{{Name: "Content-Type", Value: "image/gif"}, {Name: "Access-Control-Allow-Origin", Value: "*"}},
		})
	default:
		send(s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: network.ErrorReasonBlockedByClient})
	}
	return !seen
}

func withBareReferrer(headers network.Headers) (entries []*fetch.HeaderEntry) {
	for name, value := range headers {
		entry := &fetch.HeaderEntry{Name: name, Value: fmt.Sprint(value)}
		if parts := strings.SplitN(entry.Value, "/", 4); strings.EqualFold(name, "Referer") && len(parts) == 4 {
			entry.Value = strings.Join(parts[:3], "/") + "/"
		}
		entries = append(entries, entry)
	}
	return entries
}
