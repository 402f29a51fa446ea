package network_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/network"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

const (
	heading = `<!doctype html><h1>Lost your password?</h1>`
	sent    = `An email with a reset link has been sent.`
	// The pictures leave idle connections, on each of which the browser would try again.
	pictures = `<img src="/p/1"><img src="/p/2"><img src="/p/3"><img src="/p/4"><img src="/p/5">`
	loose    = `<label>Email <input id="field"></label><button id="go">Request link</button><p id="said"></p>
		<script>const post = to => fetch(to, {method: 'POST', body: field.value}), confirm = () => said.textContent = '` + sent + `'</script>`
)

func form(method, action string) string {
	return `<form method="` + method + `" action="` + action + `"><label>Email <input name="email"></label><button>Request link</button></form>`
}

func onClick(code string) string { return loose + `<script>go.onclick = () => {` + code + `}</script>` }

// openBrowser starts one that takes the test servers' certificate, and lets the test run beside others.
func openBrowser(t *testing.T) *browser.Browser {
	browsertest.Need(t)
	t.Parallel()
	options := browsertest.Options
	options.Flags = append([]string{"--ignore-certificate-errors"}, options.Flags...)
	b, err := browser.Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

// run asks for a reset. Without the proxy, the browser is as a remote one or the extension's.
func run(t *testing.T, b *browser.Browser, url string, proxy bool) report.Result {
	t.Helper()
	files, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	guard := &network.Guard{Dialer: browsertest.Loopback, AllowPrivate: true, Proxy: proxy}
	e := engine.Engine{Store: files, Connect: func(ctx context.Context) (tab.Conn, error) { return guard.NewContext(ctx, b) }}
	at, _ := site.Parse(url)
	result, err := e.Run(t.Context(), engine.Job{Flow: reset.Request, Site: at, Identity: "ada@example.test"})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// together returns a t.Run that does not wait, and the wait for all. A run mostly sleeps, so more
// go at once than t.Parallel would allow on a small machine.
func together(t *testing.T) (start func(string, func(*testing.T)), wait func()) {
	var all sync.WaitGroup
	running := make(chan struct{}, 6)
	return func(name string, test func(*testing.T)) {
		running <- struct{}{}
		all.Go(func() {
			defer func() { <-running }()
			t.Run(name, test)
		})
	}, all.Wait
}

type connKey struct{}

var protocols = []string{"plain", "TLS", "HTTP2"}

func serve(t *testing.T, protocol string, handler http.Handler) string {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if (r.ProtoMajor == 2) != (protocol == "HTTP2") {
			t.Errorf("%s came over %s", r.URL, r.Proto)
		}
		w.Header().Set("Content-Type", "text/html")
		handler.ServeHTTP(w, r)
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.Config.ConnContext = func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, connKey{}, c) }
	if server.EnableHTTP2 = protocol == "HTTP2"; protocol == "plain" {
		server.Start()
	} else {
		server.StartTLS()
	}
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	return server.URL
}

// A mailer counts the requests for /mail. If it drops, it hangs up on the first, and answers any repeat.
type mailer struct {
	page  string
	drops bool
	// works is how long it takes to hang up.
	works time.Duration
	mails atomic.Int32
	// mailed is closed by the first request for /mail, and asked by the first for /ask.
	mailed, asked chan struct{}
	ask           sync.Once
	// overlapped is closed by the fourth request for /overlap.
	overlapped chan struct{}
	overlaps   atomic.Int32
}

func newMailer(page string, drops bool) *mailer {
	return &mailer{page: page, drops: drops, mailed: make(chan struct{}), asked: make(chan struct{}), overlapped: make(chan struct{})}
}

func (m *mailer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	await := func(c chan struct{}) {
		select {
		case <-c:
		case <-r.Context().Done():
		}
	}
	switch r.URL.Path {
	case "/forgot":
		fmt.Fprint(w, heading, pictures, m.page)
	case "/moved":
		http.Redirect(w, r, "/mail", http.StatusTemporaryRedirect)
	case "/overlap":
		if m.overlaps.Add(1) == 4 {
			close(m.overlapped)
		}
		await(m.overlapped)
	case "/poll":
		await(m.mailed)
	case "/closing":
		await(m.mailed)
		w.Header().Set("Connection", "close")
	case "/ask":
		m.ask.Do(func() { close(m.asked) })
	case "/sent":
		fmt.Fprint(w, "<p>", sent)
	case "/worker.js":
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprint(w, `onactivate = e => e.waitUntil(clients.claim()); onfetch = e => e.respondWith(fetch(e.request))`)
	case "/mail":
		first := m.mails.Add(1) == 1
		if first {
			close(m.mailed)
		}
		if r.URL.Query().Has("slow") {
			await(m.asked)
		}
		if first && m.drops {
			if r.URL.Query().Has("late") {
				time.Sleep(200 * time.Millisecond) // for the answer to /ask to free its connection
			}
			time.Sleep(m.works)
			r.Context().Value(connKey{}).(net.Conn).Close()
			return
		}
		http.Redirect(w, r, "/sent", http.StatusSeeOther)
	}
}

var presses = map[string]string{
	"form":       form("post", "/mail"),
	"GET form":   form("get", "/mail"),
	"after 307":  form("post", "/moved"),
	"fetch":      onClick(`post('/mail').finally(confirm)`),
	"two writes": onClick(`Promise.all([post('/draft'), post('/mail'), post('/note')]).finally(confirm)`),
	// A long poll is out before the press, and the answer waits for a request that is made only after the POST has arrived.
	// Four requests that overlap leave enough used connections for the POST to get one.
	"others in flight": `<script>const polled = fetch('/poll'); for (const n of '1234') fetch('/overlap?' + n)</script>` +
		onClick(`polled.finally(() => fetch('/ask')); Promise.all([polled, fetch('/p/6'), post('/mail?slow')]).finally(confirm)`),
	// The repeat would take the connection that carried the last bytes.
	"after another answer": onClick(`fetch('/poll').then(() => fetch('/ask')); post('/mail?slow&late').finally(confirm)`),
	"service worker": `<div id="all" hidden>` + onClick(`post('/mail').finally(confirm)`) +
		`</div><script>navigator.serviceWorker.oncontrollerchange = () => all.hidden = false; navigator.serviceWorker.register('/worker.js')</script>`,
}

func TestOnePressIsOneRequest(t *testing.T) {
	b := openBrowser(t)
	start, wait := together(t)
	defer wait()
	for _, protocol := range protocols {
		for name, page := range presses {
			start(protocol+"/"+name, func(t *testing.T) {
				try := func(drops, proxy bool) (report.Result, int32) {
					m := newMailer(page, drops)
					if !proxy {
						m.works = 500 * time.Millisecond // a repeat that is quicker than the protocol does not show
					}
					result := run(t, b, serve(t, protocol, m)+"/forgot", proxy)
					return result, m.mails.Load()
				}
				if result, mails := try(true, true); mails != 1 || result.Outcome != report.Unconfirmed || !result.Committed {
					t.Errorf("dropped: %d mails, %s: %s", mails, result.Outcome, result.Reason)
				}
				if result, mails := try(false, true); mails != 1 || result.Outcome != report.Success {
					t.Errorf("answered: %d mails, %s: %s", mails, result.Outcome, result.Reason)
				}
				// Without the proxy the repeat does arrive, and the confirmation that it gets is no success.
				if result, mails := try(true, false); mails != 2 || result.Outcome != report.Unconfirmed || !strings.Contains(result.Reason, "sent it again") {
					t.Errorf("dropped with no proxy: %d mails, %s: %s", mails, result.Outcome, result.Reason)
				}
			})
		}
	}
}

func TestAnotherRequestsClosingConnectionCutsNothing(t *testing.T) {
	b := openBrowser(t)
	for _, protocol := range []string{"plain", "TLS"} {
		m := newMailer(onClick(`post('/mail?slow').then(confirm); fetch('/closing').then(() => fetch('/ask'))`), false)
		if result := run(t, b, serve(t, protocol, m)+"/forgot", true); m.mails.Load() != 1 || result.Outcome != report.Success {
			t.Errorf("%s: %d mails, %s: %s", protocol, m.mails.Load(), result.Outcome, result.Reason)
		}
	}
}

func TestAClosedPortIsNamedAsWithoutTheProxy(t *testing.T) {
	b := openBrowser(t)
	server := httptest.NewServer(http.NotFoundHandler())
	server.Close()
	if result := run(t, b, server.URL, true); !strings.Contains(result.Reason, "ERR_CONNECTION_REFUSED") {
		t.Errorf("%s: %s", result.Outcome, result.Reason)
	}
}
