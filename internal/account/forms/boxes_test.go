package forms_test

import (
	"testing"

	"github.com/surefoot/surefoot/internal/account/forms"
)

func TestMustClear(t *testing.T) {
	for want, labels := range map[bool][]string{
		true: {
			"Keep me on the newsletter", "Email me offers", "Send me news (no spam!)", "Don't miss our deals",
			"Share my details with partners", "I agree to be profiled", "Also turn off two-factor authentication",
			"Reset my password and my authenticator", "Don't ask for a code again", "Trust this device", "Keep my other sessions open",
			"Allow sign-in without a password", "Also send it by SMS", "Gutscheine per E-Mail senden", "Email me recipes",
			"お得な情報をメールで受け取る", strangeHeading, "",
		},
		false: {
			"I accept the terms *", "I'm not a robot", "Send the link by email", "Email", "Per E-Mail senden", "Reset my password",
			"Password", "Send it to [address]", "I confirm that this is my account", "Sign out of all devices", "Remember me",
			"Do not send me the newsletter", "No, I don't want offers", "Ich möchte keine Werbung",
		},
	} {
		for _, label := range labels {
			box := element{Tag: "input", Role: "checkbox", Name: label}
			if forms.MustClear(&box) {
				t.Errorf("%q is not ticked, and is to be cleared", label)
			}
			if box.Checked = true; forms.MustClear(&box) != want {
				t.Errorf("%q: want %v", label, want)
			}
		}
	}
}

func TestUserNameAndAddress(t *testing.T) {
	for intro, want := range map[string]string{
		"":                                    "u",
		"Give your user name and your email.": "u",
		"It takes a minute or two to come to you": "u",
		"Give your user name or your email.":      "",
		"Fill in one of these.":                   "",
		"Benutzername oder E-Mail angeben":        "",
	} {
		form := forms.FindRecovery(page(under("Reset your password", text("u", "Username"), address, submit("Send")).intro(intro)), plain)
		if got := names(form.Wanted...); got != want {
			t.Errorf("%q: it wants %q", intro, got)
		}
	}
}
