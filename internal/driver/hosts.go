package driver

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Hosts knows where secrets may go. The browser's side asks it too, so it has a lock.
type Hosts struct {
	// MayLearnService lets a commit's own request take the identity to one more host. Set it before the hosts are used.
	MayLearnService bool

	key, domain string
	// bound has the one site that a secret is for, by its placeholder.
	bound map[string]string
	mask  *mask.Mask
	// mayLearn is set in a site's first build.
	mayLearn bool

	mu sync.Mutex
	// known are the hosts outside the domain, and learned those that this run added.
	known, learned []string
	// vouched is set while the page is where the site's own sign-in or "forgot" link led.
	vouched bool
	// given is set once a page has had a secret.
	given   atomic.Bool
	service service
}

// NewHosts returns the hosts of the site with the given key: its registrable domain, and the known ones.
func NewHosts(key string, known []string, mayLearn bool, m *mask.Mask) *Hosts {
	return &Hosts{key: key, domain: site.Domain(key), bound: map[string]string{}, MayLearnService: mayLearn, mask: m, known: slices.Clone(known), mayLearn: mayLearn}
}

// Known returns the allowed hosts outside the site's domain, and those of them that this run has learned.
func (h *Hosts) Known() (all, learned []string) {
	host, served, _ := h.service.state()
	h.mu.Lock()
	defer h.mu.Unlock()
	if served {
		return append(slices.Clone(h.known), host), append(slices.Clone(h.learned), host)
	}
	return slices.Clone(h.known), slices.Clone(h.learned)
}

// Copy returns the same hosts for another browser context, which learns no more.
func (h *Hosts) Copy() *Hosts {
	known, _ := h.Known()
	return &Hosts{key: h.key, domain: h.domain, bound: h.bound, mask: h.mask, known: known}
}

// AdoptService makes the host that has served a confirmed commit a known one, as it is in every later run.
func (h *Hosts) AdoptService() {
	if host, served, _ := h.service.state(); served && !h.knows("https://"+host) {
		h.learn(host)
	}
}

// Owns reports whether a URL is in the site's own domain.
func (h *Hosts) Owns(url string) bool {
	key := site.KeyOf(url)
	return key != "" && site.Domain(key) == h.domain
}

// Allows reports whether the identity may go to a URL.
func (h *Hosts) Allows(url string) bool {
	host, _, _ := h.service.state()
	return host != "" && site.KeyOf(url) == host || h.knows(url)
}

// knows reports whether a URL is on the site's own, known or learned hosts.
func (h *Hosts) knows(url string) bool {
	key := site.KeyOf(url)
	h.mu.Lock()
	defer h.mu.Unlock()
	// A host that is named without a port is meant with any.
	return h.Owns(url) || key != "" && (slices.Contains(h.known, key) || slices.Contains(h.known, site.Host(key)))
}

// Follow notes that a link on the page at from is being followed, and whether the site vouches for its target.
func (h *Hosts) Follow(from string, vouches bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.vouched = vouches && h.mayLearn && h.Owns(from)
}

// MayStay reports whether the flow may stay on the page at this URL.
func (h *Hosts) MayStay(url string) bool {
	allowed := h.Allows(url)
	h.mu.Lock()
	defer h.mu.Unlock()
	return allowed || h.vouched || !strings.HasPrefix(url, "http")
}

// Admit checks the documents around an element before it is acted on, and learns those that it may.
// If the action types or sends a value, it also checks where the element's form goes.
func (h *Hosts) Admit(page *snapshot.Snapshot, el *snapshot.Element, carriesValue bool) *report.Verdict {
	around, path := "", page.Frames[el.Frame].Path
	for _, frame := range page.Frames {
		if len(frame.Path) > len(path) || !slices.Equal(frame.Path, path[:len(frame.Path)]) || strings.HasPrefix(frame.URL, "about:") {
			continue
		}
		if !h.Allows(frame.URL) {
			framedByOwn := h.mayLearn && h.Owns(around)
			if site.KeyOf(frame.URL) == "" || !framedByOwn && (around != "" || !h.MayStay(frame.URL)) {
				return Foreign(frame.URL)
			}
			h.learn(site.KeyOf(frame.URL))
		}
		around = frame.URL
	}
	if to := el.Action; carriesValue && to != "" && !strings.HasPrefix(to, "javascript:") && !strings.HasPrefix(to, "about:") && !h.Allows(to) {
		return Foreign(to)
	}
	return nil
}

func (h *Hosts) learn(key string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.known, h.learned = append(h.known, key), append(h.learned, key)
}
