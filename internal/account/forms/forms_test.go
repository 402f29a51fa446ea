package forms_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestFindRecovery(t *testing.T) {
	send, mine := submit("Send"), input("email", "mine", "Email")
	reset := under("Reset your password", mine, send)
	signIn := under("Sign in", address, secret, submit("Sign in"))
	headed := func(heading string, el element) element { el.Heading = heading; return el }

	framed := page(block{Form: snapshot.Form{Frame: 1, Loose: true}, elements: []element{mine, button("Send")}})
	framed.Frames = []snapshot.Frame{{URL: site + "/p", Title: "Forgot password"}, {URL: "https://id.example.test/w"}}

	wholePage := page(under("",
		text("q", "Search"), address, secret, submit("Log in"),
		headed("Forgot your password?", mine), send,
		headed("Newsletter", text("n", "Email")), submit("Go")))

	byProse := page(under("", text("q", "Search"), submit("Go"), with(mine, func(el *element) { el.Near = "We will email you a new password. Email" }), send))
	byProse.Texts = []snapshot.Text{{Text: "Go", Form: 1, Control: true}, {Text: "We will email you a new password.", Form: 1}}

	searches := pageAt("/p", "Forgotten password", under("",
		headed("Search by username", text("u", "Username")), submit("Search"),
		headed("Search by email address", mine), submit("Search")))

	parted := page(under("Your email address", mine, submit("Continue")))
	parted.Texts = []snapshot.Text{{Text: "Forgot your password?", Heading: true}}

	corner := page(under("", address, secret, submit("Log in"), mine, submit("Request a new password")))

	for _, c := range []struct {
		name  string
		page  *snapshot.Snapshot
		hints forms.Hints
		want  string
	}{
		{"among others", page(under("", text("q", "")), signIn, reset, under("Newsletter", address, send)), led, "mine Send"},
		{"beside the user name twin", page(under("Forgot your username?", address, send), reset), led, "mine Send"},
		{"its own word beats the link's", page(under("", address, send), reset), led, "mine Send"},
		{"two bare forms", page(under("", address, send), under("", mine, send)), led, ""},
		{"two that are as likely", page(under("Reset your password", address, send).to("/a"), reset.to("/b")), led, ""},
		{"one form shown twice", page(reset, reset), plain, "mine Send"},
		{"by name or by address", page(under("Reset your password", text("u", "Username"), send), reset), plain, "mine Send"},
		{"a dialog comes first", page(under("Reset your password", address, submit("Reset password")), reset.in("dialog")), plain, "mine Send"},
		{"a bare dialog over the sign-in", page(signIn, under("", mine, send).in("dialog")), led, "mine Send"},
		{"a bare form beside the sign-in", page(signIn, under("", mine, send)), led, ""},
		{"behind a dialog", page(under("Reset your password", shunned(mine), shunned(send)), under("Cookies", button("OK")).in("dialog")), plain, "mine Send"},
		{"a whole form as a trap", page(under("Reset your password", shunned(mine), shunned(send))), plain, ""},
		{"loose, in a frame", framed, plain, "mine Send"},
		{"one form around the page", wholePage, plain, "mine Send"},
		{"one form around the page, by prose", byProse, plain, "mine Send"},
		{"two ways to search for the account", searches, plain, "mine Search"},
		{"a legend between heading and form", parted, plain, "mine Continue"},
		{"Enter would sign in", page(under("", address, secret, submit("Log in"), headed("Forgot your password?", mine))), led, ""},
		{"a corner of the sign-in", corner, plain, ""},
		{"a corner of the sign-in, led", corner, led, "mine Request a new password"},
		{"nothing", &snapshot.Snapshot{}, led, ""},
		{"no page", nil, led, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := ""
			if form := forms.FindRecovery(c.page, c.hints); form != nil {
				got = names(append(form.Identity, form.Submit)...)
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestAllAgreesWithRead(t *testing.T) {
	p := page(under("", address, submit("Send")), under("Reset your password", address, submit("Send")), under(""))
	var purposes []forms.Purpose
	for i, form := range forms.All(p, led) {
		purposes = append(purposes, form.Purpose)
		if one := forms.Read(p, i+1, led); !reflect.DeepEqual(one, form) {
			t.Errorf("form %d: Read gives %+v, and All %+v", i+1, one, form)
		}
	}
	if want := []forms.Purpose{forms.Unknown, forms.Recovery, forms.Unknown}; !slices.Equal(purposes, want) {
		t.Errorf("got %v, want %v", purposes, want)
	}
	for _, number := range []int{-1, 0, 4} {
		if form := forms.Read(p, number, led); !reflect.DeepEqual(form, forms.Form{}) {
			t.Errorf("form %d is %+v, want none", number, form)
		}
	}
}

func BenchmarkFindRecovery(b *testing.B) {
	p := page(
		under("", text("q", "Search"), submit("Go")).in("header"),
		under("Sign in", address, secret, submit("Sign in"), link("Forgot password?", site+"/r")),
		under("Reset your password", address, submit("Send")).intro("Enter your email address and we will send you a link."),
		under("Newsletter", address, submit("Subscribe")).in("footer"),
	)
	for b.Loop() {
		forms.FindRecovery(p, plain)
	}
}
