// Package flowstest gives the tests of flows a site on loopback, and a client with a data folder of its own.
package flowstest

import (
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/store"
)

// Pages are a site's, by their path or by "POST " and their path. Each is HTML, or a func(http.ResponseWriter, *http.Request) string that returns it.
type Pages map[string]any

// A Site serves pages, and notes what is posted to it.
type Site struct {
	URL string

	mu    sync.Mutex
	pages Pages
	posts []string
}

// NewSite starts one.
func NewSite(t testing.TB, pages Pages) *Site {
	s := &Site{pages: pages}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Show replaces the pages.
func (s *Site) Show(pages Pages) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.pages = pages
}

// Want fails the test unless just these were posted since it was last called, each as its path and body.
func (s *Site) Want(t testing.TB, posts ...string) {
	t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.posts, posts) {
		t.Errorf("the site got %q, want %q", s.posts, posts)
	}
	s.posts = nil
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	r.Body = io.NopCloser(strings.NewReader(string(body)))
	s.mu.Lock()
	page := s.pages[strings.TrimPrefix(r.Method+" "+r.URL.Path, "GET ")]
	if r.Method == http.MethodPost {
		s.posts = append(s.posts, strings.TrimSpace(r.URL.Path+" "+string(body)))
	}
	s.mu.Unlock()
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if answer, dynamic := page.(func(http.ResponseWriter, *http.Request) string); dynamic {
		page = answer(w, r)
	} else if page == nil {
		http.NotFound(w, r)
		return
	}
	fmt.Fprint(w, "<!doctype html>", page)
}

// A Client has a browser and a data folder.
type Client struct {
	*client.Client
	Files *store.Files
}

// NewClient returns one that is closed with the test.
func NewClient(t testing.TB, private client.Private) Client {
	t.Helper()
	browsertest.Need(t)
	files, err := store.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	c, err := client.Open(client.Config{Store: files, Browser: browsertest.Options, Private: private, Dialer: browsertest.Loopback})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return Client{c, files}
}

// WantNotStored fails the test if a file of the data folder holds any of the texts.
func (c Client) WantNotStored(t testing.TB, texts ...string) {
	t.Helper()
	err := filepath.WalkDir(c.Files.Dir(), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		for _, text := range texts {
			if strings.Contains(string(data), text) {
				t.Errorf("%s holds %q", path, text)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// Office is a site that archives the invoices with these numbers, and answers with a receipt.
func Office(numbers ...int) Pages {
	var rows strings.Builder
	for i, n := range numbers {
		fmt.Fprintf(&rows, `<tr><td>Invoice %d<td>%s<td>%d<td><button name="id" value="%[1]d">Archive</button>`, n, []string{"Acme", "Bolt Ltd", "Cog"}[n%3], 7-i%2)
	}
	return Pages{
		"/": `<title>Office</title><h1>Invoices</h1><form method="post" action="/archive"><label>Note <input name="note"></label>
			<label>Shelf <select name="shelf"><option>Attic<option>Basement</select></label>
			<table><tr><th>Number<th>Customer<th>Items<th></tr>` + rows.String() + `</table></form>`,
		"POST /archive": func(_ http.ResponseWriter, r *http.Request) string {
			return fmt.Sprintf(`<h1>Archived</h1><dl><dt>Receipt number<dd>R-%s</dl>`, r.FormValue("id"))
		},
	}
}
