package engine_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
)

// sendLoose sends the loose form with the value of an expression.
func sendLoose(value string) string {
	return `<script>go.onclick = () => fetch('/mail', {method: 'POST', body: new URLSearchParams({email: ` + value + `})})
		.then(r => r.text()).then(html => document.body.innerHTML = html)</script>`
}

func TestControlsAreLearnedAndReplayed(t *testing.T) {
	components := func(mode string) string {
		return title + `<form id="f" method="post" action="/mail"></form><x-text form="f" name="email" aria-label="Email"></x-text>
			<x-press form="f">Request link</x-press><script>
			for (const [tag, html] of [['x-text', '<input>'], ['x-press', '<button style="padding:0;border:0"><slot></slot></button>']])
			customElements.define(tag, class extends HTMLElement { static formAssociated = true
				constructor() { super(); const me = this.attachInternals(), root = this.attachShadow({mode: '` + mode + `'})
					root.innerHTML = html
					root.firstChild.oninput = e => me.setFormValue(e.target.value)
					if (tag == 'x-press') root.firstChild.onclick = () => me.form.submit() } })</script>`
	}
	suggesting := func(closer string) string {
		return title + `<label>Email <input id="field"></label><div id="list" hidden style="position:absolute;width:300px;height:80px;background:#fff">
			<div role="option" onclick="field.value = 'other@example.test'">other@example.test</div></div><p><button id="go">Request link</button></p>
			<script>field.oninput = () => list.hidden = false;` + closer + `</script>` + sendLoose("field.value")
	}
	locked := func(opener string) string {
		return title + strings.Replace(loose, "<input", "<input readonly "+opener, 1) + sendLoose("field.value")
	}
	for name, c := range map[string]struct {
		page     string
		keyByKey bool
	}{
		"plain":                      {page: resetPage},
		"open components":            {page: components("open")},
		"closed components":          {page: components("closed")},
		"opens a while after focus":  {page: locked(`onfocus="setTimeout(() => this.readOnly = false, 200)"`)},
		"opens on a click":           {page: locked(`onclick="this.readOnly = false"`)},
		"list closes on a click":     {page: suggesting(`document.onclick = () => list.hidden = true`)},
		"list closes on Escape only": {page: suggesting(`document.onkeydown = e => list.hidden = e.key == 'Escape'`)},
		"mask takes each key": {title + loose + `<script>let kept = ''
			field.onkeydown = e => { e.preventDefault(); field.value = kept += e.key }</script>` + sendLoose("kept"), true},
		"keys enable the button": {title + loose + `<script>let n = 0; go.disabled = true
			addEventListener('keydown', () => go.disabled = ++n < 5)</script>` + sendLoose("field.value"), true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(c.page))
			s.run(engine.Job{}, report.Success, mail)
			steps := s.file().Scripts[0].ActionCache.Steps
			if got := slices.ContainsFunc(steps, func(step script.Step) bool { return step.KeyByKey }); got != c.keyByKey || len(steps) != 4 {
				t.Errorf("key by key: %t, in %d steps", got, len(steps))
			}
			s.replays(engine.Job{}, mail)
		})
	}
}

func TestSingleKeysTakeNoPartOfTheIdentityElsewhere(t *testing.T) {
	s := newStage(t, with(title+loose+`<script>field.onkeyup = () => field.value.length > 15 && fetch('OTHER/keys', {method: 'POST', body: field.value})</script>`+sendLoose("field.value")))
	s.run(engine.Job{}, report.Success, mail)
}

// dropdown returns a reset form whose control, with the id pick, lists the options as its button goes down.
func dropdown(control, role string, options ...string) string {
	return title + `<form method="post" action="/mail"><label>Email <input name="email"></label><input type="hidden" name="by" id="by" value="SMS">
		<p id="cap">Deliver by</p>` + control + `<button>Request link</button></form><script>
		const main = document.querySelector('form')
		pick.onmousedown = () => { main.ariaHidden = true
			document.body.insertAdjacentHTML('beforeend', '<div id="menu" style="position:fixed;inset:0;padding:200px;background:#fff">' +
				'` + strings.Join(options, ",") + `'.split(',').map(o => '<div ` + role + `>' + o + '</div>').join('') + '</div>')
			menu.onclick = e => { if (e.target == menu) return
				by.value = shown[shown.localName == 'input' ? 'value' : 'textContent'] = e.target.textContent; menu.remove(); main.ariaHidden = null } }</script>`
}

const combobox = `<div id="pick" role="combobox" tabindex="0" aria-labelledby="cap"><span id="shown">SMS</span></div>`

func TestAResetChoosesEmailInACustomDropdown(t *testing.T) {
	const option = `role="option"`
	for name, c := range map[string][2]string{
		"combobox":        {combobox, option},
		"button":          {`<button id="pick" type="button" aria-haspopup="listbox"><span id="shown">SMS</span></button>`, option},
		"read-only input": {`<div id="pick"><input id="shown" readonly role="combobox" aria-labelledby="cap" value="SMS"></div>`, option},
		"empty input":     {`<div id="pick"><span id="shown">SMS</span><input role="combobox" aria-labelledby="cap"></div>`, option},
		"no roles":        {`<div id="pick" class="select" style="cursor:pointer"><span id="shown">SMS</span></div>`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(dropdown(c[0], c[1], "SMS", "Email")))
			s.run(engine.Job{}, report.Success, mail+"&by=Email")
			s.replays(engine.Job{}, mail+"&by=Email")
		})
	}
	t.Run("no email", func(t *testing.T) {
		s := newStage(t, with(dropdown(combobox, option, "SMS", "Phone call")))
		if result := s.run(engine.Job{}, report.NeedsInput); result.ReasonCode != report.UnwantedChoice {
			t.Errorf("%+v", result)
		}
	})
}

func TestAPlaybookOpensADropdown(t *testing.T) {
	for target, role := range map[string]string{"Deliver by": `role="option"`, "SMS": ""} {
		t.Run(target, func(t *testing.T) {
			s := newStage(t, with(dropdown(combobox, role, "SMS", "Letter")))
			job := s.flow("has been sent", "type|__IDENTITY__", "click|"+target, "click|Letter", "click!|Request link")
			job.Identity = identity
			s.run(job, report.Success, mail+"&by=Letter")
			s.replays(job, mail+"&by=Letter")
		})
	}
}

func TestPlainTextWithADelegatedListenerLeadsToTheForm(t *testing.T) {
	s := newStage(t, with(resetPage, pages{"/": status(http.StatusOK, `<!doctype html><h1>Log in</h1><form><input name="user" placeholder="Email">
		<input type="password" name="pass"><button>Log in</button></form><p><span data-to="/r">Lost your password?</span></p>
		<script>document.onclick = e => { if (e.target.dataset.to) location = e.target.dataset.to }</script>`)}))
	s.run(from("/"), report.Success, mail)
	s.replays(from("/"), mail)
}
