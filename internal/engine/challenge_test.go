package engine_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// The page plays the person: it acts once the run has handed the window over.
func TestAChallengeIsHandedToThePerson(t *testing.T) {
	for name, person := range map[string]string{
		"who passes it":           `token.value = 'ok'`,
		"who also sends the form": `document.forms[0].email.value = "` + identity + `"; document.forms[0].requestSubmit()`,
	} {
		t.Run(name, func(t *testing.T) {
			handedOver := make(chan struct{})
			s := newStage(t, with(withWidget(`<script>fetch('/person').then(() => { `+person+` })</script>`), pages{
				"/person": http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
					select {
					case <-handedOver:
					case <-r.Context().Done():
					}
				}),
			}))
			s.engine.Limits.Challenge = 1
			result := s.run(engine.Job{Attended: true, OnEvent: func(event report.Event) {
				if event.Kind == report.HandedOver {
					close(handedOver)
				}
			}}, report.Success, mail)
			// Nobody saw the steps of a form that the person filled.
			if filled := strings.Contains(person, "email"); filled != (result.ScriptID == "") || filled != strings.Contains(fmt.Sprint(result.Warnings), "no script was saved") {
				t.Errorf("script %q, warnings %q", result.ScriptID, result.Warnings)
			}
			if at, _ := s.store.LastCommit(t.Context(), result.Site, identity); !result.Committed || at.IsZero() {
				t.Errorf("%+v", result)
			}
		})
	}
}

// At a window there is no way to hand the page back, so the person sends the form. The run then takes the flow's next step.
func TestAFlowGoesOnAfterThePersonHasSentAPictureCode(t *testing.T) {
	handedOver := make(chan struct{})
	s := newStage(t, with(title+`<form method="post" action="/how"><label>Email <input name="email"></label><label>Captcha <input name="captcha" required></label>
		<button>Next</button></form><script>
		document.forms[0].email.oninput = () => fetch('/person').then(() => { document.forms[0].captcha.value = 'xk7wq'; document.forms[0].requestSubmit() })</script>`, pages{
		"POST /how": title + `<form method="post" action="/mail"><label><input type="radio" name="by" value="mail" checked>Email</label>
			<label><input type="radio" name="by">Text message</label><button>Continue</button></form>`,
		"/person": http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-handedOver:
			case <-r.Context().Done():
			}
		}),
	}))
	result := s.run(engine.Job{Attended: true, OnEvent: func(event report.Event) {
		if event.Kind == report.HandedOver {
			close(handedOver)
		}
	}}, report.Success, "/how email="+identity+"&captcha=xk7wq", "/mail by=mail")
	if steps := fmt.Sprint(result.Phases[0].Steps); result.ScriptID == "" || !strings.Contains(steps, `click button "Next" click button "Continue"`) {
		t.Errorf("script %q after %s", result.ScriptID, steps)
	}
}
