package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// A Run is one job under way. Its flow takes it through the phases.
type Run struct {
	Engine *Engine
	Job    Job
	Mask   *mask.Mask
	Log    *runner.Log
	Ledger *ledger.Ledger
	// Adviser is nil without a model.
	Adviser *prompt.Adviser

	// File and Notes are what the store knew of the site at the start. The file may be nil.
	File  *script.File
	Notes annotation.Annotation
	// Script and Playbook are those that the flow has chosen, if any.
	Script   *script.Script
	Playbook *playbook.Playbook

	// Page is the browser context of the last phase. It is nil if that ran elsewhere.
	Page *Page
	// Drift is where the script stopped fitting.
	Drift *report.Drift
	// LocalDiagnosis keeps the model from being asked why the run stopped.
	LocalDiagnosis bool
	// Private keeps the page out of the evidence and from the model. A signed-in page shows what no mask knows.
	Private bool
	// Mails is set by a flow that ends in a mail, so that advice may speak of the inbox.
	Mails bool

	debugger *runner.Debugger
	deadEnd  *driver.Scene
	pictures pictures
	// pageTaken is set once the page outlives the run.
	pageTaken bool
}

// NewRun checks a job, and touches nothing yet.
func (e *Engine) NewRun(job Job) (*Run, error) {
	if err := job.normalize(e); err != nil {
		return nil, err
	}
	r := &Run{
		Engine: e, Job: job, Playbook: job.Playbook,
		Mask: mask.New(job.Identity, job.Values, job.MaskStrangers), Log: runner.NewLog(job.Site.Key, job.OnEvent),
	}
	for name, secret := range job.Secrets {
		r.Mask.AddSecret(mask.Placeholder(name), secret.Text)
	}
	if e.Model != nil {
		r.Adviser = prompt.New(e.Model)
		r.Adviser.Budget = job.Budget
	}
	if job.Pause != nil {
		r.debugger = &runner.Debugger{Pause: job.Pause}
	}
	return r, nil
}

// Open waits for the site's lock, and reads what is known of the site.
func (r *Run) Open(ctx context.Context) (err error) {
	store, job := r.Engine.Store, &r.Job
	if err := store.Writable(ctx); err != nil {
		return err
	}
	r.Ledger, r.File, err = ledger.Open(ctx, store, ledger.Config{
		RunID: r.Log.Result.RunID, Site: job.Site.Key, Entry: r.Mask.URL(job.Site.Entry), Identity: job.Identity, Cooldown: r.Engine.Cooldown,
		DryRun: job.DryRun, Unrecorded: job.Unrecorded, Receipts: job.Receipts, OnCommit: job.OnCommit, Warn: r.Log.Warn,
	})
	if err != nil {
		return err
	}
	if r.Notes, err = store.Annotation(ctx, job.Site.Key); err != nil {
		r.Close(ctx)
	}
	return err
}

// TakePage keeps Close from ending the browser context. The run can then be opened again, and LeavePage ends the context.
func (r *Run) TakePage() { r.pageTaken = true }

// Close ends the browser context, completes the receipt and frees the site.
func (r *Run) Close(ctx context.Context) {
	if r.Page != nil && !r.pageTaken {
		r.Page.Driver.Close()
	}
	r.Ledger.Close(ctx, &r.Log.Result)
}

// Locale returns the browser's language.
func (r *Run) Locale() string {
	if r.Script != nil {
		return cmp.Or(r.Job.Locale, r.Script.Locale, "en-US")
	}
	return cmp.Or(r.Job.Locale, "en-US")
}

// Limits returns the engine's, made longer where earlier runs have found the site slow.
func (r *Run) Limits() driver.Limits {
	limits, last := cmp.Or(r.Engine.Limits, driver.DefaultLimits), r.Notes.LastDiagnosis()
	advised := last != nil && last.SuggestedAction == classify.WaitLonger && !r.Notes.Has(annotation.WorksPerfect)
	if advised || r.Notes.Has(annotation.StepsDidNothing) || r.Notes.Has(annotation.CloudflareBlock) {
		limits = limits.Longer()
	}
	if r.Notes.Has(annotation.CaptchaFound) {
		limits.Challenge *= 2
	}
	return limits
}

// Hosts returns those that may see a secret as a phase begins. Only a site's first build may learn more.
func (r *Run) Hosts() *driver.Hosts {
	known, first := r.Job.AllowHosts, true
	if r.File != nil {
		known, first = slices.Concat(known, r.File.Hosts), !r.File.Built && r.File.Golden() == nil && r.Script == nil
	}
	hosts := driver.NewHosts(r.Job.Site.Key, known, first, r.Mask)
	// A script that has no answer yet was recorded, imported or learned without a look at where its commit goes.
	hosts.MayLearnService = first || r.Script != nil && r.Script.Answer() == nil
	for name, secret := range r.Job.Secrets {
		hosts.BindSecret(mask.Placeholder(name), secret.Site)
	}
	return hosts
}

// Admit returns why the phase that has begun must not take its steps, or nil. The flow's own reason, if any, comes first.
func (r *Run) Admit(ctx context.Context, own *report.Verdict, steps []script.Step) *report.Verdict {
	// A script keeps no secret of the playbook that it was learned from.
	if r.Playbook == nil && slices.ContainsFunc(steps, func(step script.Step) bool { return guide.IsPlaybookText(step.Argument()) }) {
		var err error
		r.Playbook, err = playbook.Find(ctx, r.Engine.Store, r.Job.Site.Key)
		r.Log.Warn(err)
	}
	verdict, texts := cmp.Or(own, r.Ledger.Admit(ctx)), guide.Texts(r.Playbook)
	for _, step := range steps {
		_, inPlaybook := texts[step.Argument()]
		if missing := r.Mask.Missing(step.Argument()); verdict == nil && missing != "" && !inPlaybook {
			verdict = report.Stop(report.NeedsInput, report.ValueWanted, "step %d needs %s", step.Index+1, HowToGive(missing))
		}
	}
	if verdict != nil {
		r.Log.Result.Phases = nil
	}
	return verdict
}

// report puts the verdict into the result, with all that the run has done.
func (r *Run) report(verdict *report.Verdict) {
	result := &r.Log.Result
	result.Committed, result.ModelCalls, result.ModelTokens = r.Ledger.Sent(), r.Adviser.Spent().Calls, r.Adviser.Spent().Tokens
	r.Log.End(verdict)
}
