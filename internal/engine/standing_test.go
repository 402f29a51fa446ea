package engine_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// app is a single-page form whose script may confirm() and retract().
func app(onClick string, more ...pages) pages {
	return with(title+loose+`<p id="note" role="status"></p><script>
		const confirm = () => note.innerHTML = '`+sent+`', retract = () => note.textContent = 'Something went wrong.'
		go.onclick = () => { `+onClick+` }</script>`, more...)
}

func after(delay time.Duration, then http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(delay):
			then(w, r)
		case <-r.Context().Done():
		}
	}
}

func TestAConfirmationMustStand(t *testing.T) {
	slowly := pages{"/status": after(1500*time.Millisecond, status(500, "")), "/code": `<form><label>Code <input autocomplete="one-time-code"></label><button>Verify</button></form>`}
	honest, early := post+`.then(confirm)`, `confirm(); `+post
	for name, c := range map[string]struct {
		learned, now string
		outcome      report.Outcome
	}{
		"taken back later":                {"", honest + `.then(() => setTimeout(retract, 600))`, report.Failed},
		"taken back by a request":         {"", honest + `.then(() => fetch('/status')).then(retract)`, report.Failed},
		"followed by a code page":         {"", honest + `.then(() => setTimeout(() => location = '/code', 500))`, report.NeedsInput},
		"in a replay, by a request":       {honest, honest + `.then(() => fetch('/status')).then(retract)`, report.Failed},
		"in a replay, with other words":   {honest, post + `.then(() => { note.textContent = 'We have emailed you a link.'; setTimeout(retract, 600) })`, report.Failed},
		"at a site that once spoke first": {early, honest + `.then(() => setTimeout(retract, 600))`, report.Failed},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, app(c.learned, slowly))
			if s.engine.Limits = driver.DefaultLimits; c.learned != "" {
				s.run(engine.Job{}, report.Success, mail)
			}
			s.show(app(c.now, slowly))
			s.run(engine.Job{}, c.outcome, mail)
		})
	}
}

func TestAReplayEndsAtOnceOnTheLearnedAnswer(t *testing.T) {
	s := newStage(t, with(resetPage))
	s.run(engine.Job{}, report.Success, mail)
	// A replay that waited for the page to stand would run out of time.
	s.engine.Limits.Stand, s.engine.Limits.Settle, s.engine.Limits.Verdict, s.engine.Limits.Answer = time.Hour, time.Hour, time.Hour, time.Hour
	s.replays(engine.Job{Timeout: 30 * time.Second}, mail)
}

func TestALearnedPromiseEndsAReplayAtOnceUnlessAStepFollows(t *testing.T) {
	const promise = "<p>You will receive an email with instructions on how to reset your password.</p>"
	s := newStage(t, with(resetPage, pages{"POST /mail": promise}))
	s.run(engine.Job{}, report.Success, mail)
	limits := s.engine.Limits
	s.engine.Limits.Calm, s.engine.Limits.Stand, s.engine.Limits.Settle, s.engine.Limits.Verdict, s.engine.Limits.Answer = time.Hour, time.Hour, time.Hour, time.Hour, time.Hour
	s.replays(engine.Job{Timeout: 30 * time.Second}, mail)

	s.engine.Limits = limits
	s.show(with(resetPage, pages{
		"POST /mail": promise + `<form method="post" action="/how"><label><input type="radio" name="by" value="sms">Text message</label>
			<label><input type="radio" name="by" value="mail">Email</label><button>Continue</button></form>`,
		"POST /how": "<p>We have sent you a link.</p>",
	}))
	s.run(engine.Job{}, report.Success, mail, "/how by=mail")
}

func TestAnotherPartysHungScriptDoesNotHideTheConfirmation(t *testing.T) {
	s := newStage(t, with(resetPage, pages{"POST /mail": sent + `<script defer src="OTHER/tag.js"></script>`, "/tag.js": after(time.Hour, nil)}))
	s.run(engine.Job{}, report.Success, mail)
}

func TestASiteThatAnswersIsNotUnreachable(t *testing.T) {
	t.Run("a download", func(t *testing.T) {
		s := newStage(t, pages{"/r": status(200, "%PDF-1.4", "Content-Type", "application/pdf", "Content-Disposition", "attachment")})
		s.run(engine.Job{}, report.NoForm)
	})
	slow := func(delay time.Duration) pages {
		return with("", pages{"/r": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprint(w, "<!doctype html>", strings.Repeat("<!-- more -->", 1000))
			w.(http.Flusher).Flush()
			after(delay, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, resetPage) })(w, r)
		})})
	}
	t.Run("a slow page", func(t *testing.T) {
		s := newStage(t, slow(4*time.Second))
		s.engine.Limits.Load = 3 * time.Second
		s.run(engine.Job{}, report.Success, mail)
	})
	t.Run("a page that never ends", func(t *testing.T) {
		s := newStage(t, slow(time.Hour))
		s.engine.Limits.Load = 2 * time.Second
		if result := s.run(engine.Job{}, report.Failed); result.ReasonCode != report.Timeout {
			t.Errorf("%+v", result)
		}
	})
}

func TestATrapThatIsHiddenLateIsNotSent(t *testing.T) {
	page := func(hide string) pages {
		return with(title+hide+`<form method="post" action="/mail"><div class="x"><label>Email <input type="email" name="trap"></label></div>
			<label>Username or email <input name="email"></label><button>Request link</button></form>`,
			pages{"/s.css": after(500*time.Millisecond, status(200, ".x { display: none }", "Content-Type", "text/css"))})
	}
	t.Run("by a style sheet", func(t *testing.T) {
		s := newStage(t, page(`<link rel="stylesheet" href="/s.css" media="print" onload="this.media = 'all'">`))
		s.run(engine.Job{}, report.Success, "/mail trap=&email="+identity)
	})
	t.Run("once it is filled", func(t *testing.T) {
		s := newStage(t, page(`<script>oninput = () => document.querySelector('.x').hidden = true</script>`))
		s.run(engine.Job{}, report.Failed)
	})
}
