package health

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/store/storetype"
)

// Health is the state of a site. Its summary is that of the script of its worst flow, with the site's score.
type Health struct {
	Summary
	// Scripts counts the site's. With none, the summary is that of the one that its strikes deleted.
	Scripts     int    `json:"scripts"`
	ServiceName string `json:"serviceName,omitempty"`
	// Reason says what lowers the score. One below 80 always has it.
	Reason string `json:"reason,omitempty"`
	// History has the latest runs of all its flows, the latest first.
	History   []history.Run         `json:"history"`
	Flags     []annotation.Flag     `json:"flags"`
	LoginType annotation.LoginType  `json:"loginType,omitempty"`
	Diagnosis *annotation.Diagnosis `json:"diagnosis,omitempty"`
}

// A Report is the health of some sites, the worst first.
type Report struct {
	Sites []Health `json:"sites"`
	// Deleted are the sites whose last script a person has moved to the trash. They have no score.
	Deleted []string `json:"deleted,omitempty"`
	// Damaged has the errors of what cannot be read, so that one file does not hide the rest.
	Damaged []string `json:"damaged"`
}

// OfSite scores the site whose file serves a key. The report is empty if that never had a script.
func OfSite(ctx context.Context, from storetype.Store, key string) (Report, error) {
	r := Report{Sites: []Health{}, Damaged: []string{}}
	f, err := from.Lookup(ctx, key)
	if f != nil {
		notes, err := from.Annotation(ctx, f.Domain)
		r.noteDamage(err)
		r.add(ctx, from, f, notes)
	}
	return r, err
}

// OfFlow scores one named flow of a site. The report is empty if the flow has no script.
func OfFlow(ctx context.Context, from storetype.Store, key, name string) (Report, error) {
	r := Report{Sites: []Health{}, Damaged: []string{}}
	f, err := from.Lookup(ctx, key)
	if s := f.ForFlow(name); s != nil {
		runs, err := from.History(ctx, f.Domain)
		r.noteDamage(err)
		runs = slices.DeleteFunc(runs, func(run history.Run) bool { return run.ScriptID != s.ID })
		h := OfPlaybook(f.Domain, s, runs)
		h.Scripts, h.ServiceName, h.History, h.Flags = 1, f.ServiceName, LatestFirst(runs), []annotation.Flag{}
		if h.Reason == "" && h.Health < healthy {
			h.Reason = recordInWords(h.Summary)
		}
		r.Sites = append(r.Sites, h)
	}
	return r, err
}

// OfAll scores every site that has a script, or had one.
func OfAll(ctx context.Context, from storetype.Store) (Report, error) {
	r := Report{Sites: []Health{}}
	noted, err := from.Annotations(ctx)
	r.noteDamage(err)
	damaged, err := eachFile(ctx, from, func(f *script.File) { r.add(ctx, from, f, noted[f.Domain]) })
	r.Damaged = append(damaged, r.Damaged...)
	slices.SortStableFunc(r.Sites, func(x, y Health) int { return x.Health - y.Health })
	return r, err
}

func (r *Report) noteDamage(err error) { r.Damaged = WithError(r.Damaged, err) }

func (r *Report) add(ctx context.Context, from storetype.Store, f *script.File, notes annotation.Annotation) {
	runs, err := from.History(ctx, f.Domain)
	r.noteDamage(err)
	var trash []script.Trashed
	if slices.ContainsFunc(tenantsOf(f, runs), func(tenant string) bool { return f.GoldenOf(tenant) == nil }) {
		trash, err = from.Trash(ctx, f.Domain)
		r.noteDamage(err)
	}
	if h, ok := of(f, trash, runs); ok {
		h.Flags, h.LoginType = append([]annotation.Flag{}, notes.Flags...), notes.LoginType
		// A run that fails outside the flow leaves no diagnosis, and an older one would mislead.
		if last := notes.LastDiagnosis(); last != nil && (h.Reason == "" && h.ConsecutiveFailures > 0 || h.Reason == last.Issue) {
			h.Diagnosis, h.Reason = last, last.Issue
		}
		if h.Reason == "" && h.Health < healthy {
			h.Reason = recordInWords(h.Summary)
		}
		r.Sites = append(r.Sites, h)
	} else if len(trash) > 0 {
		r.Deleted = append(r.Deleted, f.Domain)
	}
}

// healthy is the score below which a site is shown as shaky, and so needs a reason.
const healthy = 80

// recordInWords says what a script's own score rests on.
func recordInWords(s Summary) string {
	switch days := int(time.Since(s.LastSuccessAt).Hours() / 24); {
	case s.TotalRuns == 0:
		return "its script has not made a real run yet"
	case s.SuccessCount < s.TotalRuns || s.LastSuccessAt.IsZero():
		return fmt.Sprintf("its script worked in %d of %d runs", s.SuccessCount, s.TotalRuns)
	default:
		return fmt.Sprintf("it last worked %d days ago", days)
	}
}

func tenantsOf(f *script.File, runs []history.Run) []string {
	names := f.TenantNames()
	for _, run := range runs {
		names = append(names, run.Tenant)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// of scores a site by its worst tenant or named flow, or else by its latest script. It reports false if there is nothing to score.
func of(f *script.File, trash []script.Trashed, runs []history.Run) (worst Health, ok bool) {
	consider := func(h Health) {
		if !ok || h.Health < worst.Health {
			worst, ok = h, true
		}
	}
	for _, tenant := range tenantsOf(f, runs) {
		resets := slices.DeleteFunc(slices.Clone(runs), func(run history.Run) bool { return run.Playbook || run.Tenant != tenant })
		deleted := slices.IndexFunc(trash, func(t script.Trashed) bool { return t.Script.IsReset() && t.Script.Tenant == tenant })
		if golden := f.GoldenOf(tenant); golden != nil {
			consider(ofScript(f.Domain, golden, resets))
		} else if deleted >= 0 && trash[deleted].Script.ConsecutiveFailures >= script.Strikes && !trash[deleted].Script.Pinned {
			h := ofScript(f.Domain, trash[deleted].Script, resets)
			h.Health, h.DeletedAt = 0, trash[deleted].DeletedAt
			h.Reason = cmp.Or(h.Reason, fmt.Sprintf("its last script failed %d times in a row", script.Strikes))
			consider(h)
		}
	}
	for i, s := range f.Scripts {
		if s.Flow != "" || !ok && i == len(f.Scripts)-1 {
			consider(OfPlaybook(f.Domain, s, runs))
		}
	}
	worst.History = LatestFirst(runs[max(0, len(runs)-history.PerFlow):])
	worst.Scripts, worst.ServiceName = len(f.Scripts), f.ServiceName
	return worst, ok
}

// LatestFirst returns a copy of a stored history in the order in which it is shown. It is never nil.
func LatestFirst(runs []history.Run) []history.Run {
	reversed := append([]history.Run{}, runs...)
	slices.Reverse(reversed)
	return reversed
}

// OfPlaybook scores the script of a playbook or a named flow, given its site's history.
func OfPlaybook(key string, s *script.Script, runs []history.Run) Health {
	h := ofScript(key, s, slices.DeleteFunc(slices.Clone(runs), func(run history.Run) bool { return run.ScriptID != s.ID }))
	if s.Flow != "" && h.Reason != "" {
		h.Reason = "in the flow " + s.Flow + ", " + h.Reason
	}
	return h
}

// ofScript gives a script the lower of its own score and that of its flow's runs.
func ofScript(key string, s *script.Script, runs []history.Run) Health {
	h := Health{Summary: Summarize(key, s)}
	for _, run := range runs {
		if at := run.Time.Truncate(time.Second); run.Worked() && !run.DryRun && at.After(h.LastSuccessAt) {
			h.LastSuccessAt = at
		}
	}
	score, reason := scoreRuns(LatestFirst(runs), s)
	h.Health, h.Reason = min(h.Health, score), cmp.Or(h.Problem, reason)
	return h
}

// What a failure takes from 100.
const (
	// failureCost takes a site below 80 at once.
	failureCost = 30
	// changeCost is for a page that the script no longer fits, which will not pass by itself.
	changeCost = 60
	// pastCost is for a failure that a success has followed. Half of the runs failing takes a site below 80.
	pastCost = 5
)

// scoreRuns takes a flow's runs, the latest first, and the script that it now follows.
func scoreRuns(runs []history.Run, s *script.Script) (score int, reason string) {
	score = 100
	// A dry run that is ready vouches for the steps up to the commit, and not for the site's answer.
	var reachedCommit, succeeded bool
	var past int
	for _, run := range runs {
		// Not every success is in the history: that of a spare script is not.
		succeeded = succeeded || s.LastSuccessAt.After(run.Time)
		switch {
		case run.Worked():
			reachedCommit, succeeded = true, succeeded || !run.DryRun
		case succeeded || reachedCommit && !run.Committed:
			// The failures of a script that was replaced since have been dealt with.
			if run.ScriptID == s.ID && !run.DryRun {
				past++
			}
		case run.ReasonCode.FaultOfScript():
			score, reason = score-changeCost, cmp.Or(reason, run.Reason, string(run.Outcome))
		default:
			score, reason = score-failureCost, cmp.Or(reason, run.Reason, string(run.Outcome))
		}
	}
	if score -= pastCost * past; reason == "" && score < healthy {
		reason = fmt.Sprintf("%d of its last %d runs failed", past, len(runs))
	}
	return max(0, score), reason
}
