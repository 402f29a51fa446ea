package forms_test

import (
	"testing"

	"github.com/surefoot/surefoot/internal/account/forms"
)

func TestFields(t *testing.T) {
	user := text("u", "Username")
	var boxes []element
	for i, name := range []string{"d1", "d2", "d3", "d4"} {
		boxes = append(boxes, with(text(name, ""), func(el *element) { el.Box.X, el.Box.Width = float64(50*i), 40 }))
	}
	captioned := func(name, caption string) element {
		return with(text(name, ""), func(el *element) { el.Caption = caption })
	}
	type jobs struct{ identity, wanted, captcha, code string }

	for _, c := range []struct {
		name    string
		address bool
		fields  []element
		want    jobs
	}{
		{"an address takes the email field", true, []element{user, address}, jobs{identity: "email", wanted: "u"}},
		{"a name takes the user field", false, []element{address, user}, jobs{identity: "u", wanted: "email"}},
		{"both are required", true, []element{required(user), required(address)}, jobs{identity: "email", wanted: "u"}},
		{"phone is an alternative", true, []element{input("tel", "p", "Phone"), address}, jobs{identity: "email"}},
		{"only a phone", true, []element{input("tel", "p", "Phone")}, jobs{wanted: "p"}},
		{"masked placeholder", true, []element{text("a", ""), text("b", "[address]")}, jobs{identity: "b"}},
		{"prompt as value", true, []element{text("a", ""), with(text("b", ""), func(el *element) { el.Value = "Your e-mail" })}, jobs{identity: "b"}},
		{"caption of the cell before", true, []element{captioned("login", "Email:"), captioned("mail", "or")}, jobs{identity: "mail"}},
		{"twin", true, []element{address, text("b", "Confirm email")}, jobs{identity: "email b"}},
		{"numbered twin", true, []element{address, text("email2", "")}, jobs{identity: "email email2"}},
		{"shunned trap", true, []element{shunned(address), user}, jobs{identity: "u"}},
		{"labelled trap", true, []element{input("email", "t", "Leave this field blank"), user}, jobs{identity: "u"}},
		{"date of birth", true, []element{address, input("date", "d", "")}, jobs{identity: "email", wanted: "d"}},
		{"customer number", true, []element{text("k", "Customer number"), address}, jobs{identity: "email", wanted: "k"}},
		{"optional detail", true, []element{address, text("k", "Company (optional)")}, jobs{identity: "email"}},
		{"postal code", true, []element{address, text("z", "Postal code")}, jobs{identity: "email", wanted: "z"}},
		{"picture", true, []element{address, required(text("c", "Security code"))}, jobs{identity: "email", captcha: "c"}},
		{"sum", true, []element{address, text("c", "What is 3 + 4?")}, jobs{identity: "email", captcha: "c"}},
		{"code", true, []element{text("c", "Verification code")}, jobs{code: "c"}},
		{"mailed code", true, []element{address, text("c", "Code from the email")}, jobs{identity: "email", code: "c"}},
		{"code boxes", true, boxes, jobs{code: "d1"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			form := forms.Read(page(under("Reset password", append(c.fields, submit("Send"))...)), 1, forms.Hints{Address: c.address})
			got := jobs{names(form.Identity...), names(form.Wanted...), names(form.Captcha), names(form.Code)}
			if got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}

func TestSubmit(t *testing.T) {
	outside := with(button("Send"), func(el *element) { el.Form = -1 })
	for _, c := range []struct {
		name, heading string
		controls      []element
		want          string
	}{
		{"not the harmful one", "Reset password", []element{submit("Delete my account"), submit("Send")}, "Send"},
		{"not the harmful one, beside a link", "Reset password", []element{submit("Delete my account"), link("Send", "#")}, "Send"},
		{"not cancel", "Reset password", []element{submit("Cancel"), submit(strangeButton)}, strangeButton},
		{"not the one that clears", "Reset password", []element{with(button("Reset"), func(el *element) { el.Type = "reset" }), submit("Go")}, "Go"},
		{"not back to sign in", "Reset password", []element{submit("Sign in"), button("Send")}, "Send"},
		{"mail before SMS", "Reset password", []element{submit("Send SMS"), submit("Send email")}, "Send email"},
		{"password before user name", "", []element{submit("Send my username"), submit("Send my password")}, "Send my password"},
		{"a script link", "Reset password", []element{link("Help", site+"/help"), link("Continue", "javascript:go()")}, "Continue"},
		{"with an invisible captcha", "Reset password", []element{
			with(button("New picture"), func(el *element) { el.ID = "captcha-reload" }),
			with(submit(strangeButton), func(el *element) { el.Class = "g-recaptcha" }),
		}, strangeButton},
		{"outside the form element", "Reset password", []element{outside}, "Send"},
		{"only Enter", "Reset password", []element{link("Back to sign in", "#"), link("Send feedback", site+"/f")}, ""},
		{"next, not forgot", "Sign in", []element{submit("Forgot password?"), button("Next")}, "Next"},
		{"not another provider", "Sign in", []element{submit("Continue with Google"), submit("Continue")}, "Continue"},
	} {
		t.Run(c.name, func(t *testing.T) {
			form := forms.Read(page(under(c.heading, append([]element{address}, c.controls...)...)), 1, plain)
			if got := names(form.Submit); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
