package extension_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/extension/extensiontest"
)

// overhear puts a proxy before the server. Its asked fails the test unless the queries since the last call are those given.
func (s *stage) overhear() (address string, asked func(...string)) {
	var mu sync.Mutex
	var queries []string
	to, _ := url.Parse(s.address)
	proxy := httputil.NewSingleHostReverseProxy(to)
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) }
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query, _ := url.QueryUnescape(r.URL.RawQuery)
		mu.Lock()
		if r.Method != http.MethodOptions {
			queries = append(queries, query+r.Referer()+r.Header.Get("Cookie"))
		}
		mu.Unlock()
		proxy.ServeHTTP(w, r)
	}))
	s.t.Cleanup(server.Close)
	return server.URL, func(wanted ...string) {
		s.t.Helper()
		mu.Lock()
		defer mu.Unlock()
		if !slices.Equal(queries, wanted) {
			s.t.Fatalf("the server was asked %q, and not %q", queries, wanted)
		}
		queries = nil
	}
}

func TestPrefetch(t *testing.T) {
	const manifest = "manifest=true"
	s := newStage(t)
	address, asked := s.overhear()
	alder, birch, cedar := s.website("alder"), s.website("birch"), s.website("cedar")
	s.picture(s.Options, "options-new")
	s.Visit(alder.url)
	s.popupShows("new", "Connect to your server")

	t.Log("the options test an address and a token")
	s.Tidy()
	s.Options.Type("address", address+"/#/scripts ")
	s.Options.Type("token", "a-wrong-token")
	s.Options.Click("Test")
	s.Options.Shows("refused the token")
	s.Options.Type("token", extensiontest.Token)
	s.Options.Click("Test")
	s.Options.Shows("The server has 3 sites")
	asked(manifest, manifest)

	t.Log("the first sync downloads every site, and the second none")
	s.Connect(address, extensiontest.Token)
	asked(manifest, "domain="+alder.key, "domain="+birch.key, "domain="+cedar.key)
	s.picture(s.Options, "options-synced")
	s.learn(alder) // a replay changes only its counters
	s.Sync()
	asked(manifest)

	t.Log("the third, by the clock, downloads only the site that the server has healed")
	birch.show(pages{"/forgot": title + "<div>" + form("address", "/mail", "Email me a reset link") + "</div>"})
	s.learn(birch)
	s.Options.Until("(await chrome.alarms.get('sync')).periodInMinutes === 30")
	s.Options.Eval("window.asked = Date.now(), chrome.alarms.create('sync', {when: Date.now(), periodInMinutes: 30})", nil)
	s.Options.Until("(await chrome.storage.local.get('sync')).sync.at >= asked")
	asked(manifest, "domain="+birch.key)

	t.Log("a site that left is dropped, and one whose file is damaged is kept")
	fileOf := func(name string) string {
		found, _ := filepath.Glob(filepath.Join(s.store.Dir(), "action-caches", name+"*.json"))
		return found[0]
	}
	check(t, os.WriteFile(fileOf("alder"), []byte(`{"version": 2, "scripts": [`), 0o600))
	check(t, os.Remove(fileOf("cedar")))
	sso := strings.Replace(cedar.key, "cedar", "www2.cedar", 1)
	check(t, s.store.Annotate(t.Context(), sso, func(a *annotation.Annotation) { a.LoginType = annotation.SSOOnly }))
	s.Sync()
	asked(manifest, "domain="+alder.key, "domain="+cedar.key, "domain="+sso)
	s.Options.Shows("1 site could not be updated", alder.key, "last good copy")
	s.picture(s.Options, "options-problem")

	t.Log("the popup answers from the copy, and the server hears of no visit and no run")
	s.Visit(cedar.url)
	s.popupShows("no-script", "No script for this site")
	s.Popup.Click(sso)
	s.popupShows("sso", "Single sign-on only")
	s.Visit("about:blank")
	s.popupShows("no-site", "No site here")
	s.begin(alder, identity)
	s.ends(alder, report.Success, "", mailed)
	asked()

	t.Log("a refused token and a stopped server leave the copy, and it replays")
	s.Connect(address, "a-wrong-token")
	s.Options.Shows("The sync failed", "refused the token", "last good copy")
	s.stop()
	s.Connect(s.address, extensiontest.Token)
	s.Options.Shows("No surefoot server answers")
	s.picture(s.Options, "options-failed")
	s.StopWorker()
	s.Visit(birch.url)
	s.popupShows("server-away", "Has a script", "No surefoot server answers")
	s.Request(identity)
	if result := s.ends(birch, report.Success, "", "/mail address="+identity); result.Cache.Hits != 2 || result.Cache.Healed != 0 {
		t.Errorf("the healed script did not replay as it is: %+v", result)
	}
}
