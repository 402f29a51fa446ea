package client

import (
	"context"
	"errors"
	"net/netip"
	"testing"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/browser/network"
	"github.com/surefoot/surefoot/internal/page/site"
)

// Only the rule is asked, so nothing is looked up or contacted.
func TestWhichRunsAreGuarded(t *testing.T) {
	guardFor := func(policy Private, key string, options browser.Options) *network.Guard {
		c := &Client{config: Config{Private: policy, Browser: options, Dialer: new(network.Dialer)}}
		c.config.Dialer.Lookup = func(context.Context, string, string) ([]netip.Addr, error) { return nil, errors.New("unknown") }
		return c.guardFor(site.Site{Key: key})
	}
	const public, private = "203.0.113.7", "192.168.1.9:8080"
	remote := browser.Options{Location: "ws://browser.test"}
	if guardFor(WhenSiteIs, private, remote) != nil || guardFor(WhenSiteIs, "[::1]:80", remote) != nil || guardFor(Always, public, remote) != nil {
		t.Error("an allowed run is guarded")
	}
	for _, guard := range []*network.Guard{guardFor(WhenSiteIs, public, remote), guardFor(Never, private, remote)} {
		if guard.Check("http://10.0.0.1/") == nil || guard.Check("http://unknown.test/") != nil {
			t.Error("a guarded run must be refused a private address, and left an unknown name")
		}
	}

	// A way out that is the user's own is left in place.
	t.Setenv("https_proxy", "http://proxy.test:3128")
	for _, options := range []browser.Options{{}, remote, {Flags: []string{"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"}}} {
		if guardFor(Never, public, options).Proxy {
			t.Errorf("%+v is proxied", options)
		}
	}
}
