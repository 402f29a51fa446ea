package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/runner"
)

// A Keeper says how a kind of flow is stored after the site has confirmed it.
type Keeper struct {
	// Steps turns the trail into a script's steps.
	Steps func(trail []runner.Entry) []script.Step
	// Name completes a new script. If that succeeds a pinned one, the pinned one stays as it is.
	Name func(file *script.File, s, pinned *script.Script)
	// Amend, if set, changes the script and its file after each success.
	Amend func(file *script.File, s *script.Script)
	// OverwritesPinned lets new steps replace those of a pinned script.
	OverwritesPinned bool
	// KeepsDesigns keeps the old steps as well, if the site turns out to show several designs in turns.
	KeepsDesigns bool
}

// Keep counts a confirmed success, and stores the steps if there are new ones. A playbook that ran elsewhere leaves none.
func (r *Run) Keep(ctx context.Context, verdict *report.Verdict, k Keeper) {
	page := r.Page
	if !verdict.Confirmed() || page == nil {
		return
	}
	replayed, now := r.Log.Result.Phase == report.Replay, time.Now().UTC()
	endedEarly := slices.ContainsFunc(page.Guide.Remaining(), func(step script.Step) bool { return step.ActionType == script.ActElement })
	var steps []script.Step
	if (page.Trail.Changed || !replayed || endedEarly) && !page.Trail.Incomplete {
		steps = k.Steps(page.Trail.Entries)
	} else if !replayed {
		r.Log.Warn(errors.New("no script was saved, as you filled and sent the form yourself; next time only pass the challenge, or " + advice.Record))
	}
	answer := script.Answer{Digest: script.AnswerDigest(verdict.Answer()), Early: page.Ending.Premature || r.Script.Answer() != nil && r.Script.Answer().Early}

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), ledger.WriteLimit)
	defer cancel()
	id := r.Log.Result.ScriptID
	err := r.Engine.Store.Update(ctx, r.scriptsKey(), func(file *script.File) error {
		var s *script.Script
		if r.Script != nil {
			s = file.Script(r.Script.ID)
		}
		switch old := s; {
		case s == nil && (replayed || steps == nil):
			return nil // someone deleted it during the run
		case s == nil, !replayed && s.Pinned && !k.OverwritesPinned:
			s = script.New(script.DefaultName, r.Job.Site.Entry, now)
			k.Name(file, s, old)
		}
		stored := steps != nil
		if stored && k.KeepsDesigns && len(s.ActionCache.Steps) > 0 {
			s, stored = file.Relearn(s, steps, replayed && len(r.Log.Result.Cache.Misses) == 0, now)
		} else if stored {
			s.SetSteps(steps)
		}
		if stored {
			s.Locale = r.Locale()
		}
		// A stage is found by the entry that it was learned from.
		if stored && s.Stage == "" {
			s.EntryURL = steps[slices.IndexFunc(steps, script.IsVisit)].Argument()
		}
		s.SetAnswer(answer)
		if s.EndsInCode = verdict.Code == report.CodeWanted; k.Amend != nil {
			k.Amend(file, s)
		}
		file.Save(s)
		file.PromoteDesign(s)
		file.RecordSuccess(s.ID, now)
		_, learned := page.Hosts.Known()
		file.ServiceName, file.Hosts = cmp.Or(file.ServiceName, r.Job.Site.Key), slices.Compact(slices.Sorted(slices.Values(slices.Concat(file.Hosts, learned))))
		id = s.ID
		return nil
	})
	if err != nil {
		r.Log.Warn(fmt.Errorf("what the run learned was not stored: %w", err))
		return
	}
	r.Log.Result.ScriptID = id
	for i := range r.Log.Decisions {
		r.Log.Decisions[i].ScriptID = cmp.Or(r.Log.Decisions[i].ScriptID, id)
	}
}

// scriptsKey returns the site that has the run's script, which may be a neighbour's.
func (r *Run) scriptsKey() string {
	if r.File != nil && (r.Script != nil || r.Ledger.Tenant() != "") {
		return r.File.Domain
	}
	return r.Job.Site.Key
}
