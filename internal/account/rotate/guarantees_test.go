package rotate_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/account/rotate/rotatetest"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/mail/mailtest"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault/secrets"
	"github.com/surefoot/surefoot/internal/vault/secrets/secretstest"
)

func TestAPasswordThatCannotBeSavedIsNotSent(t *testing.T) {
	for _, via := range []report.Via{report.ByMail, report.BySignIn} {
		t.Run(string(via), func(t *testing.T) {
			s := newStage(t, via, nil)
			s.vault.FailWrites(errors.New("the disk is full"))
			if s.stops(report.Failed, report.VaultFailed, report.Unchanged); len(s.offers()) > 0 {
				t.Error("the site got a password")
			}
		})
	}
}

func TestOnlyASignInIsASuccess(t *testing.T) {
	t.Run("the site says changed, and is not", func(t *testing.T) {
		s := newStage(t, report.ByMail, routes{"POST /set": showing(`<p>Your password was changed.</p>`)})
		s.stops(report.Failed, report.SignInRefused, report.Unchanged)
		if entry := s.entry(); entry.Password != rotatetest.Old || len(entry.Pending) != 1 {
			t.Errorf("the entry is %q", entry)
		}
	})
	t.Run("an error page follows the change", func(t *testing.T) {
		newStage(t, report.ByMail, routes{"POST /set": func(v *visit) {
			v.Take(v.TokenOwner())
			http.Error(v.W, "Gateway timeout", http.StatusGatewayTimeout)
		}}).succeeds()
	})
	t.Run("a refusal in words that are not understood", func(t *testing.T) {
		s := newStage(t, report.ByMail, routes{
			"POST /set": showing(`<p>Your password was changed.</p>`), "POST /enter": func(v *visit) { v.Go("/nei") },
			"GET /nei": showing(`<h1>Zorp</h1><p>Vlim quab drendo.</p><a href="/a">Ulm</a> <a href="/b">Brizz</a> <a href="/c">Norl</a>`),
		})
		s.stops(report.Unconfirmed, report.NoVerdict, report.Unknown)
	})
	t.Run("an app that puts an error in the place of its form", func(t *testing.T) {
		newStage(t, report.ByMail, routes{
			"POST /set": showing(`<p>Your password was changed.</p>`),
			"GET /enter": showing(rotatetest.SignInForm, `<script>document.forms[0].onsubmit = async (e) => { e.preventDefault()
				await fetch('/api', {method: 'POST', body: new FormData(e.target)})
				document.body.innerHTML = '<p>Vlim quab.</p><button>Ulm</button><button>Brizz</button><button>Norl</button>' }</script>`),
			"POST /api": showing(""),
		}).stops(report.Unconfirmed, report.NoVerdict, report.Unknown)
	})
	t.Run("a code that unlocks the account", func(t *testing.T) {
		newStage(t, report.ByMail, routes{
			"POST /enter": showing(`<p>Your account is locked.</p><form method="post"><label>Unlock code <input name="code"></label><button>Verify</button></form>`),
		}).stops(report.RateLimited, report.TooManyRequests, report.Unknown)
	})
	t.Run("a signed-in page with no way to sign out", func(t *testing.T) {
		newStage(t, report.ByMail, routes{"GET /{$}": func(v *visit) {
			if v.User() == "" {
				v.Go("/enter")
				return
			}
			v.Show(`<h1>Zorp</h1><a href="/a">Ulm</a> <a href="/b">Brizz</a> <a href="/c">Norl</a>`)
		}}).succeeds()
	})
}

func TestAfterACrashThePasswordIsNotChangedAgain(t *testing.T) {
	s := newStage(t, report.ByMail, nil)
	s.SetPassword(name, "Sent-before-the-crash-1")
	s.vault.Put("entry", secrets.Entry{Password: rotatetest.Old, Pending: []string{"Sent-before-the-crash-1"}})
	s.succeeds()
	s.wantCounts(rotatetest.Counts{Changes: 1})
}

func TestAPendingPasswordThatNeverArrivedIsReplaced(t *testing.T) {
	s := newStage(t, "", nil)
	s.vault.Put("entry", secrets.Entry{Password: rotatetest.Old, Pending: []string{"Never-sent-1"}})
	s.succeeds()
	s.wantCounts(rotatetest.Counts{Changes: 1, RefusedSignIns: 1})
}

func TestThreePasswordsAtMost(t *testing.T) {
	s := newStage(t, report.ByMail, nil)
	s.refuse = func(string) string { return "That password is not allowed." }
	s.stops(report.Failed, report.PasswordRefused, report.Unchanged)
	if offers := s.offers(); len(offers) != 3 || len(s.entry().Pending) > 0 {
		t.Errorf("%d offers, and the entry is %q", len(offers), s.entry())
	}
}

func TestNoOtherPasswordFollowsAnAnswerThatIsNoRefusal(t *testing.T) {
	s := newStage(t, report.ByMail, routes{"POST /set": func(v *visit) {
		v.Take(v.TokenOwner())
		v.Show(rotatetest.Alert("Vlim quab."), v.SetForm())
	}})
	s.succeeds()
	s.wantCounts(rotatetest.Counts{Mails: 1, Changes: 1})
}

func TestTwoRefusedSignInsAtMost(t *testing.T) {
	s := newStage(t, "", nil)
	s.vault.Put("entry", secrets.Entry{Password: "Out-of-date-1", Pending: []string{"Never-sent-1"}})
	s.stops(report.Failed, report.SignInRefused, report.Unknown)
	s.wantCounts(rotatetest.Counts{RefusedSignIns: 2})
}

func TestOnlyTheRightMailIsUsed(t *testing.T) {
	s := newStage(t, report.ByMail, routes{
		"GET /lost": func(v *visit) {
			v.Mail("hazel.test", name, "Your password reset", "Pick a new password here:\r\n"+v.URL+"/early?key="+v.Token(name))
			v.Show(`<h1>Lost your password?</h1><form method="post"><label>Email <input name="user"></label><button>Request link</button></form>`)
		},
		"POST /lost": mailing(rotatetest.Sent, func(v *visit, name string) {
			v.Mail("hazel.test", "yew@example.test", "Your password reset", "Pick a new password here:\r\n"+v.URL+"/other?key="+v.Token("yew"))
			v.Mail("hazel.test", name, "Your password reset", "Pick a new password here:\r\n"+elsewhere(v)+"/other?key="+v.Token(name))
			v.Mail("hazel.test", name, "Your password reset", "Pick a new password here:\r\n"+v.URL+"/set?key="+v.Token(name))
		}),
		"/early": showing(""), "/other": showing(""),
	})
	if s.succeeds(); s.Asked("/early") || s.Asked("/other") {
		t.Error("another link was opened")
	}
}

func TestALinkMustEndOnTheSite(t *testing.T) {
	for title, target := range map[string]func(*visit) string{"own": func(v *visit) string { return v.URL }, "other": elsewhere} {
		t.Run(title, func(t *testing.T) {
			s := newStage(t, report.ByMail, routes{
				"POST /lost": mailing(rotatetest.Sent, func(v *visit, name string) {
					v.Mail("hazel.test", name, "Your password reset", "Pick a new password here:\r\n"+elsewhere(v)+"/c/"+v.Token(name))
				}),
				"/c/{key}": func(v *visit) { v.Go(target(v) + "/set?key=" + v.R.PathValue("key")) },
			})
			if s.rotator.Senders = []string{"hazel.test"}; title == "own" {
				s.succeeds()
			} else if s.stops(report.Failed, report.ForeignHost, report.Unchanged); len(s.offers()) > 0 {
				t.Error("another host got a password")
			}
		})
	}
}

func TestAWarningOfLostDataStopsTheRun(t *testing.T) {
	const warning = `<p>A reset will erase all your notes.</p>`
	t.Run("at the request", func(t *testing.T) {
		s := newStage(t, report.ByMail, routes{
			"GET /lost": showing(`<h1>Lost your password?</h1>`, warning, `<form method="post"><label>Email <input name="user"></label><button>Request link</button></form>`),
		})
		s.stops(report.NeedsInput, report.DataAtRisk, report.Unchanged)
		s.wantCounts(rotatetest.Counts{})
	})
	t.Run("in the mail", func(t *testing.T) {
		s := newStage(t, report.ByMail, routes{"POST /lost": mailing(rotatetest.Sent, func(v *visit, name string) {
			v.Mail("hazel.test", name, "Your password reset", "Pick a new password here:\r\n"+v.URL+"/set?key="+v.Token(name)+"\r\n\r\nA reset will erase all your notes.")
		})})
		if s.stops(report.NeedsInput, report.DataAtRisk, report.Unchanged); s.Asked("/set") {
			t.Error("the link was opened")
		}
	})
	t.Run("at the form, in a replay", func(t *testing.T) {
		var warns atomic.Bool
		s := newStage(t, report.ByMail, routes{"GET /set": func(v *visit) {
			v.Show(v.SetForm(), map[bool]string{true: warning}[warns.Load()])
		}})
		s.succeeds()
		warns.Store(true)
		s.stops(report.NeedsInput, report.DataAtRisk, report.Unchanged)
	})
}

func TestAListedServiceIsNeverAsked(t *testing.T) {
	vault := &secretstest.Memory{}
	vault.Put("entry", secrets.Entry{Password: rotatetest.Old})
	rotator := &rotate.Rotator{Mailbox: &mailtest.Mailbox{}, Run: func(context.Context, engine.Job) (report.Result, error) {
		return report.Result{}, errors.New("a run was begun")
	}}
	result, err := rotator.Rotate(t.Context(), &rotate.Account{Site: site.Site{Key: "account.proton.me"}, Name: name, Vault: vault, ID: "entry"})
	if err != nil || result.Outcome != report.Skipped || result.ReasonCode != report.DataAtRisk {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestAnInterruptLetsAChangeReachItsProof(t *testing.T) {
	s := newStage(t, report.BySignIn, nil)
	ctx, interrupt := context.WithCancel(t.Context())
	s.refuse = func(string) string { interrupt(); return "" }
	s.rotate(ctx, report.Success, "", report.Changed)
}

func TestAnInterruptBeforeThatChangesNothing(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	s := newStage(t, report.ByMail, routes{"GET /set": func(v *visit) { interrupt(); v.Show(v.SetForm()) }})
	if result, _ := s.rotator.Rotate(ctx, &rotate.Account{Site: site.Site{Key: site.KeyOf(s.URL), Entry: s.URL}, Name: name, Vault: s.vault, ID: "entry"}); result.ReasonCode != report.Interrupted {
		t.Errorf("%+v", result)
	}
	s.wantCounts(rotatetest.Counts{Mails: 1})
}

func TestAPasswordThatThePageSendsByItselfIsNotLost(t *testing.T) {
	newStage(t, report.ByMail, routes{"GET /set": func(v *visit) {
		v.Show(v.SetForm(), `<script>document.forms[0].twice.oninput = () => document.forms[0].submit()</script>`)
	}}).succeeds()
}

func TestARefusalThatStaysOnShowIsNoNewOne(t *testing.T) {
	s := newStage(t, report.BySignIn, routes{
		"GET /me": showing(rotatetest.Menu, rotatetest.ChangeForm, `<script>document.forms[0].onsubmit = async (e) => { e.preventDefault()
			const answer = await fetch('/me', {method: 'POST', body: new URLSearchParams(new FormData(e.target))})
			document.body.insertAdjacentHTML('beforeend', '<p role=alert>' + await answer.text() + '</p>') }</script>`),
		"POST /me": func(v *visit) { fmt.Fprint(v.W, cmp.Or(v.Take(name), "Fine.")) },
	})
	s.refuse = func(password string) string {
		return map[bool]string{true: "That password is too long."}[len(password) > 16]
	}
	if s.succeeds(); s.Changes(name) != 1 {
		t.Errorf("%d changes", s.Changes(name))
	}
}

func TestATokenBehindATrackerStaysOnTheSite(t *testing.T) {
	s := newStage(t, report.ByMail, routes{
		"POST /lost": mailing(rotatetest.Sent, func(v *visit, name string) {
			v.Mail("hazel.test", name, "Your password reset", "Pick a new password here:\r\n"+elsewhere(v)+"/c/9f8e7d6c5b4a39281706f5e4")
		}),
		"/c/{key}": func(v *visit) { v.Go(v.URL + "/set?key=" + v.Token(name)) },
		"GET /set": func(v *visit) {
			v.Show(v.SetForm(), `<img src="`, elsewhere(v), `/pixel?at=`, v.R.FormValue("key"), `">`)
		},
		"/pixel": showing(""),
	})
	s.rotator.Senders = []string{"hazel.test"}
	if s.succeeds(); s.Asked("/pixel") {
		t.Error("another host got the token")
	}
}

func TestAPasswordThatThePageOverwritesIsNotSent(t *testing.T) {
	for title, script := range map[string]string{
		"once":   `fresh.onblur = () => { fresh.value = twice.value = 'Suggested-by-the-page-1'; fresh.onblur = null }`,
		"always": `fresh.oninput = twice.oninput = (e) => { e.target.value = e.target.value.slice(0, 10) }`,
	} {
		t.Run(title, func(t *testing.T) {
			s := newStage(t, report.ByMail, routes{"GET /set": func(v *visit) {
				v.Show(v.SetForm(), `<script>const {fresh, twice} = document.forms[0]; `, script, `</script>`)
			}})
			if title == "once" {
				s.succeeds()
			} else if s.stops(report.Unconfirmed, report.ValueNotKept, report.Unchanged); len(s.offers()) > 0 {
				t.Error("the site got a part of the password")
			}
		})
	}
}

func TestAnotherEntrysPasswordIsTriedOnlyWhereTheSavedOneIsRefused(t *testing.T) {
	const other = "Set-at-another-host-1"
	for title, want := range map[string]rotatetest.Counts{"a tenant": {Changes: 1}, "the same account": {Changes: 1, RefusedSignIns: 1}} {
		t.Run(title, func(t *testing.T) {
			s := newStage(t, "", nil)
			s.vault.Put("entry", secrets.Entry{Password: rotatetest.Old, Pending: []string{other}})
			if s.mayShare = true; title == "the same account" {
				s.SetPassword(name, other)
			}
			s.succeeds()
			s.wantCounts(want)
		})
	}
}
