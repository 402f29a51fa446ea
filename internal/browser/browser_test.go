package browser_test

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func start(t *testing.T, options browser.Options, flags ...string) *browser.Browser {
	t.Helper()
	browsertest.Need(t)
	options.Flags = slices.Concat(options.Flags, flags)
	b, err := browser.Open(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(b.Close)
	return b
}

// visits returns what a site that counts visits in a cookie says in a new context.
func visits(t *testing.T, b *browser.Browser) string {
	t.Helper()
	return visitsAt(t, b, "/")
}

func visitsAt(t *testing.T, b *browser.Browser, path string) string {
	t.Helper()
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "seen", Value: "1"})
		fmt.Fprintf(w, `<p>%d cookies</p><form><input type="email" name="email"><input type="password"></form>`, len(r.Cookies()))
	}))
	defer site.Close()
	conn, err := b.NewContext(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	in, err := tab.Open(t.Context(), conn, tab.Options{})
	if err == nil {
		err = in.Go(t.Context(), site.URL+path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return browsertest.Look(t, in, snapshot.Selectors{}).Texts[0].Text
}

func TestContextsShareNothing(t *testing.T) {
	b := start(t, browsertest.Options)
	for range 2 {
		if said := visits(t, b); said != "0 cookies" {
			t.Error(said)
		}
	}
}

func TestARemoteBrowserIsUsedAndLeftRunning(t *testing.T) {
	profile := t.TempDir()
	host := start(t, browsertest.Options, "--remote-debugging-port=0", "--user-data-dir="+profile)
	var address []string
	for ; len(address) < 2 && t.Context().Err() == nil; time.Sleep(20 * time.Millisecond) {
		text, _ := os.ReadFile(filepath.Join(profile, "DevToolsActivePort"))
		address = strings.Fields(string(text))
	}
	remote := start(t, browser.Options{Location: "ws://127.0.0.1:" + address[0] + address[1]})
	if said := visits(t, remote); said != "0 cookies" {
		t.Error(said)
	}
	remote.Close()
	if _, err := host.Version(t.Context()); err != nil {
		t.Error(err)
	}
}

func TestATokenStaysOutOfTheError(t *testing.T) {
	refusing := httptest.NewServer(http.NotFoundHandler())
	gone := httptest.NewServer(nil)
	defer refusing.Close()
	gone.Close()
	for _, url := range []string{refusing.URL, gone.URL} {
		_, err := browser.Open(context.Background(), browser.Options{Location: strings.Replace(url, "http", "ws", 1) + "?token=s3cret"})
		if err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("%v", err)
		}
	}
}

func TestTheBrowserMakesNoRequestOfItsOwn(t *testing.T) {
	browsertest.Need(t)
	programs := []string{browsertest.Options.Location}
	if full, err := browser.Find("", true); err == nil {
		programs = append(programs, full)
	}
	for _, program := range programs {
		log, options := filepath.Join(t.TempDir(), "net.json"), browsertest.Options
		options.Location = program
		b := start(t, options, "--log-net-log="+log)
		visits(t, b)

		// The log is written in batches, and its last one may be lost. Once it has a later visit, it has all before.
		var text []byte
		for try := 0; !bytes.Contains(text, []byte("/later")); try++ {
			if try == 100 {
				t.Fatalf("%q logs no requests", program)
			}
			visitsAt(t, b, "/later")
			text, _ = os.ReadFile(log)
		}
		var hosts []string
		for _, match := range regexp.MustCompile(`"url":"https?://([^/:"]+)[/:"]`).FindAllSubmatch(text, -1) {
			hosts = append(hosts, string(match[1]))
		}
		if hosts = slices.Compact(slices.Sorted(slices.Values(hosts))); !slices.Equal(hosts, []string{"127.0.0.1"}) {
			t.Errorf("%q asked %q", program, hosts)
		}
	}
}
