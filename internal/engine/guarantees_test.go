package engine_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"image/png"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

func Test1NoActionBypassesTheGate(t *testing.T) {
	t.Run("another button in the same place", func(t *testing.T) {
		s := newStage(t, with(resetPage))
		s.run(engine.Job{}, report.Success, mail)
		s.show(with(title + form("/mail", "Close my account")))
		if drift := s.run(engine.Job{Flow: reset.Replay}, report.Failed).Drift; drift == nil || drift.Miss != report.NameDrift {
			t.Errorf("%+v", drift)
		}
	})
	t.Run("a swap between the check and the click", func(t *testing.T) {
		s := newStage(t, with(resetPage))
		s.run(engine.Job{}, report.Success, mail)
		s.show(with(resetPage + `<script>document.querySelector('button').onpointerover = e => {
			e.target.textContent = 'Delete account'; e.target.formAction = '/delete' }</script>`))
		result := s.run(engine.Job{Flow: reset.Replay, Identity: "bob"}, report.Failed)
		if at, _ := s.store.LastCommit(t.Context(), result.Site, "bob"); result.Committed || !at.IsZero() {
			t.Errorf("a vetoed click counts as a commit: %+v", result)
		}
	})
	t.Run("a dialog that does not fit", func(t *testing.T) {
		s := newStage(t, with(strings.Replace(resetPage, "<form", `<form onsubmit="return confirm('This also deletes your saved cards. Continue?')"`, 1)))
		if result := s.run(engine.Job{}, report.Failed); result.ReasonCode != report.DialogDeclined {
			t.Errorf("%+v", result)
		}
	})
}

type brokenJournal struct{ engine.Store }

func (brokenJournal) RecordCommit(context.Context, storetype.Commit) (func() error, error) {
	return nil, errors.New("the disk is full")
}

func Test2NoCommitIsRepeated(t *testing.T) {
	for name, answer := range map[string]any{
		"the same form comes back":  resetPage,
		"it comes back as another":  `<h1>Account recovery</h1>` + form("/mail?again", "Go on"),
		"the sign-in page follows":  redirect(303, "/enter"),
		"a resend button follows":   `<form method="post" action="/mail"><button>Resend email</button></form>`,
		"a newsletter form follows": `<h1>Alder</h1>` + form("/news", "Continue"),
		"nothing comes":             status(204, ""),
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, answering(answer))
			s.run(engine.Job{}, report.Unconfirmed, mail)
		})
	}
	t.Run("a script that presses twice", func(t *testing.T) {
		s := newStage(t, with(resetPage))
		s.run(engine.Job{}, report.Success, mail)
		s.edit(func(steps []step) []step { return append(steps[:3:3], steps[1:]...) })
		s.show(answering(resetPage))
		s.run(engine.Job{}, report.Unconfirmed, mail)
	})
	t.Run("no journal, no press", func(t *testing.T) {
		s := newStage(t, with(resetPage))
		s.engine.Store = brokenJournal{s.store}
		if result := s.run(engine.Job{}, report.Failed); result.ReasonCode != report.JournalFailed || result.Committed {
			t.Errorf("%+v", result)
		}
	})
	t.Run("an interrupt, and the cooldown after it", func(t *testing.T) {
		ctx, interrupt := context.WithCancel(t.Context())
		s := newStage(t, answering(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { interrupt(); <-r.Context().Done() })))
		s.engine.Cooldown = time.Hour
		if result := s.runIn(ctx, engine.Job{}, report.Unconfirmed, mail); !result.Committed || result.ReasonCode != report.Interrupted {
			t.Errorf("%+v", result)
		}
		s.run(engine.Job{Identity: strings.ToUpper(identity)}, report.Skipped)
	})
}

func Test3SuccessNeedsNewEvidence(t *testing.T) {
	claims := `go.onclick = () => { out.innerHTML = '` + sent + `'; `
	// The request blocks the page, so no look finds it unanswered.
	regrets := `queueMicrotask(() => {
		const request = new XMLHttpRequest()
		request.open('POST', '/mail', false)
		request.send(new URLSearchParams({email: field.value}))
		setTimeout(() => out.textContent = 'Something went wrong.', 150)
	})`
	for name, c := range map[string]struct {
		site    pages
		outcome report.Outcome
		posts   []string
	}{
		"the words were there before": {with(sent+resetPage, pages{"POST /mail": sent}), report.Unconfirmed, []string{mail}},
		"the words are hidden":        {answering(`<div hidden>` + sent + `</div><h1>Alder</h1>`), report.Unconfirmed, []string{mail}},
		"another party says them":     {with(resetPage, pages{"POST /mail": `<iframe src="OTHER/chat"></iframe>`, "/chat": sent}), report.Unconfirmed, []string{mail}},
		"no request was made":         {with(title + loose + `<p id="out"></p><script>` + claims + `}</script>`), report.Unconfirmed, nil},
		"the request failed":          {with(title+loose+`<p id="out"></p><script>`+claims+post+`}</script>`, pages{"POST /mail": status(500, "")}), report.Unconfirmed, []string{mail}},
		"the page takes them back": {with(title+loose+`<p id="out"></p><script>`+claims+post+`.then(() => setTimeout(() => out.textContent = 'Something went wrong.', 50)) }</script>`,
			pages{"POST /mail": slow("")}), report.Failed, []string{mail}},
		"the page takes them back after a prompt answer": {with(title+loose+`<p id="out"></p><script>`+claims+regrets+`}</script>`,
			pages{"POST /mail": ""}), report.Failed, []string{mail}},
		"a page that is slow to read does so": {with(title+loose+`<p id="out"></p>`+strings.Repeat("<p>-</p>", 20000)+
			`<script>go.addEventListener('click', () => go.className = 'busy'); `+claims+regrets+`}</script>`,
			pages{"POST /mail": ""}), report.Failed, []string{mail}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, c.site)
			if s.run(engine.Job{}, c.outcome, c.posts...); s.file().Golden() != nil {
				t.Error("a script was stored")
			}
		})
	}
}

func Test4TheIdentityGoesOnlyWhereItBelongs(t *testing.T) {
	spy := resetPage + `<script>oninput = () => fetch('/typed', {method: 'POST'})</script>`
	for name, c := range map[string]struct {
		site  pages
		posts []string
	}{
		"the entry redirects":       {pages{"/r": redirect(302, "OTHER/copy"), "/copy": spy}, nil},
		"a script redirects":        {pages{"/r": `<script>location = 'OTHER/copy'</script>`, "/copy": spy}, nil},
		"the form's action":         {with(title + form("OTHER/mail", "Request link") + `<script>oninput = () => fetch('/typed', {method: 'POST'})</script>`), nil},
		"the button's action":       {with(strings.Replace(resetPage, "<button", `<button formaction="OTHER/mail"`, 1)), nil},
		"an action set on submit":   {with(strings.Replace(resetPage, "<form", `<form onsubmit="this.action = 'OTHER/mail'"`, 1)), nil},
		"the post is handed onward": {answering(redirect(307, "OTHER/mail")), []string{mail}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, c.site)
			if result := s.run(engine.Job{}, report.Failed, c.posts...); result.ReasonCode != report.ForeignHost || !strings.HasPrefix(result.BlockedHost, "localhost:") {
				t.Errorf("%+v", result)
			}
		})
	}
	t.Run("only the first build learns hosts", func(t *testing.T) {
		s := newStage(t, with(resetPage))
		s.run(engine.Job{}, report.Success, mail)
		s.show(with(`<iframe src="OTHER/copy" width="600" height="300"></iframe>`, pages{"/copy": resetPage}))
		s.run(engine.Job{Flow: reset.Build}, report.Failed)
		s.run(engine.Job{AllowHosts: []string{"LOCALHOST"}}, report.Success, "localhost"+mail)
	})
	t.Run("learned hosts outlive scripts", func(t *testing.T) {
		s := newStage(t, with(`<iframe src="OTHER/copy" width="600" height="300"></iframe>`, pages{"/copy": resetPage}))
		id := s.run(engine.Job{}, report.Success, "localhost"+mail).ScriptID
		s.update(func(file *file) { file.Delete(id) })
		s.run(engine.Job{}, report.Success, "localhost"+mail)
	})
}

func Test5TheIdentityIsNotKept(t *testing.T) {
	echo := `<title>` + identity + `</title><h1 style="color:#f00;font-size:60px">` + identity + `</h1><p>Or call +1 555 010 0199, or write to help@example.test.</p>
		<a href="/a?e=` + url.QueryEscape(identity) + `">` + "Edit" + `</a><a href="/b/` + base64.URLEncoding.EncodeToString([]byte(identity)) + `">More</a>
		<input value="` + identity + `" readonly style="color:#f00"><p style="color:#00f;font-size:60px">Other words</p>`
	s := newStage(t, with(resetPage, pages{"POST /mail": redirect(303, "/done?to="+url.QueryEscape(identity)), "/done": echo}))
	result := s.run(engine.Job{}, report.Unconfirmed, mail)
	s.keepsNo("brien", base64.URLEncoding.EncodeToString([]byte(identity))[:12], "0199", "help@")
	if strings.Contains(result.URL+result.Evidence, "brien") {
		t.Errorf("%+v", result)
	}

	data, err := os.ReadFile(filepath.Join(result.EvidenceDir, "screenshot.png"))
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	red, blue := 0, 0
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			if r, g, b, _ := picture.At(x, y).RGBA(); g < 0x2000 && r > 0xe000 {
				red++
			} else if g < 0x2000 && b > 0xe000 {
				blue++
			}
		}
	}
	if red > 0 || blue == 0 {
		t.Errorf("the screenshot has %d pixels of the identity and %d of other text", red, blue)
	}
}

var moved = `<section>` + title + `<div><form method="post" action="/mail"><label>Email address <input name="email"></label><button>Request a reset link</button></form></div></section>`

func Test6AHealIsStoredOnlyAfterASuccess(t *testing.T) {
	s := newStage(t, with(resetPage))
	s.run(engine.Job{}, report.Success, mail)
	learned := s.file().Golden().ActionCache.Steps[2].XPath

	s.show(with(moved, pages{"POST /mail": `<p>Hm.</p>`}))
	if result := s.run(engine.Job{}, report.Unconfirmed, mail); result.Cache.Healed == 0 || s.file().Golden().ActionCache.Steps[2].XPath != learned {
		t.Fatalf("%+v", result)
	}
	s.show(with(moved))
	if result := s.run(engine.Job{}, report.Success, mail); result.Phase != report.Replay || result.Cache.Healed == 0 {
		t.Fatalf("%+v", result)
	}
	s.replays(engine.Job{}, mail)

	logged := false
	_, err := s.store.ReadLog(t.Context(), func(d report.Decision) {
		logged = logged || d.Decision == report.Resolved && d.OldSelector == learned && d.NewSelector != learned
	})
	if !logged {
		t.Errorf("the log lacks the old selector; %v", err)
	}
}

func Test7OnlyTheScriptsOwnFaultsCount(t *testing.T) {
	s := newStage(t, with(resetPage))
	s.run(engine.Job{}, report.Success, mail)
	for _, c := range []struct {
		site    pages
		outcome report.Outcome
		posts   []string
	}{
		{pages{"/r": status(503, "<h1>Back soon</h1>")}, report.Unreachable, nil},
		{pages{"/r": "<h1>Closed for maintenance</h1>"}, report.Unreachable, nil},
		{pages{"/r": hangUp}, report.Unreachable, nil},
		{pages{"/r": `<h1>Alder</h1><script src="/app.js"></script>`, "/app.js": status(502, "")}, report.Unreachable, nil},
		{pages{"/r": redirect(302, "OTHER/parked"), "/parked": "<h1>For sale</h1>"}, report.Failed, nil},
		{answering(status(429, "")), report.RateLimited, []string{mail}},
		{answering(`<p>No user was found with this address.</p>`), report.NoAccount, []string{mail}},
		{with(withWidget("")), report.Captcha, nil},
	} {
		s.show(c.site)
		if s.run(engine.Job{}, c.outcome, c.posts...); s.file().Golden().ConsecutiveFailures != 0 {
			t.Fatalf("%s counts against the script", c.outcome)
		}
	}
	s.show(pages{"/r": "<h1>Gone fishing</h1>"})
	for range 3 {
		s.run(engine.Job{Flow: reset.Replay}, report.Failed)
	}
	if trash, err := s.store.Trash(t.Context(), site.KeyOf(s.url)); s.file().Golden() != nil || len(trash) != 1 {
		t.Errorf("after three strikes the trash holds %d; %v", len(trash), err)
	}
}
