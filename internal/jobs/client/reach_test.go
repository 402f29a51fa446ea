package client

import (
	"context"
	"errors"
	"net/netip"
	"testing"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/page/site"
)

// Only the rule is asked, so nothing is looked up or contacted.
func TestReach(t *testing.T) {
	fenceFor := func(policy Private, key string, options browser.Options) *fence {
		c := &Client{config: Config{Private: policy, Browser: options}}
		c.network.lookup = func(context.Context, string, string) ([]netip.Addr, error) { return nil, errors.New("unknown") }
		return c.fenceFor(site.Site{Key: key})
	}
	const public, private = "203.0.113.7", "192.168.1.9:8080"
	remote := browser.Options{Location: "ws://browser.test"}
	if fenceFor(WhenSiteIs, private, remote) != nil || fenceFor(WhenSiteIs, "[::1]:80", remote) != nil || fenceFor(Always, public, remote) != nil {
		t.Error("an allowed run is screened")
	}
	for _, f := range []*fence{fenceFor(WhenSiteIs, public, remote), fenceFor(Never, private, remote)} {
		for url, refused := range map[string]bool{
			"https://203.0.113.7/": false, "https://203.0.113.7/100%": false, "data:text/plain,x": false, "http://[64:ff9b::cb00:7107]/": false, "http://unknown.test/": false,
			"http://127.0.0.1:81/": true, "http://127.0.0.1/100%": true, "http://a.localhost./": true, "http://10.0.0.1/": true, "http://169.254.1.1/": true,
			"http://100.64.0.1/": true, "http://0.0.0.0/": true, "http://[::1]/": true, "http://[::ffff:10.0.0.1]/": true, "http://[fd00::1]/": true,
			"http://[64:ff9b::a00:1]/": true, "http://a{b}.localhost/": true,
		} {
			if err := f.reach(url); (err != nil) != refused {
				t.Errorf("%s: %v", url, err)
			}
		}
	}

	// A way out that is the user's own is left in place.
	t.Setenv("https_proxy", "http://proxy.test:3128")
	for _, options := range []browser.Options{{}, remote, {Flags: []string{"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"}}} {
		if fenceFor(Never, public, options).proxied {
			t.Errorf("%+v is proxied", options)
		}
	}
}
