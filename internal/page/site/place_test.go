package site

import (
	"strings"
	"testing"
)

func TestPlaceAndNames(t *testing.T) {
	for address, want := range map[string]string{
		"https://www.a.test/login/?next=/x&utm_source=y&state=k": "a.test/login ",
		"https://a.test/de/my-account/lostPassword.php":          "a.test/de/my-account/lostPassword.php ",
		"https://a.test/Elm/users/sign_in":                       "a.test/Elm/users/sign_in elm",
		"https://a.test/login?tenant=main&c=7":                   "a.test/login?c=7&tenant=main 7,main",
		"https://a.test/app#!/oak/forgot":                        "a.test/app#/oak/forgot oak",
		"https://a.test/#org=oak":                                "a.test/?org=oak oak",
	} {
		if got := Place(address) + " " + strings.Join(Names(address), ","); got != want {
			t.Errorf("%s: %q, want %q", address, got, want)
		}
	}
	one, other := Place("https://a.test/0f3a9c1d77e24b0c8a51d2e6/login"), Place("https://a.test/0f3a9c1d77e24b0c8a51d2e7/login")
	if one == other || strings.Contains(one, "0f3a9c1d") || Place("https://"+one) != one {
		t.Errorf("ids in a path became %q and %q", one, other)
	}
}
