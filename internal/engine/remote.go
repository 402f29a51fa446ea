package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/bql"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
)

// A Remote runs a whole playbook in a browser elsewhere, in one request.
type Remote interface {
	// Send makes the request once. Only a *bql.Failure can say that nothing of it ran.
	Send(ctx context.Context, mutation string) (*bql.Reply, error)
	// FullWaits reports whether the fixed waits are slept through.
	FullWaits() bool
}

// remotely runs the playbook phase by the engine's Remote.
func (r *run) remotely(ctx context.Context, book *playbook.Playbook) *ending {
	flow, end := r.remotePlan(book, r.engine.Remote.FullWaits())
	if end != nil {
		return end
	}
	return r.explain(ctx, r.send(ctx, flow, book))
}

// send journals the flow and has it run. It never returns nil.
func (r *run) send(ctx context.Context, flow *bql.Plan, book *playbook.Playbook) error {
	withdraw := func() {}
	if slices.ContainsFunc(flow.Steps, func(s bql.Step) bool { return s.Submits }) && !r.job.DryRun {
		unjournal, err := r.engine.Store.RecordCommit(ctx, r.account(), r.job.Identity, r.result.RunID, time.Now())
		if ctx.Err() != nil && err != nil {
			return err
		} else if err != nil {
			return stop(report.Failed, report.JournalFailed, "the commit could not be written down first, so nothing was sent: %v", err)
		}
		r.entries, r.result.Committed = append(r.entries, unjournal), true
		withdraw = func() {
			r.warn(unjournal())
			r.entries, r.result.Committed = r.entries[:len(r.entries)-1], false
		}
	}

	r.emit(report.Event{Kind: report.Waiting, Text: "waiting for the BQL service"})
	reply, err := r.engine.Remote.Send(ctx, flow.Mutation())
	failure, known := errors.AsType[*bql.Failure](err)
	if known && failure.Unsent {
		withdraw()
	}
	if known && ctx.Err() == nil {
		end := stop(report.Failed, report.RemoteFailed, "%s%s", failure.Message, r.quoted(flow, failure.Said))
		end.RetryAfter = failure.RetryAfter
		return end
	} else if err != nil {
		return err
	}

	h := newHearing(r, flow, book, reply)
	if !h.submitted() {
		withdraw()
	}
	end := h.judge()
	r.result.URL = site.Blur(r.mask.URL(reply.URL()))
	if end.Outcome != report.Success && end.Outcome != report.Ready {
		r.saveRemoteEvidence(context.WithoutCancel(ctx), h)
	}
	return end
}

// A service's word on a failure is cut here. It may go on to repeat the whole query.
const longestQuote = 200

// quoted returns what the service said, in brackets, without anything that the flow types.
func (r *run) quoted(flow *bql.Plan, said string) string {
	said, _, _ = strings.Cut(strings.TrimSpace(said), "\n")
	said = r.mask.Text(said[:min(len(said), 50*longestQuote)])
	for _, secret := range flow.Secrets {
		said = strings.ReplaceAll(said, secret, "…")
	}
	if said == "" {
		return ""
	}
	return fmt.Sprintf(" (%.*s)", longestQuote, said)
}

// saveRemoteEvidence leaves the screenshots and the last page. The run's result joins them when it ends, after any later phase.
func (r *run) saveRemoteEvidence(ctx context.Context, h *hearing) {
	files := map[string][]byte{}
	for i, trace := range h.traces {
		if len(trace.Screenshot) > 0 {
			files["bql-"+h.flow.Steps[i].Name+".png"] = trace.Screenshot
		}
	}
	if h.view != nil {
		page := r.mask.Page(h.view.raw)
		blurURLs(page)
		files["bql-snapshot.json"], _ = json.MarshalIndent(page, "", " ")
	}
	ctx, cancel := context.WithTimeout(ctx, storingLimit)
	defer cancel()
	if _, err := r.engine.Store.SaveEvidence(ctx, r.result.RunID, files); err != nil {
		r.warn(fmt.Errorf("the evidence was not all saved: %w", err))
	}
}
