package engine_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// debugging returns a replay whose pauses are kept, and answered by the function.
func debugging(pauses *[]report.Pause, answer func(report.Pause) error) engine.Job {
	return engine.Job{Flow: reset.Replay, Pause: func(_ context.Context, pause report.Pause) error {
		*pauses = append(*pauses, pause)
		return answer(pause)
	}}
}

func goOn(report.Pause) error { return nil }

func TestDebuggerPausesOnceAfterEachStep(t *testing.T) {
	s := newStage(t, with(resetPage))
	s.run(engine.Job{}, report.Success, mail)
	var pauses []report.Pause
	if result := s.run(debugging(&pauses, goOn), report.Success, mail); result.Cache.Hits != 2 {
		t.Errorf("%+v", result.Cache)
	}
	var got []string
	for _, pause := range pauses {
		got = append(got, fmt.Sprintf("%d %v %d %d %s", pause.Steps, pause.Commit, len(pause.Verdicts), len(pause.NextVerdicts), pause.Outcome))
		if shown, _ := json.Marshal(pause.Snapshot); pause.Snapshot == nil || strings.Contains(string(shown), "brien") || !bytes.HasPrefix(pause.Screenshot, []byte("\x89PNG")) {
			t.Errorf("pause %d shows %s, and %d bytes of picture", pause.Steps, shown, len(pause.Screenshot))
		}
	}
	if want := []string{"1 false 0 1 ", "2 true 1 1 ", "3 false 1 0 success"}; !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}

	// A heal is shown as the miss and its answer, and is counted once.
	s.show(with(title + form("/mail", "Request reset link")))
	pauses = nil
	if result := s.run(debugging(&pauses, goOn), report.Success, mail); result.Cache.Healed != 1 || len(pauses) != 3 || pauses[1].NextVerdicts[1].Decision != report.Resolved {
		t.Errorf("%+v, %d pauses", result.Cache, len(pauses))
	}
}

func TestDebuggerStopsBeforeTheCommit(t *testing.T) {
	s := newStage(t, with(resetPage))
	s.run(engine.Job{}, report.Success, mail)
	var pauses []report.Pause
	result := s.run(debugging(&pauses, func(pause report.Pause) error {
		return map[bool]error{true: errors.New("no")}[pause.Commit]
	}), report.Failed)
	if result.Committed || result.ReasonCode != report.Interrupted || s.file().Golden().ConsecutiveFailures != 0 {
		t.Errorf("%+v", result)
	}
}

func TestDebuggerGatesAgainAfterAPause(t *testing.T) {
	s := newStage(t, with(resetPage))
	s.run(engine.Job{}, report.Success, mail)
	paused, changed := make(chan struct{}), make(chan struct{})
	// The script's request is repeated until it counts as routine, and so does not hold the run up.
	s.show(with(resetPage+`<script>const poll = () => fetch('/news').then(r => { if (r.ok) { `+
		`document.querySelector('button').textContent = 'Delete account'; fetch('/changed') } else setTimeout(poll, 50) }); poll()</script>`, pages{
		"/news": http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			select {
			case <-paused:
			default:
				w.WriteHeader(http.StatusNotFound)
			}
		}),
		"/changed": http.HandlerFunc(func(http.ResponseWriter, *http.Request) { close(changed) }),
	}))
	var pauses []report.Pause
	s.run(debugging(&pauses, func(pause report.Pause) error {
		if pause.Commit {
			close(paused)
			<-changed
		}
		return nil
	}), report.Failed)
	if last := pauses[len(pauses)-1]; last.Outcome != report.Failed || len(last.NextVerdicts) != 1 || last.NextVerdicts[0].Reason != report.NameDrift {
		t.Errorf("%+v", last.NextVerdicts)
	}
}
