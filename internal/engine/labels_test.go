package engine_test

import (
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

func TestAClearInputIsAFieldOnlyUnderItsOwnLabel(t *testing.T) {
	const style = `<style>label { display: block; position: relative } input { height: 40px } input:not(:focus):placeholder-shown { opacity: 0 }
		.floats { position: absolute; left: 8px; top: 12px }</style>`
	const field = `<label><span class="floats">Email</span><input name="email" placeholder=" "></label>`
	for name, trap := range map[string]string{
		"alone":                              "",
		"after a trap with its label beside": `<label>Email <input name="other" type="email" placeholder=" "></label>`,
		"after a trap with a clear label":    `<label><span class="floats" style="opacity: 0">Email</span><input name="other" type="email" placeholder=" "></label>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(style+title+`<form method="post" action="/mail">`+trap+field+`<button>Request link</button></form>`))
			want := mail
			if trap != "" {
				want = "/mail other=&email=" + identity
			}
			s.run(engine.Job{}, report.Success, want)
			s.replays(engine.Job{}, want)
		})
	}
}

// pickerPage has a dropdown that is a label under a clear button. It opens a dialog of radio buttons.
const pickerPage = title + `<form method="post" action="/mail"><label>Email <input name="email"></label>
	<label style="display: block; position: relative">Deliver by <b id="shown" aria-hidden="true">SMS</b>
		<button type="button" aria-haspopup="dialog" aria-label="Deliver by, SMS" onclick="picker.showModal()" style="position: absolute; inset: 0; opacity: 0"></button></label>
	<input type="hidden" id="way" name="way" value="SMS"><button>Request link</button></form>
	<dialog id="picker">
		<label><input type="radio" name="pick" value="SMS" checked>SMS</label><label><input type="radio" name="pick" value="Email" RADIO>Email</label>
		<button onclick="picker.close()">Cancel</button>BUTTON</dialog>
	<script>function take() { shown.textContent = way.value = picker.querySelector(':checked').value; picker.close() }</script>`

func TestADropdownThatOpensADialog(t *testing.T) {
	for name, c := range map[string]struct {
		radio, button string
		chosen        bool
	}{
		"OK takes the choice":     {button: `<button onclick="take()">OK</button>`, chosen: true},
		"the radio takes it":      {radio: `onclick="take()"`, chosen: true},
		"its button would submit": {button: `<button onclick="take(); document.forms[0].submit()">Send now</button>`},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(strings.NewReplacer("RADIO", c.radio, "BUTTON", c.button).Replace(pickerPage)))
			if !c.chosen {
				s.run(engine.Job{}, report.NeedsInput)
				return
			}
			s.run(engine.Job{}, report.Success, mail+"&way=Email")
			s.replays(engine.Job{}, mail+"&way=Email")
		})
	}
}

func TestALabelThatComesAfterItsFieldIsLearned(t *testing.T) {
	s := newStage(t, with(title+`<form method="post" action="/mail"><input name="email" type="email"><button>Request link</button></form>`+
		`<script>setTimeout(() => document.forms[0].email.ariaLabel = 'Email', 80)</script>`))
	s.run(engine.Job{}, report.Success, mail)
	if name := s.file().Golden().ActionCache.Steps[1].Fingerprint.Name; name != "Email" {
		t.Errorf("the field was learned as %q", name)
	}
}
