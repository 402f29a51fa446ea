package driver

import (
	"net/url"
	"strings"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

// Fewer characters than this turn up in requests by chance.
const shortestBeginning = 4

// expectKeys is called before a text, which holds these secrets, is typed key by key. The page then sees each beginning of it, which the mask does not know.
func (f *filter) expectKeys(secrets []string, text string) {
	runes := []rune(text)
	if len(secrets) == 0 || len(runes) <= shortestBeginning {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.beginnings == nil {
		f.beginnings = map[string]string{}
	}
	f.beginnings[secrets[0]] = string(runes[:max(len(runes)/2, shortestBeginning)])
}

// carriesBeginning reports whether a script's request would take the beginning of a secret to a host that may not have it.
func (f *filter) carriesBeginning(r tab.Outgoing) bool {
	if r.Kind == tab.Document || !strings.HasPrefix(r.URL, "http") {
		return false
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	_, query, _ := strings.Cut(r.URL, "?")
	for placeholder, beginning := range f.beginnings {
		for _, form := range []string{beginning, url.QueryEscape(beginning)} {
			if (strings.Contains(query, form) || strings.Contains(r.Body, form)) && !f.hosts.AllowsSecret(placeholder, r.URL) {
				return true
			}
		}
	}
	return false
}
