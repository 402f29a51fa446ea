package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/gate"
	"github.com/surefoot/surefoot/internal/plan"
	"github.com/surefoot/surefoot/internal/playbook"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/script"
	"github.com/surefoot/surefoot/internal/site"
)

// Scouted is a site's playbook, which a dry run has followed to its commit, or the run that shows why there is none.
type Scouted struct {
	Playbook *playbook.Playbook
	Result   report.Result
}

// Scout finds the way to a site's reset by a dry build, with one model call at most, and puts it into words.
func (e *Engine) Scout(ctx context.Context, job Job) (Scouted, error) {
	local := *e
	local.Remote = nil
	job.Mode, job.DryRun, job.Budget.Calls = scouting, true, 1
	found, err := local.run(ctx, job)
	if err != nil {
		return Scouted{}, err
	}
	if found.result.Outcome != report.Ready {
		return Scouted{Result: found.result}, nil
	}
	commit := found.withheld
	trail := append(slices.Clip(found.trail), mark{step: commit.step, url: found.view.page.URL(), page: found.view.page, el: commit.el})
	var end *ending
	for _, way := range found.ways(trail) {
		job.Mode = trial
		if job.Playbook, end = found.playbookOf(way); end != nil {
			continue
		}
		tried, err := local.run(ctx, job)
		if err != nil {
			return Scouted{}, err
		}
		if m := tried.withheld; m != nil && m.el != nil && gate.Fingerprint(m.el) == gate.Fingerprint(commit.el) {
			return Scouted{Playbook: job.Playbook, Result: found.result}, nil
		}
		end = unsaid("its dry run came to another button")
		if result := tried.result; result.Outcome != report.Ready {
			end = stop(result.Outcome, result.ReasonCode, "the playbook's dry run stopped: %s", result.Reason)
		}
		if end.Outcome == report.RateLimited || end.Outcome == report.Captcha || ctx.Err() != nil {
			break
		}
	}
	return Scouted{Result: found.report(end)}, nil
}

func unsaid(why string) *ending {
	return stop(report.Failed, report.ElementNotFound, "the form was found, but no playbook says the way: %s", why)
}

// ways returns the trail from the last pages that might load by themselves, the shortest first, and then whole.
// None starts on another domain, where only the site's own link may lead.
func (r *run) ways(trail []mark) (ways [][]mark) {
	for _, i := range starts(trail) {
		if start := site.Clean(trail[i].url); r.hosts.owns(start) && len(ways) < mostStarts {
			ways = append(ways, slices.Concat([]mark{{step: visit(start)}}, trail[i:]))
		}
	}
	return append(ways, trail)
}

// playbookOf puts a way into words, or says why that cannot be done.
func (r *run) playbookOf(way []mark) (*playbook.Playbook, *ending) {
	book := &playbook.Playbook{
		Version: playbook.Version, DomainKey: r.job.Site.Key, ServiceName: r.job.Site.Key,
		EntryURL: way[0].step.Argument(), LearnedFromAI: r.advised,
	}
	for _, entry := range way {
		step, el := playbook.Step{Target: entry.step.Argument()}, entry.el
		switch method := entry.step.Method; {
		case entry.step.Optional:
			continue // the runner clears overlays by itself
		case el == nil:
			step.Action, step.Instruction = playbook.Goto, "Open the page"
		case method == script.Fill:
			step.Action, step.Instruction = playbook.Type, plan.TypingInstruction(el, step.Target)
		case (method == script.Click || method == script.Check) && entry.step.Spot == nil && el.Label() != "":
			step.Action, step.Target, step.Instruction = playbook.Click, el.Label(), plan.ClickInstruction(entry.page, el)
		default:
			return nil, unsaid(fmt.Sprintf("there are no words for the step %q; `surefoot reset` can learn it as a script", describe(&entry.step, el)))
		}
		book.Steps = append(book.Steps, step)
	}
	book.Steps[len(book.Steps)-1].Commit = true
	book.Steps = append(book.Steps, playbook.Step{Instruction: "Wait for the answer", Action: playbook.Wait, Target: "3000"})
	return book, nil
}
