package settings_test

import (
	"testing"

	"github.com/surefoot/surefoot/internal/account/settings"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestRankOf(t *testing.T) {
	link := func(name, path string) snapshot.Element {
		return snapshot.Element{Role: "link", Name: name, Href: "https://example.com" + path}
	}
	button := func(name string) snapshot.Element {
		return snapshot.Element{Role: "button", Name: name, Landmark: "main"}
	}
	for want, elements := range map[settings.Rank][]snapshot.Element{
		settings.Password: {
			link("Change password", "/pw"), link("Passwort ändern", "/pw"), button("Set new password"),
			{Role: "button", Name: "Edit", Row: "Password"},
		},
		settings.Security: {link("Security", "/s"), link("Sécurité", "/s"), {Role: "tab", Name: "Privacy and security"}},
		settings.Account:  {link("My account", "/a"), link("Your details", "/user7"), button("Profile")},
		settings.Settings: {link("Preferences", "/p"), link("__IDENTITY__", "/u/me")},
		settings.Menu:     {{Role: "button", Name: "IV", Landmark: "header", Live: snapshot.Live{Expands: true}}},
		settings.None: {
			link("Log out", "/x"), link("Account", "/account/logout"), link("Delete account", "/x"), link("Account", "/account/delete"),
			link("Security", "/s?csrf_token=1"), link("Forgot password?", "/x"), link("App passwords", "/x"), link("Users", "/x"), link("Orders", "/x"),
			link("Ten ways to keep your account safe this winter", "/blog"),
			button("Reset password"), button("Pause account"), button("Wipe profile"), button("Two-factor authentication"), button("Save settings"),
			{Role: "button", Name: "Edit", Row: "SMTP password"}, {Role: "button", Name: "Edit", Row: "Address"},
			{Role: "button", Name: "Change password", Submits: true, Live: snapshot.Live{Form: 1}},
		},
	} {
		for _, el := range elements {
			if got := settings.RankOf(&el); got != want {
				t.Errorf("%s %s: rank %d, want %d", &el, el.Href, got, want)
			}
		}
	}
}

func TestIsStable(t *testing.T) {
	for address, want := range map[string]bool{
		"http://127.0.0.1:8000/settings": true, "https://example.com/u/__IDENTITY__/password": true, "https://example.com/#/me": true,
		"https://example.com/users/7/edit": false, "https://example.com/me?sid=x": false, "https://example.com/u/__EMAIL__": false, "about:blank": false,
	} {
		if settings.IsStable(address) != want {
			t.Errorf("%s: want %v", address, want)
		}
	}
}
