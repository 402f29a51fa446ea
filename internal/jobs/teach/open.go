package teach

import (
	"context"

	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/client"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Open starts a recording at a URL, in a fresh context. The job has what holds for all of its steps, such as the secrets.
// SignIn, if set, names the saved sign-in to start from, and the job's values are then for that. Without a session, the outcome says why.
func Open(ctx context.Context, c *client.Client, job engine.Job, url, signIn string) (*Session, Outcome, error) {
	first := playbook.Step{Action: playbook.Goto, Target: url}
	if _, err := first.Check(); err != nil {
		return nil, Outcome{}, err
	}
	book := playbook.Playbook{Version: playbook.Version, DomainKey: site.KeyOf(first.Target), EntryURL: first.Target, SignIn: signIn}
	job.Flow, job.Site = playbookflow.Flow{}, site.Site{Key: book.DomainKey, Entry: book.EntryURL}
	open := func() (*Session, Outcome, error) {
		own := job
		own.Playbook, own.Identity, own.Values = new(book), "", nil
		r, err := c.NewRun(ctx, own)
		if err != nil {
			return nil, Outcome{}, err
		}
		r.TakePage()
		s := &Session{run: r}
		out, err := s.Take(ctx, first, snapshot.Ref{}, Hooks{OnEvent: job.OnEvent})
		if err != nil || out.Stop != nil {
			s.Close()
			return nil, out, err
		}
		return s, out, nil
	}
	if signIn == "" {
		return open()
	}
	start, err := c.Flows().Start(ctx, signIn, job)
	if err == nil {
		job.SignIn, err = start.Saved(ctx)
	}
	if err != nil {
		return nil, Outcome{}, err
	}
	for renewed := false; ; renewed = true {
		if job.SignIn != nil {
			s, out, err := open()
			if err != nil || s != nil && !playbookflow.AsksToSignIn(s.run.Page.Driver.View().Page) {
				return s, out, err
			} else if s != nil {
				s.Close()
				out.Stop = report.Stop(report.NeedsInput, report.SignedOut, "the page asks to sign in, although the flow %s has just done so", signIn)
			}
			if renewed {
				return nil, out, nil
			}
		}
		var result report.Result
		if job.SignIn, result, err = start.Renew(ctx, book.DomainKey); job.SignIn == nil || err != nil {
			return nil, Outcome{Stop: &report.Verdict{Outcome: result.Outcome, Code: result.ReasonCode, Reason: result.Reason, Evidence: result.Evidence}}, err
		}
	}
}
