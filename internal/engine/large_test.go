package engine_test

import (
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// crowd is enough controls for a replay to take only a glance at the page.
var crowd = `<section><h2>Shop</h2>` + strings.Repeat(`<p>A kettle <button>Add to basket</button></p>`, 120) + `</section>`

func TestALargePageIsHeldToTheSameRules(t *testing.T) {
	const chooser = `<form method="post" action="/more"><label><input type="radio" name="via" value="sms" checked> By SMS</label>
		<label><input type="radio" name="via" value="mail"> By email</label><button>Continue</button></form>`
	for name, c := range map[string]struct {
		after   pages
		outcome report.Outcome
		posts   []string
	}{
		"nothing changes":         {with(resetPage+crowd, pages{"POST /mail": crowd + sent}), report.Success, []string{mail}},
		"the form moves":          {with(crowd + "<main>" + resetPage + "</main>"), report.Success, []string{mail}},
		"the button is reworded":  {with(title + form("/mail", "Send me a reset link") + crowd), report.Success, []string{mail}},
		"the button turns":        {with(title + form("/mail", "Delete my account") + crowd), report.Failed, nil},
		"a refusal at the foot":   {with(resetPage+crowd, pages{"POST /mail": sent + crowd + "<p>Too many requests. Try again later.</p>"}), report.RateLimited, []string{mail}},
		"old words prove nothing": {with(resetPage+crowd+sent, pages{"POST /mail": crowd + sent}), report.Unconfirmed, []string{mail}},
		"a step is added":         {with(resetPage+crowd, pages{"POST /mail": crowd + chooser, "POST /more": sent}), report.Success, []string{mail, "/more via=mail"}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(resetPage+crowd))
			s.run(engine.Job{}, report.Success, mail)
			s.show(c.after)
			s.run(engine.Job{Flow: reset.Replay}, c.outcome, c.posts...)
			for path, content := range s.stored() {
				if strings.Contains(content, `"brief"`) && !strings.Contains(path, "snapshot.json") {
					t.Errorf("%s has learned from a glance", path)
				}
			}
		})
	}
}

func TestAGlanceOverlooksNoTwin(t *testing.T) {
	opener := func(id string) string {
		return `<button id="` + id + `" onclick="fetch('/` + id + `', {method: 'POST'}).then(() => box.showModal())">Forgot password?</button>`
	}
	page := func(more string) pages {
		return with(`<h1>Log in</h1>`+opener("open")+more+`<dialog id="box">`+resetPage+`</dialog>`+crowd, pages{"POST /open": "", "POST /twin": ""})
	}
	s := newStage(t, page(""))
	s.run(engine.Job{}, report.Success, "/open", mail)
	// With no selector of wording, nothing has the probe describe the twin in full.
	s.edit(func(steps []step) []step {
		steps[1].Selectors = snapshot.Selectors{}
		return steps
	})
	s.show(page(opener("twin")))
	result, err := s.engine.Run(t.Context(), s.job(engine.Job{Flow: reset.Replay, DryRun: true}))
	if err != nil || result.Cache.Misses[report.Ambiguous] == 0 {
		t.Fatalf("the twin went unnoticed: %v %+v", err, result)
	}
}
