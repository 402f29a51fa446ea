package client

import (
	"testing"

	"github.com/surefoot/surefoot/internal/site"
)

// Only literal addresses are used, so nothing is looked up or contacted.
func TestReach(t *testing.T) {
	public, private := site.Site{Key: "203.0.113.7"}, site.Site{Key: "192.168.1.9:8080"}
	if reach(t.Context(), WhenSiteIs, private) != nil || reach(t.Context(), Always, public) != nil {
		t.Error("an allowed run is screened")
	}
	for _, screen := range []func(string) error{reach(t.Context(), WhenSiteIs, public), reach(t.Context(), Never, private)} {
		for url, refused := range map[string]bool{
			"https://203.0.113.7/": false, "data:text/plain,x": false,
			"http://127.0.0.1:81/": true, "http://a.localhost./": true, "http://10.0.0.1/": true, "http://169.254.1.1/": true,
			"http://100.64.0.1/": true, "http://0.0.0.0/": true, "http://[::1]/": true, "http://[::ffff:10.0.0.1]/": true, "http://[fd00::1]/": true,
		} {
			if err := screen(url); (err != nil) != refused {
				t.Errorf("%s: %v", url, err)
			}
		}
	}
}
