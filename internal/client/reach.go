package client

import (
	"context"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/site"
)

const lookupLimit = 5 * time.Second

// reach returns the test that each request of a run must pass, or nil if any may go.
func reach(ctx context.Context, policy Private, s site.Site) func(string) error {
	if policy == Always || policy == WhenSiteIs && isPrivate(ctx, site.Host(s.Key)) {
		return nil
	}
	var known sync.Map
	return func(address string) error {
		u, err := url.Parse(address)
		if err != nil || u.Scheme != "http" && u.Scheme != "https" {
			return nil // the browser answers these itself
		}
		private, _ := known.LoadOrStore(u.Hostname(), sync.OnceValue(func() bool { return isPrivate(context.WithoutCancel(ctx), u.Hostname()) }))
		if private.(func() bool)() {
			return fmt.Errorf("%s is a private address, which the browser may not reach", u.Hostname())
		}
		return nil
	}
}

// Ranges that are not routed on the internet, beyond those that netip knows.
var reserved = []netip.Prefix{netip.MustParsePrefix("100.64.0.0/10"), netip.MustParsePrefix("0.0.0.0/8")}

// isPrivate is false for a name that does not resolve. The browser then reports that.
func isPrivate(ctx context.Context, host string) bool {
	if name := strings.TrimSuffix(host, "."); name == "localhost" || strings.HasSuffix(name, ".localhost") {
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, lookupLimit)
	defer cancel()
	addresses, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	return slices.ContainsFunc(addresses, func(address netip.Addr) bool {
		address = address.Unmap()
		return !address.IsGlobalUnicast() || address.IsPrivate() || slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(address) })
	})
}
