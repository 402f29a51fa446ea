package engine

import (
	"context"
	"time"

	"github.com/surefoot/surefoot/internal/flow/history"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/ledger"
)

// AddHistory notes how a reset or a playbook's script has ended, if that says something of the site.
func (r *Run) AddHistory(ctx context.Context, verdict *report.Verdict) {
	run := history.Run{
		Time: time.Now().UTC(), RunID: r.Log.Result.RunID, Playbook: !r.Mails, Tenant: r.Ledger.Tenant(), ScriptID: r.Log.Result.ScriptID,
		DryRun: r.Job.DryRun, Outcome: verdict.Outcome, Committed: r.Ledger.Sent(), ReasonCode: verdict.Code, Reason: verdict.Reason,
	}
	// A spare script is not what the site's resets follow.
	spare := r.Job.ScriptID != "" && r.Script != nil && r.Script.IsReset() && r.Script != r.File.GoldenOf(r.Script.Tenant)
	if spare || !run.AboutSite() || run.Playbook && run.ScriptID == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), ledger.WriteLimit)
	defer cancel()
	r.Log.Warn(r.Engine.Store.AddHistory(ctx, r.scriptsKey(), run))
}
