package engine

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	words "github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/site"
)

// Compile returns the mutation that a Remote would be sent for a job. The file has the site's learned hosts, and may be nil.
func Compile(job Job, book *playbook.Playbook, file *script.File, fullWaits bool) (string, error) {
	if err := job.check(); err != nil {
		return "", err
	}
	r := newRun(&Engine{}, job)
	// The same input gives the same text.
	r.file, r.book, r.result.RunID = file, book, book.Digest()
	r.configure()
	flow, end := r.remotePlan(book, fullWaits)
	if end != nil {
		return "", end
	}
	return flow.Mutation(), nil
}

// A shorter text is found all over a page, as it is for the mask.
const shortestSecret = 3

// remotePlan puts the playbook, with the run's values and the rules for it, into data.
func (r *run) remotePlan(book *playbook.Playbook, fullWaits bool) (*bql.Plan, *ending) {
	language, _, _ := strings.Cut(r.locale, "-")
	domain := r.hosts.domain
	flow := &bql.Plan{
		Run: r.result.RunID[:8], StopAtConfirmation: r.job.resets(), Patterns: r.patterns(),
		Hosts:    bql.Hosts{Domain: domain, Subdomains: site.Domain("a."+domain) == domain, Known: r.hosts.known},
		Language: language, Negations: lexicon.TermsFor(lexicon.Not), Asides: lexicon.TermsFor(lexicon.Newsletter), Challenge: classify.ChallengeRules(),
		CalmMs: r.limits.Calm.Milliseconds(), LoadMs: r.limits.Load.Milliseconds(), Locale: r.locale, FullWaits: fullWaits,
		Secrets: append(slices.Collect(maps.Values(r.job.Values)), r.job.Identity),
	}
	intents, first := book.Steps, 0
	if intents[0].Action != playbook.Goto {
		intents, first = slices.Concat([]playbook.Step{{Action: playbook.Goto, Target: book.EntryURL}}, intents), -1
	}
	given := false
	for at, intent := range intents {
		i := first + at
		if missing := r.mask.Missing(intent.Target); missing != "" && intent.Action != playbook.Click {
			return nil, stop(report.NeedsInput, report.ValueWanted, "step %d needs %s", max(i+1, 1), flagFor(missing))
		}
		step, end := r.remoteStep(intent)
		if end != nil {
			return nil, end
		}
		if step.Name = fmt.Sprint("step_", i); i < 0 {
			step.Name = "entry"
		}
		asks := r.job.resets() && intent.Action == playbook.Goto && strings.Contains(intent.Target, script.Identity)
		step.Submits = book.IsCommit(i) || given && intent.Action == playbook.Click || asks
		step.Withheld = step.Submits && r.job.DryRun
		given = given || strings.Contains(intent.Target, script.Identity)
		if intent.Action == playbook.Type && step.Rule.(words.Rule).Password {
			flow.Secrets = append(flow.Secrets, step.Text)
		}
		flow.Add(step)
	}
	flow.Add(bql.Step{Name: "final", Action: bql.End, PatienceMs: r.limits.Verdict.Milliseconds()})
	flow.Secrets = slices.DeleteFunc(flow.Secrets, func(secret string) bool { return utf8.RuneCountInString(secret) < shortestSecret })
	slices.Sort(flow.Secrets)
	return flow, nil
}

func (r *run) remoteStep(intent playbook.Step) (bql.Step, *ending) {
	step := bql.Step{Action: intent.Action, Text: r.mask.Expand(intent.Target), PatienceMs: r.limits.Settle.Milliseconds()}
	switch intent.Action {
	case playbook.Goto:
		if step.Text = r.mask.ExpandURL(intent.Target); !r.hosts.allows(step.Text) {
			return step, foreign(step.Text)
		}
		if r.job.Reach != nil {
			if err := r.job.Reach(step.Text); err != nil {
				return step, refusal(err)
			}
		}
	case playbook.Wait:
		step.PatienceMs = intent.Duration().Milliseconds()
	case playbook.Type:
		step.Rule = words.TypeRule(r.mask.Text(intent.Target), intent.Instruction, r.job.resets())
	case playbook.Click:
		// The page is not masked there, so the words are compared as it shows them.
		step.Rule = words.ClickRule(step.Text, r.mask.Expand(intent.Instruction))
	}
	return step, nil
}
