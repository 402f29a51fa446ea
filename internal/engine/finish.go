package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/audit"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// finish is the end of a run that has begun a phase.
type finish struct {
	*Run
	verdict *report.Verdict
}

// store writes what the run has shown of the site: a strike, flags, decisions and evidence. Nothing here can change the outcome.
func (f finish) store(ctx context.Context) {
	result, stopped, scene := &f.Log.Result, f.verdict.Stopped(), &driver.Scene{}
	if page := f.Page; page != nil {
		if f.debugger != nil {
			f.debugger.ShowEnd(ctx, page.Driver, f.Log, f.verdict)
		}
		if f.verdict.Outcome == report.Ready {
			result.DryRun = page.checkedSteps()
		}
		if blocked := slices.DeleteFunc(page.Driver.BlockedHosts(), func(host string) bool { return host == f.verdict.BlockedHost }); len(blocked) > 0 {
			f.Log.Warn(fmt.Errorf("the page was kept from sending what was typed to %.300s", strings.Join(blocked, ", ")))
		}
		// The page on which the way was first lost says more than the last guess at a path.
		if scene.View = page.Driver.View(); page.Ending.Lost && page.DeadEnd != nil {
			scene = page.DeadEnd
		} else if stopped && !f.Private {
			scene = page.Driver.Camera().Capture(context.WithoutCancel(ctx))
		}
	}
	if f.Private && f.verdict.Outcome == report.Unconfirmed {
		f.verdict.Evidence = "" // it is only the first text that was not understood
	}
	if f.Private {
		scene = &driver.Scene{}
	} else if scene.View != nil {
		result.URL = site.Blur(scene.View.Page.URL())
	}
	if stopped && !f.verdict.Confirmed() {
		result.Drift, result.Diagnosis = f.Drift, f.diagnose(ctx, scene)
	}

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), ledger.WriteLimit)
	defer cancel()
	if !f.Job.DryRun && result.ScriptID != "" && f.verdict.Code.FaultOfScript() {
		f.strike(ctx)
	}
	f.notePictures(ctx, f.verdict)
	f.annotate(ctx)
	if len(f.Log.Decisions) > 0 {
		f.Log.Warn(f.Engine.Store.Log(ctx, f.Log.Decisions...))
	}
	if stopped {
		f.report(f.verdict)
		files := map[string][]byte{}
		// What was read is for the caller alone.
		kept := *result
		kept.Outputs = nil
		if files["result.json"], _ = json.MarshalIndent(kept, "", "  "); scene.Picture != nil {
			files["screenshot.png"] = scene.Picture
		}
		result.EvidenceDir = f.SaveEvidence(ctx, files, "snapshot.json", scene.View)
	}
}

// SaveEvidence stores files for the run, with a masked snapshot of the view, if there is one, under the given name. It returns their folder.
func (r *Run) SaveEvidence(ctx context.Context, files map[string][]byte, name string, v *driver.View) string {
	if v != nil {
		files[name], _ = json.MarshalIndent(mask.BlurURLs(r.Mask.Page(v.Raw)), "", " ")
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), ledger.WriteLimit)
	defer cancel()
	dir, err := r.Engine.Store.SaveEvidence(ctx, r.Log.Result.RunID, files)
	if err != nil {
		r.Log.Warn(fmt.Errorf("the evidence was not all saved: %w", err))
	}
	return dir
}

// A diagnosis of the rules that is this sure rests on what a guard or the page itself said.
const certain = 0.9

// diagnose says why the run stopped, by a model's look at the page where the rules can only guess.
func (f finish) diagnose(ctx context.Context, scene *driver.Scene) *annotation.Diagnosis {
	entry, err := url.Parse(f.Job.Site.Entry)
	request := classify.Request{GavePage: err == nil && len(entry.Path+entry.RawQuery+entry.Fragment) > len("/"), Mails: f.Mails}
	if scene.View == nil {
		return classify.Diagnose(f.verdict.Code, f.verdict.Reason, nil, request)
	}
	local := classify.Diagnose(f.verdict.Code, f.verdict.Reason, scene.View.Page, request)
	if local == nil || local.Confidence >= certain || !f.Adviser.Ready() || ctx.Err() != nil || f.LocalDiagnosis {
		return local
	}
	f.Log.Waiting("asking the model what went wrong")
	said, err := f.Adviser.Diagnose(ctx, f.verdict.Reason, f.ForModel(scene.View.Page, scene.Picture), classify.Actions())
	if f.Log.Warn(err); said == nil || said.Confidence == 0 {
		return local
	}
	return said
}

// ForModel returns what a model is told of the run at a page.
func (r *Run) ForModel(page *snapshot.Snapshot, picture []byte) prompt.Situation {
	s := prompt.Situation{Page: page, Picture: picture, Done: r.Log.Phase().Steps}
	if last := r.Notes.LastDiagnosis(); last != nil {
		s.Notes = []string{last.Issue, last.Recommendation}
	}
	return s
}

func (f finish) strike(ctx context.Context) {
	entry := audit.Entry{Source: audit.Run, Client: f.Log.Result.RunID, Action: "three-strikes", Site: f.scriptsKey(), ScriptID: f.Log.Result.ScriptID}
	err := f.Engine.Store.Update(ctx, entry.Site, func(file *script.File) error {
		if changes := audit.WatchScripts(file); file.RecordFailure(entry.ScriptID) {
			entry.Time, entry.Changes = time.Now().UTC(), changes(file)
		}
		return nil
	})
	if f.Log.Warn(err); err == nil && entry.Changes != nil {
		f.Log.Warn(fmt.Errorf("the script failed %d times in a row and went to the trash; "+advice.RestoreScript, script.Strikes))
		f.Log.Warn(f.Engine.Store.Audit(ctx, entry))
	}
}

func (f finish) annotate(ctx context.Context) {
	result, code, flags := &f.Log.Result, f.verdict.Code, f.Log.Flags
	succeeded := f.verdict.Outcome == report.Success
	switch {
	case succeeded && result.Phase.Builds():
		flags = append(flags, annotation.WorksPerfect)
	case code == report.NothingSent:
		flags = append(flags, annotation.StepsDidNothing)
	case f.verdict.Outcome == report.Captcha:
		flags = append(flags, annotation.CaptchaFound)
	}
	if code.FaultOfScript() && result.ScriptID != "" && result.Cache.Hits+result.Cache.Healed == 0 {
		flags = append(flags, annotation.StepsBroken)
	}
	if recovered := succeeded && f.Notes.Has(annotation.StepsBroken); len(flags) == 0 && !recovered && result.Diagnosis == nil {
		return
	}
	f.Log.Warn(f.Engine.Store.Annotate(ctx, f.Job.Site.Key, func(notes *annotation.Annotation) {
		for _, flag := range flags {
			notes.Set(flag)
		}
		if succeeded {
			notes.Clear(annotation.StepsBroken)
		}
		if result.Diagnosis != nil {
			notes.Diagnose(*result.Diagnosis, time.Now().UTC())
		}
		if code.FaultOfScript() {
			notes.Clear(annotation.WorksPerfect)
		}
	}))
}
