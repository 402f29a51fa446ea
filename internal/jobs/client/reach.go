package client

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
	"github.com/surefoot/surefoot/internal/page/site"
)

const lookupLimit = 5 * time.Second

// A network is the way out of this machine. Tests bring their own.
type network struct {
	lookup func(ctx context.Context, network, host string) ([]netip.Addr, error)
	dial   func(ctx context.Context, network, address string) (net.Conn, error)
}

func systemNetwork() network {
	return network{lookup: net.DefaultResolver.LookupNetIP, dial: new(net.Dialer).DialContext}
}

// A fence keeps one run's browser from private addresses.
type fence struct {
	network
	// proxied is set when each connection is made by us, to an address that was checked.
	proxied bool
	// sole is set when there is no other browser either, which might know names that this machine does not.
	sole bool
	// known holds each name's one answer, so that it cannot be changed between the check and the connection.
	known sync.Map
}

// fenceFor returns the fence of a run at the site, or nil if the run may go anywhere.
func (c *Client) fenceFor(s site.Site) *fence {
	f := &fence{network: c.network}
	switch c.config.Private {
	case Always:
		return nil
	case WhenSiteIs:
		// On a person's own machine, the system may have a proxy that ours would push aside.
		if _, refusal := f.resolve(site.Host(s.Key)); refusal != nil {
			return nil
		}
	default:
		f.proxied = c.config.Browser.Direct()
		f.sole = f.proxied && c.config.Remote == nil
	}
	return f
}

// reach is the test that each request of a page must pass.
func (f *fence) reach(address string) error {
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
	addresses, refusal := f.resolve(u.Hostname())
	if refusal == nil && len(addresses) == 0 && f.sole {
		return tab.ErrNoSuchHost
	}
	return refusal
}

// resolve returns the addresses of a host, which are none if it is unknown, or a refusal if any is private.
func (f *fence) resolve(host string) ([]netip.Addr, error) {
	host = strings.Trim(strings.ToLower(host), "[]")
	answer, _ := f.known.LoadOrStore(host, sync.OnceValue(func() []netip.Addr {
		if name := strings.TrimSuffix(host, "."); name == "localhost" || strings.HasSuffix(name, ".localhost") {
			return []netip.Addr{netip.IPv6Loopback()}
		}
		if address, err := netip.ParseAddr(host); err == nil {
			return []netip.Addr{address}
		}
		ctx, cancel := context.WithTimeout(context.Background(), lookupLimit)
		defer cancel()
		addresses, _ := f.lookup(ctx, "ip", host)
		return addresses
	}))
	addresses := answer.(func() []netip.Addr)()
	if slices.ContainsFunc(addresses, isPrivate) {
		return nil, fmt.Errorf("%s is a private address, which the browser may not reach", host)
	}
	return addresses, nil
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
