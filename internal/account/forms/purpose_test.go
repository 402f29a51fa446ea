package forms_test

import (
	"testing"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Cherokee stands for a language that the lexicon does not know.
const strangeHeading, strangeLabel, strangeButton = "ᎠᏍᏚᎢᏍᏗ ᏣᎨᏫᏒ ᏥᎪ", "ᎪᏪᎵ ᏗᎦᏅᏗ", "ᏫᎲᎦ ᏃᏊ"

func TestPurpose(t *testing.T) {
	send := submit("Send")
	strange := under(strangeHeading, text("x1", strangeLabel), submit(strangeButton))
	posted := strange
	posted.Method = "post"
	forgot := link("Forgot password?", site+"/r")
	note := element{Tag: "textarea", Role: "textbox", Name: "Message"}
	atReset := func(b block) *snapshot.Snapshot { return pageAt("/forgot", "Forgot password | Acme", b) }

	for _, c := range []struct {
		name  string
		page  *snapshot.Snapshot
		hints forms.Hints
		want  forms.Purpose
	}{
		{"by heading", page(under("Forgot your password?", address, send)), plain, forms.Recovery},
		{"by button", page(under("", address, submit("Email new password"))), plain, forms.Recovery},
		{"by intro", page(under("", address, send).intro("Enter your email and we will send a link to reset your password.")), plain, forms.Recovery},
		{"by action", page(under("", address, send).to("/account/lostpassword")), plain, forms.Recovery},
		{"by id", page(under("", address, send).named("forgotPasswordForm")), plain, forms.Recovery},
		{"by title", pageAt("/p", "Acme › Lost password", under("Acme", address, send)), plain, forms.Recovery},
		{"by route", pageAt("/#/password/reset", "Sign in", under("", address, send)), plain, forms.Recovery},
		{"by the link", page(under("", address, send)), led, forms.Recovery},
		{"by nothing", page(under("", address, send)), plain, forms.Unknown},
		{"in Japanese", page(under("パスワードの再設定", text("m", "メールアドレス"), submit("送信"))), plain, forms.Recovery},
		{"under a sign-in heading", page(under("Log in", address, submit("Reset my password")).to("/login")), plain, forms.Recovery},
		{"searching for the account", page(under("Find your account", text("who", "Email or mobile number"), submit("Search"))), led, forms.Recovery},
		{"sending a login link", page(under("Trouble logging in?", address, submit("Send login link"))), plain, forms.Recovery},
		{"with a copied button", page(under("Password reminder", address, submit("login")).to("/password-reminder")), plain, forms.Recovery},
		{"sending a confirmation", page(under("Forgot password", address, submit("Send confirmation email"))), plain, forms.Recovery},
		{"a field named for the errand", page(under("", text("forgot_username", "Username"), send)), plain, forms.Recovery},

		{"unknown language, led", page(strange), led, forms.Unknown},
		{"unknown language, by the page's address alone", pageAt("/forgot", "Acme", posted.to("/n")), led, forms.Unknown},
		{"unknown language but for a loanword", pageAt("/forgot", "Acme", under(strangeHeading, address, submit("OK"))), led, forms.Unknown},
		{"unknown language, posted to a reset's address", pageAt("/forgot", strangeHeading, posted), plain, forms.Recovery},
		{"unknown language, by markup", page(strange.named("password-reset")), led, forms.Recovery},
		{"loanwords alone", page(under("", address, submit("OK"))), led, forms.Recovery},
		{"a button left out of the tab order", page(under("Forgot your password?", address, shunned(send))), plain, forms.Recovery},
		{"unknown language, no sign", page(strange), plain, forms.Unknown},
		{"unknown language, mailing list", page(strange.named("mc-embedded-form")), led, forms.Newsletter},
		{"unknown language, search", page(under("", text("q", strangeLabel), submit(strangeButton))), led, forms.Search},

		{"sign-in", page(under("", address, secret, submit("Go"), forgot)), led, forms.SignIn},
		{"sign-in on a reset page", atReset(under("Forgot password", address, secret, submit("Log in"))), led, forms.SignIn},
		{"identifier first", page(under("Sign in", address, forgot, submit("Next"))), led, forms.SignIn},
		{"identifier first, by title", pageAt("/u", "Log in | Acme", under("Welcome back", address, submit("Continue"))), plain, forms.SignIn},
		{"identifier first, by its link", page(under("", address, submit("Continue"), forgot)), led, forms.SignIn},
		{"sign-in link", page(under("Sign in", address, submit("Email me a sign-in link"))), plain, forms.SignIn},
		{"sign-in link, wanted", page(under("Sign in", address, submit("Email me a sign-in link"))), magic, forms.Recovery},
		{"sign-in with a password is never magic", page(under("Sign in", address, secret, send)), magic, forms.SignIn},
		{"sign-up", page(under("", address, secret, input("password", "pw2", "Repeat"), submit("Go"))), led, forms.SignUp},
		{"sign-up beside a provider", page(under("", address, submit("Create account"), button("Continue with Google"))), led, forms.SignUp},
		{"contact", atReset(under("", address, note, send)), led, forms.Contact},

		{"newsletter by button", atReset(under("Reset your password", address, submit("Subscribe"), button("Learn more"))), led, forms.Newsletter},
		{"newsletter by heading", atReset(under("Our newsletter", address, send)), led, forms.Newsletter},
		{"newsletter by label", atReset(under("Reset your password", input("email", "e", "Newsletter"), send)), led, forms.Newsletter},
		{"newsletter by markup", atReset(under("Reset your password", address, send).named("newsletter_footer")), led, forms.Newsletter},
		{"newsletter that says log in", page(under("Newsletter", address, submit("Anmelden"))), magic, forms.Newsletter},
		{"heading on another topic", atReset(under("Fresh recipes every Friday", address, send)), led, forms.Unknown},
		{"button on another topic", atReset(under("", address, submit("Count me in"))), led, forms.Unknown},
		{"an advertisement", pageAt("/", "The password manager for teams", under("The password manager for teams", address, submit("Try it free"))), plain, forms.Unknown},
		{"name and address", atReset(under("", text("fname", ""), address, send)), led, forms.Unknown},
		{"in the footer", atReset(under("", address, send).in("footer")), led, forms.Unknown},
		{"returning to the reset page", page(under("", address, send).to("/x?next=/forgot")), plain, forms.Unknown},

		{"resend confirmation", atReset(under("Resend confirmation instructions", address, send)), led, forms.Other},
		{"resend unlock", atReset(under("", address, submit("Resend unlock instructions"))), led, forms.Other},
		{"delete", atReset(under("Reset your password", address, submit("Delete my account"))), led, forms.Other},
		{"delete, then continue", atReset(under("Delete your account", address, submit("Continue"))), led, forms.Other},
		{"user name reminder", atReset(under("Forgot your username?", address, send).to("/forgot")), led, forms.Other},
		{"user name or password", page(under("Forgot your username or password?", address, send)), plain, forms.Recovery},
		{"new password", atReset(under("Reset password", secret, input("password", "pw2", "Again"), send)), led, forms.Other},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := forms.Read(c.page, 1, c.hints).Purpose; got != c.want {
				t.Errorf("purpose is %v, want %v", got, c.want)
			}
			if found := forms.FindRecovery(c.page, c.hints) != nil; found != (c.want == forms.Recovery) {
				t.Errorf("FindRecovery found a form: %v", found)
			}
		})
	}
}
