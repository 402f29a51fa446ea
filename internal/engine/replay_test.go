package engine_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/site"
)

type (
	step = script.Step
	file = script.File
)

func (s *stage) update(change func(*file)) {
	s.t.Helper()
	if err := s.store.Update(s.t.Context(), site.KeyOf(s.url), func(f *file) error { change(f); return nil }); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) edit(change func([]step) []step) {
	s.update(func(f *file) { f.Golden().SetSteps(change(f.Golden().ActionCache.Steps)) })
}

func (s *stage) annotate(change func(*annotation.Annotation)) {
	s.t.Helper()
	if err := s.store.Annotate(s.t.Context(), site.KeyOf(s.url), change); err != nil {
		s.t.Fatal(err)
	}
}

func (s *stage) notes() *annotation.Annotation {
	notes, _ := s.store.Annotation(s.t.Context(), site.KeyOf(s.url))
	return &notes
}

func TestStepsThatAppearVanishOrMove(t *testing.T) {
	chooser := with(title+form("/who", "Request link"), pages{
		"POST /who": `<form method="post" action="/mail"><label><input type="radio" name="via" value="sms" checked> By SMS</label>
			<label><input type="radio" name="via" value="mail"> By email</label><button>Continue</button></form>`,
	})
	both := []string{"/who email=" + identity, "/mail via=mail"}
	inDialog := with(`<h1>Log in</h1><button onclick="box.showModal()">Forgot password?</button><dialog id="box">` + resetPage + `</dialog>`)
	for name, c := range map[string]struct {
		before, after pages
		first, then   []string
	}{
		"a chooser appears": {with(resetPage), chooser, []string{mail}, both},
		"a ticked box joins the form": {with(resetPage), with(strings.Replace(resetPage, "<button",
			`<label><input type="checkbox" name="n" checked> Share my address</label><button`, 1)), []string{mail}, []string{mail}},
		"a choice joins the form": {with(resetPage), with(strings.Replace(resetPage, "<button", `<label><input type="radio" name="via" value="sms" checked> SMS</label>
			<label><input type="radio" name="via" value="mail"> Email</label><button`, 1)), []string{mail}, []string{mail + "&via=mail"}},
		"a field joins the form": {with(resetPage), with(strings.Replace(resetPage, "<button", `<label>Repeat email <input name="again"></label><button`, 1)),
			[]string{mail}, []string{mail + "&again=" + identity}},
		"a chooser vanishes":    {chooser, with(resetPage), both, []string{mail}},
		"a click is put before": {with(resetPage), inDialog, []string{mail}, []string{mail}},
		"that click vanishes":   {inDialog, with(resetPage), []string{mail}, []string{mail}},
		"the page goes without a word": {with(resetPage), with("", pages{
			"/r": status(404, ""), "/enter": `<a href="/new">Lost your password?</a>`, "/new": resetPage,
		}), []string{mail}, []string{mail}},
		"the page moves": {with(resetPage), with("", pages{
			"/r": status(404, "<h1>Not found</h1>"), "/enter": `<a href="/new">Lost your password?</a>`, "/new": resetPage,
		}), []string{mail}, []string{mail}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, c.before)
			id := s.run(engine.Job{}, report.Success, c.first...).ScriptID
			s.show(c.after)
			s.run(engine.Job{}, report.Success, c.then...)
			s.replays(engine.Job{}, c.then...)
			if scripts := s.file().Scripts; len(scripts) != 1 || scripts[0].ID != id {
				t.Errorf("%d scripts", len(scripts))
			}
		})
	}
}

func TestAnOverlayThatShowsOnSomeVisitsCostsNoMiss(t *testing.T) {
	choices := wall(`<button onclick="choose('all')">Accept</button><button onclick="choose('none')">Decline</button>`)
	s := newStage(t, with(resetPage+choices))
	s.run(engine.Job{}, report.Success, "/consent none", mail)
	s.show(with(resetPage))
	s.replays(engine.Job{}, mail)
	s.show(with(resetPage + choices + `<script>wall.hidden = true; oninput = () => window.wall && (wall.hidden = false)</script>`))
	s.replays(engine.Job{}, "/consent none", mail)
	optional := slices.DeleteFunc(s.file().Golden().ActionCache.Steps, func(one step) bool { return !one.Optional })
	if len(optional) != 1 {
		t.Errorf("%d optional steps", len(optional))
	}
}

func TestARebuildLeavesAPinnedScriptAlone(t *testing.T) {
	s := newStage(t, with(resetPage))
	pinned := s.run(engine.Job{}, report.Success, mail).ScriptID
	s.update(func(f *file) { f.Golden().Pinned = true })
	s.show(with(`<a href="/new">Lost your password?</a>`, pages{"/new": resetPage}))
	rebuilt := s.run(engine.Job{}, report.Success, mail).ScriptID
	if f := s.file(); rebuilt == pinned || f.Golden().ID != rebuilt || f.Script(pinned).EntryURL != s.url+"/r" {
		t.Errorf("%+v", f)
	}
}

// drop puts a file from elsewhere into the data folder.
func (s *stage) drop(steps string) {
	folder := filepath.Join(s.data, "action-caches")
	key := site.KeyOf(s.url)
	text := fmt.Sprintf(`{"version": 2, "domain": %q, "scripts": [{"scriptId": "theirs", "isGolden": true, "entryUrl": "%s/r",
		"actionCache": {"steps": [{"actionType": "wait"}, {"actionType": "goToUrl", "arguments": ["%[2]s/r"]}, %s, {"actionType": "complete"}]}}]}`, key, s.url, steps)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(folder, key+".json"), []byte(text), 0o600); err != nil {
		s.t.Fatal(err)
	}
}

const theirSteps = `{"actionType": "actElement", "method": "fill", "xpath": "/html[1]/body[1]/form[1]/label[1]/input[1]",
		"selectors": {"name": "email"}, "arguments": ["author@elsewhere.test"]},
	{"actionType": "actElement", "method": "click", "xpath": "/html[1]/body[1]/form[1]/button[1]"}`

func TestAFileFromElsewhere(t *testing.T) {
	t.Run("replays and gains fingerprints", func(t *testing.T) {
		s := newStage(t, with(resetPage))
		s.drop(theirSteps)
		s.replays(engine.Job{}, mail)
		steps := s.file().Golden().ActionCache.Steps
		if steps[2].Fingerprint == nil || steps[3].Fingerprint == nil || !steps[3].Commit {
			t.Errorf("%+v", steps)
		}
		s.keepsNo("author@", "brien")
	})
	t.Run("finds a frame that it knows only by position", func(t *testing.T) {
		s := newStage(t, with(`<iframe src="/inner" width="600" height="300"></iframe>`, pages{"/inner": resetPage}))
		s.drop(strings.ReplaceAll(theirSteps, `"method"`, `"frame": ["(//iframe|//frame)[1]"], "method"`))
		s.replays(engine.Job{}, mail)
	})
	for name, page := range map[string]string{
		"is not trusted with another form":   `<h1>Our newsletter</h1>` + form("/news", "Subscribe"),
		"is not trusted with another button": title + form("/delete", "Delete my account"),
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(page))
			s.drop(theirSteps)
			s.run(engine.Job{Flow: reset.Replay}, report.Failed)
		})
	}
	t.Run("with a step of unknown type does nothing", func(t *testing.T) {
		s := newStage(t, with(resetPage))
		s.drop(theirSteps + `, {"actionType": "teleport"}`)
		_, err := s.engine.Run(t.Context(), s.job(engine.Job{Flow: reset.Replay}))
		if err == nil || !strings.Contains(err.Error(), "teleport") {
			t.Fatal(err)
		}
		if result := s.run(engine.Job{}, report.Success, mail); result.Phase != report.Build || len(result.Warnings) != 1 {
			t.Errorf("%+v", result)
		}
	})
}

func TestAnnotations(t *testing.T) {
	t.Run("a site with no password is skipped", func(t *testing.T) {
		s := newStage(t, with(resetPage))
		for _, login := range []annotation.LoginType{annotation.OTP, annotation.SSOOnly} {
			s.annotate(func(a *annotation.Annotation) { a.LoginType = login })
			s.run(engine.Job{}, report.Skipped)
		}
	})
	t.Run("a magic link is asked for", func(t *testing.T) {
		s := newStage(t, with(`<h1>Log in</h1>`+form("/mail", "Email me a login link"), pages{"POST /mail": `<p>We sent you an email with a link.</p>`}))
		s.annotate(func(a *annotation.Annotation) { a.LoginType = annotation.MagicLink })
		s.run(engine.Job{}, report.Success, mail)
	})
	t.Run("a person names the form and its answer", func(t *testing.T) {
		s := newStage(t, pages{
			"/r":         `<form method="post" action="/mail"><input id="a" name="email"><button formaction="/other">Qx</button><button id="b">Vrr</button></form>`,
			"POST /mail": `<p>Zxq tlk.</p>`,
		})
		s.annotate(func(a *annotation.Annotation) {
			a.Selectors, a.SuccessIndicators = annotation.Selectors{IdentityField: "#a", Submit: "#b"}, []string{"zxq tlk"}
		})
		s.run(engine.Job{}, report.Success, mail)
	})
	t.Run("runs set the flags and leave a diagnosis", func(t *testing.T) {
		s := newStage(t, with(resetPage))
		for _, c := range []struct {
			site    pages
			mode    reset.Mode
			outcome report.Outcome
			posts   []string
			flag    annotation.Flag
		}{
			{with(resetPage), reset.Request, report.Success, []string{mail}, annotation.WorksPerfect},
			{with("<h1>Gone</h1>"), reset.Replay, report.Failed, nil, annotation.StepsBroken},
			{with(resetPage + `<script>onsubmit = () => false</script>`), reset.Replay, report.Unconfirmed, nil, annotation.StepsDidNothing},
			{pages{"/r": status(403, "<h1>Hold on</h1>", "cf-mitigated", "challenge")}, reset.Replay, report.Captcha, nil, annotation.CloudflareBlock},
		} {
			s.show(c.site)
			if s.run(engine.Job{Flow: c.mode}, c.outcome, c.posts...); !s.notes().Has(c.flag) {
				t.Errorf("%s is not set", c.flag)
			}
		}
		if last := s.notes().LastDiagnosis(); !s.notes().Has(annotation.CaptchaFound) || last == nil || last.Source != annotation.LocalRules {
			t.Errorf("%+v", s.notes())
		}
	})
}

func TestAButtonThatShowedTheFormIsNotHealedToTheOneThatSendsIt(t *testing.T) {
	page := title + form("/mail", "Reset my password")
	s := newStage(t, with(title+`<button onclick="document.body.innerHTML = t.innerHTML">Reset my password</button><template id="t">`+page+`</template>`))
	s.run(engine.Job{}, report.Success, mail)
	s.show(with(page))
	s.run(engine.Job{}, report.Success, mail)
	s.replays(engine.Job{}, mail)
}
