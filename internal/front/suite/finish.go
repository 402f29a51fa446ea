package suite

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
)

const lastRunFile = "last-run.json"

// A Run is all the tests of one command.
type Run struct {
	// Tests holds the last attempt at each, and those that were skipped.
	Tests []Outcome `json:"tests"`
	// Full is set when no test of these projects was left out.
	Full bool `json:"full"`
	// Exists, if set, knows of tests that are not listed and yet are not gone.
	Exists func(test string) bool `json:"-"`
}

// Finish prunes the cache after a full run, and sums the run up. The summary
// is also added to the file that stepSummary names, if it names one.
func (f *Folder) Finish(ctx context.Context, run Run, stepSummary string) (*Summary, error) {
	s := &Summary{}
	for _, test := range run.Tests {
		s.add(test.Counts)
	}
	cache, err := f.Read()
	if err != nil {
		return nil, err
	}
	if warning := cache.Warning(); warning != "" {
		s.Warnings = append(s.Warnings, warning)
	}
	unused := run.unused()
	if run.Full && slices.ContainsFunc(cache.Entries, func(e cachefile.Entry) bool { return unused(&e) }) {
		err := f.Update(ctx, func(now *cachefile.File) (bool, error) {
			cache, s.Pruned = now, now.Delete(unused)
			return s.Pruned > 0, nil
		})
		if err != nil {
			return nil, err
		}
	}
	for i := range cache.Entries {
		if cache.Entries[i].Heal != nil {
			s.Pending++
		}
	}
	f.compare(ctx, s)
	if stepSummary != "" {
		if err := appendTo(stepSummary, s.markdown()); err != nil {
			s.Warnings = append(s.Warnings, fmt.Sprintf("GITHUB_STEP_SUMMARY could not be written: %v", err))
		}
	}
	return s, nil
}

// unused returns a test for an entry whose test passed without it, or is gone. Only
// projects that used the cache, and were not frozen, are judged.
func (r *Run) unused() func(*cachefile.Entry) bool {
	type name struct{ project, test string }
	ran, used, active, frozen := map[name]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, t := range r.Tests {
		passed, repeated := ran[name{t.Project, t.Test}]
		ran[name{t.Project, t.Test}] = t.Passed && (passed || !repeated)
		active[t.Project], frozen[t.Project] = active[t.Project] || len(t.Used) > 0, frozen[t.Project] || t.Frozen
		for _, id := range t.Used {
			used[id] = true
		}
	}
	return func(e *cachefile.Entry) bool {
		passed, listed := ran[name{e.Project, e.Test}]
		gone := !listed && (r.Exists == nil || !r.Exists(e.Test))
		// A later test may have taken a secret out of the entry's words, which gave it another id.
		return active[e.Project] && !frozen[e.Project] && (gone || passed && !used[e.ID()] && !cachefile.HasSecret(e.Intent))
	}
}

// compare warns of a spike, and leaves this run's counts for the next. They are
// only a convenience, so a file that cannot be read or written is passed over.
func (f *Folder) compare(ctx context.Context, s *Summary) {
	if s.Hits+len(s.Misses) == 0 {
		return
	}
	var before Counts
	if data, _ := f.files.ReadDocument(lastRunFile); json.Unmarshal(data, &before) == nil {
		if warning := s.spike(&before); warning != "" {
			s.Warnings = append(s.Warnings, warning)
		}
	}
	_ = f.files.UpdateDocument(ctx, lastRunFile, func([]byte) ([]byte, error) { return json.Marshal(s.Counts) })
}

func appendTo(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
