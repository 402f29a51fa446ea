package flows

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/engine/playbookflow"
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// A Runner runs playbooks that start from a saved sign-in.
type Runner struct {
	SignIns SignIns
	// Run does one job as it is given.
	Run func(context.Context, engine.Job) (report.Result, error)
}

// A Start is how one job gets its sign-in.
type Start struct {
	runner        Runner
	name, account string
	// renew is the job of the flow that signs in. Its playbook is nil if a person has to.
	renew engine.Job
}

// Start returns the way to the sign-in with that name, for the account that the job's values and secrets stand for.
func (r Runner) Start(ctx context.Context, given string, job engine.Job) (Start, error) {
	name, err := playbook.FlowName(given)
	if err != nil {
		return Start{}, fmt.Errorf("signIn: %w", err)
	}
	book, err := Load(ctx, r.SignIns.Store, name)
	switch {
	case errors.Is(err, ErrUnknown):
		return Start{runner: r, name: name, account: ByHand}, nil
	case err != nil:
		return Start{}, err
	case book.SignIn != "":
		return Start{}, fmt.Errorf("the flow %s cannot be a sign-in, as it starts from one itself; name one that starts signed out", name)
	}
	renew := Job(book)
	renew.Identity, renew.Values, renew.Secrets = job.Identity, only(job.Values, book), job.Secrets
	renew.AllowHosts, renew.Locale, renew.Timeout, renew.DryRun, renew.OnEvent = job.AllowHosts, job.Locale, job.Timeout, job.DryRun, job.OnEvent
	renew.Unrecorded, renew.Unattended = true, job.Unattended
	secrets := only(job.Secrets, book)
	if !slices.Contains(book.Values(), "IDENTITY") {
		renew.Identity = ""
	}
	return Start{r, name, fmt.Sprintf("%s %q %q %q", book.Digest(), renew.Identity, renew.Values, secrets), renew}, nil
}

// only returns, under names in upper case, the values that a playbook needs.
func only[V any](given map[string]V, book *playbook.Playbook) map[string]V {
	needed := map[string]V{}
	for name, value := range given {
		if name = strings.ToUpper(name); slices.Contains(book.Values(), name) {
			needed[name] = value
		}
	}
	return needed
}

// Saved returns the sign-in that is in store, or nil.
func (s Start) Saved(ctx context.Context) (*tab.SignIn, error) {
	return s.runner.SignIns.Load(ctx, s.name, s.account)
}

// Renew runs the flow that signs in, and saves what it leaves. Without a sign-in it returns the result that says why.
func (s Start) Renew(ctx context.Context, site string) (signIn *tab.SignIn, result report.Result, err error) {
	if s.renew.Playbook == nil {
		why := fmt.Sprintf("the sign-in %s is not saved or no longer holds, and no flow of that name renews it; "+advice.SaveSignIn, s.name, s.name)
		return nil, report.Stopped(site, report.NeedsInput, report.SignedOut, why), nil
	}
	job := s.renew
	var failure error
	job.OnEnd = func(ctx context.Context, r *engine.Run) {
		if r.Log.Result.Outcome == report.Success {
			signIn, failure = r.Page.SignIn(ctx)
		}
	}
	if result, err = s.runner.Run(ctx, job); err != nil || failure != nil {
		return nil, result, errors.Join(err, failure)
	} else if signIn != nil {
		return signIn, result, s.runner.SignIns.Save(ctx, s.name, s.account, signIn)
	}
	switch result.Outputs = nil; result.Outcome {
	case report.Ready:
		result.Warnings = append(result.Warnings, fmt.Sprintf("only the sign-in %s was checked, as none is saved and a dry run makes none", s.name))
	case report.Success:
		result = report.Stopped(site, report.Failed, report.BadInput, "a saved sign-in needs a browser; "+advice.UseBrowser)
	default:
		result.Reason = fmt.Sprintf("the sign-in %s stopped: %s", s.name, result.Reason)
	}
	return nil, result, nil
}

// RunSignedIn does a job whose playbook names a sign-in. It renews one that is missing or has run out, once.
func (r Runner) RunSignedIn(ctx context.Context, job engine.Job) (report.Result, error) {
	book := job.Playbook
	start, err := r.Start(ctx, book.SignIn, job)
	if err == nil && book.Name != "" {
		err = playbookflow.CheckNames(book.Name, ValuesOf(ctx, r.SignIns.Store, book), job.Values)
	}
	if err != nil {
		return report.Result{}, err
	}
	job.Values = only(job.Values, book)
	// Nobody is signed in for a run that could not begin.
	if run, err := new(engine.Engine).NewRun(job); err != nil {
		return report.Result{}, err
	} else if why := playbookflow.Lacks(run, 0); why != nil {
		return report.Stopped(job.Site.Key, why.Outcome, why.Code, why.Reason), nil
	}
	if job.SignIn, err = start.Saved(ctx); err != nil {
		return report.Result{}, err
	}
	if job.SignIn != nil {
		if result, err := start.run(ctx, job); err != nil || result.ReasonCode != report.SignedOut || result.Committed {
			return result, err
		}
	}
	var result report.Result
	if job.SignIn, result, err = start.Renew(ctx, job.Site.Key); job.SignIn == nil || err != nil {
		return result, err
	}
	return start.run(ctx, job)
}

// run does the job, and saves the cookies and tokens that the site has replaced meanwhile.
func (s Start) run(ctx context.Context, job engine.Job) (report.Result, error) {
	given, onEnd := job.SignIn, job.OnEnd
	job.OnEnd = func(ctx context.Context, r *engine.Run) {
		if r.Log.Result.ReasonCode == report.SignedOut {
			return
		}
		if now, err := r.Page.SignIn(ctx); err == nil {
			if now = refreshed(given, now); !reflect.DeepEqual(now, given) {
				r.Log.Warn(s.runner.SignIns.Save(ctx, s.name, s.account, now))
			}
		}
		if onEnd != nil {
			onEnd(ctx, r)
		}
	}
	return s.runner.Run(ctx, job)
}

// refreshed returns a sign-in with the values that its own cookies and keys have now. What a run has added, such as a draft or a basket, is left out.
func refreshed(given, now *tab.SignIn) *tab.SignIn {
	fresh := &tab.SignIn{Cookies: slices.Clone(given.Cookies), Origin: given.Origin, Local: maps.Clone(given.Local), Session: maps.Clone(given.Session)}
	for i, old := range fresh.Cookies {
		for _, cookie := range now.Cookies {
			if cookie.Name == old.Name && cookie.Domain == old.Domain && cookie.Path == old.Path {
				fresh.Cookies[i] = cookie
			}
		}
	}
	for _, storage := range [][2]map[string]string{{fresh.Local, now.Local}, {fresh.Session, now.Session}} {
		for key, value := range storage[1] {
			if _, had := storage[0][key]; had && now.Origin == given.Origin {
				storage[0][key] = value
			}
		}
	}
	return fresh
}
