package account_test

import (
	"testing"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestAPasswordNeverLeavesASecureSiteWithoutTLS(t *testing.T) {
	for _, c := range []struct {
		entry, page, action string
		stops               bool
	}{
		{"https://example.com", "https://example.com/set", "https://example.com/save", false},
		{"https://example.com", "http://example.com/set", "https://example.com/save", true},
		{"https://example.com", "https://example.com/set", "http://example.com/save", true},
		{"http://localhost:8000", "http://localhost:8000/set", "http://localhost:8000/save", false},
	} {
		page := &snapshot.Snapshot{Frames: []snapshot.Frame{{URL: c.page}}}
		if stop := account.Unencrypted(c.entry, page, &snapshot.Element{Action: c.action}); (stop != nil) != c.stops {
			t.Errorf("%+v: %v", c, stop)
		}
	}
}
