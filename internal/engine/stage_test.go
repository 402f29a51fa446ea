package engine_test

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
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

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store"
)

func TestMain(m *testing.M) { browsertest.Main(m) }

const (
	identity = "o'brien+x@example.test"
	title    = `<h1>Lost your password?</h1>`
	sent     = `<p>An email with a reset link has been sent.</p>`
	// post is how a single-page app sends the field.
	post = `fetch('/mail', {method: 'POST', body: new URLSearchParams({email: field.value})})`
	// loose is a form with no form element.
	loose = `<label>Email <input id="field"></label><button id="go">Request link</button>`
)

func form(action, button string) string {
	return fmt.Sprintf(`<form method="post" action="%s"><label>Email <input name="email"></label><button>%s</button></form>`, action, button)
}

var resetPage = title + form("/mail", "Request link")

// pages maps "/path" or "POST /path" to HTML or a handler. OTHER in either is a second site's origin.
type pages map[string]any

// with returns a site that has a home page, a sign-in and the given reset page.
func with(reset string, more ...pages) pages {
	all := pages{
		"/": `<nav><a href="/shop">Shop</a> <a href="/enter">Log in</a></nav><h1>Alder</h1>`,
		"/enter": `<h1>Log in</h1><form method="post" action="/session"><input name="user" placeholder="Email">` +
			`<input type="password" name="pass"><button>Log in</button></form><a href="/r">Lost your password?</a>`,
		"/r":         reset,
		"POST /mail": sent,
	}
	for _, extra := range more {
		maps.Copy(all, extra)
	}
	return all
}

func status(code int, html string, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for pair := range slices.Chunk(headers, 2) {
			w.Header().Set(pair[0], other(r, pair[1]))
		}
		w.WriteHeader(code)
		fmt.Fprint(w, html)
	}
}

func redirect(code int, to string) http.HandlerFunc { return status(code, "", "Location", to) }

func other(r *http.Request, text string) string {
	_, port, _ := strings.Cut(r.Host, ":")
	return strings.ReplaceAll(text, "OTHER", "http://localhost:"+port)
}

// A stage is a site, and an engine with an empty store.
type stage struct {
	t      *testing.T
	url    string
	data   string
	store  *store.Files
	engine *engine.Engine

	mu    sync.Mutex
	pages pages
	// posts are the requests that could change something, as "host path body".
	posts []string
}

func newStage(t *testing.T, first pages) *stage {
	browsertest.Need(t)
	t.Parallel()
	s := &stage{t: t, data: t.TempDir(), pages: first}
	server := httptest.NewServer(s)
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	var err error
	if s.store, err = store.Open(s.data); err != nil {
		t.Fatal(err)
	}
	limits := driver.DefaultLimits
	limits.Quiet, limits.Verdict, limits.Challenge = time.Second, 1500*time.Millisecond, 2*time.Second
	limits.Stand = 300 * time.Millisecond
	s.url, s.engine = server.URL, &engine.Engine{Connect: browsertest.Connect, Store: s.store, Limits: limits}
	return s
}

func (s *stage) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key := r.URL.Path
	body, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	if r.Method == http.MethodPost {
		key = "POST " + key
		text, _ := url.QueryUnescape(string(body))
		s.posts = append(s.posts, strings.TrimSpace(strings.TrimPrefix(strings.Split(r.Host, ":")[0], "127.0.0.1")+r.URL.Path+" "+text))
	}
	page := s.pages[key]
	s.mu.Unlock()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	switch page := page.(type) {
	case string:
		fmt.Fprint(w, "<!doctype html>", other(r, page))
	case http.HandlerFunc:
		page(w, r)
	default:
		http.Error(w, "<h1>Not found</h1>", http.StatusNotFound)
	}
}

func (s *stage) show(next pages) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages = next
}

// job completes a job: a reset for the identity, from the reset page.
func (s *stage) job(job engine.Job) engine.Job {
	var err error
	if job.Site, err = site.Parse(s.url + cmp.Or(job.Site.Entry, "/r")); err != nil {
		s.t.Fatal(err)
	}
	if job.Flow == nil {
		job.Flow = reset.Request
	}
	if job.Flow != (playbookflow.Flow{}) {
		job.Identity = cmp.Or(job.Identity, identity)
	}
	return job
}

func from(path string) engine.Job { return engine.Job{Site: site.Site{Entry: path}} }

// run makes a run, and checks its outcome and all that it posted.
func (s *stage) run(job engine.Job, outcome report.Outcome, posts ...string) report.Result {
	s.t.Helper()
	return s.runIn(s.t.Context(), job, outcome, posts...)
}

func (s *stage) runIn(ctx context.Context, job engine.Job, outcome report.Outcome, posts ...string) report.Result {
	s.t.Helper()
	result, err := s.engine.Run(ctx, s.job(job))
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil || result.Outcome != outcome || !slices.Equal(s.posts, posts) {
		s.t.Fatalf("posted %q, want %q\noutcome %s, want %s; error %v\n%+v\n%+v", s.posts, posts, result.Outcome, outcome, err, result, result.Drift)
	}
	s.posts = nil
	return result
}

// mail is the one post of a plain reset.
const mail = "/mail email=" + identity

// replays checks that the next run is a clean replay.
func (s *stage) replays(job engine.Job, posts ...string) {
	s.t.Helper()
	if result := s.run(job, report.Success, posts...); result.Phase != report.Replay || result.Cache.Hits == 0 || len(result.Cache.Misses) > 0 {
		s.t.Fatalf("no clean replay: %+v", result)
	}
}

func (s *stage) file() *script.File {
	s.t.Helper()
	file, err := s.store.Get(s.t.Context(), site.KeyOf(s.url))
	if err != nil {
		s.t.Fatal(err)
	}
	return file
}

// stored returns the content of every file in the data folder, by its path.
func (s *stage) stored() map[string]string {
	all := map[string]string{}
	_ = filepath.WalkDir(s.data, func(path string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(path); err == nil {
			all[path] = string(data)
		}
		return nil
	})
	return all
}

func (s *stage) keepsNo(secrets ...string) {
	s.t.Helper()
	for path, content := range s.stored() {
		for _, secret := range secrets {
			if strings.Contains(content, secret) {
				s.t.Errorf("%s holds %q", path, secret)
			}
		}
	}
}
