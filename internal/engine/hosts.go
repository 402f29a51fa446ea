package engine

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// hosts knows where the identity may go. The browser's side asks it too, so it has a lock.
type hosts struct {
	domain string
	mask   *mask.Mask
	// mayLearn is set in a site's first build.
	mayLearn bool

	mu sync.Mutex
	// known are the hosts outside the domain, and learned those that this run added.
	known, learned []string
	// vouched is set while the page is where the site's own sign-in or "forgot" link led.
	vouched bool
	// given is set once a page has had the identity.
	given atomic.Bool
}

func newHosts(job Job, file *script.File, m *mask.Mask) *hosts {
	h := &hosts{domain: site.Domain(job.Site.Key), mask: m, known: slices.Clone(job.AllowHosts), mayLearn: true}
	if file != nil {
		h.known = append(h.known, file.Hosts...)
		h.mayLearn = !file.Built && file.Golden() == nil && (job.Mode != Flow || file.ForPlaybook(job.Playbook.Digest()) == nil)
	}
	return h
}

func (h *hosts) owns(url string) bool {
	key := site.KeyOf(url)
	return key != "" && site.Domain(key) == h.domain
}

func (h *hosts) allows(url string) bool {
	key := site.KeyOf(url)
	h.mu.Lock()
	defer h.mu.Unlock()
	// A host that is named without a port is meant with any.
	return h.owns(url) || key != "" && (slices.Contains(h.known, key) || slices.Contains(h.known, site.Host(key)))
}

// follow notes that a link on the page at from is being followed, and whether the site vouches for its target.
func (h *hosts) follow(from string, vouches bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.vouched = vouches && h.mayLearn && h.owns(from)
}

// open reports whether the run may stay on the page at this URL.
func (h *hosts) open(url string) bool {
	allowed := h.allows(url)
	h.mu.Lock()
	defer h.mu.Unlock()
	return allowed || h.vouched || !strings.HasPrefix(url, "http")
}

// admit checks the documents around an element before it is acted on, and learns those that it may.
func (h *hosts) admit(page *snapshot.Snapshot, el *snapshot.Element) *ending {
	around := ""
	for _, frame := range page.Frames {
		path := page.Frames[el.Frame].Path
		if len(frame.Path) > len(path) || !slices.Equal(frame.Path, path[:len(frame.Path)]) || strings.HasPrefix(frame.URL, "about:") {
			continue
		}
		if !h.allows(frame.URL) {
			framedByOwn := h.mayLearn && h.owns(around)
			if site.KeyOf(frame.URL) == "" || !framedByOwn && (around != "" || !h.open(frame.URL)) {
				return foreign(frame.URL)
			}
			h.learn(site.KeyOf(frame.URL))
		}
		around = frame.URL
	}
	return nil
}

// admitAction checks where a form would send what is typed into it.
func (h *hosts) admitAction(action string) *ending {
	if action == "" || strings.HasPrefix(action, "javascript:") || strings.HasPrefix(action, "about:") || h.allows(action) {
		return nil
	}
	return foreign(action)
}

func (h *hosts) learn(key string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.known, h.learned = append(h.known, key), append(h.learned, key)
}

// navigation is the last guard: a script may re-aim a form as it is sent, and a server may redirect it.
func (h *hosts) navigation(url, body string) error {
	if h.given.Load() && !h.allows(url) && (h.mask.Carries(body) || !h.open(url) && h.mask.URL(url) != url && h.mask.Carries(url)) {
		return foreign(url)
	}
	return nil
}

func foreign(url string) *ending {
	host := site.KeyOf(url)
	if host == "" {
		host, _, _ = strings.Cut(url, ":")
		host += ":"
	}
	end := stop(report.Failed, report.ForeignHost, "the flow leads to %s, which is not known to belong to this site", host)
	end.blockedHost = host
	return end
}
