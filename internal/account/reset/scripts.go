package reset

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// scripts chooses among a site's reset scripts, and stores what a run has learned.
type scripts struct {
	*engine.Run
	mode Mode
}

// choose returns the script that the job is about, or nil if there is none to follow.
func (r scripts) choose() (*script.Script, error) {
	job, golden := &r.Job, r.File.GoldenOf(r.Ledger.Tenant())
	if job.ScriptID != "" {
		named := r.File.Script(job.ScriptID)
		switch {
		case named == nil:
			return nil, fmt.Errorf("no single script of %s has the id %.40q; "+advice.ListScripts, job.Site.Key, job.ScriptID, job.Site.Key)
		case named.Playbook != "":
			return nil, errors.New("that script belongs to a playbook; " + advice.RunPlaybook)
		case named.Stage != "":
			return nil, errors.New("that script is a later part of a rotation; " + advice.Rotate)
		}
		return named, nil
	}
	switch {
	case r.mode != Request && r.mode != Replay:
		return nil, nil
	case golden == nil && r.mode == Replay:
		return nil, fmt.Errorf("%s has no script yet; "+advice.LearnSite+" one", label(r.Run), label(r.Run))
	case golden == nil || r.inLocale(golden):
		return golden, nil
	}
	// A script's fingerprints hold in one language, so each language has its own.
	for _, other := range r.File.Scripts {
		if other.IsReset() && other.Tenant == golden.Tenant && r.inLocale(other) {
			return other, nil
		}
	}
	if r.mode == Replay {
		return nil, fmt.Errorf("%s has no script for the locale %s; "+advice.LearnReset+" one", label(r.Run), job.Locale)
	}
	return nil, nil
}

func (r scripts) inLocale(s *script.Script) bool {
	return r.Job.Locale == "" || s.Locale == "" || s.Locale == r.Job.Locale
}

// runnable returns a script's steps with the identity where a script from elsewhere has its author's own, and whether it replaced an address.
func (r scripts) runnable(s *script.Script) (steps []script.Step, adopted bool, err error) {
	entry := r.Mask.URL(r.Job.Site.Entry)
	if steps, err = guide.Runnable(s, []script.Step{script.Visit(entry)}); err != nil {
		return nil, false, err
	}
	var fills []*script.Step
	for i := range steps {
		step := &steps[i]
		// A stored URL has lost its tokens, and one of them may be the tenant's id.
		if script.IsVisit(*step) && step.Argument() == site.Stored(entry) && site.Place(step.Argument()) != site.Place(entry) {
			step.Arguments = []string{entry}
		}
		if step.Fingerprint == nil && len(step.Arguments) > 0 {
			own := mask.ReplaceAddresses(step.Argument())
			adopted = adopted || own != step.Argument()
			step.Arguments, step.Instruction = []string{own}, mask.ReplaceAddresses(step.Instruction)
		}
		if step.Method == script.Fill {
			fills = append(fills, step)
		}
	}
	switch {
	case slices.ContainsFunc(steps, script.HasIdentity):
		markOpeningCommit(steps)
		fitIdentity(steps, &r.Job)
	case len(fills) != 1 || script.Placeholder.MatchString(fills[0].Argument()):
		return nil, false, errors.New("no step types " + script.Identity)
	default:
		// The one thing that it types can only be a user name.
		fills[0].Arguments, fills[0].Instruction = []string{script.Identity}, "Type the identity"
	}
	return steps, adopted, nil
}

// markOpeningCommit marks the last step as the commit if it opens a URL that holds the identity.
func markOpeningCommit(steps []script.Step) {
	for i := len(steps) - 1; i >= 0 && steps[i].ActionType != script.ActElement; i-- {
		if script.IsVisit(steps[i]) {
			steps[i].Commit = steps[i].Commit || script.HasIdentity(steps[i])
			return
		}
	}
}

// alternates reports whether the run may change between designs, as a person has asked neither for one script nor for a new one.
func (r scripts) alternates() bool {
	return (r.mode == Request || r.mode == Replay) && r.Job.ScriptID == ""
}

// designs returns the scripts for other looks that the site shows in turns.
func (r scripts) designs() (designs []guide.Design) {
	if !r.alternates() {
		return nil
	}
	for _, other := range r.File.OtherDesigns(r.Script) {
		if steps, _, err := r.runnable(other); err == nil {
			designs = append(designs, guide.Design{Steps: steps, OnChosen: func() { r.Script, r.Log.Result.ScriptID = other, other.ID }})
		}
	}
	return designs
}

func (r scripts) keep(ctx context.Context, verdict *report.Verdict, adopted bool) {
	if verdict.Confirmed() && r.needsPlaybook() {
		r.Log.Warn(r.keepHosts(ctx))
		return
	}
	if adopted && r.Page != nil {
		r.Page.Trail.Changed = true
	}
	r.Keep(ctx, verdict, engine.Keeper{
		OverwritesPinned: r.mode == Build, KeepsDesigns: r.alternates(),
		Steps: func(trail []runner.Entry) []script.Step {
			if r.Log.Result.Phase.Builds() {
				trail = shorten(ctx, r.Run, dropEmptyPress(trail))
			}
			return runner.Steps(trail, true)
		},
		Name: func(file *script.File, s, pinned *script.Script) {
			if s.Tenant = r.Ledger.Tenant(); s.Tenant != "" {
				s.Name = fmt.Sprintf("Flow of %.50s", s.Tenant)
			}
			if golden := file.GoldenOf(s.Tenant); golden != nil && !r.inLocale(golden) {
				s.Name = fmt.Sprintf("%s (%s)", s.Name, r.Locale())
			} else {
				s.IsGolden = pinned == nil || pinned == golden
			}
		},
		Amend: func(file *script.File, s *script.Script) {
			if file.Built = true; r.Playbook != nil {
				s.SuccessPatterns = r.Playbook.SuccessPatterns
			}
		},
	})
}

// needsPlaybook reports whether the run took a step that only its words can repeat: a check, or the choice of a row by a value.
// A script would have to leave it out, so the next reset follows the playbook again.
func (r scripts) needsPlaybook() bool {
	if r.Page == nil || !slices.ContainsFunc(r.Log.Result.Phases, func(a report.Attempt) bool { return a.Phase == report.Playbook }) {
		return false
	}
	words := guide.Words{Book: r.Playbook, Mask: r.Mask}
	return slices.ContainsFunc(r.Page.Trail.Entries, func(e runner.Entry) bool {
		return e.Step.OnlyLooks() || e.Step.Source != "" && words.ChoosesByValue(e.Step.Index)
	})
}

// keepHosts ends the site's first contact without a script, so that no later run learns another host.
func (r scripts) keepHosts(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), ledger.WriteLimit)
	defer cancel()
	_, learned := r.Page.Hosts.Known()
	return r.Engine.Store.Update(ctx, r.Job.Site.Key, func(file *script.File) error {
		file.Built, file.Hosts = true, slices.Compact(slices.Sorted(slices.Values(slices.Concat(file.Hosts, learned))))
		return nil
	})
}
