package rotate_test

import (
	"context"
	"crypto/rand"
	"regexp"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/account/rotate/rotatetest"
	"github.com/surefoot/surefoot/internal/flow/report"
)

func TestALinkIsLearnedAndReplayed(t *testing.T) {
	s := newStage(t, report.ByMail, nil)
	s.learnsAndReplays()
	s.wantCounts(rotatetest.Counts{Mails: 2, Changes: 2})
	if history := s.vault.History("entry"); len(history) != 2 || history[0].Password != rotatetest.Old {
		t.Errorf("the history is %q", history)
	}
}

func TestTheWaysFromALinkToItsForm(t *testing.T) {
	for title, pages := range map[string]routes{
		"a landing page": {
			"GET /set": func(v *visit) {
				v.Show(`<h1>Password reset</h1><form method="post" action="/on?key=`, v.R.FormValue("key"), `"><button formaction="/lock">This was not me</button><button>Continue</button></form>`)
			},
			"POST /on": func(v *visit) { v.Show(v.SetForm()) },
		},
		"the address once more": {"GET /set": func(v *visit) {
			v.Show(strings.Replace(v.SetForm(), "<label>", `<label>Email <input name="user" type="email" required></label><label>`, 1))
		}},
		"the address on a page of its own": {
			"GET /set": func(v *visit) {
				v.Show(`<h1>Who are you?</h1><form method="post" action="/on?key=`, v.R.FormValue("key"), `"><label>Your email <input name="who" required></label><button>Continue</button></form>`)
			},
			"POST /on": func(v *visit) { v.Show(v.SetForm()) },
		},
	} {
		t.Run(title, func(t *testing.T) { newStage(t, report.ByMail, pages).learnsAndReplays() })
	}
}

func TestALinkThatLeadsBackToTheRequestAsksForNoSecondMail(t *testing.T) {
	s := newStage(t, report.ByMail, routes{"GET /set": func(v *visit) { v.Go("/lost") }})
	s.stops(report.NoForm, report.FormNotFound, report.Unknown)
	s.wantCounts(rotatetest.Counts{Mails: 1})
}

func TestAnExpiredLink(t *testing.T) {
	s := newStage(t, report.ByMail, routes{"GET /set": showing(rotatetest.Alert("This link has expired."))})
	s.stops(report.Failed, report.LinkRefused, report.Unchanged)
}

func codeSite(fields string) routes {
	return routes{
		"POST /lost": mailing(`<p>We have emailed you a code.</p><form method="post" action="/check">`+fields+`<button>Verify</button></form>`, func(v *visit, name string) {
			v.Mail("hazel.test", name, "Your password reset", "Your code is 480213.")
		}),
		"POST /check": func(v *visit) {
			if _ = v.R.ParseForm(); strings.Join(v.R.PostForm["c"], "") != "480213" {
				v.Show(rotatetest.Alert("That code is wrong."))
				return
			}
			v.Go("/set?key=" + v.Token(name))
		},
	}
}

func TestACode(t *testing.T) {
	for title, fields := range map[string]string{
		"one field": `<label>Code <input name="c"></label>`,
		"six boxes": strings.Repeat(`<input name="c" maxlength="1" size="1" oninput="this.nextElementSibling.focus()">`, 6),
	} {
		t.Run(title, func(t *testing.T) {
			s := newStage(t, report.ByMail, codeSite(fields))
			s.rotator.Senders = []string{"hazel.test"}
			s.learnsAndReplays()
			s.isNowhere("", "480213")
		})
	}
}

func TestACodeFromAnotherSenderIsNotTyped(t *testing.T) {
	s := newStage(t, report.ByMail, codeSite(`<label>Code <input name="c"></label>`))
	if result := s.stops(report.Unconfirmed, report.NoMail, report.Unchanged); s.Asked("/check") || !strings.Contains(result.Reason, "hazel.test") {
		t.Errorf("%+v", result)
	}
}

func TestWithNoMailboxThePersonPastesTheLink(t *testing.T) {
	s := newStage(t, report.ByMail, routes{"POST /lost": showing(rotatetest.Sent)})
	s.rotator.Mailbox = nil
	s.stops(report.NeedsInput, report.NoMail, report.Unchanged)
	if s.Asked("/lost") {
		t.Error("a mail was asked for that nobody can read")
	}
	s.ask = func(context.Context, rotate.Question) (string, error) {
		return " <" + s.URL + "/set?key=" + s.Token(name) + ">\n", nil
	}
	s.succeeds()
}

func mailPassword(v *visit, name string) {
	password := "Zq" + rand.Text()[:8] + "7"
	v.SetPassword(name, password)
	v.Mail("hazel.test", name, "Your new password", "Your password was reset.\r\n\r\nNew password: "+password+"\r\n\r\n"+v.URL+"/enter")
}

func TestAMailedPasswordIsReplaced(t *testing.T) {
	const answer = `<p>A new password has been sent to your email address.</p>`
	for title, pages := range map[string]routes{
		"in the settings": {"POST /lost": mailing(answer, mailPassword)},
		"after a link":    {"GET /set": func(v *visit) { mailPassword(v, v.TokenOwner()); v.Show(answer) }},
		"as the sign-in demands": {
			"POST /lost": mailing(answer, mailPassword),
			"POST /enter": func(v *visit) {
				switch {
				case !v.Accepts():
					v.Show(rotatetest.Alert("That password is wrong."), rotatetest.SignInForm)
				case len(v.R.FormValue("pass")) < 20:
					v.Go("/set?key=" + v.Token(name))
				default:
					v.Admit(name)
					v.Go("/")
				}
			},
		},
	} {
		t.Run(title, func(t *testing.T) {
			s := newStage(t, report.ByMail, pages)
			if s.learnsAndReplays(); s.entry().Password != s.offers()[1] {
				t.Error("the mailed password is still the account's")
			}
		})
	}
}

func TestAMailedPasswordThatCannotBeReplacedIsSaved(t *testing.T) {
	s := newStage(t, report.ByMail, routes{
		"POST /lost": mailing(`<p>A new password has been sent to your email address.</p>`, mailPassword), "GET /me": showing(rotatetest.Menu),
	})
	if result := s.succeeds(); len(result.Warnings) != 1 {
		t.Errorf("the warnings are %q", result.Warnings)
	}
}

func TestRulesAreLearnedFromARefusal(t *testing.T) {
	s := newStage(t, report.ByMail, nil)
	s.refuse = func(password string) string {
		if !regexp.MustCompile(`^[a-zA-Z0-9]{8,12}$`).MatchString(password) {
			return "Your password must have 8 to 12 characters, and only letters and digits."
		}
		return ""
	}
	if s.learnsAndReplays(); len(s.offers()) != 3 {
		t.Errorf("%d passwords were offered, and only the first should be refused", len(s.offers()))
	}
}

func TestRulesInTheMarkupAreObeyed(t *testing.T) {
	s := newStage(t, report.ByMail, routes{"GET /set": func(v *visit) {
		v.Show(strings.Replace(v.SetForm(), `name="fresh"`, `name="fresh" maxlength="13" passwordrules="required: [~]; allowed: lower, digit"`, 1))
	}})
	if s.succeeds(); !regexp.MustCompile(`^[a-z0-9~]{13}$`).MatchString(s.entry().Password) {
		t.Errorf("the password is %q", s.entry().Password)
	}
}

func TestASignInOverTwoPages(t *testing.T) {
	newStage(t, report.ByMail, routes{
		"GET /enter": showing(`<h1>Log in</h1><form method="post" action="/who"><label>Email <input name="user"></label><button>Next</button></form><a href="/lost">Lost your password?</a>`),
		"POST /who": func(v *visit) {
			v.Show(`<h1>Log in</h1><form method="post" action="/enter"><input type="hidden" name="user" value="`, v.R.FormValue("user"),
				`"><label>Password <input name="pass" type="password"></label><button>Next</button></form>`)
		},
	}).learnsAndReplays()
}

func TestALinkThatOnlySignsIn(t *testing.T) {
	newStage(t, report.ByMail, routes{
		"GET /set": func(v *visit) { v.Admit(v.TokenOwner()); v.Go("/") },
		"GET /me":  showing(rotatetest.Menu, `<h1>Your password</h1><form method="post">`, rotatetest.NewFields, `<button>Save</button></form>`),
		"POST /me": func(v *visit) { v.Take(v.User()); v.Go("/") },
	}).learnsAndReplays()
}

func TestADialogThatAsksOnceMore(t *testing.T) {
	newStage(t, report.ByMail, routes{"GET /set": func(v *visit) {
		v.Show(v.SetForm(), `<dialog id="sure"><p>Really change your password?</p><button>Cancel</button><button onclick="document.forms[0].submit()">Confirm</button></dialog>`,
			`<script>document.forms[0].onsubmit = (e) => { e.preventDefault(); sure.showModal() }</script>`)
	}}).learnsAndReplays()
}
