package network

import (
	"context"
	"errors"
	"net/netip"
	"testing"
)

// Only the rule is asked, so nothing is looked up or contacted.
func TestCheck(t *testing.T) {
	guard := &Guard{Dialer: &Dialer{Lookup: func(context.Context, string, string) ([]netip.Addr, error) { return nil, errors.New("unknown") }}}
	for url, refused := range map[string]bool{
		"https://203.0.113.7/": false, "https://203.0.113.7/100%": false, "data:text/plain,x": false, "http://[64:ff9b::cb00:7107]/": false, "http://unknown.test/": false,
		"http://127.0.0.1:81/": true, "http://127.0.0.1/100%": true, "http://a.localhost./": true, "http://10.0.0.1/": true, "http://169.254.1.1/": true,
		"http://100.64.0.1/": true, "http://0.0.0.0/": true, "http://[::1]/": true, "http://[::ffff:10.0.0.1]/": true, "http://[fd00::1]/": true,
		"http://[64:ff9b::a00:1]/": true, "http://a{b}.localhost/": true,
	} {
		if err := guard.Check(url); (err != nil) != refused {
			t.Errorf("%s: %v", url, err)
		}
	}
}
