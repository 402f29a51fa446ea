package rotate_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/account/rotate/rotatetest"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/vault/secrets"
	"github.com/surefoot/surefoot/internal/vault/totp"
)

func TestAChangeInTheSettingsIsLearnedAndReplayed(t *testing.T) {
	s := newStage(t, "", nil)
	s.learnsAndReplays()
	s.wantCounts(rotatetest.Counts{Changes: 2})
}

func TestTheWaysToTheSettings(t *testing.T) {
	const bare = `<nav><a href="/leave">Log out</a></nav><h1>Welcome</h1>`
	home := func(html string) func(*visit) {
		return func(v *visit) {
			if v.User() == "" {
				v.Go("/enter")
			} else {
				v.Show(html)
			}
		}
	}
	for title, pages := range map[string]routes{
		"the well-known address": {"GET /{$}": home(bare), "GET /.well-known/change-password": func(v *visit) { v.Go("/me") }},
		"a menu and a tab": {
			"GET /{$}": home(`<header><button aria-expanded="false" onclick="more.innerHTML = '<a href=/me>Settings</a>'">IV</button><span id="more"></span></header>` + bare),
			"GET /me": showing(bare, `<button role="tab">Billing</button><button role="tab" onclick="pane.hidden = false">Security</button><div id="pane" hidden>`,
				rotatetest.ChangeForm, `</div>`),
		},
		"the password once more": {
			"GET /{$}":   home(bare + `<a href="/sudo">Change password</a>`),
			"GET /sudo":  showing(`<h1>Confirm access</h1><form method="post"><label>Password <input name="pass" type="password"></label><button>Continue</button></form>`),
			"POST /sudo": func(v *visit) { v.Go("/me") },
		},
	} {
		t.Run(title, func(t *testing.T) { newStage(t, report.BySignIn, pages).learnsAndReplays() })
	}
}

func TestNothingElseIsDoneOnASignedInPage(t *testing.T) {
	const field = `<label>Password <input name="pass" type="password"></label>`
	s := newStage(t, report.BySignIn, routes{
		"GET /me": showing(rotatetest.Menu, `<p>You live at Quince Lane.</p><a href="/harm">Delete account</a> <a href="/harm">Disable account security</a>`,
			`<a href="/harm?_csrf=1">Account</a> <form method="post" action="/harm"><button>Save settings</button></form><a href="/safety">Security</a>`,
			`<button onclick="fetch('/harm')">Lock account</button><button onclick="fetch('/harm')">Reset password</button><button onclick="fetch('/harm')">Wipe profile</button>`),
		"GET /safety": showing(`<h2>Turn off two-factor</h2><p>Confirm your password.</p><form method="post" action="/harm">`, field, `<button>Confirm</button></form><a href="/mail">Settings</a>`),
		"GET /mail": showing(`<h2>Close your account</h2><form method="post" action="/harm">`, field, `<button>Confirm</button></form>`,
			`<h2>Change your email</h2><form method="post" action="/harm"><label>New email <input name="to"></label>`, field, `<button>Save</button></form>`,
			`<h2>SMTP server</h2><form method="post" action="/harm">`, rotatetest.NewFields, `<button>Save</button></form>`,
			`<h2>Edit</h2><form method="post" action="/harm"><label>Username <input value="yew"></label>`, rotatetest.NewFields, `<button>Save</button></form>`),
		"/harm": showing(""), "/leave": showing(""), "/basket": showing(""),
	})
	s.stops(report.NoForm, report.FormNotFound, report.Unchanged)
	if s.Asked("/harm") || s.Asked("/leave") || s.Asked("/basket") || !s.Asked("/mail") || !s.Asked("/safety") {
		t.Error("the search went where it must not, or not where it should")
	}
}

func TestTheMailIsTheSecondWay(t *testing.T) {
	t.Run("the saved password is refused", func(t *testing.T) {
		s := newStage(t, "", nil)
		s.vault.Put("entry", secrets.Entry{Password: "Out-of-date-1"})
		if result := s.succeeds(); result.Via != report.ByMail {
			t.Errorf("%+v", result)
		}
		s.wantCounts(rotatetest.Counts{Mails: 1, Changes: 1, RefusedSignIns: 1})
	})
	t.Run("the form wants another field filled", func(t *testing.T) {
		s := newStage(t, "", routes{"GET /me": showing(rotatetest.Menu, strings.Replace(rotatetest.ChangeForm, "<button>", `<label>Surname <input required></label><button>`, 1))})
		s.succeeds()
		s.wantCounts(rotatetest.Counts{Mails: 1, Changes: 1})
	})
	t.Run("the settings have no form", func(t *testing.T) {
		s := newStage(t, "", routes{"GET /me": showing(rotatetest.Menu)})
		s.succeeds()
		s.wantCounts(rotatetest.Counts{Mails: 1, Changes: 1})
	})
}

func TestInACooldownOnlyASignInShowsThatThePasswordIsUnchanged(t *testing.T) {
	s := newStage(t, "", routes{"GET /me": showing(rotatetest.Menu)})
	s.engine.Cooldown = time.Hour
	s.succeeds()
	s.stops(report.Skipped, report.Cooldown, report.Unchanged)
	s.rotator.Via = report.ByMail
	s.stops(report.Skipped, report.Cooldown, report.Unknown)
	s.vault.Put("entry", secrets.Entry{Password: "Out-of-date-1"})
	s.rotator.Via = ""
	s.stops(report.Skipped, report.Cooldown, report.Unknown)
	s.wantCounts(rotatetest.Counts{Mails: 1, Changes: 1, RefusedSignIns: 1})
}

func TestALockedAccountIsLeftAlone(t *testing.T) {
	s := newStage(t, "", routes{"POST /enter": showing(rotatetest.Alert("Your account is locked. Try again in 20 minutes."), rotatetest.SignInForm)})
	s.stops(report.RateLimited, report.TooManyRequests, report.Unchanged)
	s.wantCounts(rotatetest.Counts{})
}

const seed = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"

func codeAt(now time.Time) string {
	code, _, _ := totp.Code(seed, now)
	return code
}

var secondFactor = routes{
	"POST /enter": func(v *visit) {
		if !v.Accepts() {
			v.Show(rotatetest.Alert("That password is wrong."), rotatetest.SignInForm)
			return
		}
		v.Show(`<h1>Two-factor check</h1><form method="post" action="/factor"><label>Code from your app <input name="code"></label><button>Verify</button></form>`)
	},
	"POST /factor": func(v *visit) {
		if code := v.R.FormValue("code"); code == codeAt(time.Now()) || code == codeAt(time.Now().Add(-30*time.Second)) {
			v.Admit(name)
		}
		v.Go("/")
	},
}

func TestASecondFactor(t *testing.T) {
	t.Run("from the vault", func(t *testing.T) {
		s := newStage(t, "", secondFactor)
		s.vault.Put("entry", secrets.Entry{Password: rotatetest.Old, TOTP: seed})
		s.learnsAndReplays()
	})
	t.Run("a prompt with no code is not got round by mail", func(t *testing.T) {
		s := newStage(t, "", routes{"POST /enter": showing(`<h1>Two-step check</h1><p>Approve the request on your phone.</p><a href="/leave">Log out</a>`)})
		s.stops(report.NeedsInput, report.SecondFactor, report.Unchanged)
		s.wantCounts(rotatetest.Counts{})
	})
	t.Run("in the form itself", func(t *testing.T) {
		s := newStage(t, "", routes{
			"GET /me": showing(rotatetest.Menu, strings.Replace(rotatetest.ChangeForm, "<button>", `<label>Authenticator code <input name="code" required></label><button>`, 1)),
		})
		s.vault.Put("entry", secrets.Entry{Password: rotatetest.Old, TOTP: seed})
		s.succeeds()
	})
	t.Run("from the person, and never round it by mail", func(t *testing.T) {
		s := newStage(t, "", secondFactor)
		s.stops(report.NeedsInput, report.SecondFactor, report.Unchanged)
		s.wantCounts(rotatetest.Counts{})
		s.ask = func(context.Context, rotate.Question) (string, error) { return codeAt(time.Now()), nil }
		s.succeeds()
	})
}
