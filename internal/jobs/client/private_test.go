package client

import (
	"context"
	"errors"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/network"
	"github.com/surefoot/surefoot/internal/page/site"
)

// Only the rule is asked, so nothing is looked up or contacted.
func TestWhichRunsAreGuarded(t *testing.T) {
	guardFor := func(policy Private, key string, options browser.Options) *network.Guard {
		c := &Client{config: Config{Private: policy, Browser: options, Dialer: new(network.Dialer)}, direct: options.Direct}
		c.config.Dialer.Lookup = func(context.Context, string, string) ([]netip.Addr, error) { return nil, errors.New("unknown") }
		return c.guardFor(site.Site{Key: key})
	}
	const public, private = "203.0.113.7", "192.168.1.9:8080"
	remote := browser.Options{Location: "ws://browser.test"}
	local := browser.Options{Flags: []string{"--no-proxy-server"}}
	for _, guard := range []*network.Guard{guardFor(WhenSiteIs, private, local), guardFor(WhenSiteIs, "[::1]:80", local), guardFor(Always, public, local)} {
		if !guard.AllowPrivate || !guard.Proxy {
			t.Error("an allowed run must reach private addresses, through the proxy")
		}
	}
	for _, guard := range []*network.Guard{guardFor(WhenSiteIs, public, remote), guardFor(Never, private, remote)} {
		if guard.Check("http://10.0.0.1/") == nil || guard.Check("http://unknown.test/") != nil {
			t.Error("a guarded run must be refused a private address, and left an unknown name")
		}
	}

	if runtime.GOOS == "linux" {
		tools := t.TempDir()
		t.Setenv("PATH", tools)
		t.Setenv("XDG_CURRENT_DESKTOP", "GNOME")
		if err := os.WriteFile(filepath.Join(tools, "gsettings"), []byte("#!/bin/sh\necho \"'manual'\"\n"), 0o700); err != nil {
			t.Fatal(err)
		}
		if guardFor(WhenSiteIs, public, browser.Options{}).Proxy {
			t.Error("the system's proxy is replaced")
		}
		t.Setenv("XDG_CURRENT_DESKTOP", "")
	}

	// A way out that is the user's own is left in place.
	t.Setenv("https_proxy", "http://proxy.test:3128")
	for _, options := range []browser.Options{{}, remote, {Flags: []string{"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"}}} {
		if guardFor(Never, public, options).Proxy {
			t.Errorf("%+v is proxied", options)
		}
	}
}
