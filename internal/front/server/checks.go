package server

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/front/server/access"
	"github.com/surefoot/surefoot/internal/page/site"
)

const (
	// maxBody holds the largest playbook that anyone could read.
	maxBody = 1 << 20
	// The burst allows an extension to sync a few hundred sites, and the rate allows a person's input in the live view.
	requestsPerSecond, requestBurst = 100, 500
)

// The console needs its own script and style, and pictures that come in events.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// ServeHTTP turns away what no route should see, and hands the rest on.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", contentPolicy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("Cache-Control", "no-store")
	if fromExtension(r) {
		h.Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
		h.Set("Access-Control-Allow-Headers", "Authorization")
		h.Set("Access-Control-Max-Age", "3600")
		h.Set("Vary", "Origin")
	}
	_, pattern := s.mux.Handler(r)
	s.metrics.observe(pattern, w, func(w http.ResponseWriter) {
		switch err := s.checkRequest(r); {
		case err != nil:
			writeProblem(w, err)
		case r.Method == http.MethodOptions && fromExtension(r):
			w.WriteHeader(http.StatusNoContent)
		case pattern == "":
			s.noRoute(w, r)
		default:
			s.mux.ServeHTTP(w, r)
		}
	})
}

func (s *Server) checkRequest(r *http.Request) error {
	switch {
	case !s.answersTo(r.Host):
		return problem(http.StatusMisdirectedRequest, "header.Host", "the server does not answer to %.80q; if that name is yours, start it with --server-name", r.Host)
	case s.isCrossOrigin(r):
		return problem(http.StatusForbidden, "header.Origin", "a page of another origin may not use this server")
	case !s.requests.Take(s.clientOf(r), s.now()):
		return tooMany(time.Second, "there were too many requests from this address; slow down")
	case r.ContentLength > maxBody:
		return problem(http.StatusRequestEntityTooLarge, "body", "the body is larger than the limit of %d MiB", maxBody>>20)
	}
	if query, _ := url.PathUnescape(r.URL.RawQuery); !utf8.ValidString(r.URL.Path) || !utf8.ValidString(query) {
		return problem(http.StatusBadRequest, "", "the URL is not UTF-8; percent-encode the text's UTF-8 bytes")
	}
	return nil
}

// answersTo prevents DNS rebinding. An IP address cannot be rebound.
func (s *Server) answersTo(host string) bool {
	name := strings.TrimSuffix(strings.ToLower(site.Host(host)), ".")
	_, err := netip.ParseAddr(name)
	return err == nil || name == "localhost" || slices.Contains(s.config.Names, name)
}

// isCrossOrigin is true of a request that another origin's page made. A link to the console is not one.
func (s *Server) isCrossOrigin(r *http.Request) bool {
	if fromExtension(r) {
		return false
	}
	if origin := r.Header.Get("Origin"); origin != "" {
		u, err := url.Parse(origin)
		// A proxy may have rewritten the host, but only a browser sets this header.
		sameOrigin := err == nil && r.Header.Get("Sec-Fetch-Site") == "same-origin" && s.answersTo(u.Host)
		return err != nil || !strings.EqualFold(u.Host, r.Host) && !sameOrigin
	}
	from := r.Header.Get("Sec-Fetch-Site")
	return (from == "cross-site" || from == "same-site") && (r.URL.Path != "/" || r.Header.Get("Sec-Fetch-Dest") != "document")
}

func fromExtension(r *http.Request) bool {
	return strings.HasPrefix(r.URL.Path, "/api/ext/") && strings.HasPrefix(r.Header.Get("Origin"), "chrome-extension://")
}

func (s *Server) clientOf(r *http.Request) string {
	if s.config.BehindProxy {
		// Earlier entries come from the client, and cannot be trusted.
		hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
		last := strings.TrimSpace(hops[len(hops)-1])
		if address, err := netip.ParseAddr(last); err == nil {
			return access.Client(address)
		} else if peer, err := netip.ParseAddrPort(last); err == nil {
			return access.Client(peer.Addr())
		}
	}
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	return access.Client(peer.Addr())
}

func (s *Server) noRoute(w http.ResponseWriter, r *http.Request) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		if _, pattern := s.mux.Handler(&http.Request{Method: method, Host: r.Host, URL: r.URL}); pattern != "" {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		writeProblem(w, problem(http.StatusNotFound, "", "there is no such route; /openapi.json lists them"))
		return
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	writeProblem(w, problem(http.StatusMethodNotAllowed, "", "this route takes %s", strings.Join(allowed, ", ")))
}
