package engine_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/account/record"
	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
)

func TestRecordingHoldsNoChallengeAndNoPassword(t *testing.T) {
	s := newStage(t, with(title+`<form method="post" action="/mail"><label>Email <input name="email"></label>`+
		`<label>Captcha <input name="captcha"></label><iframe src="OTHER/captcha/anchor" style="border:0"></iframe><button>Request link</button></form>`, pages{
		"/":               `<h1>Please confirm that you are not a robot</h1><a href="/enter">Start the puzzle</a>`,
		"/captcha/anchor": `<button onclick="this.after('Well done')">Traffic light</button>`,
		"/enter": `<h1>Log in</h1><form method="post" action="/session"><input name="pass" id="p" type="password" placeholder="Secret word">` +
			`<input type="checkbox" aria-label="Reveal" onclick="p.type = 'text'"><button>Log in</button></form><a href="/r">Lost your password?</a>`,
	}))
	r := s.record(record.Job{Site: site.Site{Entry: "/"}, Identity: identity}, func(p person) {
		p.Click("Start the puzzle")
		p.Type("pass", "hunter2-hidden")
		p.Click("Reveal")
		p.Type("pass", "hunter2-shown")
		p.Click("Lost your password?")
		p.Find("Request link")
		p.Type("Email", identity)
		p.Type("Captcha", "xk7wq")
		p.Click("Traffic light")
		p.Read("Well done")
		p.Click("Request link")
		p.Read("has been sent")
	})
	s.saves(r, "open /", `check checkbox "Reveal"`, `click link "Lost your password?"`, typeIt, sendIt)
	r.holdsNo(t, "hunter2", "xk7wq", "Start the puzzle", "brien")
	s.keepsNo("hunter2", "xk7wq", "Start the puzzle", "brien")
	if notes := strings.Join(r.Notes, " "); !strings.Contains(notes, "challenge") || !strings.Contains(notes, "password") {
		t.Errorf("notes: %q", notes)
	}
}

func TestRecordingEndsAtACode(t *testing.T) {
	s := newStage(t, with(resetPage, pages{
		"POST /mail":  `<p>We sent a code to your email.</p><form method="post" action="/check"><label>Code <input name="c"></label><button>Verify</button></form>`,
		"POST /check": `<p>Welcome back</p>`,
	}))
	r := s.record(record.Job{Identity: identity}, func(p person) {
		p.Type("Email", identity)
		p.Click("Request link")
		p.Type("Code", "480913")
		p.Click("Verify")
		p.Read("Welcome back")
	})
	s.saves(r, "open /r", typeIt, sendIt)
	if r.holdsNo(t, "480913"); !s.file().Golden().EndsInCode {
		t.Error("the script does not say that it ends in a code")
	}
}

func TestRecordingHoldsNoCodeInAnUnknownLanguage(t *testing.T) {
	s := newStage(t, with(resetPage, pages{"POST /mail": `<p>Qapla vetlh.</p><form><label>Ngoq <input name="n" required></label><button>Ruch</button></form>`}))
	r := s.record(record.Job{}, func(p person) {
		p.Type("Email", identity)
		p.Click("Request link")
		p.Type("Ngoq", "480913")
		p.Click("Ruch")
	})
	s.saves(r, "open /r", typeIt, sendIt)
	r.holdsNo(t, "480913")
}

func TestRecordingHoldsALaterAnswerByName(t *testing.T) {
	s := newStage(t, with(title+form("/find", "Continue"), pages{
		"POST /find": `<form method="post" action="/mail"><label>Your first pet <input name="pet"></label><button>Request link</button></form>`,
	}))
	r := s.record(record.Job{}, func(p person) {
		p.Type("Email", identity)
		p.Click("Continue")
		p.Type("pet", "Biscuit")
		p.Click("Request link")
		p.Read("has been sent")
	})
	s.saves(r, "open /r", typeIt, `click button "Continue" (advances)`, `type __PET__ into textbox "Your first pet"`, sendIt)
	r.holdsNo(t, "Biscuit")
	s.replays(engine.Job{Flow: reset.Replay, Values: map[string]string{"pet": "Rex"}}, "/find email="+identity, "/mail pet=Rex")
}

func TestRecordingHoldsAllTypedTextByName(t *testing.T) {
	const fields = `<label>Surname <input name="part" oninput="document.querySelector('h1').textContent = 'Lost your password, ' + this.value + '?'"></label>` +
		`<label>Town <input name="part"></label><button>`
	s := newStage(t, with(strings.Replace(resetPage, "<button>", fields, 1)))
	r := s.record(record.Job{}, func(p person) {
		p.Type("Surname", "Quillfeather")
		p.Type("Town", "Ulverston")
		p.Type("Email", identity)
		p.Click("Request link")
		p.Read("has been sent")
	})
	s.saves(r, "open /r", `type __PART__ into textbox "Surname"`, `type __PART_2__ into textbox "Town"`, typeIt, sendIt)
	r.holdsNo(t, "Quillf", "Ulver")
	if !strings.Contains(r.said, "a value named PART_2") {
		t.Errorf("the notes are %q", r.Notes)
	}
	s.replays(engine.Job{Flow: reset.Replay, Values: map[string]string{"part": "Brown", "part_2": "Leeds"}}, mail+"&part=Brown&part=Leeds")
}

func TestRecordingMasksWhateverStandsForTheIdentity(t *testing.T) {
	for name, c := range map[string]struct{ given, typed string }{
		"none was given": {"", "marigold"}, "another address": {identity, "marigold@example.test"}, "another name": {identity, "marigold"},
	} {
		t.Run(name, func(t *testing.T) {
			echo := `<script>document.forms[0].email.oninput = e => document.querySelector('h1').textContent = 'Lost your password, ' + e.target.value + '?'</script>`
			s := newStage(t, with(resetPage+echo))
			s.engine.Cooldown = time.Hour
			r := s.record(record.Job{Identity: c.given}, func(p person) {
				p.Type("Email", c.typed)
				p.Click("Request link")
				p.Read("has been sent")
			})
			s.saves(r, "open /r", typeIt, sendIt)
			r.holdsNo(t, "marig")
			s.keepsNo("marig")
			s.replays(engine.Job{Flow: reset.Replay}, mail)
			// The person's submit was a commit, for the account that they typed.
			if result := s.run(engine.Job{Identity: c.typed}, report.Skipped); result.ReasonCode != report.Cooldown {
				t.Errorf("%+v", result)
			}
			if _, err := record.Record(t.Context(), s.engine, record.Job{Site: s.job(engine.Job{}).Site, Identity: c.typed}, nil); err == nil || !strings.Contains(err.Error(), "try again in") {
				t.Errorf("a second recording: %v", err)
			}
		})
	}
}

func TestRecordingKeepsValuesByNameAndPauses(t *testing.T) {
	s := newStage(t, with(strings.Replace(resetPage, "<button>", `<label>Surname <input name="surname"></label><button>`, 1)))
	values := map[string]string{"surname": "Quillfeather"}
	r := s.record(record.Job{Identity: identity, Values: values}, func(p person) {
		p.Type("Surname", "Quillfeather")
		p.Type("Email", identity)
		time.Sleep(300 * time.Millisecond)
		p.Click("Request link")
		p.Read("has been sent")
	})
	s.saves(r, "open /r", `type __SURNAME__ into textbox "Surname"`, typeIt, sendIt)
	if last := r.Steps[3]; last.DurationMs < 250 || last.BoundingBox.Width == 0 || last.Selectors.Text != "Request link" {
		t.Errorf("%+v", last)
	}
	r.holdsNo(t, "Quillfeather")
	s.replays(engine.Job{Flow: reset.Replay, Values: values, Paced: true}, mail+"&surname=Quillfeather")
}

func TestRecordingLearnsNoHostThatABuildWouldNot(t *testing.T) {
	s := newStage(t, with(title+form("OTHER/mail", "Request link")))
	r := s.record(record.Job{Identity: identity}, request)
	s.saves(r, "open /r", typeIt, sendIt)
	if !strings.Contains(strings.Join(r.Notes, " "), "unless it has localhost:") || len(s.file().Hosts) > 0 {
		t.Errorf("notes %q, hosts %q", r.Notes, s.file().Hosts)
	}
	if result := s.run(engine.Job{Flow: reset.Replay}, report.Failed); result.ReasonCode != report.ForeignHost {
		t.Errorf("%+v", result)
	}
}

func TestRecordingEndsWithItsTimeOrItsContext(t *testing.T) {
	s := newStage(t, with(resetPage))
	job := record.Job{Site: s.job(engine.Job{}).Site, Timeout: 3 * time.Second}
	draft, err := record.Record(t.Context(), s.engine, job, nil)
	if err != nil || len(draft.Steps) != 1 || draft.Committed || draft.Check() == nil || !strings.Contains(draft.Notes[0], "time was up") {
		t.Errorf("%+v, %v", draft, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	job.Timeout, job.OnTab = 0, func(*tab.Tab) { cancel() }
	if _, err := record.Record(ctx, s.engine, job, nil); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
