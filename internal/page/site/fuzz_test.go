package site_test

import (
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/page/site"
)

// A site has one key, however it is reached, and the key is safe in a file's name or a terminal.
func FuzzSite(f *testing.F) {
	for _, text := range []string{"WWW.Example.com.", "bücher.example:8443/a b?c#d", "http://[::1]:80", "localhost:80", "www.www.a.example", "a.example:0443", "[fe80::1%25x y]"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := site.Parse(text)
		if err != nil {
			return
		}
		scheme, _, _ := strings.Cut(s.Entry, ":")
		again, err := site.Parse(s.Entry)
		if err != nil || again != s || site.KeyOf(s.Entry) != s.Key || site.KeyOf(scheme+"://"+s.Key) != s.Key {
			t.Errorf("%+v is read again as %+v, %v, and its key as %q", s, again, err, site.KeyOf(scheme+"://"+s.Key))
		}
		port := strings.TrimPrefix(strings.TrimLeft(s.Key, "["), site.Host(s.Key))
		if strings.Trim(s.Key, "abcdefghijklmnopqrstuvwxyz0123456789.-_:[]") != "" || strings.Contains(s.Key, "..") || strings.Contains(port, ":0") ||
			!strings.HasSuffix("."+site.Host(s.Key), "."+site.Domain(s.Key)) {
			t.Errorf("the key is %q, of the domain %q", s.Key, site.Domain(s.Key))
		}
	})
}

// Cleaning keeps a URL on its site, leaves nothing for a second pass, and drops a token wherever it is added.
func FuzzClean(f *testing.F) {
	for _, rest := range []string{"a;jsessionid=1?b=2&a=1&utm_source=x", "#/reset?state=1&x", "#access_token=1&b", "0123456789abcdef0123456789"} {
		f.Add(rest)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		const origin, token = "https://a.example/", "s3cr3t"
		if cleaned := site.Clean(origin + rest); !strings.HasPrefix(cleaned, origin) || site.Clean(cleaned) != cleaned {
			t.Errorf("it is cleaned to %q, and then to %q", cleaned, site.Clean(cleaned))
		}
		for _, address := range []string{origin + "?" + rest + "&token=" + token, origin + "#" + rest + "&token=" + token} {
			if !strings.Contains(rest, token) && (strings.Contains(site.Stored(address), token) || !site.OneTime(address)) {
				t.Errorf("%q is stored as %q", address, site.Stored(address))
			}
		}
	})
}
