//go:build linux

package main

import (
	"fmt"
	"html"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// A target is all the sites, and their own count of what was asked of them.
type target struct {
	servers []*httptest.Server
	// visits counts the loads of a reset page.
	visits atomic.Int64

	mu       sync.Mutex
	requests map[string]int
}

const (
	plainForm   = `<h1>Forgot your password?</h1><form method="post" action="%s"><label>Email <input name="email"></label><button>%s</button></form>`
	otherDesign = `<main><h1>Reset your password</h1><div><form method="post" action="/send"><p><label>Email address <input name="email" type="email"></label></p>` +
		`<button>Email me a reset link</button></form></div></main>`
	singlePage = `<h1>Forgot your password?</h1><form><label>Email <input name="email"></label><button>Send reset link</button></form><script>
		document.forms[0].onsubmit = async e => { e.preventDefault()
		document.body.innerHTML = await (await fetch('/send', {method: 'POST', body: new URLSearchParams(new FormData(e.target))})).text() }</script>`
	secondStep = `<h1>Reset your password</h1><form method="post" action="/send"><input type="hidden" name="email" value="%s">` +
		`<p>How do you want to get your reset link?</p><label><input type="radio" name="way" checked> By email</label><button>Send reset link</button></form>`
)

// newTarget serves sites of the first so many kinds: plain, with two designs, a single page, and with two steps.
// Each takes up to slowest to answer a request, so that faults also fall between a commit and its answer.
func newTarget(sites, kinds int, slowest time.Duration) *target {
	t := &target{requests: map[string]int{}}
	for i := range sites {
		var loads atomic.Int64
		routes := http.NewServeMux()
		routes.HandleFunc("GET /forgot", func(w http.ResponseWriter, _ *http.Request) {
			t.visits.Add(1)
			switch kind := i % kinds; {
			case kind == 1 && loads.Add(1)%2 == 0:
				page(w, otherDesign)
			case kind == 2:
				page(w, singlePage)
			case kind == 3:
				page(w, fmt.Sprintf(plainForm, "/choose", "Continue"))
			default:
				page(w, fmt.Sprintf(plainForm, "/send", "Send reset link"))
			}
		})
		routes.HandleFunc("POST /choose", func(w http.ResponseWriter, r *http.Request) {
			page(w, fmt.Sprintf(secondStep, html.EscapeString(r.FormValue("email"))))
		})
		routes.HandleFunc("POST /send", func(w http.ResponseWriter, r *http.Request) {
			identity := r.FormValue("email")
			t.mu.Lock()
			t.requests[identity]++
			t.mu.Unlock()
			if time.Sleep(rand.N(slowest + 1)); known(identity) {
				page(w, `<p>An email with a reset link has been sent.</p>`)
			} else {
				page(w, `<p role="alert">No account has that address.</p>`)
			}
		})
		t.servers = append(t.servers, httptest.NewServer(routes))
	}
	return t
}

func page(w http.ResponseWriter, body string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	fmt.Fprint(w, "<!doctype html>", body)
}

// everyIdentity is a part of each identity, to search a dump for.
const everyIdentity = "owner.test"

// account returns a job's site and identity. A site does not know one account in 13, so a success can be false.
func (t *target) account(job int) (url, identity string) {
	name := "person"
	if job%13 == 12 {
		name = "stranger"
	}
	return t.servers[job%len(t.servers)].URL + "/forgot", fmt.Sprintf("%s%d@%s", name, job, everyIdentity)
}

func known(identity string) bool { return strings.HasPrefix(identity, "person") }

func (t *target) requestsFor(identity string) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.requests[identity]
}

// forget is requestsFor, for a run whose heap must not grow by the sites' own count.
func (t *target) forget(identity string) int {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer delete(t.requests, identity)
	return t.requests[identity]
}

func (t *target) close() {
	for _, server := range t.servers {
		server.CloseClientConnections()
		server.Close()
	}
}
