package playbookflow

import (
	"context"
	"slices"
	"time"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// A Single is what has come of one step that was taken on its own.
type Single struct {
	// Verdict is a success if the page has come to rest after the step, and has not refused it.
	Verdict *report.Verdict
	// Taken is set if the step reached the page, or held.
	Taken bool
	// Page and Element are where it went, with the plain values revealed. A step that opens a URL or waits has neither.
	Page    *snapshot.Snapshot
	Element *snapshot.Element
}

// TakeLast takes the last step of the run's playbook, on the run's page as it stands or else in a fresh context.
// Pointed, if set, is its element. An error means that no browser started.
func TakeLast(ctx context.Context, r *engine.Run, pointed snapshot.Ref) (_ Single, err error) {
	rules, last := Flow{}.Rules(r), len(r.Playbook.Steps)-1
	rules.Judge = restJudge{}
	steps := guide.StepsOf(r.Playbook, r.Mask)
	steps = steps[len(steps)-1:]
	// More steps may follow, so only a mark makes this one a commit.
	steps[0].Commit = r.Playbook.Steps[last].Commit
	g := &single{Playbook: guide.NewPlaybook(r.GuideConfig(rules), r.Playbook, steps), run: r}
	if g.Pointed = pointed; r.Page == nil {
		g.Verdict, err = r.Drive(ctx, rules, g)
	} else {
		r.Continue(rules)
		g.Verdict = r.Page.Follow(ctx, g)
	}
	g.Taken = len(g.Remaining()) == 0
	return g.Single, err
}

// single guides one step, and then waits for the page to come to rest.
type single struct {
	*guide.Playbook
	Single
	run *engine.Run
}

func (g *single) Next(ctx context.Context, s runner.Situation) (runner.Proposal, error) {
	if len(g.Remaining()) > 0 || s.Checked != nil {
		proposal, err := g.Playbook.Next(ctx, s)
		if m := proposal.Move; m != nil && m.Element != nil && !m.Step.Optional {
			g.Page = g.run.Mask.Reveal(s.Raw, s.Page)
			g.Element = g.Page.ByRef(m.Element.Ref)
		}
		return proposal, err
	}
	step := g.run.Playbook.Steps[len(g.run.Playbook.Steps)-1]
	switch refused := RefusedWrite(s.Effect); {
	case s.Answer != nil, !atRest(s), s.Waited < step.Duration():
		return runner.Proposal{}, nil
	case refused != nil:
		return runner.End(refused), nil
	}
	return runner.End(&report.Verdict{Outcome: report.Success}), nil
}

func atRest(s runner.Situation) bool {
	return s.Patience == match.Spent || s.Patience == match.Calm && classify.Holds(s.Page) != classify.Loading
}

// A restJudge takes any answer that is no refusal, as the steps that check it are still to come.
type restJudge struct{}

func (restJudge) Judge(s runner.Situation) runner.Judgement {
	return runner.Read(s.Answer.Facts(s.View, nil), 0, func(classify.Answer, classify.Said) report.Verdict {
		if !atRest(s) {
			return report.Verdict{}
		}
		return report.Verdict{Outcome: report.Success}
	})
}

// Save stores steps as the script of the run's named playbook, in the place of any earlier one. Hosts are added to the site's.
func Save(ctx context.Context, r *engine.Run, steps []script.Step, hosts []string) error {
	digest, err := findScript(ctx, r)
	if err != nil {
		return err
	}
	key := r.Job.Site.Key
	if r.File != nil {
		key = r.File.Domain
	}
	return r.Engine.Store.Update(ctx, key, func(file *script.File) error {
		s := script.New("", steps[0].Argument(), time.Now())
		// The earlier one goes to the trash, with its record.
		if old := file.ForFlow(flowName(r.Playbook)); old != nil {
			file.Delete(old.ID)
		}
		label(s, r, digest)
		s.SetSteps(steps)
		s.Locale, file.Hosts = r.Locale(), slices.Compact(slices.Sorted(slices.Values(slices.Concat(file.Hosts, hosts))))
		file.Save(s)
		return nil
	})
}
