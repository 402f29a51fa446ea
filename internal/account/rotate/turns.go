package rotate

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// mailTurns keeps one rotation from taking another's mail.
type mailTurns struct {
	// shared is held by the one rotation that may take mail from the allowed senders, which name no site.
	shared sync.Mutex

	mu sync.Mutex
	// overdue has the addresses for which a site's mail has not come in time, by the site's owner. "" is any address.
	overdue map[string][]string
}

// begin returns the senders that count for a rotation, and the function that ends its turn. It reports false if a late mail for another account could be taken for its own.
func (t *mailTurns) begin(owner, address string, senders []string) (_ []string, end func(overdue bool), ok bool) {
	if len(senders) > 0 {
		t.shared.Lock()
	}
	end = func(overdue bool) {
		t.mu.Lock()
		defer t.mu.Unlock()
		if overdue && t.overdue == nil {
			t.overdue = map[string][]string{}
		}
		if overdue {
			t.overdue[owner] = append(t.overdue[owner], address)
		}
		if len(senders) > 0 {
			t.shared.Unlock()
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	same := func(other string) bool { return other == "" || address == "" || strings.EqualFold(other, address) }
	for late := range maps.Values(t.overdue) {
		if slices.ContainsFunc(late, same) {
			return nil, end, !slices.ContainsFunc(t.overdue[owner], same)
		}
	}
	return senders, end, true
}
