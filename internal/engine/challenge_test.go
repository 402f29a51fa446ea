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
