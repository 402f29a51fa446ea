// Package browsertest gives tests a real browser that can reach only loopback.
package browsertest

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/network"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Options start a browser in which no name but localhost resolves, and in which
// cross-site frames have their own process, as they do in a full browser.
var Options = browser.Options{
	Location: os.Getenv("SUREFOOT_BROWSER"),
	Flags:    []string{"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost", "--site-per-process"},
}

var (
	started *browser.Browser
	start   = sync.OnceValue(func() (err error) {
		started, err = browser.Open(context.Background(), Options)
		return err
	})
)

// Main runs the tests of a package and then closes their browser. Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	if started != nil {
		started.Close()
	}
}

// Need skips the test under -short, which must pass on a machine with no browser.
func Need(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("needs a browser")
	}
}

// Path returns the browser's program. Under -short it returns one that exits at
// once, so that a test can open a client as long as it runs no flow.
func Path(t testing.TB) string {
	t.Helper()
	path, err := browser.Find(Options.Location, false)
	if testing.Short() {
		path = filepath.Join(t.TempDir(), "no-browser")
		err = os.WriteFile(path, []byte("#!/bin/sh\necho 'no browser under -short' >&2\nexit 1\n"), 0o700)
	}
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Connect opens a fresh context, behind the network guard, in the browser that the package's tests share. Call Need first.
func Connect(ctx context.Context) (tab.Conn, error) {
	if err := start(); err != nil {
		return nil, err
	}
	guard := &network.Guard{Dialer: Loopback, AllowPrivate: true, Proxy: !browser.IsRemote(Options.Location)}
	return guard.NewContext(ctx, started)
}

// Loopback is a network in which no name but localhost resolves, and no other machine answers.
var Loopback = &network.Dialer{
	Lookup: func(context.Context, string, string) ([]netip.Addr, error) { return nil, tab.ErrNoSuchHost },
	Dial: func(ctx context.Context, kind, address string) (net.Conn, error) {
		if !netip.MustParseAddrPort(address).Addr().IsLoopback() {
			return nil, tab.ErrNoSuchHost
		}
		return new(net.Dialer).DialContext(ctx, kind, address)
	},
}

// Open returns a tab at the URL.
func Open(t testing.TB, url string) *tab.Tab {
	t.Helper()
	Need(t)
	conn, err := Connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	opened, err := tab.Open(t.Context(), conn, tab.Options{})
	if err == nil {
		err = opened.Go(t.Context(), url)
	}
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

// Show returns a tab that shows the HTML.
func Show(t testing.TB, html string) *tab.Tab {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><meta charset="utf-8">`, html)
	}))
	t.Cleanup(server.Close)
	return Open(t, server.URL)
}

// Look returns a snapshot once the page has loaded and meets the conditions.
func Look(t testing.TB, in *tab.Tab, selectors snapshot.Selectors, conditions ...func(*snapshot.Snapshot) bool) *snapshot.Snapshot {
	t.Helper()
	deadline := time.After(15 * time.Second)
	for {
		page, err := in.Look(t.Context(), selectors)
		met := err == nil && !page.Frames[0].Loading
		for _, condition := range conditions {
			met = met && condition(page)
		}
		if met {
			return page
		}
		select {
		case <-in.Changed():
		case <-time.After(50 * time.Millisecond):
		case <-deadline:
			t.Fatalf("the page never came to the wanted state: %+v, %v", page, err)
		}
	}
}
