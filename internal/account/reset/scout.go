package reset

import (
	"context"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// Scouted is a site's playbook, which a dry run has followed to its commit, or the run that shows why there is none.
type Scouted struct {
	Playbook *playbook.Playbook
	Result   report.Result
}

// Scout finds the way to a site's reset by a dry build, with one model call at most, and puts it into words.
func Scout(ctx context.Context, e *engine.Engine, job engine.Job) (Scouted, error) {
	local := *e
	local.Remote, job.DryRun, job.Budget.Calls = nil, true, 1
	found, result, err := dryRun(ctx, &local, job, scouting)
	if err != nil || result.Outcome != report.Ready {
		return Scouted{Result: result}, err
	}
	if !slices.ContainsFunc(found.way, func(entry runner.Entry) bool { return script.HasIdentity(entry.Step) }) {
		found.Log.End(report.Stop(report.NoForm, report.FormNotFound, "the way to the form sends something, which the scout never does; "+advice.LearnReset+" it"))
		return Scouted{Result: found.Log.Result}, nil
	}
	var why *report.Verdict
	for _, way := range found.ways() {
		// An overlay is cleared where it is met, which the dry run of this very way has to show.
		tried, stopped, err := found.try(ctx, slices.DeleteFunc(slices.Clone(way), isOptional))
		if err != nil {
			return Scouted{}, err
		}
		if tried != nil && slices.ContainsFunc(tried.way, isOptional) {
			// BQL clears none by itself.
			if clearing, _, _ := found.try(ctx, tried.way); clearing != nil {
				tried = clearing
			}
		}
		if tried != nil {
			return Scouted{Playbook: tried.Playbook, Result: result}, nil
		}
		if why = stopped; why.Outcome == report.RateLimited || why.Outcome == report.Captcha || ctx.Err() != nil {
			break
		}
	}
	found.Log.End(why)
	return Scouted{Result: found.Log.Result}, nil
}

func isOptional(entry runner.Entry) bool { return entry.Step.Optional }

// A readyRun is a dry run that has come to its commit.
type readyRun struct {
	*engine.Run
	// way is its trail, with the commit that it did not make.
	way []runner.Entry
	// byModel is set if a model named one of its steps.
	byModel bool
}

// dryRun returns a readyRun only if the result is ready.
func dryRun(ctx context.Context, e *engine.Engine, job engine.Job, mode Mode) (*readyRun, report.Result, error) {
	p := &phases{Mode: mode}
	job.Flow = p
	result, err := e.Run(ctx, job)
	if result.Outcome != report.Ready {
		return nil, result, err
	}
	page := p.run.Page
	commit := runner.Entry{Step: page.Ending.Move.Step, Page: page.Driver.View().Page, Element: page.Ending.Move.Element}
	vision, _ := p.guide.(*visionGuide)
	return &readyRun{p.run, append(slices.Clip(page.Trail.Entries), commit), vision != nil && len(vision.pressed) > 0}, result, nil
}

func (r *readyRun) commit() *snapshot.Element { return r.way[len(r.way)-1].Element }

// try puts a way into words, and returns their dry run if it comes to the same commit as this run, or else why not.
func (r *readyRun) try(ctx context.Context, way []runner.Entry) (_ *readyRun, why *report.Verdict, _ error) {
	job := r.Job
	if job.Playbook, why = r.playbookOf(way); why != nil {
		return nil, why, nil
	}
	tried, result, err := dryRun(ctx, r.Engine, job, trial)
	switch {
	case err != nil:
		return nil, nil, err
	case tried == nil:
		return nil, report.Stop(result.Outcome, result.ReasonCode, "the playbook's dry run stopped: %s", result.Reason), nil
	case tried.commit() == nil || gate.Fingerprint(tried.commit()) != gate.Fingerprint(r.commit()):
		return nil, noPlaybook("its dry run came to another button"), nil
	}
	return tried, nil, nil
}

func noPlaybook(why string) *report.Verdict {
	return report.Stop(report.Failed, report.ElementNotFound, "the form was found, but no playbook says the way: %s", why)
}

// ways returns the way from the last pages that might load by themselves, the shortest first, and then whole.
// None starts on another domain, where only the site's own link may lead.
func (r *readyRun) ways() (ways [][]runner.Entry) {
	for _, i := range starts(r.way) {
		if r.Page.Hosts.Owns(r.way[i].URL()) && len(ways) < mostStarts {
			ways = append(ways, startAt(r.way, i))
		}
	}
	return append(ways, r.way)
}

// playbookOf puts a way into words, or says why that cannot be done.
func (r *readyRun) playbookOf(way []runner.Entry) (*playbook.Playbook, *report.Verdict) {
	book := &playbook.Playbook{
		Version: playbook.Version, DomainKey: r.Job.Site.Key, ServiceName: r.Job.Site.Key,
		EntryURL: way[0].Step.Argument(), LearnedFromAI: r.byModel,
	}
	for _, entry := range way {
		step, el := playbook.Step{Target: entry.Step.Argument()}, entry.Element
		switch method := entry.Step.Method; {
		case el == nil:
			step.Action, step.Instruction = playbook.Goto, "Open the page"
		case method == script.Fill:
			step.Action, step.Instruction = playbook.Type, intent.TypingInstruction(el, step.Target)
		case (method == script.Click || method == script.Check) && entry.Step.Spot == nil && el.Label() != "":
			step.Action, step.Target, step.Instruction = playbook.Click, el.Label(), intent.ClickInstruction(entry.Page, el)
		default:
			return nil, noPlaybook(fmt.Sprintf("there are no words for the step %q; "+advice.LearnReset+" it as a script", entry.Step.Describe(el)))
		}
		book.Steps = append(book.Steps, step)
	}
	book.Steps[len(book.Steps)-1].Commit = true
	book.Steps = append(book.Steps, playbook.Step{Instruction: "Wait for the answer", Action: playbook.Wait, Target: "3000"})
	return book, nil
}
