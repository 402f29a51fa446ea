package rotation

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/report"
)

func TestWaysAndReasons(t *testing.T) {
	own := Mailbox{Host: "imap.post.example", User: "ada@post.example"}
	bridge := Mailbox{Host: "127.0.0.1", User: "ada@proton.me"}
	for _, c := range []struct {
		row      string
		via      report.Via
		mailbox  Mailbox
		way, why string
	}{
		{row: "a.example ada old", way: "sign-in", why: "has its password"},
		{row: "a.example ada -", way: "mail", why: "has no password"},
		{row: "a.example ada old", via: report.ByMail, way: "mail"},
		{row: "a.example ada -", via: report.BySignIn, why: "no password to sign in with"},
		{row: "a.example ada old next", way: "sign-in", why: "left a password pending"},
		{row: "www.post.example ada old", mailbox: own, why: "mailbox's own"},
		{row: "www.post.example bob old", mailbox: own, way: "sign-in"},
		{row: "a.example ada@post.example old", mailbox: own, way: "sign-in"},
		{row: "accounts.google.com ada@own.example old", mailbox: Mailbox{Host: "imap.gmail.com", User: "Ada@own.example"}, why: "mailbox's own"},
		{row: "accounts.google.com ada@gmail.com old", why: "mailbox's own"},
		{row: "account.proton.me ada old", mailbox: bridge, why: "mailbox's own"},
		{row: "my.1password.com ada old"},
		{row: "www.dashlane.com ada old", why: "password manager's"},
	} {
		f := newFixture(t, nil, c.row)
		b := f.batch()
		b.Rotator.Via, b.Mailbox = c.via, c.mailbox
		items, err := b.Plan(t.Context())
		check(t, err)
		if item := items[0]; string(item.Way) != c.way || !strings.Contains(item.Why, c.why) {
			t.Errorf("%+v: got %q, %q", c, item.Way, item.Why)
		}
		if b.Do(t.Context(), items); c.way == "" {
			same(t, c.row, append(outcomes(items), f.changes()...), string(report.LeftToPerson)+" unchanged", "0")
		}
	}
}

func leaking(asked *[]string, leaked string) func(context.Context, []string) (map[string]bool, error) {
	return func(_ context.Context, passwords []string) (map[string]bool, error) {
		*asked = slices.Compact(slices.Sorted(slices.Values(passwords)))
		return map[string]bool{leaked: true}, nil
	}
}

func TestChoice(t *testing.T) {
	rows := []string{
		"a.example ada shared", "b.example ada shared",
		"c.example ada own", "c.example ada own", "m.c.example ada own",
		"d.example ada weak", "e.example ada -", "f.example ada -",
		"g.example ada wifi", "router.example - wifi",
		"h.example ada other next",
	}
	const reused, leaked = ": its password is reused", ": its password has leaked"
	var asked []string
	for name, c := range map[string]struct {
		Choice
		want, asked []string
	}{
		"reused": {Choice{Reused: true}, []string{"a.example" + reused, "b.example" + reused, "g.example" + reused, "h.example: "}, nil},
		"reused with an account that is left out": {Choice{Reused: true, Only: []string{"a.example"}}, []string{"a.example" + reused}, nil},
		"leaked": {Choice{Leaked: leaking(&asked, "weak")}, []string{"d.example" + leaked, "h.example: "}, []string{"other", "own", "shared", "weak", "wifi"}},
		"both": {
			Choice{Reused: true, Leaked: leaking(&asked, "weak"), Only: []string{"a.example", "d.example", "e.example"}},
			[]string{"a.example" + reused, "d.example" + leaked}, []string{"shared", "weak"},
		},
	} {
		asked = nil
		f := newFixture(t, nil, rows...)
		b := f.batch()
		var got []string
		accounted := 0
		for _, item := range f.run(b, c.Choice) {
			got, accounted = append(got, item.Site.Key+": "+item.Chosen), accounted+len(item.Rows)
		}
		same(t, name, got, c.want...)
		same(t, name+", asked about", asked, c.asked...)
		if accounted+len(b.Source.Skipped) != len(rows) {
			t.Errorf("%s: %d rows in accounts, and %d skipped", name, accounted, len(b.Source.Skipped))
		}
	}
}

func TestAFailedCheckForLeaksChoosesNothing(t *testing.T) {
	down := errors.New("down")
	_, err := newFixture(t, nil, "a.example ada old").batch().Choose(t.Context(), Choice{Leaked: func(context.Context, []string) (map[string]bool, error) { return nil, down }})
	if !errors.Is(err, down) {
		t.Errorf("got %v", err)
	}
}

func TestTheWarningAboutTheMailbox(t *testing.T) {
	for _, c := range []struct{ saved, given, leaked, want string }{
		{saved: "own"},
		{saved: "own", given: "own"},
		{saved: "own", given: "app"},
		{saved: "old", want: "is reused"},
		{saved: "own", given: "old", want: "is reused"},
		{saved: "own", leaked: "own", want: "has leaked"},
		{saved: "old", given: "app", leaked: "app", want: "has leaked"},
	} {
		b := newFixture(t, nil, "post.example ada "+c.saved, "a.example ada old", "b.example ada other").batch()
		b.Mailbox = Mailbox{Host: "imap.post.example", User: "ada", Password: c.given}
		var asked []string
		got, err := b.Choose(t.Context(), Choice{Only: []string{"b.example"}, Leaked: leaking(&asked, c.leaked)})
		if check(t, err); !strings.Contains(got, c.want) || c.want == "" && got != "" || c.leaked != "" && !slices.Contains(asked, c.leaked) {
			t.Errorf("%+v: got %q, after asking about %q", c, got, asked)
		}
	}
}
