package rotate

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/change"
	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// A rotation is one account's, under way.
type rotation struct {
	*Rotator
	*Account
	entry   secrets.Entry
	results *results
	// offers are the passwords that this rotation has generated, and mailed is one that the site has made. All are pending.
	offers []change.Offer
	mailed string
	// savedAccepted is set once the entry's own password has signed in.
	savedAccepted bool
	// claimed is the login that it has the right to change, if any.
	claimed *login
	// signInHost is where a password was last typed to sign in.
	signInHost string
	// finishDespiteInterrupt reports false if the interrupt has come already.
	finishDespiteInterrupt func() bool
}

// An ending is a rotation's verdict, with what is known of the password. Without a verdict, the rotation goes on another way.
type ending struct {
	*report.Verdict
	password report.Password
}

func (ro *rotation) do(ctx context.Context) (end ending, err error) {
	if ro.results.Via == "" {
		_, why := ro.Way(ro.Site, ro.entry)
		if _, excluded := wording.Excluded(ro.Site.Key); excluded {
			return ending{report.Stop(report.Skipped, report.DataAtRisk, "%s", why), report.Unchanged}, nil
		}
		return ending{report.Stop(report.Skipped, report.ValueWanted, "%s", why), report.Unchanged}, nil
	}
	unsure := len(ro.entry.Pending) > 0
	if unsure && !ro.Job.DryRun {
		if end, err = ro.resume(ctx); end.Verdict != nil || err != nil {
			return end, err
		}
	}
	if ro.results.Via == report.BySignIn {
		end, err = ro.bySignIn(ctx)
	}
	if end.Verdict == nil && err == nil {
		end, err = ro.byMail(ctx)
	}
	// A refusal does not rule the pending password out: the name may be what was wrong.
	if unsure && end.password == report.Unchanged && !ro.savedAccepted {
		end.password = report.Unknown
	}
	return end, err
}

// job returns a run at the account's site. The other of its name and address is at hand for a form that wants both.
func (ro *rotation) job(flow engine.Flow, identity string) engine.Job {
	job := ro.Job
	job.Flow, job.Site, job.Identity, job.OnEvent, job.Unattended = flow, ro.Site, identity, ro.OnEvent, ro.Unattended
	if identity != ro.Name {
		job.Offer(forms.UsernameValue, ro.Name)
	} else if !strings.Contains(identity, "@") {
		job.Offer(forms.EmailValue, ro.Address)
	}
	return job
}

func (ro *rotation) run(ctx context.Context, job engine.Job) (*report.Verdict, error) {
	result, err := ro.Run(ctx, job)
	if err != nil {
		return nil, err
	}
	return ro.results.add(result), nil
}

// change runs one on the run's page, with the vault behind it.
func (ro *rotation) change(ctx context.Context, r *engine.Run, c *change.Change) *report.Verdict {
	c.Rules, c.Factor = ro.Rules.For(site.Host(ro.Site.Key)), ro.secondFactor
	c.Save = func(ctx context.Context, password string) error {
		if !ro.finishDespiteInterrupt() {
			return context.Canceled
		}
		return ro.Vault.AddPending(ctx, ro.ID, password)
	}
	verdict := c.Run(ctx, r)
	if v := r.Page.Driver.View(); v != nil {
		shown, hidden := account.OffersSignOut(v.Page)
		r.Private = r.Private || shown || hidden
	}
	if ro.offers = append(ro.offers, c.Offers...); ro.sentOffer() && verdict.Code != report.PasswordRefused {
		// Many sites sign the browser in.
		if r.Private = true; verdict.Outcome == report.Success {
			ro.reached("saved a new password as pending, and set it")
		} else {
			ro.reached("saved a new password as pending, and sent it")
		}
	}
	return verdict
}

// sentOffer reports whether the site may have a password that this rotation has generated.
func (ro *rotation) sentOffer() bool {
	return slices.ContainsFunc(ro.offers, func(offer change.Offer) bool { return offer.Sent })
}

// dropOffers forgets the generated passwords, which the site is known not to have.
func (ro *rotation) dropOffers(ctx context.Context) {
	for _, offer := range ro.offers {
		if err := ro.Vault.DropPending(context.WithoutCancel(ctx), ro.ID, offer.Password); err != nil {
			ro.results.warn("a password that the site did not take is still pending in the vault: %v", err)
		}
	}
	ro.offers = nil
}

func (ro *rotation) reached(format string, args ...any) {
	if ro.OnEvent != nil {
		ro.OnEvent(report.Event{Kind: report.Reached, Text: fmt.Sprintf(format, args...), ElapsedMs: time.Since(ro.results.began).Milliseconds()})
	}
}
