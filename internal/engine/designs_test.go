package engine_test

import (
	"context"
	"errors"
	"reflect"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

func TestTwoDesignsInTurnsDoNotFlap(t *testing.T) {
	for name, other := range map[string]string{
		"healed":  `<main><h1>Reset your password</h1><div>` + form("/mail", "Email me a reset link") + `</div></main>`,
		"rebuilt": `<a href="#" onclick="this.nextSibling.hidden = false; this.remove()">Forgot your password?</a><div hidden>` + title + form("/mail", "Request link") + `</div>`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, nil)
			designs := []string{resetPage, other}
			for i := range 3 {
				s.show(with(designs[i%2]))
				s.run(engine.Job{}, report.Success, mail)
			}
			before := s.file()
			for i := range 4 {
				s.show(with(designs[i%2]))
				s.replays(engine.Job{}, mail)
			}
			after := s.file()
			if len(after.Scripts) != 2 || after.Golden().ID != before.Golden().ID {
				t.Fatalf("the scripts are %+v", after.Scripts)
			}
			for i, script := range after.Scripts {
				if !reflect.DeepEqual(script.ActionCache, before.Scripts[i].ActionCache) || script.SuccessCount != before.Scripts[i].SuccessCount+2 {
					t.Errorf("%s was rewritten, or not counted", script.Name)
				}
			}

			// Neither design lets through what the other would not.
			s.show(with(title + form("/delete", "Delete account")))
			s.run(engine.Job{Flow: reset.Replay}, report.Failed)
		})
	}
}

func TestACommitThatItsOwnerRefusesIsNotMade(t *testing.T) {
	s := newStage(t, with(resetPage))
	s.engine.Cooldown = time.Hour
	refuse := func(context.Context, string) error { return errors.New("it is another's now") }
	if result := s.run(engine.Job{OnCommit: refuse}, report.Failed); !result.Retryable() {
		t.Errorf("got %+v", result)
	}
	s.run(engine.Job{}, report.Success, mail)
}

func TestAUserNameIsKeptFromAFieldForAnAddress(t *testing.T) {
	s := newStage(t, with(resetPage))
	job := engine.Job{Identity: "ada", AddressAtHand: true}
	if result := s.run(job, report.NeedsInput); result.ReasonCode != report.IdentityRejected {
		t.Errorf("got %+v", result)
	}
	s.show(with(title + `<form method="post" action="/mail"><label>Username or email <input name="user"></label><button>Request link</button></form>`))
	s.run(job, report.Success, "/mail user=ada")
}
