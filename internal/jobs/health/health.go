// Package health maintains a store for both the command line and the server: it scores sites,
// edits scripts and annotations, tells what an edit has changed, and counts the decision log.
//
// It imports flow/ and store/storetype. It prints nothing.
package health

import (
	"context"
	"time"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// A Summary is a script without its steps.
type Summary struct {
	Site                string    `json:"site"`
	ID                  string    `json:"scriptId"`
	Name                string    `json:"scriptName"`
	Type                string    `json:"scriptType"`
	IsGolden            bool      `json:"isGolden"`
	Pinned              bool      `json:"pinned"`
	Notes               string    `json:"notes,omitempty"`
	EntryURL            string    `json:"entryUrl"`
	Steps               int       `json:"steps"`
	Health              int       `json:"health"`
	Problem             string    `json:"problem,omitempty"`
	ConsecutiveFailures int       `json:"consecutiveFailures"`
	SuccessCount        int       `json:"successCount"`
	TotalRuns           int       `json:"totalRuns"`
	LastSuccessAt       time.Time `json:"lastSuccessAt,omitzero"`
	DeletedAt           time.Time `json:"deletedAt,omitzero"`
}

// Summarize describes a script of the site with that key.
func Summarize(key string, s *script.Script) Summary {
	summary := Summary{
		Site: key, ID: s.ID, Name: s.Name, Type: s.Type, IsGolden: s.IsGolden, Pinned: s.Pinned, Notes: s.Notes,
		EntryURL: s.EntryURL, Steps: len(s.ActionCache.Steps), Health: s.Health(time.Now()),
		ConsecutiveFailures: s.ConsecutiveFailures, SuccessCount: s.SuccessCount, TotalRuns: s.TotalRuns, LastSuccessAt: s.LastSuccessAt,
	}
	if err := s.Runnable(); err != nil {
		summary.Problem = err.Error()
	}
	return summary
}

// SummarizeTrash describes deleted scripts.
func SummarizeTrash(trash []script.Trashed) []Summary {
	all := []Summary{}
	for _, t := range trash {
		summary := Summarize(t.Site, t.Script)
		summary.DeletedAt = t.DeletedAt
		all = append(all, summary)
	}
	return all
}

// WithError adds an error, if there is one, to a list of damaged files.
func WithError(damaged []string, err error) []string {
	if err != nil {
		return append(damaged, err.Error())
	}
	return damaged
}

// EachSite calls visit with every file that has scripts. It returns the errors
// of those that cannot be read, so that one damaged file does not hide the rest.
func EachSite(ctx context.Context, from storetype.Store, visit func(*script.File)) (damaged []string, _ error) {
	return eachFile(ctx, from, func(f *script.File) {
		if len(f.Scripts) > 0 {
			visit(f)
		}
	})
}

func eachFile(ctx context.Context, from storetype.Store, visit func(*script.File)) (damaged []string, _ error) {
	keys, err := from.Domains(ctx)
	if err != nil {
		return nil, err
	}
	damaged = []string{}
	for _, key := range keys {
		if f, err := from.Get(ctx, key); err != nil {
			damaged = append(damaged, err.Error())
		} else if f != nil {
			visit(f)
		}
	}
	return damaged, ctx.Err()
}

// SampleIdentity is typed in a validation that sends nothing. Its domain is reserved, so it is nobody's.
const SampleIdentity = "someone@example.com"

// ToValidate returns the keys of the sites that have a golden script, and a URL for each further tenant that has one.
func ToValidate(ctx context.Context, from storetype.Store) (golden []string, _ error) {
	keys, err := from.Domains(ctx)
	for _, key := range keys {
		// A damaged file is listed too, so that its run reports it.
		file, err := from.Get(ctx, key)
		if err != nil || file.Golden() != nil {
			golden = append(golden, key)
		}
		for _, tenant := range file.TenantNames() {
			if entries := file.EntriesOf(tenant); len(entries) > 0 && file.GoldenOf(tenant) != nil && file.GoldenOf(tenant) != file.Golden() {
				golden = append(golden, entries[0])
			}
		}
	}
	return golden, err
}

// StepsInWords says what each step does.
func StepsInWords(steps []script.Step) []string {
	words := make([]string, len(steps))
	for i := range steps {
		words[i] = steps[i].String()
	}
	return words
}
