package reset

import (
	"testing"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
)

func TestTenantWhereNoFormIsSeen(t *testing.T) {
	const host = "https://a.test"
	book := &playbook.Playbook{EntryURL: host + "/elm/forgot"}
	nothing := func(string) (*sighting, *report.Verdict) { return nil, &report.Verdict{Outcome: report.NoForm} }
	for path, want := range map[string]string{
		"/": "", "/elm/forgot": "", "/elm/login": "", "/account/settings": "", "/oak/forgot": "a.test/oak/forgot", "/login?tenant=oak": "a.test/login?tenant=oak",
	} {
		if got, stop := (tenants{book: book, probe: nothing}).choose(host + path); got.name != want || stop != nil {
			t.Errorf("%s: tenant %q, stop %v", path, got.name, stop)
		}
		if _, stop := (tenants{book: book}).choose(host + path); (stop != nil) != (want != "") {
			t.Errorf("%s with no local browser: stop %v", path, stop)
		}
	}
}

func TestSameForm(t *testing.T) {
	type marks = map[mark]string
	session, tenant, action := mark{inCookie, "s"}, mark{inCookie, "tenant"}, mark{inAddress, "action 0"}
	for name, c := range map[string]struct {
		entry, otherEntry  string
		here, again, there marks
		same               bool
	}{
		"a session from plain paths":    {"/account", "/login", marks{session: "1"}, marks{session: "2"}, marks{session: "3"}, true},
		"a session from one named path": {"/boots", "/login", marks{session: "1"}, marks{session: "2"}, marks{session: "3"}, true},
		"a session from two names":      {"/elm", "/oak", marks{session: "1"}, marks{session: "2"}, marks{session: "3"}, false},
		"a cookie that one way sets":    {"/boots", "/login", marks{session: "1"}, marks{session: "1"}, marks{}, true},
		"a cookie with the path's name": {"/elm", "/login", marks{session: "elm"}, marks{session: "elm"}, marks{}, false},
		"a tenant's cookie":             {"/account", "/login", marks{tenant: "1"}, marks{tenant: "1"}, marks{tenant: "2"}, false},
		"another action":                {"/account", "/login", marks{action: "a"}, marks{action: "a"}, marks{action: "b"}, false},
	} {
		again := func() *sighting { return &sighting{marks: c.again} }
		if got := (&sighting{marks: c.here}).sameForm(c.entry, &sighting{marks: c.there}, c.otherEntry, again); got != c.same {
			t.Errorf("%s: %v", name, got)
		}
	}
}
