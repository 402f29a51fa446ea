package runner_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/store"
)

const ms = time.Millisecond

func TestLoop(t *testing.T) {
	press := func(w *world, do func()) { w.onPress = func() error { do(); return nil } }
	for name, c := range map[string]struct {
		// script changes a site that confirms 50 ms after the press.
		script           func(w *world)
		attended, dryRun bool
		// again is how often the guide wants to press once more.
		again int

		outcome report.Outcome
		code    report.ReasonCode
		state   runner.State
		presses int
		// journalled is whether the next run meets a cooldown.
		journalled bool
	}{
		"a confirmation": {outcome: report.Success, state: runner.Judging, presses: 1, journalled: true},
		"a dry run":      {dryRun: true, outcome: report.Ready, state: runner.Acting},
		"a confirmation that was there before": {
			script:  func(w *world) { w.say(saved)() },
			outcome: report.Unconfirmed, code: report.NoVerdict, state: runner.Judging, presses: 1, journalled: true,
		},
		"a confirmation before the answer": {
			script:  func(w *world) { press(w, func() { w.say(saved)(); w.post(time.Second, func() {}) }) },
			outcome: report.Success, state: runner.Judging, presses: 1, journalled: true,
		},
		"a page so large that each look takes seconds": {
			script: func(w *world) {
				looks := 0
				w.onLook = func() error {
					w.now = w.now.Add(3 * time.Second)
					// It draws its answer piece by piece, as far as the looks let it.
					if looks += w.presses; looks > 0 && looks < 8 {
						w.say(strings.Repeat("piece ", looks))()
					} else if looks == 8 {
						w.say(saved)()
					}
					return nil
				}
				press(w, func() { w.post(50*ms, func() {}) })
			},
			outcome: report.Success, state: runner.Judging, presses: 1, journalled: true,
		},
		"a confirmation taken back": {
			script: func(w *world) {
				press(w, func() {
					w.say(saved)()
					w.post(time.Second, func() { w.in(100*ms, w.say("Something went wrong.")) })
				})
			},
			outcome: report.Failed, code: report.SiteError, state: runner.Judging, presses: 1, journalled: true,
		},
		"a guide that wants to send the form again": {
			script: func(w *world) { press(w, func() { w.post(50*ms, func() {}) }) }, again: 1,
			outcome: report.Unconfirmed, code: report.NoVerdict, state: runner.Acting, presses: 1, journalled: true,
		},
		"text that the page wipes": {
			script: func(w *world) {
				w.onNext = func() error {
					if w.value != "" {
						w.onNext = nil
						w.value, w.onAim = "", func() error { w.onAim = nil; return tab.Changed }
					}
					return nil
				}
				confirm := w.onPress
				w.onPress = func() error {
					if w.value != identity {
						return errors.New("the form was sent empty")
					}
					return confirm()
				}
			},
			outcome: report.Success, state: runner.Judging, presses: 1, journalled: true,
		},

		"a challenge that clears": {
			script:  func(w *world) { w.widget = true; w.in(3*time.Second, func() { w.widget = false }) },
			outcome: report.Success, state: runner.Judging, presses: 1, journalled: true,
		},
		"a challenge that stays": {
			script:  func(w *world) { w.widget = true },
			outcome: report.Captcha, code: report.Challenge, state: runner.Acting,
		},
		"a challenge that a person passes": {
			script: func(w *world) { w.widget = true; w.in(time.Minute, func() { w.widget = !w.released }) }, attended: true,
			outcome: report.Success, state: runner.Judging, presses: 1, journalled: true,
		},
		"a person who sends the form at a challenge": {
			script: func(w *world) { w.widget = true; w.in(time.Minute, func() { w.post(time.Second, w.say(saved)) }) }, attended: true,
			outcome: report.Success, state: runner.Judging, journalled: true,
		},
		"a person who sends a form by GET": {
			script: func(w *world) {
				w.widget = true
				w.in(time.Minute, func() {
					w.post(time.Second, w.say(saved))
					w.requests[0].Top, w.requests[0].Method, w.requests[0].URL, w.requests[0].Body = true, "GET", origin+"/ask?who="+identity, ""
				})
			}, attended: true,
			outcome: report.Success, state: runner.Judging, journalled: true,
		},
		"a person whose press is refused": {
			script: func(w *world) {
				w.widget = true
				w.in(time.Minute, func() {
					w.post(time.Second, w.expire)
					w.requests[0].Refused = driver.ErrDryRun
				})
			}, attended: true, dryRun: true,
			outcome: report.Captcha, code: report.Challenge, state: runner.Challenged,
		},
		"a challenge as the answer": {
			script:  func(w *world) { press(w, func() { w.post(50*ms, func() { w.widget = true }) }) },
			outcome: report.Captcha, code: report.Challenge, state: runner.Judging, presses: 1, journalled: true,
		},

		"a crash before the claim": {
			script:  func(w *world) { w.onAim = func() error { return tab.ErrLost } },
			outcome: report.Failed, code: report.BrowserLost, state: runner.Acting,
		},
		"a crash after the claim": {
			script:  func(w *world) { w.onPress = func() error { return tab.ErrLost } },
			outcome: report.Unconfirmed, code: report.BrowserLost, state: runner.Acting, presses: 1, journalled: true,
		},
		"a press that the page's guard always stops": {
			script:  func(w *world) { w.onPress = func() error { return tab.Vetoed } },
			outcome: report.Failed, code: report.ElementUnsteady, state: runner.Acting,
		},

		"a timeout while looking": {
			script:  func(w *world) { w.onLook = w.timeUp },
			outcome: report.Unreachable, code: report.Timeout, state: runner.Looking,
		},
		"a timeout while guiding": {
			script:  func(w *world) { w.onNext = w.timeUp },
			outcome: report.Failed, code: report.Timeout, state: runner.Guiding,
		},
		"a timeout while acting": {
			script:  func(w *world) { w.onAim = w.timeUp },
			outcome: report.Failed, code: report.Timeout, state: runner.Acting,
		},
		"a timeout during the press": {
			script:  func(w *world) { w.onPress = w.timeUp },
			outcome: report.Unconfirmed, code: report.Timeout, state: runner.Acting, presses: 1, journalled: true,
		},
		"a timeout while judging": {
			script:  func(w *world) { press(w, func() { w.onNext = w.timeUp }) },
			outcome: report.Unconfirmed, code: report.Timeout, state: runner.Judging, presses: 1, journalled: true,
		},
		"a timeout while waiting for the page": {
			script:  func(w *world) { w.loading = true; w.in(time.Second, w.expire) },
			outcome: report.Unreachable, code: report.Timeout, state: runner.Waiting,
		},
		"a timeout while waiting for the answer": {
			script:  func(w *world) { press(w, func() { w.post(time.Hour, nil); w.in(time.Second, w.expire) }) },
			outcome: report.Unconfirmed, code: report.Timeout, state: runner.Waiting, presses: 1, journalled: true,
		},
		"a timeout at a challenge": {
			script: func(w *world) { w.widget = true; w.in(time.Minute, w.expire) }, attended: true,
			outcome: report.Captcha, code: report.Challenge, state: runner.Challenged,
		},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancelCause(t.Context())
			defer cancel(nil)
			w := &world{now: time.Now(), texts: []string{form}, expire: func() { cancel(runner.ErrTimeout) }}
			press(w, func() { w.post(50*ms, w.say(saved)) })
			w.in(time.Hour/2, func() { t.Fatal("the loop did not end") })
			if c.script != nil {
				c.script(w)
			}

			files, _ := store.Open(t.TempDir())
			log, m := runner.NewLog("alder.test", nil), mask.New(identity, nil, false)
			log.Begin(report.Playbook, "")
			l, _, err := ledger.Open(ctx, files, ledger.Config{RunID: "run", Site: "alder.test", Identity: identity, DryRun: c.dryRun, Warn: log.Warn})
			if err != nil {
				t.Fatal(err)
			}
			defer l.Close(ctx, &log.Result)
			d := driver.New(w, driver.Config{Mask: m, Hosts: driver.NewHosts("alder.test", nil, false, m), Limits: driver.DefaultLimits, Clock: w, Attended: c.attended})
			d.Begin(driver.Rules{Ledger: l})

			end := (&runner.Runner{Driver: d, Judge: judge{}, Log: log}).Run(ctx, &guide{world: w, presses: 1 + c.again})
			if end.Outcome != c.outcome || end.Code != c.code || end.State != c.state || w.presses != c.presses {
				t.Errorf("%+v in state %d after %d presses", end.Verdict, end.State, w.presses)
			}
			if at, err := files.LastCommit(t.Context(), "alder.test", identity); err != nil || at.IsZero() == c.journalled || l.Committed() != c.journalled {
				t.Errorf("the journal has %v, %v, and the ledger says %v", at, err, l.Committed())
			}
		})
	}
}
