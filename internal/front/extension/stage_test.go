package extension_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/cli"
	"github.com/surefoot/surefoot/internal/front/extension/extensiontest"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

var pictures = flag.String("pictures", "", "a folder for screenshots of each state of the popup and the options")

// scratch holds the built extension, which the tests share.
var scratch string

var built = sync.OnceValues(func() (string, error) { return extensiontest.Build(filepath.Join("..", "..", ".."), scratch) })

type withScratch struct{ *testing.M }

func (m withScratch) Run() int {
	var err error
	if scratch, err = os.MkdirTemp("", "surefoot-extension-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	return m.M.Run()
}

func TestMain(m *testing.M) {
	testscript.Main(withScratch{m}, map[string]func(){"surefoot": func() { os.Exit(cli.Main()) }})
}

// A stage is a real server, with a client that learns into its data folder, and a person whose extension knows it.
type stage struct {
	*extensiontest.Person
	t       *testing.T
	store   *store.Files
	learner *client.Client
	address string
	stop    func()
}

func newStage(t *testing.T, flags ...string) *stage {
	browsertest.Need(t)
	unpacked, err := built()
	check(t, err)
	s := &stage{t: t}
	s.store, err = store.Open(t.TempDir())
	check(t, err)
	s.learner, err = client.Open(client.Config{Store: s.store, Private: client.Always, Browser: browser.Options{
		Location: os.Getenv("SUREFOOT_BROWSER"), Flags: []string{"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost"},
	}})
	check(t, err)
	t.Cleanup(s.learner.Close)
	s.address, s.stop = extensiontest.Serve(t, "surefoot", s.store.Dir())
	t.Cleanup(s.stop)
	// The browser's helpers may still be writing to a profile when it has exited, so it is not the test's to remove.
	profile, err := os.MkdirTemp(scratch, "profile-")
	check(t, err)
	s.Person = extensiontest.Start(t, unpacked, profile, flags...)
	t.Cleanup(s.Close)
	return s
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// scene runs a subtest in the stage's browser.
func (s *stage) scene(name string, play func()) {
	outer := s.t
	outer.Run(name, func(t *testing.T) {
		s.t, s.T = t, t
		defer func() { s.t, s.T = outer, outer }()
		play()
	})
}

func (s *stage) picture(page *extensiontest.Page, name string) {
	for _, scheme := range []string{"dark", "light"} {
		if *pictures != "" {
			check(s.t, os.WriteFile(filepath.Join(*pictures, name+"-"+scheme+".png"), page.Picture(scheme), 0o600))
		}
	}
}

// popupShows waits for the texts in the popup, and names its state for the pictures.
func (s *stage) popupShows(state string, texts ...string) {
	s.t.Helper()
	s.OpenPopup()
	s.Popup.Shows(texts...)
	s.picture(s.Popup, "popup-"+state)
}

const (
	identity = "ada@example.test"
	mailed   = "/mail email=" + identity
	title    = `<h1>Forgot your password?</h1>`
	sent     = `<h1>Check your inbox</h1><p>We sent you a link to reset your password.</p><input name="after">`
)

func form(field, action, button string) string {
	return fmt.Sprintf(`<form method="post" action="%s"><label>Email <input name="%s"></label> <button>%s</button></form>`, action, field, button)
}

var resetPage = title + form("email", "/mail", "Send reset link")

// pages maps "/path" or "POST /path" to HTML or a handler. PORT in HTML is the site's own.
type pages map[string]any

// A website has a name of its own under localhost, and keeps what was posted to it under any name.
type website struct {
	key, url string

	mu    sync.Mutex
	pages pages
	posts []string
}

// website starts one whose form is at /forgot, and has the server learn it.
func (s *stage) website(name string, first ...pages) *website {
	s.t.Helper()
	w := &website{pages: pages{"/": `<h1>Plants</h1>`, "/forgot": resetPage, "POST /mail": sent}}
	server := httptest.NewUnstartedServer(w)
	// The browser sends a request again if it went down a connection that was in use before, and that then breaks.
	server.Config.SetKeepAlivesEnabled(false)
	server.Start()
	s.t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	w.key = name + ".localhost" + strings.TrimPrefix(server.URL, "http://127.0.0.1")
	w.url = "http://" + w.key
	w.show(first...)
	s.learn(w)
	return w
}

func (s *stage) learn(w *website) {
	s.t.Helper()
	result, err := s.learner.Run(context.Background(), engine.Job{
		Flow: reset.Request, Site: site.Site{Key: w.key, Entry: w.url + "/forgot"}, Identity: "learner@example.test", Values: map[string]string{"POSTCODE": "1010"},
	})
	if check(s.t, err); result.Outcome != report.Success && result.ReasonCode != report.CodeWanted {
		s.t.Fatalf("the server did not learn %s: %+v", w.key, result)
	}
	w.taken()
}

func (w *website) show(more ...pages) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, some := range more {
		for route, page := range some {
			w.pages[route] = page
		}
	}
}

func (w *website) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	text, _ := url.QueryUnescape(cmp.Or(string(body), r.URL.RawQuery))
	w.mu.Lock()
	page := w.pages[strings.TrimPrefix(r.Method+" "+r.URL.Path, "GET ")]
	if text != "" {
		w.posts = append(w.posts, r.URL.Path+" "+text)
	}
	w.mu.Unlock()
	switch page := page.(type) {
	case string:
		fmt.Fprint(out, `<!doctype html><meta charset="utf-8"><body>`, strings.ReplaceAll(page, "PORT", strings.Split(r.Host, ":")[1]))
	case func(http.ResponseWriter, *http.Request):
		page(out, r)
	default:
		http.NotFound(out, r)
	}
}

// taken returns the posts since the last call.
func (w *website) taken() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	posts := w.posts
	w.posts = nil
	return posts
}

// hang makes a route wait, and returns what waits for its first request.
func (s *stage) hang(w *website, route string) (reached func()) {
	arrived, over := make(chan struct{}, 10), s.t.Context().Done()
	w.show(pages{route: func(_ http.ResponseWriter, r *http.Request) {
		arrived <- struct{}{}
		select {
		case <-r.Context().Done():
		case <-over: // a tab that is still open would ask again, and keep the site from closing
		}
	}})
	return func() {
		select {
		case <-arrived:
		case <-time.After(time.Minute):
			s.t.Fatalf("%s was never asked for", route)
		}
	}
}

// ends waits for the run's result, and holds it and the site's record to what is wanted.
func (s *stage) ends(w *website, outcome report.Outcome, code report.ReasonCode, posts ...string) report.Result {
	s.t.Helper()
	result := s.Result()
	if got := w.taken(); result.Outcome != outcome || result.ReasonCode != code || !slices.Equal(got, posts) {
		s.t.Fatalf("wanted %s (%s) and the posts %q; got %q and %+v", outcome, code, posts, got, result)
	}
	return result
}

func (s *stage) begin(w *website, identity string) {
	s.t.Helper()
	s.Visit(w.url)
	s.Request(identity)
}

// usable waits until a person can type into a page again.
func (s *stage) usable(url, field string) {
	s.t.Helper()
	page := s.Page(url)
	for began, value := time.Now(), ""; value != "by hand"; time.Sleep(200 * time.Millisecond) {
		page.Type(field, "by hand")
		if page.Eval(fmt.Sprintf("document.getElementsByName(%q)[0].value", field), &value); time.Since(began) > time.Minute {
			s.t.Fatal("the guard still refuses the person's input")
		}
	}
}
