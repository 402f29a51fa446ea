// Package remote runs a playbook in a browser elsewhere, in one BQL request, and judges the reply as a local run would.
//
// It imports the engine and what the engine imports.
package remote

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/ledger"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// Run does the playbook phase that has begun, by the engine's Remote.
func Run(ctx context.Context, r *engine.Run, rules engine.Rules) *report.Verdict {
	r.LeavePage()
	plan, verdict := newPlan(r, rules, r.Engine.Remote.FullWaits())
	if verdict != nil {
		return verdict
	}
	verdict, err := send(ctx, r, rules, plan)
	if err != nil {
		verdict = runner.Explain(ctx, err, r.Mask)
	}
	r.Ledger.Qualify(verdict)
	return verdict
}

// send claims the commit for the whole plan, and withdraws it if no step that submits turns out to have run.
func send(ctx context.Context, r *engine.Run, rules engine.Rules, plan *bql.Plan) (verdict *report.Verdict, _ error) {
	var permit *ledger.Permit
	if slices.ContainsFunc(plan.Steps, func(s bql.Step) bool { return s.Submits }) && !r.Job.DryRun {
		if permit, verdict = r.Ledger.Claim(ctx); verdict != nil {
			return verdict, ctx.Err()
		}
	}

	r.Log.Waiting("waiting for the BQL service")
	reply, err := r.Engine.Remote.Send(ctx, plan.Mutation())
	failure, known := errors.AsType[*bql.Failure](err)
	if known && failure.Unsent {
		permit.Withdraw()
	} else if err != nil && !plan.DryRun && slices.ContainsFunc(plan.Steps, func(s bql.Step) bool { return onElement(&s) }) {
		r.Ledger.NoteWrite(false)
	}
	if known && ctx.Err() == nil {
		verdict = report.Stop(report.Failed, report.RemoteFailed, "%s%s", failure.Message, quoted(r.Mask, plan, failure.Said))
		verdict.RetryAfter = failure.RetryAfter
		return verdict, nil
	} else if err != nil {
		return nil, err
	}

	t := &transcript{book: r.Playbook, plan: plan, traces: reply.Traces(plan), exchanges: reply.Exchanges()}
	if !t.submitted() {
		permit.Withdraw()
	}
	t.maskPasswords(r.Mask)
	rv := &review{
		transcript: t, rules: rules, mask: r.Mask, log: r.Log, hosts: r.Hosts(),
		seen: classify.Seen{Numbers: rules.Driver.NumbersAreNews}, refs: map[place]snapshot.Ref{},
	}
	verdict, r.Log.Result.URL = rv.verdict(), site.Blur(r.Mask.URL(reply.URL()))
	if rv.wrote() {
		r.Ledger.NoteWrite(t.gaveIdentity())
	}
	if host := rv.leak(reply.Assets()); host != "" {
		verdict = report.Stop(report.Unconfirmed, report.ForeignHost, "the service let a request through to %s, which may have got what was typed", host)
		verdict.BlockedHost = host
	}
	if verdict.Outcome == report.Ready {
		r.Log.Result.DryRun = t.checkedSteps()
	}
	if verdict.Stopped() {
		// The run's result joins these when it ends, after any later phase.
		r.SaveEvidence(ctx, t.screenshots(), "bql-snapshot.json", rv.view)
	}
	return verdict, nil
}

// A service's message about a failure is cut here. It may go on to repeat the whole query.
const longestQuote = 200

// quoted returns what the service said, in brackets, without anything that the plan types.
func quoted(m *mask.Mask, plan *bql.Plan, said string) string {
	said, _, _ = strings.Cut(strings.TrimSpace(said), "\n")
	said = m.Text(said[:min(len(said), 50*longestQuote)])
	for _, secret := range plan.Secrets {
		said = strings.ReplaceAll(said, secret, "…")
	}
	if said == "" {
		return ""
	}
	return fmt.Sprintf(" (%.*s)", longestQuote, said)
}
