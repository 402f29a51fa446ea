package engine_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

func TestADryRunStopsAtTheFirstSubmit(t *testing.T) {
	s := newStage(t, with(title+form("/who", "Continue"), pages{
		"POST /who": `<form method="post" action="/mail"><label><input type="radio" name="via" value="mail"> By email</label><button>Send</button></form>`,
	}))
	dry := engine.Job{DryRun: true}
	s.run(dry, report.Ready)
	s.run(engine.Job{}, report.Success, "/who email="+identity, "/mail via=mail")
	s.engine.Cooldown, dry.Identity = time.Hour, "bob"
	result := s.run(dry, report.Ready)
	if result.Committed || *result.DryRun != (report.DryRun{Checked: 3, Unchecked: 2}) || s.file().Golden().TotalRuns != 1 {
		t.Errorf("%+v, %+v", result, result.DryRun)
	}
	// It leaves no cooldown.
	s.run(engine.Job{Identity: "bob"}, report.Success, "/who email=bob", "/mail via=mail")
}

// firstSteps are ways in which a step before the commit makes a site act. Each leads to the last button.
var firstSteps = map[string]struct{ control, label, posted string }{
	"a form":                     {`<form method="post" action="/wipe"><button>Tidy</button></form>`, "Tidy", "/wipe"},
	"a script":                   {`<button onclick="fetch('/wipe', {method: 'POST'}).then(() => location = '/next')">Tidy</button>`, "Tidy", "/wipe"},
	"another party's API":        {`<button onclick="fetch('OTHER/wipe', {method: 'POST', mode: 'no-cors'}).then(() => location = '/next')">Tidy</button>`, "Tidy", "localhost/wipe"},
	"a link that submits":        {`<form id="f" method="post" action="/wipe"></form><a href="#" onclick="f.submit()">Tidy</a>`, "Tidy", "/wipe"},
	"a beacon":                   {`<a href="/next" onclick="navigator.sendBeacon('/wipe')">Tidy</a>`, "Tidy", "/wipe"},
	"a link to a page that acts": {`<a href="/acts">Tidy</a>`, "Tidy", "/wipe"},
}

func blog(first, next string) pages {
	return pages{
		"/r": "<h1>Drafts</h1>" + first, "POST /wipe": next, "/next": next, "POST /publish": "Published.",
		"/acts": `<script>fetch('/wipe', {method: 'POST'}).then(() => location = '/next')</script>`,
	}
}

func TestADryRunSendsNothing(t *testing.T) {
	const publish = `<form method="post" action="/publish"><button>Publish</button></form>`
	for name, c := range firstSteps {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, blog(c.control, publish))
			job := s.flow("published", "click|"+c.label, "click|Publish")
			dry := job
			dry.DryRun = true
			for range 2 {
				if result := s.run(dry, report.Ready); result.Committed || result.DryRun.Checked < 2 {
					t.Errorf("%+v, %+v", result, result.DryRun)
				}
				s.run(job, report.Success, c.posted, "/publish")
			}
		})
	}
	t.Run("a plain link that deletes", func(t *testing.T) {
		site := blog(`<a href="/gone">Delete draft</a>`, publish)
		site["/gone"] = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the draft was deleted") })
		s := newStage(t, site)
		job := s.flow("published", "click|Delete draft", "click|Publish")
		job.DryRun = true
		s.run(job, report.Ready)
	})
	t.Run("a field that sends itself", func(t *testing.T) {
		s := newStage(t, with(title+loose+`<script>field.oninput = () => `+post+`</script>`))
		s.run(engine.Job{DryRun: true}, report.Ready)
	})
}

func TestAFlowThatStopsAdmitsWhatItSent(t *testing.T) {
	for name, c := range firstSteps {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, blog(c.control, "<h1>Your post</h1>"))
			if result := s.run(s.flow("published", "click|"+c.label, "click|Publish"), report.Failed, c.posted); !result.Committed {
				t.Errorf("%+v", result)
			}
		})
	}
	t.Run("but not what the page sends unasked", func(t *testing.T) {
		site := blog(`<a href="/next" onclick="navigator.sendBeacon('OTHER/b')">Tidy</a><script>fetch('/visit', {method: 'POST'})</script>`, "<h1>Your post</h1>")
		site["POST /visit"] = ""
		s := newStage(t, site)
		result, err := s.engine.Run(t.Context(), s.job(s.flow("published", "wait|500", "click|Tidy", "click|Publish")))
		if err != nil || result.Outcome != report.Failed || result.Committed {
			t.Errorf("%+v, %v", result, err)
		}
	})
}

func TestADryRunReadsByGraphQLAndStillFindsABrokenScript(t *testing.T) {
	site := func(form string) pages {
		return pages{
			"/r": `<button onclick="navigator.sendBeacon('/b'); fetch('/graphql', {method: 'POST', body: JSON.stringify({query: 'query Page { html }'})})
				.then(r => r.text()).then(html => document.body.innerHTML = html)">Forgot your password?</button>`,
			"POST /graphql": form, "POST /mail": sent, "POST /b": "",
		}
	}
	const query = `/graphql {"query":"query Page { html }"}`
	s := newStage(t, site(resetPage))
	if result, err := s.engine.Run(t.Context(), s.job(engine.Job{})); err != nil || result.Outcome != report.Success {
		t.Fatalf("%+v, %v", result, err)
	}
	dry := engine.Job{Flow: reset.Replay, DryRun: true}
	s.posts = nil
	if result := s.run(dry, report.Ready, query); result.DryRun.Unchecked > 0 || result.Committed {
		t.Errorf("%+v, %+v", result, result.DryRun)
	}
	s.show(site("<h1>Alder</h1><a href='/shop'>Shop</a>"))
	s.run(dry, report.Failed, query)
}
