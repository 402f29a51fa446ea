package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	words "github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/site"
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
	var end *ending
	for _, way := range found.ways(found.wholeWay()) {
		// An overlay is cleared where it is met, which the dry run of this very way has to show.
		tried, stopped, err := found.try(ctx, slices.DeleteFunc(slices.Clone(way), isOptional))
		if tried != nil && slices.ContainsFunc(tried.trail, isOptional) {
			// BQL clears none by itself.
			if clearing, _, _ := found.try(ctx, tried.wholeWay()); clearing != nil {
				tried = clearing
			}
		}
		if err != nil {
			return Scouted{}, err
		} else if tried != nil {
			return Scouted{Playbook: tried.book, Result: found.result}, nil
		}
		if end = stopped; end.Outcome == report.RateLimited || end.Outcome == report.Captcha || ctx.Err() != nil {
			break
		}
	}
	return Scouted{Result: found.report(end)}, nil
}

func isOptional(entry mark) bool { return entry.step.Optional }

// wholeWay returns a dry run's trail with the commit that it withheld.
func (r *run) wholeWay() []mark {
	return append(slices.Clip(r.trail), mark{step: r.withheld.step, url: r.view.page.URL(), page: r.view.page, el: r.withheld.el})
}

// try puts a way into words, and returns their dry run if it comes to the same commit as this run, or else why not.
func (r *run) try(ctx context.Context, way []mark) (*run, *ending, error) {
	book, end := r.playbookOf(way)
	if end != nil {
		return nil, end, nil
	}
	job := r.job
	job.Mode, job.Playbook = trial, book
	tried, err := r.engine.run(ctx, job)
	switch {
	case err != nil:
		return nil, nil, err
	case tried.result.Outcome != report.Ready:
		return nil, stop(tried.result.Outcome, tried.result.ReasonCode, "the playbook's dry run stopped: %s", tried.result.Reason), nil
	case tried.withheld.el == nil || gate.Fingerprint(tried.withheld.el) != gate.Fingerprint(r.withheld.el):
		return nil, unsaid("its dry run came to another button"), nil
	}
	return tried, nil, nil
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
		case el == nil:
			step.Action, step.Instruction = playbook.Goto, "Open the page"
		case method == script.Fill:
			step.Action, step.Instruction = playbook.Type, words.TypingInstruction(el, step.Target)
		case (method == script.Click || method == script.Check) && entry.step.Spot == nil && el.Label() != "":
			step.Action, step.Target, step.Instruction = playbook.Click, el.Label(), words.ClickInstruction(entry.page, el)
		default:
			return nil, unsaid(fmt.Sprintf("there are no words for the step %q; `surefoot reset` can learn it as a script", describe(&entry.step, el)))
		}
		book.Steps = append(book.Steps, step)
	}
	book.Steps[len(book.Steps)-1].Commit = true
	book.Steps = append(book.Steps, playbook.Step{Instruction: "Wait for the answer", Action: playbook.Wait, Target: "3000"})
	return book, nil
}
