package health_test

import (
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/jobs/health"
	"github.com/surefoot/surefoot/internal/store"
	"github.com/surefoot/surefoot/internal/store/storetest"
)

func TestHealthFollowsWhatHappened(t *testing.T) {
	const key = "a.example"
	kinds := map[string]history.Run{
		"success":     {Outcome: report.Success, Committed: true},
		"ready":       {Outcome: report.Ready, DryRun: true},
		"changed":     {Outcome: report.Failed, ReasonCode: report.ElementChanged},
		"unfit":       {Outcome: report.Failed, ReasonCode: report.ElementChanged, DryRun: true},
		"unconfirmed": {Outcome: report.Unconfirmed, ReasonCode: report.NoVerdict, Committed: true},
		"unreachable": {Outcome: report.Unreachable, ReasonCode: report.NetworkError},
		"playbook":    {Outcome: report.Success, Playbook: true},
		"stranger":    {Outcome: report.NoForm, ReasonCode: report.FormNotFound, Tenant: "a.example/typo"},
	}
	for _, c := range []struct {
		scripts int
		runs    string
		score   int
		reason  string
	}{
		{1, "", 100, ""},
		{2, "changed changed changed", 0, "changed"},
		{1, "changed changed changed", 0, "changed"},
		{2, "changed changed changed success", 100, ""},
		{1, "unconfirmed unconfirmed unconfirmed", 10, "unconfirmed"},
		{1, "unconfirmed ready", 70, "unconfirmed"},
		{1, "unconfirmed playbook", 70, "unconfirmed"},
		{1, "unreachable", 70, "unreachable"},
		{1, "unreachable ready", 95, ""},
		{1, "unfit", 40, "unfit"},
		{1, "unfit ready", 100, ""},
		{1, "stranger", 100, ""},
		{1, strings.Repeat("unreachable success ", 8), 75, "5 of its last 10 runs failed"},
	} {
		files, _ := store.Open(t.TempDir())
		now := time.Now().Add(-time.Hour)
		update := func(change func(*script.File)) {
			if err := files.Update(t.Context(), key, func(f *script.File) error { change(f); return nil }); err != nil {
				t.Fatal(err)
			}
		}
		for range c.scripts {
			id := storetest.Save(t, files, key, "https://a.example/")
			update(func(f *script.File) { f.RecordSuccess(id, now) })
		}
		for kind := range strings.FieldsSeq(c.runs) {
			run := kinds[kind]
			now = now.Add(time.Minute)
			update(func(f *script.File) {
				run.Time, run.Reason, run.ScriptID = now, kind, f.Golden().ID
				switch kind {
				case "success":
					f.RecordSuccess(run.ScriptID, now)
				case "changed":
					f.RecordFailure(run.ScriptID)
				}
			})
			if err := files.AddHistory(t.Context(), key, run); err != nil {
				t.Fatal(err)
			}
		}
		if r, err := health.OfAll(t.Context(), files); err != nil || len(r.Sites) != 1 || r.Sites[0].Health != c.score || r.Sites[0].Reason != c.reason {
			t.Errorf("%d scripts after %q: %+v, %v", c.scripts, c.runs, r, err)
		}
	}
}

func TestAnUntriedScriptSaysSo(t *testing.T) {
	files, _ := store.Open(t.TempDir())
	storetest.Save(t, files, "a.example", "https://a.example/")
	if r, err := health.OfSite(t.Context(), files, "a.example"); err != nil || !strings.Contains(r.Sites[0].Reason, "not made a real run") {
		t.Errorf("%+v, %v", r, err)
	}
}
