// Package site turns what a person types into a storage key and an entry URL,
// and says which hosts belong together.
//
// It imports nothing of ours.
package site

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// maxLength is the longest address that browsers and servers agree on.
const maxLength = 2048

var errTooLong = fmt.Errorf("it is longer than %d characters as a URL", maxLength)

// hostNames is the look-up profile, but for the underscores of real host names.
var hostNames = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.VerifyDNSLength(true))

// A Site is a place to run a flow.
type Site struct {
	// Key is the host in lower case and punycode, without "www.", with its port
	// if that is not the scheme's own.
	Key string
	// Entry is the URL to open first.
	Entry string
}

// Parse reads a domain or a URL. Without a scheme it takes https, or http for
// this machine.
func Parse(text string) (Site, error) {
	u, err := parseURL(strings.TrimSpace(text))
	if err != nil {
		return Site{}, fmt.Errorf("%.80q is not a site: %w; give a domain such as example.com, or a URL", text, err)
	}
	// A key must be its own key, as stored ones are parsed again.
	key := u.Host
	for strings.HasPrefix(key, "www.") {
		key = key[len("www."):]
	}
	return Site{Key: key, Entry: u.String()}, nil
}

func parseURL(text string) (*url.URL, error) {
	if len(text) > maxLength {
		return nil, errTooLong
	}
	bare := !strings.Contains(before(text, "?"), "://")
	if bare {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	switch {
	case err != nil:
		return nil, errors.New("it is neither a host name nor a well-formed URL")
	case u.Scheme != "http" && u.Scheme != "https":
		return nil, errors.New("only http and https are opened")
	case u.User != nil:
		return nil, errors.New("it has a user name before the host")
	}
	host, err := canonicalHost(u.Hostname())
	if err != nil {
		return nil, err
	}
	port := u.Port()
	if port != "" {
		if n, _ := strconv.Atoi(port); n < 1 || n > 65535 {
			return nil, errors.New("its port is not between 1 and 65535")
		}
		port = strings.TrimLeft(port, "0")
	}
	if bare && port != "443" && (port == "80" || isLoopback(host)) {
		u.Scheme = "http"
	}
	if u.Scheme == "http" && port == "80" || u.Scheme == "https" && port == "443" {
		port = ""
	}
	u.Host = strings.TrimSuffix(net.JoinHostPort(host, port), ":")
	if u.Path == "" {
		u.Path = "/"
	}
	// Escaping makes it longer, and what is stored must be read again.
	if len(u.String()) > maxLength {
		return nil, errTooLong
	}
	return u, nil
}

func canonicalHost(host string) (string, error) {
	if host == "" {
		return "", errors.New("it has no host")
	}
	// No browser opens an address with a zone, which could hold any text.
	if addr, err := netip.ParseAddr(host); err == nil && addr.Zone() == "" {
		return addr.String(), nil
	}
	ascii, err := hostNames.ToASCII(strings.TrimSuffix(host, "."))
	if err == nil && strings.Contains(ascii, "xn--") {
		// Broken text, such as a name saved in Latin-1, is encoded as some other host, and is refused only in that form.
		ascii, err = hostNames.ToASCII(ascii)
	}
	// Other scripts have their own full stops.
	if ascii = strings.TrimRight(ascii, "."); err != nil || ascii == "" || strings.Trim(ascii, "abcdefghijklmnopqrstuvwxyz0123456789.-_") != "" {
		return "", errors.New("its host name is malformed")
	}
	return ascii, nil
}

// before returns the text up to the first mark, or all of it.
func before(text, mark string) string {
	text, _, _ = strings.Cut(text, mark)
	return text
}

func isLoopback(host string) bool {
	addr, _ := netip.ParseAddr(host)
	return addr.IsLoopback() || host == "localhost" || strings.HasSuffix(host, ".localhost")
}

// KeyOf returns the key of the site that a URL is on, or "" if it is on none.
func KeyOf(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return ""
	}
	s, _ := Parse(u.Scheme + "://" + u.Host)
	return s.Key
}

// ParseKey returns the key for a stored key or a domain as someone wrote it.
func ParseKey(text string) (string, error) {
	// Parsing a key again could drop its port.
	if strings.Contains(text, ":") && (KeyOf("http://"+text) == text || KeyOf("https://"+text) == text) {
		return text, nil
	}
	s, err := Parse(text)
	return s.Key, err
}

// Host returns a key without its port.
func Host(key string) string {
	return (&url.URL{Host: key}).Hostname()
}

// Domain returns the registrable domain of a key. An IP address, or a name
// with no public suffix above it, is its own domain.
func Domain(key string) string {
	host := Host(key)
	if _, err := netip.ParseAddr(host); err == nil {
		return host
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return host
}

// Owner returns what the hosts of one party have in common: the registrable domain. On an IP address or this machine it is the whole key, as ports there are often unrelated programs.
func Owner(key string) string {
	domain := Domain(key)
	if _, err := netip.ParseAddr(strings.Trim(domain, "[]")); err == nil || domain == "localhost" {
		return key
	}
	return domain
}
