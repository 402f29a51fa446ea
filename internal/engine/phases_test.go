package engine_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
)

// shelve stores a reset playbook, with steps as flow takes them.
func (s *stage) shelve(success string, steps ...string) {
	s.t.Helper()
	book := s.flow(success, steps...).Playbook
	if err := s.store.UpdatePlaybook(s.t.Context(), site.KeyOf(s.url), func(*playbook.Playbook) (*playbook.Playbook, error) { return book, nil }); err != nil {
		s.t.Fatal(err)
	}
}

// tried checks the phases of a run, each written as "phase:outcome".
func (s *stage) tried(result report.Result, want string) {
	s.t.Helper()
	var got []string
	for _, attempt := range result.Phases {
		got = append(got, fmt.Sprintf("%s:%s", attempt.Phase, attempt.Outcome))
		if (attempt.Reason == "") != (attempt.Outcome == report.Success || attempt.Outcome == report.Ready) {
			s.t.Errorf("%+v", attempt)
		}
	}
	if strings.Join(got, " ") != want || result.Phase != result.Phases[len(got)-1].Phase {
		s.t.Fatalf("tried %v, want %s\n%+v", got, want, result)
	}
}

const typing = "type|__IDENTITY__"

// riddle is a reset page in words that the rules do not know.
var riddle = `<h1>Mellon</h1>` + strings.ReplaceAll(form("/mail", "Edro"), "Email ", "Esse ")

func TestAPlaybookComesBeforeABuildAndBecomesAScript(t *testing.T) {
	s := newStage(t, pages{"/r": riddle, "POST /mail": "<p>Tolo dan</p>"})
	s.shelve("tolo dan", typing, "click|Edro", "wait|3000")
	s.tried(s.run(engine.Job{DryRun: true}, report.Ready), "playbook:ready")
	result := s.run(engine.Job{}, report.Success, mail)
	if s.tried(result, "playbook:success"); len(result.Phases[0].Steps) != 3 {
		t.Errorf("%q", result.Phases[0].Steps)
	}
	s.replays(engine.Job{}, mail)
	s.keepsNo(identity)
}

func TestAPlaybookThatStopsBeforeItsCommitYieldsToABuild(t *testing.T) {
	for name, steps := range map[string][]string{
		"another button":   {typing, "click|Email me"},
		"a page that left": {"goto|URL/gone", typing, "click|Request link"},
		"a host that left": {"goto|http://127.0.0.1:1/", typing, "click|Request link"},
		"the sign-in":      {"goto|URL/enter", typing, "click|Log in"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStage(t, with(resetPage))
			s.shelve("sent", strings.Split(strings.ReplaceAll(strings.Join(steps, "\n"), "URL", s.url), "\n")...)
			result := s.run(engine.Job{}, report.Success, mail)
			s.tried(result, fmt.Sprintf("playbook:%s build:success", result.Phases[0].Outcome))
			s.replays(engine.Job{}, mail)
		})
	}
}

func TestAPlaybookGoesOnAfterASubmitAndNeverStartsOver(t *testing.T) {
	second := `<h1>Log in</h1><form method="post" action="/session"><input type="password" name="pass"><button>Log in</button></form><a href="/again">Lost your password?</a>`
	s := newStage(t, with("<h1>Log in</h1>"+form("/first", "Continue"), pages{"POST /first": second, "/again": resetPage}))
	s.shelve("sent", typing, "click|Continue", "click|I cannot get in")
	s.tried(s.run(engine.Job{}, report.Success, "/first email="+identity, mail), "playbook:failed build:success")
}

func TestAURLWithTheIdentityMayBeTheCommit(t *testing.T) {
	s := newStage(t, with(resetPage, pages{"/ask": sent, "/filled": title + `<p>If an account exists, we will email you a link.</p>` + form("/mail", "Request link") +
		`<script>document.forms[0].email.value = new URLSearchParams(location.search).get('email')</script>`}))
	s.shelve("sent", "goto|"+s.url+"/ask?email=__IDENTITY__", "click|Continue")
	if result := s.run(engine.Job{}, report.Unconfirmed); !result.Committed || result.Phase != report.Playbook {
		t.Errorf("%+v", result)
	}
	s.shelve("sent", "goto|"+s.url+"/filled?email=__IDENTITY__", "click|Request link")
	s.tried(s.run(engine.Job{}, report.Success, mail), "playbook:success")
	s.replays(engine.Job{}, mail)
}

func TestWordsDoNotLetThroughWhatTheGateRefused(t *testing.T) {
	s := newStage(t, pages{"/r": riddle, "POST /mail": sent})
	s.shelve("sent", typing, "click|Edro")
	s.run(engine.Job{}, report.Success, mail)
	for _, page := range []string{
		strings.Replace(riddle, "Edro", "Edro hi ammen", 1),
		strings.Replace(riddle, "Mellon", "Delete your account", 1),
	} {
		s.show(pages{"/r": page})
		s.tried(s.run(engine.Job{}, report.NoForm), "replay:failed playbook:failed build:no_form")
	}
}

func TestADamagedPlaybookIsReported(t *testing.T) {
	s := newStage(t, with(resetPage))
	s.shelve("sent", "type|me@example.test", "click|Request link")
	if _, err := s.engine.Run(t.Context(), s.job(engine.Job{})); err == nil || !strings.Contains(err.Error(), "__IDENTITY__") {
		t.Errorf("got %v", err)
	}
}

func TestEachPhaseTakesOverFromTheOneBefore(t *testing.T) {
	s := newStage(t, with(resetPage))
	server := s.advise(plans("type_identity Esse", "click Edro"))
	s.tried(s.run(engine.Job{}, report.Success, mail), "build:success")

	s.shelve("sent", "goto|"+s.url+"/door", typing, "click|Lasto")
	s.show(pages{"/r": "<h1>Moved</h1>", "/door": strings.Replace(riddle, "Edro", "Lasto", 1), "POST /mail": sent})
	s.tried(s.run(engine.Job{}, report.Success, mail), "replay:failed playbook:success")

	s.show(with(resetPage))
	s.tried(s.run(engine.Job{}, report.Success, mail), "replay:failed playbook:failed build:success")
	if n := len(server.Calls()); n > 0 {
		t.Errorf("%d calls where the rules were enough", n)
	}

	s.show(pages{"/": riddle, "/r": "<h1>Moved</h1>", "POST /mail": sent})
	result := s.run(from("/"), report.Success, mail)
	s.tried(result, "replay:failed playbook:failed build:no_form vision:success")
	s.replays(from("/"), mail)
	if n := len(server.Calls()); n != 1 || result.ModelCalls != 1 || result.ModelTokens == 0 {
		t.Errorf("%d calls: %+v", n, result)
	}
}

func TestNoPhaseRepeatsACommit(t *testing.T) {
	for name, answer := range map[string]any{"silence": "<p>Namarie</p>", "the form again": riddle, "a server's error": status(http.StatusBadGateway, "")} {
		for _, phase := range []report.Phase{report.Replay, report.Playbook, report.Build, report.Vision} {
			t.Run(name+" in "+string(phase), func(t *testing.T) {
				s := newStage(t, pages{"/r": riddle, "POST /mail": sent})
				s.advise(plans("type_identity Esse", "click Edro", "click Edro"))
				page := riddle
				switch phase {
				case report.Replay:
					s.shelve("sent", typing, "click|Edro")
					s.run(engine.Job{}, report.Success, mail)
				case report.Playbook:
					s.shelve("sent", typing, "click|Edro", "click|Edro")
				case report.Build:
					page = resetPage
				}
				s.show(pages{"/r": page, "POST /mail": answer})
				result, err := s.engine.Run(t.Context(), s.job(engine.Job{}))
				pressed := func(a report.Attempt) bool { return a.Phase == phase && len(a.Steps) == 3 }
				if err != nil || result.Outcome == report.Success || !result.Committed || !slices.ContainsFunc(result.Phases, pressed) || len(s.posts) != 1 {
					t.Errorf("posted %q: %+v, %v", s.posts, result, err)
				}
			})
		}
	}
}
