package queue_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/flows"
	"github.com/surefoot/surefoot/internal/jobs/queue"
	"github.com/surefoot/surefoot/internal/store"
)

type values = map[string]string

// putFlow stores the flow "archive" for a host, with a button of those words.
func (p place) putFlow(files store.Store, host, button string) {
	book, err := playbook.Parse(fmt.Appendf(nil, `{"version": 1, "name": "archive", "entryUrl": "https://%s/", "steps": [
		{"action": "type", "target": "__PASSWORD__"}, {"action": "click", "target": %q, "instruction": "For __INVOICE__"}]}`, host, button))
	p.check(err)
	_, err = flows.Put(p.Context(), files, book)
	p.check(err)
}

// withFlow returns a queue whose store is cached as a worker's is, and the same folder as another process sees it.
func (p place) withFlow() (*queue.Queue, store.Store) {
	dir := p.TempDir()
	own, _ := store.Open(dir)
	other, _ := store.Open(dir)
	p.putFlow(other, "a.example", "Archive")
	q := p.process()
	q.Flows = queue.Flows{Store: store.WithCache(own), Secrets: map[string]engine.Secret{"PASSWORD": {Text: "plum", Site: "a.example"}, "OTHER": {Text: "pear", Site: "a.example"}}}
	return q, other
}

func (p place) start(q *queue.Queue, run queue.Runner) {
	stop, err := q.Work(context.Background(), run, 1, slog.New(slog.DiscardHandler))
	p.check(err)
	p.Cleanup(stop)
}

func archive(given values) queue.Request {
	return queue.Request{Flow: &queue.FlowRequest{Name: "archive"}, Values: given}
}

func TestAFlowIsCheckedAtSubmit(t *testing.T) {
	inBoth(t, func(p place) {
		q, files := p.withFlow()
		for want, request := range map[string]queue.Request{
			"values: the flow archive needs a value for INVOICE": archive(nil),
			`values: the flow archive has no value "INVOCE"`:     archive(values{"INVOCE": "7"}),
			`values: the flow archive has no value "PASSWORD"`:   archive(values{"INVOICE": "7", "PASSWORD": "x"}),
			"values: a value is given twice":                     archive(values{"INVOICE": "7", "invoice": "8"}),
			"identity: the flow archive takes no identity":       {Flow: &queue.FlowRequest{Name: "archive", Identity: identity}},
			"flow: no flow is named other":                       {Flow: &queue.FlowRequest{Name: "other"}},
		} {
			_, err := q.Submit(p.Context(), "key", request)
			if refused, ok := errors.AsType[*queue.FlowError](err); !ok || !strings.HasPrefix(refused.Field+": "+err.Error(), want) {
				p.Errorf("got %v, want %s", err, want)
			}
		}
		q.Flows.Secrets, q.Flows.WorkerSecrets = nil, []string{"password"}
		first, err := q.Submit(p.Context(), "key", archive(values{"invoice": "7"}))
		p.check(err)
		p.check(flows.Delete(p.Context(), files, "archive"))
		if again, err := q.Submit(p.Context(), "key", archive(values{"invoice": "7"})); err != nil || again.ID != first.ID || again.Site != "a.example" {
			p.Errorf("a repeat gave %+v, %v", again, err)
		}
		p.putFlow(files, "b.example", "Archive")
		p.start(q, commits)
		p.ends(q, first.ID, "done failed/bad_input after 1")
	})
}

func TestAWorkerRunsTheLatestFlowAndSealsItsResult(t *testing.T) {
	inBoth(t, func(p place) {
		q, files := p.withFlow()
		job, err := q.Submit(p.Context(), "key", archive(values{"INVOICE": "inv-7731"}))
		p.check(err)
		p.putFlow(files, "a.example", "Shelve")
		outputs := values{"receipt": "R-5512"}
		p.start(q, func(_ context.Context, job engine.Job) (report.Result, error) {
			if job.Playbook.Steps[1].Target != "Shelve" || job.Values["INVOICE"] != "inv-7731" || len(job.Secrets) != 1 || job.Secrets["PASSWORD"].Text != "plum" {
				p.Errorf("the worker got %+v", job)
			}
			return report.Result{Outcome: report.Success, Committed: true, Outputs: outputs, Evidence: "Receipt R-5512"}, nil
		})
		p.ends(q, job.ID, "done success/ after 1")
		if job, _ = q.Get(p.Context(), job.ID); !maps.Equal(job.Result.Outputs, outputs) {
			p.Errorf("got %+v", job.Result)
		}
		if dump := p.dump(); !bytes.Contains(dump, []byte(job.ID)) || bytes.Contains(dump, []byte("R-5512")) || bytes.Contains(dump, []byte("inv-7731")) {
			p.Error("the job is missing from the dump, or its value or output is in it")
		}
	})
}

func TestAFlowIsRetriedOnlyIfItIsKnownToHaveSentNothing(t *testing.T) {
	inBoth(t, func(p place) {
		q, _ := p.withFlow()
		job, err := q.Submit(p.Context(), "key", archive(values{"INVOICE": "7"}))
		p.check(err)
		attempts, release := 0, make(chan struct{})
		defer close(release)
		p.start(q, func(context.Context, engine.Job) (report.Result, error) {
			// The second worker falls silent before any commit.
			if attempts++; attempts > 1 {
				q.Exec(p.T, `UPDATE surefoot_resets SET until = 1`)
				<-release
			}
			return report.Result{Outcome: report.Failed, ReasonCode: report.BrowserLost}, nil
		})
		p.ends(q, job.ID, "done unconfirmed/worker_lost after 2")
	})
}
