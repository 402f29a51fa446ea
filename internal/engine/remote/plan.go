package remote

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
)

// Compile returns the mutation that a Remote would be sent for a job. The file has the site's learned hosts, and may be nil.
// Each of the job's secrets is written as its placeholder.
func Compile(job engine.Job, book *playbook.Playbook, file *script.File, fullWaits bool) (string, error) {
	job.Secrets = maps.Clone(job.Secrets)
	for name, secret := range job.Secrets {
		job.Secrets[name] = engine.Secret{Text: mask.Placeholder(strings.ToUpper(name)), Site: secret.Site}
	}
	r, err := new(engine.Engine).NewRun(job)
	if err != nil {
		return "", err
	}
	// The same input gives the same text.
	r.File, r.Playbook, r.Log.Result.RunID = file, book, book.Digest()
	plan, verdict := newPlan(r, job.Flow.Rules(r), fullWaits)
	if verdict != nil {
		return "", errors.New(verdict.Reason)
	}
	return plan.Mutation(), nil
}

// A shorter text is found all over a page, as it is for the mask.
const shortestSecret = 3

// newPlan puts the run's playbook, with its values and rules, into data. It may refuse with a verdict.
func newPlan(r *engine.Run, rules engine.Rules, fullWaits bool) (*bql.Plan, *report.Verdict) {
	if verdict := Refusal(r.Playbook, r.Mask); verdict != nil {
		return nil, verdict
	}
	book, limits, hosts, domain := r.Playbook, r.Limits(), r.Hosts(), site.Domain(r.Job.Site.Key)
	language, _, _ := strings.Cut(r.Locale(), "-")
	known, _ := hosts.Known()
	plan := &bql.Plan{
		Run: r.Log.Result.RunID[:8], StopAtConfirmation: !rules.Driver.FinalCommit, Patterns: rules.Patterns,
		Hosts:    bql.Hosts{Domain: domain, Subdomains: site.Domain("a."+domain) == domain, Known: known},
		Language: language, Negations: lexicon.TermsFor(lexicon.Not), Asides: lexicon.TermsFor(lexicon.Newsletter), Challenge: classify.ChallengeRules(),
		CalmMs: limits.Calm.Milliseconds(), LoadMs: limits.Load.Milliseconds(), Locale: r.Locale(), FullWaits: fullWaits,
		StandMs: limits.Stand.Milliseconds(), SettleMs: limits.Settle.Milliseconds(), DryRun: r.Job.DryRun, GuardsConsent: rules.GuardsTyping,
		Secrets: append(slices.Collect(maps.Values(r.Job.Values)), r.Job.Identity),
	}
	steps, first := book.Steps, 0
	if steps[0].Action != playbook.Goto {
		steps, first = slices.Concat([]playbook.Step{{Action: playbook.Goto, Target: book.EntryURL}}, steps), -1
	}
	var texts []string
	given, opened := false, ""
	for at, said := range steps {
		i, gives := first+at, strings.Contains(said.Target, script.Identity)
		if missing := r.Mask.Missing(said.Target); missing != "" && said.Action != playbook.Click {
			return nil, report.Stop(report.NeedsInput, report.ValueWanted, "step %d needs %s", max(i+1, 1), engine.HowToGive(missing))
		}
		step := bql.Step{Name: fmt.Sprint("step_", i), Action: said.Action, Text: r.Mask.Expand(said.Target), PatienceMs: limits.Settle.Milliseconds()}
		if i < 0 {
			step.Name = "entry"
		}
		var rule intent.Rule
		switch said.Action {
		case playbook.Goto:
			step.Text, step.Submits = r.Mask.ExpandURL(said.Target), gives && rules.Guide.URLMaySend
			opened = step.Text
			if verdict := checkURL(step.Text, hosts, r.Job.Reach); verdict != nil {
				return nil, verdict
			}
		case playbook.Wait:
			step.PatienceMs = said.Duration().Milliseconds()
		case playbook.Type:
			rule = typeRule(said, r.Mask, rules.GuardsTyping)
			step.Rule = rule
			// Only its field shows whether a text is a password.
			plan.Secrets = append(plan.Secrets, step.Text)
		case playbook.Click:
			// The page is not masked there, so the words are compared as it shows them.
			rule = intent.ClickRule(step.Text, r.Mask.Expand(said.Instruction))
			meant := lexicon.Concepts(step.Text)
			step.Rule, step.Submits = rule, given
			step.Acts = rules.Driver.LinksMayAct && (compare.NamesAction(step.Text) || meant.Any(lexicon.Harmful))
			step.Leads = meant.Has(lexicon.Cookie) || !rules.Driver.LinksMayAct && rule.AnyForm
		}
		if rule.Needs != "" {
			return nil, report.Stop(report.Failed, report.RemoteFailed, "step %d finds its element by %s, which a remote page cannot do; name it by its words and row, or "+advice.UseBrowser, i+1, rule.Needs)
		}
		if said.Action == playbook.Type || said.Action == playbook.Goto && script.Placeholder.MatchString(said.Target) {
			if verdict := hosts.AdmitSecrets(said.Target, opened); verdict != nil {
				return nil, verdict
			}
			texts = append(texts, said.Target)
			step.Reach = reachOf(hosts, r.Job.Site.Key, texts)
		}
		step.Submits, given = step.Submits || book.IsCommit(i), given || gives
		step.Withheld = (step.Submits || step.Acts) && r.Job.DryRun
		plan.Add(step)
	}
	plan.Add(bql.Step{Name: "final", Action: bql.End, PatienceMs: limits.Verdict.Milliseconds()})
	plan.Secrets = slices.DeleteFunc(plan.Secrets, func(secret string) bool { return utf8.RuneCountInString(secret) < shortestSecret })
	slices.Sort(plan.Secrets)
	plan.Secrets = slices.Compact(plan.Secrets)
	return plan, nil
}

// typeRule reads a step's instruction with the values that the page shows, but for the text itself.
func typeRule(said playbook.Step, m *mask.Mask, guarded bool) intent.Rule {
	instruction := said.Instruction
	if script.Placeholder.MatchString(said.Target) {
		instruction = strings.ReplaceAll(instruction, said.Target, "it")
	}
	text := said.Target
	if m.Carries(text) {
		text = m.Text(text)
	}
	return intent.TypeRule(text, m.Expand(instruction), guarded)
}

func checkURL(url string, hosts *driver.Hosts, reach func(string) error) *report.Verdict {
	if !hosts.Allows(url) {
		return driver.Foreign(url)
	}
	if reach != nil {
		if err := reach(url); err != nil {
			return driver.Blocked(err)
		}
	}
	return nil
}
