package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
)

func (r *run) key() string {
	if r.file != nil && r.script != nil {
		return r.file.Domain
	}
	return r.job.Site.Key
}

// keep counts a confirmed success, and stores the steps if there are new ones.
func (r *run) keep(ctx context.Context, steps []script.Step, endsInCode bool) {
	id := r.result.ScriptID
	err := r.engine.Store.Update(ctx, r.key(), func(file *script.File) error {
		var s *script.Script
		if r.script != nil {
			s = file.Script(r.script.ID)
		}
		rebuilt := r.result.Phase != report.Replay
		switch {
		case s == nil && (!rebuilt || steps == nil):
			return nil // someone deleted it during the run
		case s == nil, rebuilt && s.Pinned && r.job.Mode != Build:
			s = r.newScript(file, s)
		}
		stored := false
		if steps != nil {
			s, stored = r.relearn(file, s, steps)
		}
		if stored {
			s.Locale, s.EntryURL = r.locale, steps[slices.IndexFunc(steps, isVisit)].Argument()
		}
		if r.book != nil && r.job.resets() {
			s.SuccessPatterns = r.book.SuccessPatterns
		}
		s.EndsInCode = endsInCode
		file.Save(s)
		file.Succeed(s)
		file.RecordSuccess(s.ID, time.Now().UTC())
		if r.job.resets() {
			file.Built = true
		}
		file.ServiceName = cmp.Or(file.ServiceName, r.job.Site.Key)
		file.Hosts = slices.Compact(slices.Sorted(slices.Values(slices.Concat(file.Hosts, r.hosts.learned))))
		id = s.ID
		return nil
	})
	if err != nil {
		r.warn(fmt.Errorf("what the run learned was not stored: %w", err))
		return
	}
	r.result.ScriptID = id
	for i := range r.decisions {
		r.decisions[i].ScriptID = cmp.Or(r.decisions[i].ScriptID, id)
	}
}

func isVisit(step script.Step) bool { return step.ActionType == script.GoToURL }

// newScript returns the script for what was built. A pinned one that it succeeds stays as it is.
func (r *run) newScript(file *script.File, pinned *script.Script) *script.Script {
	s := script.New(script.DefaultName, r.job.Site.Entry, time.Now().UTC())
	golden := file.Golden()
	switch {
	case !r.job.resets():
		s.Name, s.Playbook = cmp.Or(r.mask.Text(r.job.Playbook.ServiceName), "Playbook"), r.job.Playbook.Digest()
	case golden != nil && !r.job.speaks(golden):
		s.Name = fmt.Sprintf("%s (%s)", s.Name, r.locale)
	default:
		s.IsGolden = pinned == nil || pinned == golden
	}
	return s
}

func (r *run) strike(ctx context.Context) {
	r.warn(r.engine.Store.Update(ctx, r.key(), func(file *script.File) error {
		if file.RecordFailure(r.result.ScriptID) {
			r.warn(fmt.Errorf("the script failed %d times in a row and went to the trash; `surefoot script restore` brings it back", script.Strikes))
		}
		return nil
	}))
}

func (r *run) annotate(ctx context.Context, end *ending) {
	succeeded := end.Outcome == report.Success
	if succeeded && r.builds() {
		r.flags = append(r.flags, annotation.WorksPerfect)
	}
	if end.Code == report.NothingSent {
		r.flags = append(r.flags, annotation.StepsDidNothing)
	}
	if end.Outcome == report.Captcha {
		r.flags = append(r.flags, annotation.CaptchaFound)
	}
	if cache := r.result.Cache; end.Code.FaultOfScript() && r.result.ScriptID != "" && cache.Hits+cache.Healed == 0 {
		r.flags = append(r.flags, annotation.StepsBroken)
	}
	healthy := succeeded && r.notes.Has(annotation.StepsBroken)
	if len(r.flags) == 0 && !healthy && r.result.Diagnosis == nil {
		return
	}
	r.warn(r.engine.Store.Annotate(ctx, r.job.Site.Key, func(notes *annotation.Annotation) {
		for _, flag := range r.flags {
			notes.Set(flag)
		}
		if succeeded {
			notes.Clear(annotation.StepsBroken)
		}
		if r.result.Diagnosis != nil {
			notes.Diagnose(*r.result.Diagnosis, time.Now().UTC())
		}
		if end.Code.FaultOfScript() {
			notes.Clear(annotation.WorksPerfect)
		}
	}))
}
