// Package network keeps a browser from private addresses. A Guard checks each request that a tab holds
// back, and can put a browser context behind a proxy that checks each connection and lets the tab close it.
//
// It imports only browser and tab.
//
// Chromium repeats a request when a connection that was used before closes without an answer, and the proxy is what lets
// the tab stop that. Without the proxy, a repeat shows only in the answer's timing, and not at all if the server hangs
// up before the browser has reported the first attempt. With it, one case is left: in TLS with HTTP/1.1 a late session
// ticket looks like an answer, so a hang-up while another answer with "Connection: close" is under way is not stopped.
package network

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
)

const lookupLimit = 5 * time.Second

// A Guard serves one run. It is safe for concurrent use.
type Guard struct {
	*Dialer
	// Proxy makes NewContext send every connection through a proxy, which dials only addresses that were checked.
	Proxy bool
	// AllowPrivate lets the browser reach any address.
	AllowPrivate bool
	// FailUnknown fails a request for a name that this machine cannot resolve. Leave it
	// unset if the run may use another machine's browser, which might know the name.
	FailUnknown bool

	// known holds each name's first answer, so that it cannot change between the check and the connection.
	known sync.Map
}

// A Dialer resolves names and opens connections. Tests bring their own.
type Dialer struct {
	Lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial   func(ctx context.Context, network, address string) (net.Conn, error)
}

// System returns this machine's dialer.
func System() *Dialer {
	return &Dialer{Lookup: net.DefaultResolver.LookupNetIP, Dial: new(net.Dialer).DialContext}
}

// IsPrivate reports whether any address of the host is private.
func (g *Guard) IsPrivate(host string) bool {
	return slices.ContainsFunc(g.lookup(host), isPrivate)
}

// Check returns an error if a page must not request the URL. It serves as tab.Options.Reach.
func (g *Guard) Check(address string) error {
	u, err := url.Parse(address)
	if err != nil {
		// The browser lets stray percent signs through in all but the host.
		u, err = url.Parse(strings.ReplaceAll(address, "%", "%25"))
	}
	switch {
	case err != nil && strings.HasPrefix(address, "http"):
		return fmt.Errorf("it cannot be told whether an address is private: %w", errors.Unwrap(err))
	case err != nil || u.Scheme != "http" && u.Scheme != "https":
		return nil // the browser answers these itself
	}
	addresses, refusal := g.resolve(u.Hostname())
	if refusal == nil && len(addresses) == 0 && g.FailUnknown {
		return tab.ErrNoSuchHost
	}
	return refusal
}

// resolve returns the addresses of a host, which are none if it is unknown, or a refusal if any is private.
func (g *Guard) resolve(host string) ([]netip.Addr, error) {
	addresses := g.lookup(host)
	if !g.AllowPrivate && slices.ContainsFunc(addresses, isPrivate) {
		return nil, fmt.Errorf("%s is a private address, which the browser may not reach", strings.ToLower(host))
	}
	return addresses, nil
}

func (g *Guard) lookup(host string) []netip.Addr {
	host = strings.Trim(strings.ToLower(host), "[]")
	answer, _ := g.known.LoadOrStore(host, sync.OnceValue(func() []netip.Addr {
		if name := strings.TrimSuffix(host, "."); name == "localhost" || strings.HasSuffix(name, ".localhost") {
			return []netip.Addr{netip.IPv6Loopback(), netip.AddrFrom4([4]byte{127, 0, 0, 1})}
		}
		if address, err := netip.ParseAddr(host); err == nil {
			return []netip.Addr{address}
		}
		ctx, cancel := context.WithTimeout(context.Background(), lookupLimit)
		defer cancel()
		addresses, _ := g.Lookup(ctx, "ip", host)
		return addresses
	}))
	return answer.(func() []netip.Addr)()
}

func isPrivate(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	within := func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) }
	// A NAT64 gateway passes these on to the IPv4 address at their end.
	if within("64:ff9b::/96") {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	// Ranges that are not routed on the internet, beyond those that netip knows.
	reserved := []string{"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "240.0.0.0/4", "::/96", "64:ff9b:1::/48", "fec0::/10"}
	return !address.IsGlobalUnicast() || address.IsPrivate() || slices.ContainsFunc(reserved, within)
}
