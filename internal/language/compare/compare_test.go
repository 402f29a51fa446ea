package compare

import (
	"math"
	"slices"
	"testing"
)

func TestSame(t *testing.T) {
	pairs := map[bool][][2]string{
		true: {
			{"Save changes", "Save change"},
			{"Send reset link", "SEND RESET LINK!"},
			{"Log in", "Login"},
			{"E-mail", "Email"},
			{"Next", "Next →"},
			{"Open setings", "Open settings"},
			{"Sumbit", "Submit"},
			{"Pick a colour", "Pick a color"},
			{"Organise", "Organize"},
			{"All Categories", "All Category"},
			{"Réinitialiser", "Reinitialiser"},
			{"Envoyer le lien", "Envoyez le lien"},
			{"Отправить ссылку", "Отправить ссылки"},
			{"Ｓａｖｅ", "Save"},
			{"保存する", "保存する。"},
			{"", " "},
		},
		false: {
			{"Subscribe", "Unsubscribe"},
			{"Subscribe", "Subscribed"},
			{"Follow", "Following"},
			{"Import all customers", "Export all customers"},
			{"Submit", "Submit all"},
			{"Invoice 1002", "Invoice 1003"},
			{"Pay $10.00", "Pay $1000"},
			{"Pay $10", "Pay €10"},
			{"Adjust by 5", "Adjust by -5"},
			{"Rooms 1 2", "Rooms 12"},
			{"Send it", "Don't send it"},
			{"Anmelden", "Abmelden"},
			{"Включить", "Выключить"},
			{"Start trial", "Start trail"},
			{"Edit contact", "Edit contract"},
			{"Add employer", "Add employee"},
			{"Maria", "Mario"},
			{"Daniel", "Daniele"},
			{"Christian", "Christina"},
			{"Remove Marian", "Remove Marion"},
			{"Remove daniel@example.test", "Remove daniels@example.test"},
			{"Delete report.pdf", "Delete reports.pdf"},
			{"Move ←", "Move →"},
			{"+", "-"},
			{"保存", "不保存"},
			{"Save", ""},
		},
	}
	for want, list := range pairs {
		for _, p := range list {
			if Same(p[0], p[1]) != want || Same(p[1], p[0]) != want {
				t.Errorf("Same(%q, %q) should be %v both ways", p[0], p[1], want)
			}
		}
	}
}

func TestCompare(t *testing.T) {
	kind := func(c Change) string {
		switch {
		case c.Clash != "":
			return "clash"
		case c.None():
			return "none"
		case c.Weighty:
			return "weighty"
		case c.Named:
			return "named"
		case c.Traded():
			return "traded"
		case c.Reordered:
			return "reordered"
		}
		return "longer or shorter"
	}
	for _, tt := range []struct{ was, is, want string }{
		{"Sign in", "Log In", "none"},
		{"Pay", "Pay now", "none"},
		{"Save", "Save your changes", "none"},
		{"Help centre", "Help and learning centre", "longer or shorter"},
		{"My account", "Account", "none"},
		{"E-mail address", "Your email", "none"},
		{"Weiter", "Fortfahren", "none"},
		{"Sign in", "Log out", "clash"},
		{"Subscribe", "Unsubscribe", "clash"},
		{"Pin post", "Unpin post", "clash"},
		{"Follow", "Following", "clash"},
		{"Approve request", "Reject request", "clash"},
		{"Invoice 1002", "Invoice 1003", "clash"},
		{"Turn on alerts", "Turn off alerts", "clash"},
		{"Renew", "Don't renew", "clash"},
		{"Speichern", "Nicht speichern", "clash"},
		{"▲", "▼", "clash"},
		{"Submit", "Submit all", "weighty"},
		{"Save", "Save and publish", "weighty"},
		{"Pay now", "Pay later", "weighty"},
		{"Plan", "Plan A", "named"},
		{"Team", "Team 2", "named"},
		{"Billing address", "Shipping address", "traded"},
		{"Ann pays Bo", "Bo pays Ann", "reordered"},
	} {
		if got := Compare(tt.was, tt.is); kind(got) != tt.want {
			t.Errorf("Compare(%q, %q) = %+v, which is %s; want %s", tt.was, tt.is, got, kind(got), tt.want)
		}
	}
}

func TestSteady(t *testing.T) {
	for text, want := range map[string]string{
		"Saved at 10:42:07 PM":                       "saved at [clock]",
		"Seen 2031-04-05T10:42:07Z":                  "seen [clock]",
		"Edited 3 minutes ago":                       "edited [clock]",
		"Bearbeitet vor 3 Minuten":                   "bearbeitet [clock]",
		"Now 1767225600000":                          "now [clock]",
		"Trace 123e4567-e89b-12d3-a456-426614174000": "trace [token]",
		"Key 9f86d081884c7d659a2feaa0":               "key [token]",
		"Invoice  1002, due 2031-04-05, $40.00":      "invoice 1002, due 2031-04-05, $40.00",
		"Order 1002 moments ago":                     "order 1002 moments ago",
		"Seat 12 Ann Fairley":                        "seat 12 ann fairley",
		"Card 4111111111111111":                      "card 4111111111111111",
		"Internationalisation":                       "internationalisation",
	} {
		if got := Steady(text); got != want {
			t.Errorf("Steady(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestRescheduled(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Mon 09:00", "Mon 09:30"}:             true,
		{"9:00 am", "9:00 pm"}:                 true,
		{"Mon 09:00", "Monday 09:00"}:          false,
		{"Synced 09:00", "Synced 09:07"}:       false,
		{"Synced 09:10:00", "Synced 09:20:30"}: false,
	} {
		if Rescheduled(pair[0], pair[1]) != want {
			t.Errorf("Rescheduled(%q, %q) should be %v", pair[0], pair[1], want)
		}
	}
}

func TestOtherTokenAndOtherTime(t *testing.T) {
	const one, other = "9f86d081884c7d659a2feaa0", "60303ae22b998861bce3b28f"
	for pair, want := range map[[2]string]bool{
		{"Key " + one, "Key " + other}: true,
		{"123e4567-e89b-12d3-a456-426614174000", "123e4567-e89b-12d3-a456-426614174001"}: true,
		{"Key " + one, "KEY " + one}:                                 false,
		{"Key " + one, "Key " + one + " " + other}:                   false,
		{"Open /a?csrf_token=" + one, "Open /a?csrf_token=" + other}: false,
		{"Leeds 10:07", "Leeds 11:23"}:                               true,
		{"10:07:01", "11:23:09"}:                                     true,
		{"Backup 2031-04-05 10:07:01", "Backup 2031-04-06 10:07:01"}: true,
		{"Atlas 10:07:01", "Atlas 11:23:09"}:                         false,
		{"Last seen 2031-04-05 10:07", "Last seen 2031-04-06 11:23"}: false,
		{"更新 10:07", "更新 11:23"}:                                     false,
		{"Atlas 3 minutes ago", "Atlas 9 minutes ago"}:               false,
	} {
		if got := OtherToken(pair[0], pair[1]) || OtherTime(pair[0], pair[1]); got != want {
			t.Errorf("%q and %q: got %v", pair[0], pair[1], got)
		}
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string][]string{
		"Pay $1,200.50 now!": {"pay", "$", "1,200.50", "now"},
		"INV-5 or -5":        {"inv", "5", "or", "-5"},
		"删除 file":            {"删", "除", "file"},
	} {
		if got := Words(text); !slices.Equal(got, want) {
			t.Errorf("Words(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestDistance(t *testing.T) {
	for _, tt := range []struct {
		a, b string
		want float64
	}{
		{"", "", 0},
		{"", "abc", 1},
		{"subscribe", "unsubscribe", 2.0 / 11},
		{"kitten", "sitting", 3.0 / 7},
		{"größe", "grüße", 1.0 / 5},
	} {
		if got := Distance(tt.a, tt.b); math.Abs(got-tt.want) > 1e-9 {
			t.Errorf("Distance(%q, %q) = %v, want %v", tt.a, tt.b, got, tt.want)
		}
	}
}
