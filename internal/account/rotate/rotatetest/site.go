// Package rotatetest is a site on loopback with accounts whose passwords can be rotated, for tests and benchmarks.
//
// It imports nothing of ours.
package rotatetest

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
)

// A Site has a sign-in, a reset by mail and a page of settings. Set its fields before Start.
type Site struct {
	// Deliver gets each mail.
	Deliver func(message []byte)
	// Routes replace or add pages, by patterns such as "POST /set".
	Routes map[string]func(*Visit)
	// OnPassword, if set, is called with each new password that arrives. What it returns is the site's refusal.
	OnPassword func(name, password string) string

	URL    string
	server *httptest.Server

	mu        sync.Mutex
	passwords map[string]string
	// tokens and sessions lead to an account's name.
	tokens, sessions map[string]string
	counts           Counts
	changes          map[string]int
	paths            []string
}

// Counts are what the site has had.
type Counts struct{ Mails, Changes, RefusedSignIns int }

// Old is every account's password until it is changed.
const Old = "First-pass-2019"

// Start serves the site until Close.
func (s *Site) Start() *Site {
	s.passwords, s.tokens, s.sessions, s.changes = map[string]string{}, map[string]string{}, map[string]string{}, map[string]int{}
	routes, mux := maps.Clone(pages), http.NewServeMux()
	maps.Copy(routes, s.Routes)
	for pattern, route := range routes {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			s.locked(func() { s.paths = append(s.paths[max(0, len(s.paths)-1000):], r.URL.Path) })
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			route(&Visit{Site: s, W: w, R: r})
		})
	}
	s.server = httptest.NewServer(mux)
	s.URL = s.server.URL
	return s
}

// Close ends the site.
func (s *Site) Close() {
	s.server.CloseClientConnections()
	s.server.Close()
}

func (s *Site) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// Password returns an account's.
func (s *Site) Password(name string) (password string) {
	s.locked(func() { password = cmp.Or(s.passwords[name], Old) })
	return password
}

// SetPassword changes an account's.
func (s *Site) SetPassword(name, password string) {
	s.locked(func() {
		s.passwords[name], s.changes[name], s.counts.Changes = password, s.changes[name]+1, s.counts.Changes+1
	})
}

// Changes returns how often an account's password was changed.
func (s *Site) Changes(name string) (n int) {
	s.locked(func() { n = s.changes[name] })
	return n
}

// Counts returns those so far.
func (s *Site) Counts() (counts Counts) {
	s.locked(func() { counts = s.counts })
	return counts
}

// Asked reports whether a path was among the latest requests.
func (s *Site) Asked(path string) (asked bool) {
	s.locked(func() { asked = slices.Contains(s.paths, path) })
	return asked
}

// Mail sends a plain one from a domain.
func (s *Site) Mail(from, to, subject, text string) {
	s.locked(func() { s.counts.Mails++ })
	s.Deliver(fmt.Appendf(nil, "From: Hazel <robot@%s>\r\nTo: %s\r\nSubject: %s\r\nMessage-ID: <%s@hazel.test>\r\n\r\n%s\r\n", from, to, subject, rand.Text(), text))
}

// Token returns a new one for an account's reset.
func (s *Site) Token(name string) string {
	token := strings.ToLower(rand.Text()) + "1a2b3c"
	s.locked(func() { s.tokens[token] = name })
	return token
}
