package engine

import (
	"context"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// A Page is the browser context of a phase, with the runner that takes guides through it.
type Page struct {
	runner.Runner
	Hosts *driver.Hosts
	// Guide is the last that was followed, and Ending how its turn ended.
	Guide  runner.Guide
	Ending runner.Ending

	tab *tab.Tab
}

// Follow takes a guide through the page as it stands.
func (p *Page) Follow(ctx context.Context, g runner.Guide) *report.Verdict {
	p.Guide, p.Ending = g, p.Run(ctx, g)
	return p.Ending.Verdict
}

// SignIn returns who the page's context is signed in as.
func (p *Page) SignIn(ctx context.Context) (*tab.SignIn, error) { return p.tab.SignIn(ctx) }

// checkedSteps counts the steps of a dry run that is ready.
func (p *Page) checkedSteps() *report.DryRun {
	var counts report.DryRun
	for _, entry := range p.Trail.Entries {
		if entry.Step.Acts() && !entry.Step.Optional {
			counts.Checked++
		}
	}
	for _, step := range p.Guide.Remaining() {
		if step.Acts() && !step.Optional {
			counts.Unchecked++
		}
	}
	// The step that it stopped at has passed every check.
	if p.Ending.State == runner.Acting {
		counts.Checked, counts.Unchecked = counts.Checked+1, max(0, counts.Unchecked-1)
	}
	return &counts
}

// BeginReplay begins the phase that follows the run's script, and returns its guide.
func (r *Run) BeginReplay(rules Rules, steps []script.Step) *guide.Script {
	r.beginReplay()
	return guide.NewScript(r.GuideConfig(rules), steps)
}

// BeginPlaybook begins the phase that follows the run's playbook, and returns its guide.
func (r *Run) BeginPlaybook(rules Rules) *guide.Playbook {
	text := "following the playbook"
	if r.Playbook.Unverified {
		text += ", which is unverified"
	}
	r.Log.Begin(report.Playbook, text)
	return guide.NewPlaybook(r.GuideConfig(rules), r.Playbook, guide.StepsOf(r.Playbook, r.Mask))
}

// BeginLearned begins the phase that follows the run's playbook with what its script has learned, and returns its guide.
func (r *Run) BeginLearned(rules Rules, steps []script.Step) *guide.Playbook {
	r.beginReplay()
	return guide.NewPlaybook(r.GuideConfig(rules), r.Playbook, steps)
}

func (r *Run) beginReplay() {
	r.Log.Result.ScriptID, r.pictures.skipNext = r.Script.ID, r.maySkipPictures()
	r.Log.Begin(report.Replay, "replaying the script")
}

// GuideConfig returns what a guide of the run works with.
func (r *Run) GuideConfig(rules Rules) guide.Config {
	return guide.Config{Flow: rules.Guide, Gate: r.Engine.Gate, Mask: r.Mask, Log: r.Log, Adviser: r.Adviser, Paced: r.Job.Paced}
}

// Drive takes a guide through a fresh browser context, which becomes the run's page. An error means that no run took place.
func (r *Run) Drive(ctx context.Context, rules Rules, g runner.Guide) (*report.Verdict, error) {
	r.LeavePage()
	conn, err := r.Engine.Connect(ctx)
	if err != nil && len(r.Log.Result.Phases) == 1 && ctx.Err() == nil {
		return nil, err
	} else if err == nil {
		r.Page, err = r.NewPage(ctx, conn, r.Hosts(), rules)
	}
	if err != nil {
		return runner.Explain(ctx, err, r.Mask), nil
	}
	r.expectAnswer()
	if r.Job.OnTab != nil {
		r.Job.OnTab(r.Page.tab)
	}
	return r.Page.Follow(ctx, g), nil
}

// expectAnswer lets a replay end at once on the confirmation that its script has learned.
func (r *Run) expectAnswer() {
	if answer := r.Script.Answer(); answer != nil && !answer.Early && r.Log.Result.Phase == report.Replay {
		r.Page.KnownAnswer = answer.Digest
	}
}

// NewPage opens a blank page in a browser context. If that fails, it closes the context.
func (r *Run) NewPage(ctx context.Context, conn tab.Conn, hosts *driver.Hosts, rules Rules) (*Page, error) {
	config := driver.Config{Mask: r.Mask, Hosts: hosts, Limits: r.Limits(), Attended: r.Job.Attended, HandBack: r.Job.HandBack}
	config.SkipsPictures, r.pictures.skipNext = r.pictures.skipNext, false
	d, t, err := driver.Open(ctx, conn, tab.Options{Locale: r.Locale(), Reach: r.Job.Reach, SignIn: r.Job.SignIn}, config)
	if err != nil {
		return nil, err
	}
	if config.SkipsPictures {
		r.pictures.driver, r.pictures.scriptID = d, r.Script.ID
	}
	return &Page{Hosts: hosts, tab: t, Runner: r.runnerFor(d, rules, d.Begin)}, nil
}

// Begin starts another flow on the run's page as it stands, with its cookies.
func (r *Run) Begin(rules Rules) {
	r.Page.Runner = r.runnerFor(r.Page.Driver, rules, r.Page.Driver.Begin)
}

// Continue goes on with the flow on the run's page, under the log and the ledger that the run has now.
func (r *Run) Continue(rules Rules) {
	r.Page.Runner = r.runnerFor(r.Page.Driver, rules, r.Page.Driver.Continue)
}

func (r *Run) runnerFor(d *driver.Driver, rules Rules, begin func(driver.Rules)) runner.Runner {
	rules.Driver.Ledger, rules.Driver.Texts, rules.Driver.ReadUpload = r.Ledger, guide.Texts(r.Playbook), r.Job.ReadUpload
	rules.Driver.Patterns = rules.Patterns
	begin(rules.Driver)
	return runner.Runner{Driver: d, Judge: rules.Judge, Purpose: rules.Purpose, Gate: r.Engine.Gate, Log: r.Log, Debugger: r.debugger, DeadEnd: r.deadEnd}
}

// LeavePage closes the context of the last phase, before the next starts over.
func (r *Run) LeavePage() {
	if r.Page != nil {
		r.Page.Driver.Close()
		r.Page, r.deadEnd = nil, r.Page.DeadEnd
	}
}
