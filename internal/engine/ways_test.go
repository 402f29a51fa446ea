package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// signInWith returns a sign-in form with more controls after its button.
func signInWith(more string) string {
	return `<h1>Log in</h1><form id="enter" method="post" action="/session"><label>Email <input id="field" name="email"></label>
		<label id="secret">Password <input type="password"></label><button id="in">Log in</button>` + more + `</form>`
}

// panels returns a card with a sign-in and a reset, whose link gives it the class "on".
func panels(css, href, onOpen string) string {
	return `<style>#card { position: relative; width: 500px; height: 240px } section { width: 500px; height: 240px; background: #fff }` + css + `</style>
		<div id="card"><div id="track"><section id="a">` + signInWith(`<a id="lost" href="`+href+`">Lost your password?</a>`) + `</section>
		<section id="b">` + resetPage + `</section></div></div><script>lost.onclick = () => { card.className = 'on'; ` + onOpen + ` }</script>`
}

func TestAPanelThatIsTurnedAwayIsOpened(t *testing.T) {
	const (
		stacked = `section { position: absolute; top: 0 } `
		flips   = stacked + `#track { transform-style: preserve-3d; transition: .3s } section { backface-visibility: hidden } `
		row     = `#card { overflow: hidden } #track { display: flex; width: 1000px; transition: .3s } .on #track { transform: translateX(-500px) }`
	)
	for name, page := range map[string]string{
		"a flip card":           panels(flips+`#b, .on #track { transform: rotateY(180deg) }`, "#", ""),
		"a card with rotate":    panels(flips+`#b, .on #track { rotate: y 180deg }`, "#", ""),
		"a sliding track":       panels(row, "#", ""),
		"a fragment that loads": panels(row, "#lost-password", ""),
		"a track that rises":    panels(`#card { overflow: hidden } .on #track { margin-top: -240px } section { overflow: auto }`, "#", ""),
		"a drawer in the card":  panels(`#card { overflow: clip } #b { position: absolute; top: 0; left: 100% } .on #b { left: 0 }`, "#", ""),
		"a drawer of the page":  panels(`#b { position: absolute; top: 0; left: -520px } .on #b { left: 0 }`, "#", ""),
		"a panel under another": panels(stacked+`#a { z-index: 1 } .on #b { z-index: 2 }`, "#reset", ""),
		"an inert dialog":       panels("", "#", "b.inert = false") + `<script>b.inert = true; b.role = 'dialog'</script>`,
		"a form that turns into the reset": signInWith(`<a id="lost" href="/r?lost">Lost your password?</a>`) + `<script>lost.onclick = () => {
			history.pushState(0, '', lost.href); secret.hidden = lost.hidden = true; enter.action = '/mail'; enter.in.textContent = 'Reset password'; return false }</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(page))
			s.run(engine.Job{}, report.Success, mail)
			if steps := s.file().Scripts[0].ActionCache.Steps; !slices.ContainsFunc(steps, func(step script.Step) bool { return strings.Contains(step.Instruction, "Lost your") }) {
				t.Errorf("the script lacks the opener: %+v", steps)
			}
			s.replays(engine.Job{}, mail)
		})
	}
}

func TestAForgotButtonGetsTheIdentityFirst(t *testing.T) {
	const second = `<button formaction="/mail">Lost your password?</button>`
	for name, page := range map[string]string{
		"a second submit button": signInWith(second),
		"with no password yet":   strings.Replace(firstPage, "</form>", second+"</form>", 1),
		"disabled at first": signInWith(`<button type="button" id="go" disabled>Lost your password?</button>`) +
			`<script>field.oninput = () => go.disabled = false</script>` + live,
		"one that only opens the form": signInWith(`<button id="go">Lost your password?</button>`) +
			`<script>go.onclick = () => { document.body.innerHTML = '` + resetPage + `'; return false }</script>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(page))
			s.run(engine.Job{}, report.Success, mail)
			s.replays(engine.Job{}, mail)
		})
	}
}

func TestAReplayDoesNotRepeatAnEmptyPress(t *testing.T) {
	s := newStage(t, with(signInWith(`<button type="button" id="go">Lost your password?</button><p id="note"></p>`)+`<script>go.onclick = () =>
		field.value ? `+post+showSent+` : fetch('/empty', {method: 'POST'}).then(() => note.textContent = 'Enter your email first.')</script>`))
	s.run(engine.Job{}, report.Success, "/empty", mail)
	s.replays(engine.Job{}, mail)
}

func TestTheWayLeadsThroughSignUp(t *testing.T) {
	s := newStage(t, with(resetPage, pages{
		"/":    `<h1>Alder</h1><a href="/new">Sign up</a>`,
		"/new": `<h1>Alder</h1>` + form("/create", "Continue") + `<a href="/enter">Log in</a>`,
	}))
	s.run(from("/"), report.Success, mail)
}

func TestAFormWantsTheNameAndTheAddress(t *testing.T) {
	s := newStage(t, with(title+`<form method="post" action="/mail"><label>Username <input name="f1" required></label>
		<label>Your email <input name="f2" required></label><button>Continue</button></form>`))
	const both = "/mail f1=ada&f2=" + identity
	lacks := func(job engine.Job, value string) {
		t.Helper()
		if result := s.run(job, report.NeedsInput); !strings.HasSuffix(result.Reason, fmt.Sprint(" ", value)) {
			t.Errorf("%+v", result)
		}
	}
	lacks(engine.Job{}, "USERNAME")
	byAddress := engine.Job{Values: map[string]string{"username": "ada"}}
	s.run(byAddress, report.Success, both)
	s.replays(byAddress, both)
	lacks(engine.Job{Identity: "ada"}, "EMAIL")
	// A vault's run gives these.
	byName := engine.Job{Identity: "ada", AddressAtHand: true, Secrets: map[string]engine.Secret{"EMAIL": {Text: identity, Site: s.url}}}
	s.replays(byName, both)
	byName.Flow = reset.Build
	s.run(byName, report.Success, both)
	s.replays(byAddress, both)
}
