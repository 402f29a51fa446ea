package runner_test

import (
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/store"
)

func TestReadiness(t *testing.T) {
	const s = time.Second
	joins := func(w *world, url string, after time.Duration) {
		w.sockets = []tab.Socket{{URL: url, Owed: 1, Active: w.now}}
		w.in(after, func() { w.sockets[0].Owed, w.sockets[0].Active = 0, w.now })
	}
	// bySocket has the press send a message, which the page confirms at once.
	bySocket := func(w *world, then func()) {
		w.onPress = func() error {
			w.requests = append(w.requests, tab.Request{Kind: tab.Message, Body: identity, Done: true, AwaitsReply: true, Started: w.now})
			w.say(saved)()
			then()
			return nil
		}
	}
	for name, c := range map[string]struct {
		script func(w *world)
		// The press comes between from and to on the fake clock. With no "to" there is none.
		from, to time.Duration
		outcome  report.Outcome
		stored   script.Awaited
	}{
		"a plain replay":        {script: func(*world) {}, to: 1},
		"a plain first contact": {script: func(w *world) { w.first = true }, from: s / 2, to: s},
		"a socket that joins":   {script: func(w *world) { joins(w, origin, 2*s) }, from: 2 * s, to: 3 * s, stored: script.Socket},
		"another party's socket in a replay": {
			script: func(w *world) { joins(w, "https://chat.test", 2*s) }, to: 1,
		},
		"a socket that is yet to be made": {
			script: func(w *world) { w.waitsFor = script.Socket; w.in(s, func() { joins(w, origin, s) }) },
			from:   2 * s, to: 3 * s, stored: script.Socket,
		},
		"a request from before the typing": {
			script: func(w *world) {
				w.first, w.requests = true, []tab.Request{{Kind: tab.Data, Method: "GET", URL: origin + "/token", Started: w.now}}
				w.in(2*s, func() { w.requests[0].Status, w.requests[0].Answered = 200, w.now })
			},
			from: 2 * s, to: 3 * s, stored: script.Requests,
		},
		"a check for robots that ends": {
			script: func(w *world) { w.say("Verifying you are no robot…")(); w.in(12*s, w.say("Done")) },
			from:   12 * s, to: 13 * s, stored: script.Proof,
		},
		"a check for robots that never ends": {script: func(w *world) { w.say("Verifying you are no robot…")() }, outcome: report.Captcha},
		"a worker that fills a field": {
			script: func(w *world) {
				w.first, w.workers, w.hidden = true, 1, []snapshot.HiddenField{{Name: "x1", Form: 1}}
				w.in(6*s, func() { w.hidden[0].Filled = true })
			},
			from: 6 * s, to: 7 * s, stored: script.Proof,
		},
		"a trap named like a proof": {
			script: func(w *world) { w.first, w.hidden = true, []snapshot.HiddenField{{Name: "captcha", Form: 1}} }, to: 9 * s,
		},
		"a socket's late refusal": {
			script: func(w *world) {
				bySocket(w, func() {
					w.in(9*s, func() { w.requests[0].AwaitsReply = false; w.say("Something went wrong.")() })
				})
			},
			to: 1, outcome: report.Failed,
		},
		"a socket that never answers": {script: func(w *world) { bySocket(w, func() {}) }, to: 1, outcome: report.Unconfirmed},
	} {
		t.Run(name, func(t *testing.T) {
			w := &world{now: time.Now(), texts: []string{form}}
			w.onPress = func() error { w.post(50*ms, w.say(saved)); return nil }
			w.in(time.Hour/2, func() { t.Fatal("the loop did not end") })
			c.script(w)
			began, press, pressed := w.now, w.onPress, time.Duration(-1)
			w.onPress = func() error { pressed = w.now.Sub(began); return press() }

			files, _ := store.Open(t.TempDir())
			log, m := runner.NewLog("alder.test", nil), mask.New(identity, nil, false)
			log.Begin(report.Playbook, "")
			l, _, err := ledger.Open(t.Context(), files, ledger.Config{RunID: "run", Site: "alder.test", Identity: identity, Warn: log.Warn})
			if err != nil {
				t.Fatal(err)
			}
			defer l.Close(t.Context(), &log.Result)
			d := driver.New(w, driver.Config{Mask: m, Hosts: driver.NewHosts("alder.test", nil, false, m), Limits: driver.DefaultLimits, Clock: w})
			d.Begin(driver.Rules{Ledger: l})
			r := &runner.Runner{Driver: d, Judge: judge{}, Log: log}
			end := r.Run(t.Context(), &guide{world: w, presses: 1})

			if c.outcome == "" {
				c.outcome = report.Success
			}
			stored := r.Trail.Entries[len(r.Trail.Entries)-1].Step.WaitsFor
			if end.Outcome != c.outcome || stored != c.stored || pressed >= c.to || c.to > 0 && pressed < c.from {
				t.Errorf("%+v, pressed at %v, stored %q", end.Verdict, pressed, stored)
			}
		})
	}
}
