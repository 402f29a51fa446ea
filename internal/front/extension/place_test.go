package extension

import "testing"

func TestScriptIsNotOfferedOnAnotherTenantsPage(t *testing.T) {
	const host = "https://a.test"
	for _, c := range []struct {
		script, page string
		want         bool
	}{
		{"/forgot", "/boots/42", true},
		{"/forgot", "/login?next=/boots", true},
		{"/elm/forgot", "/elm/boards/7", true},
		{"/elm/forgot", "/elm/login", true},
		{"/elm/forgot", "/ash/boards", false},
		{"/forgot?tenant=elm", "/forgot?tenant=ash", false},
		{"/forgot", "/ash/login", false},
		{"/forgot", "/oak/boards", false},
	} {
		f := flow{EntryURL: host + c.script, OtherTenants: []string{host + "/oak/forgot"}}
		if got := f.serves(host + c.page); got != c.want {
			t.Errorf("the script for %s on %s: %v", c.script, c.page, got)
		}
	}
}
