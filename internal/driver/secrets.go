package driver

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

// BindSecret lets the secret with this placeholder go to one site only. Call it before the hosts are used.
func (h *Hosts) BindSecret(placeholder, key string) { h.bound[placeholder] = key }

// AllowsSecret reports whether the secret with this placeholder may go to a URL.
func (h *Hosts) AllowsSecret(placeholder, url string) bool {
	key, isBound := h.bound[placeholder]
	// Ports of one machine are often unrelated programs.
	covers := func(other string) bool {
		return site.Domain(other) == site.Domain(key) && (site.Host(key) == key || other == key)
	}
	if !isBound {
		return h.knows(url) || placeholder == script.Identity && h.Allows(url)
	}
	// A secret for the flow's own site may also go to the hosts that the site has shown to be its own.
	return site.KeyOf(url) != "" && covers(site.KeyOf(url)) || covers(h.key) && h.knows(url) && !h.Owns(url)
}

func (h *Hosts) allowsAll(secrets []string, url string) bool {
	return !slices.ContainsFunc(secrets, func(secret string) bool { return !h.AllowsSecret(secret, url) })
}

// AdmitSecrets returns why a text must not be typed on the page at a URL, or opened as that URL, or nil.
func (h *Hosts) AdmitSecrets(text, url string) *report.Verdict {
	for _, placeholder := range script.Placeholder.FindAllString(text, -1) {
		if key, isBound := h.bound[placeholder]; isBound && !h.AllowsSecret(placeholder, url) {
			return report.Stop(report.Failed, report.ForeignHost, "the secret %s is for %s, and the flow would give it to %s", strings.Trim(placeholder, "_"), key, site.KeyOf(url))
		}
	}
	return nil
}

// secretsIn returns the placeholders of the secrets that a request carries, or may carry.
func (h *Hosts) secretsIn(r tab.Outgoing) []string {
	if !h.given.Load() || !strings.HasPrefix(r.URL, "http") {
		return nil
	}
	if secrets := h.mask.SecretsIn(append(r.Headers, r.URL, r.Body)...); len(secrets) > 0 || !r.Unread {
		return secrets
	}
	return []string{script.Identity}
}

// checkSocket refuses another party's WebSocket once a page has a secret, as its messages cannot be read before they leave.
func (h *Hosts) checkSocket(url string) error {
	if h.given.Load() && url != "" && !h.Allows(url) {
		return ForeignError(url)
	}
	return nil
}
