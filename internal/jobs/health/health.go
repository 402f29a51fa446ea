// Package health maintains a store for both the command line and the server: it summarizes and
// scores scripts, edits scripts and annotations, and counts the decision log.
//
// It imports flow/ and store/storetype. It prints nothing.
package health

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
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

// Health is the state of the script that a reset at a site would replay.
type Health struct {
	Summary
	Flags     []annotation.Flag     `json:"flags"`
	LoginType annotation.LoginType  `json:"loginType,omitempty"`
	Diagnosis *annotation.Diagnosis `json:"diagnosis,omitempty"`
}

// Of scores a site that has scripts.
func Of(f *script.File, notes annotation.Annotation) Health {
	// A site with only playbooks' scripts gets the score of the latest of them.
	s := cmp.Or(f.Golden(), f.Scripts[len(f.Scripts)-1])
	h := Health{Summary: Summarize(f.Domain, s), Flags: append([]annotation.Flag{}, notes.Flags...), LoginType: notes.LoginType}
	if s.ConsecutiveFailures > 0 {
		h.Diagnosis = notes.LastDiagnosis()
	}
	return h
}

// OfSite is OfAll for one site that has scripts.
func OfSite(ctx context.Context, from storetype.Store, f *script.File) (sites []Health, damaged []string) {
	notes, err := from.Annotation(ctx, f.Domain)
	return []Health{Of(f, notes)}, WithError([]string{}, err)
}

// WithError adds an error, if there is one, to a list of damaged files.
func WithError(damaged []string, err error) []string {
	if err != nil {
		return append(damaged, err.Error())
	}
	return damaged
}

// OfAll scores every site that has scripts, the worst first. Damaged is as in EachSite.
func OfAll(ctx context.Context, from storetype.Store) (sites []Health, damaged []string, err error) {
	noted, notesErr := from.Annotations(ctx)
	sites = []Health{}
	damaged, err = EachSite(ctx, from, func(f *script.File) { sites = append(sites, Of(f, noted[f.Domain])) })
	damaged = WithError(damaged, notesErr)
	slices.SortStableFunc(sites, func(x, y Health) int { return x.Health - y.Health })
	return sites, damaged, err
}

// EachSite calls visit with every file that has scripts. It returns the errors
// of those that cannot be read, so that one damaged file does not hide the rest.
func EachSite(ctx context.Context, from storetype.Store, visit func(*script.File)) (damaged []string, _ error) {
	keys, err := from.Domains(ctx)
	if err != nil {
		return nil, err
	}
	damaged = []string{}
	for _, key := range keys {
		if f, err := from.Get(ctx, key); err != nil {
			damaged = append(damaged, err.Error())
		} else if f != nil && len(f.Scripts) > 0 {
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

// Title names a script in a sentence.
func Title(s *script.Script) string {
	return fmt.Sprintf("%q (%s)", s.Name, ShortID(s.ID))
}

// ShortID is as much of an id as a person needs to name a script.
func ShortID(id string) string {
	// A UUID differs from the next in its first part. An id from elsewhere may not.
	if len(id) == 36 && id[8] == '-' {
		return id[:8]
	}
	return id
}
