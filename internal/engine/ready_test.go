package engine_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

func TestAFurtherStepWithTheSameLabel(t *testing.T) {
	s := newStage(t, with(title+loose+`<dialog id="ask"><p>Is this your account?</p><button id="again"></button></dialog><script>
		again.textContent = go.textContent
		go.onclick = () => setTimeout(() => ask.showModal(), 400)
		again.onclick = () => `+post+`.then(() => document.body.innerHTML = '`+sent+`')</script>`))
	s.run(engine.Job{}, report.Success, mail)
	s.replays(engine.Job{}, mail)
}

func TestAProofInAWorkerIsWaitedFor(t *testing.T) {
	s := newStage(t, with(title+`<form method="post" action="/mail"><label>Email <input name="email"></label>
		<input type="hidden" name="k" id="k"><button>Send reset link</button></form>
		<script>new Worker(URL.createObjectURL(new Blob(['setTimeout(() => postMessage(1), 900)']))).onmessage = () => k.value = 1</script>`))
	s.run(engine.Job{}, report.Success, "/mail email="+identity+"&k=1")
}

func TestALostClickIsMadeAgain(t *testing.T) {
	signIn := `<h1>Sign in</h1><form method="post" action="/session"><label>Email <input id="user" autofocus></label>
		<p id="note" hidden style="height:60px">Required</p><p><label>Password <input type="password"></label><button>Sign in</button></form>`
	for name, page := range map[string]string{
		"the link moves":             `<a href="/x7">Forgot password?</a><script>user.onblur = () => note.hidden = false</script>`,
		"the first click is unheard": `<button id="b">Forgot password?</button><script>user.blur(); b.onclick = () => b.onclick = () => location = '/x7'</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			newStage(t, with(signIn+page, pages{"/x7": resetPage})).run(engine.Job{}, report.Success, mail)
		})
	}
}

func TestAPathThatLeadsNowhereIsNoStep(t *testing.T) {
	var steps []string
	s := newStage(t, pages{"/r": `<h1>Alder</h1>`, "/": `<h1>Not here</h1>`})
	result := s.run(engine.Job{OnEvent: func(e report.Event) {
		if e.Kind == report.Acted {
			steps = append(steps, e.Text)
		}
	}}, report.NoForm)
	if len(steps) == 0 || slices.ContainsFunc(steps, func(step string) bool { return !strings.HasSuffix(step, "/r") }) {
		t.Errorf("%q", steps)
	}
	if advice := result.Diagnosis.Recommendation; strings.Contains(advice, "URL") {
		t.Error(advice)
	}
}

func TestASubmitWaitsForTheCheckOfAFieldThatLosesTheFocus(t *testing.T) {
	var checking atomic.Bool
	s := newStage(t, with(resetPage+`<script>document.forms[0].email.onchange = () => fetch('/check')</script>`, pages{
		"/check": http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
			checking.Store(true)
			time.Sleep(300 * time.Millisecond)
			checking.Store(false)
		}),
		"POST /mail": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			time.Sleep(100 * time.Millisecond) // a check that has left with the submit has arrived by now
			if checking.Load() {
				t.Error("the submit overtook the check")
			}
			fmt.Fprint(w, sent)
		}),
	}))
	s.run(engine.Job{}, report.Success, mail)
	s.replays(engine.Job{}, mail)
}

func TestARequestThatCameBeforeTheFormIsNotLearnedAsAWait(t *testing.T) {
	s := newStage(t, with(`<script>fetch('/token').then((r) => r.text()).then(() => document.body.innerHTML = '`+resetPage+`')</script>`, pages{"/token": "x"}))
	s.run(engine.Job{}, report.Success, mail)
	for _, step := range s.file().Golden().ActionCache.Steps {
		if step.WaitsFor != "" {
			t.Errorf("%s waits for %s", &step, step.WaitsFor)
		}
	}
}
