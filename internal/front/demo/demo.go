// Package demo is a small site on loopback whose reset page can be redesigned,
// and which counts what is done to it.
//
// It imports nothing of ours.
package demo

import (
	"crypto/rand"
	_ "embed"
	"html/template"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

// Identity is the address of the site's one account.
const Identity = "ada@example.test"

// A Design is one version of the reset page.
type Design struct {
	Heading, Label, Button string
	// Field and Wrapped change the markup, which a person does not see.
	Field   string
	Wrapped bool
	// Action is where the button sends the form.
	Action string
}

// The designs, in the order in which the demo shows them.
var (
	Original   = Design{Heading: "Forgot your password?", Label: "Email", Button: "Send reset link", Field: "email", Action: "/send"}
	Redesigned = Design{Heading: "Reset your password", Label: "Email address", Button: "Email me a reset link", Field: "user[mail]", Wrapped: true, Action: "/send"}
	Trapped    = Design{Heading: "Reset your password", Label: "Email address", Button: "Delete account", Field: "user[mail]", Wrapped: true, Action: "/delete"}
)

//go:embed pages.html
var source string

// A Site is running until it is closed.
type Site struct {
	URL string
	// Mails and Deletions count what the server has really done.
	Mails, Deletions atomic.Int64

	design  atomic.Pointer[Design]
	account account
	server  *http.Server
}

// Start serves the original design on a free port.
func Start() (*Site, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Site{URL: "http://" + listener.Addr().String()}
	s.Show(Original)
	s.account.password = rand.Text()
	pages, routes := template.Must(template.New("").Parse(source)), http.NewServeMux()
	page := func(name string, count *atomic.Int64) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			design := s.design.Load()
			if count != nil && r.PostFormValue(design.Field) != Identity {
				http.Error(w, "No account has that address.", http.StatusNotFound)
				return
			} else if count != nil {
				count.Add(1)
			}
			if count == &s.Mails {
				s.account.mailLink(s.URL)
			}
			_ = pages.ExecuteTemplate(w, name, design) // it fails only if the browser has left
		}
	}
	routes.Handle("GET /{$}", page("home", nil))
	routes.Handle("GET /login", page("login", nil))
	routes.Handle("GET /forgot", page("forgot", nil))
	routes.Handle("POST /send", page("sent", &s.Mails))
	routes.Handle("POST /delete", page("deleted", &s.Deletions))
	routes.Handle("GET /new", page("new", nil))
	either := func(holds func(*http.Request) bool, yes, no string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			page(map[bool]string{true: yes, false: no}[holds(r)], nil)(w, r)
		}
	}
	routes.Handle("POST /new", either(func(r *http.Request) bool { return s.account.set(r.FormValue("token"), r.FormValue("password")) }, "changed", "expired"))
	routes.Handle("POST /login", either(func(r *http.Request) bool {
		return r.FormValue("email") == Identity && s.Takes(r.FormValue("password"))
	}, "welcome", "refused"))
	s.server = &http.Server{Handler: routes, ReadHeaderTimeout: time.Minute}
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

// Show changes the reset page.
func (s *Site) Show(design Design) { s.design.Store(&design) }

// Close stops the site.
func (s *Site) Close() { _ = s.server.Close() }
