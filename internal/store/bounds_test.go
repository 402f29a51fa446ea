package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/rules"
	"github.com/surefoot/surefoot/internal/store/storetest"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

func TestLogRotates(t *testing.T) {
	s := empty(t)
	drop(t, s.path(logFile+".1"), `{"decision": "refused"}`)
	drop(t, s.path(logFile), `{"decision": "miss"}`+"\n")
	check(t, os.Truncate(s.path(logFile), maxLog-1))
	check(t, s.Log(t.Context(), report.Decision{Decision: report.Hit}))
	var got []report.Ruling
	_, err := s.ReadLog(t.Context(), func(d report.Decision) { got = append(got, d.Decision) })
	check(t, err)
	if info, err := os.Stat(s.path(logFile)); err != nil || info.Size() > rules.MaxLine || fmt.Sprint(got) != "[miss hit]" {
		t.Errorf("kept %v, %v", got, err)
	}
}

func TestLogOutlivesATornLineAndAHugeOne(t *testing.T) {
	s := empty(t)
	drop(t, s.path(logFile), `{"decision": "hit"}`+"\r\n\r\n"+`{"decision": "mi`)
	check(t, s.Log(t.Context(), report.Decision{Decision: report.Refused, Detail: strings.Repeat("x", rules.MaxLine)}))
	var got []report.Ruling
	var details string
	skipped, err := s.ReadLog(t.Context(), func(d report.Decision) { got, details = append(got, d.Decision), details+d.Detail })
	if err != nil || skipped != 1 || fmt.Sprint(got) != "[hit refused]" || strings.Contains(details, "xx") {
		t.Errorf("got %v, %d skipped, %v", got, skipped, err)
	}
}

func TestEvidenceIsBounded(t *testing.T) {
	s := empty(t)
	for i := range maxRuns + 5 {
		_, err := s.SaveEvidence(t.Context(), fmt.Sprint("run-", i), map[string][]byte{"result.json": []byte("{}")})
		check(t, err)
	}
	dir, err := s.SaveEvidence(t.Context(), "last", map[string][]byte{"a.png": make([]byte, maxRunBytes), "result.json": []byte("{}")})
	runs, _ := listDir(s.path(runsDir))
	files, _ := listDir(dir)
	if err == nil || len(runs) != maxRuns || len(files) != 1 || files[0].Name() != "result.json" {
		t.Errorf("%d runs; the last has %v, %v", len(runs), files, err)
	}
	for runID, name := range map[string]string{"../x": "a", "..": "a", "run": "../a"} {
		if _, err := s.SaveEvidence(t.Context(), runID, map[string][]byte{name: nil}); err == nil {
			t.Errorf("wrote %s in %s", name, runID)
		}
	}
}

func TestOldCommitsArePruned(t *testing.T) {
	s := empty(t)
	record := func(identity string) {
		_, err := s.RecordCommit(t.Context(), storetype.Commit{Site: "example.com", Identity: identity, RunID: "run", Time: time.Now()})
		check(t, err)
	}
	record("old")
	all, _ := filepath.Glob(s.path(commitsDir, "*"))
	record("recent")
	for _, path := range all {
		check(t, os.Chtimes(path, time.Time{}, time.Now().Add(-rules.CommitLife-time.Hour)))
	}
	record("new")
	for identity, kept := range map[string]bool{"old": false, "recent": true, "new": true} {
		if at, err := s.LastCommit(t.Context(), "example.com", identity); err != nil || at.IsZero() == kept {
			t.Errorf("%s: got %v, %v", identity, at, err)
		}
	}
}

// BenchmarkReplay is all that a clean replay asks of the store.
func BenchmarkReplay(b *testing.B) {
	s, ctx := empty(b), b.Context()
	id := storetest.Save(b, s, "example.com", "https://example.com/")
	for b.Loop() {
		check(b, s.Writable(ctx))
		unlock, err := s.LockSite(ctx, "example.com")
		check(b, err)
		_, err = s.Annotation(ctx, "example.com")
		check(b, err)
		_, err = s.LastCommit(ctx, "example.com", "me")
		check(b, err)
		_, err = s.Lookup(ctx, "example.com")
		check(b, err)
		_, err = s.RecordCommit(ctx, storetype.Commit{Site: "example.com", Identity: "me", RunID: "run", Time: time.Now()})
		check(b, err)
		check(b, s.Update(ctx, "example.com", func(f *script.File) error { f.RecordSuccess(id, time.Now()); return nil }))
		check(b, s.Log(ctx, report.Decision{Decision: report.Hit}, report.Decision{Decision: report.Hit}))
		unlock()
	}
}
