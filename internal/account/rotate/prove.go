package rotate

import (
	"cmp"
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/account/change"
	"github.com/surefoot/surefoot/internal/account/signin"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// signIn tries a password in a fresh context. Then may be nil.
func (ro *rotation) signIn(ctx context.Context, password string, then signin.Then) (signin.Answer, *report.Verdict, error) {
	if slices.Contains(ro.refused, password) {
		return signin.Refused, report.Stop(report.Failed, report.SignInRefused, "the site refused the sign-in"), nil
	} else if !ro.maySignIn() {
		return signin.NotSent, report.Stop(report.Failed, report.SignInRefused, "no further sign-in was tried, as two were refused"), nil
	}
	flow := &signin.Flow{Password: password, Then: then}
	job := ro.job(flow, ro.Name)
	if then != nil && ro.Ask != nil {
		job.Timeout = job.Limit() + personWait
	}
	verdict, err := ro.run(ctx, job)
	ro.signInHost = flow.Host
	ro.noteSignIn(password, flow.Answer)
	ro.savedAccepted = ro.savedAccepted || flow.Answer.Accepted() && password == ro.entry.Password
	return flow.Answer, verdict, err
}

// resume finds out whether the site has the password that an earlier rotation left pending. It returns no verdict if the site refuses it.
func (ro *rotation) resume(ctx context.Context) (ending, error) {
	ro.reached("found a password that is still pending")
	// Another entry's password is tried only where this one's has stopped working, as the host may be another tenant's.
	doubtful := ro.MayShare && ro.entry.Password != "" && !ro.shared.isOneAccount(ro.Account)
	if doubtful {
		switch answer, verdict, err := ro.signIn(ctx, ro.entry.Password, nil); {
		case err != nil, answer.Accepted():
			return ending{}, err
		case answer != signin.Refused:
			return unproved(verdict), nil
		}
	}
	end, err := ro.settle(ctx, ro.entry.Pending[len(ro.entry.Pending)-1])
	if doubtful && end.password == report.Changed {
		ro.shared.oneAccount.Store(nameAtSite(ro.Account), true)
	}
	return end, err
}

// settle signs in with a pending password that this rotation has not generated. One that came by mail is replaced,
// as it still lies in the mailbox, and so is any that the site wants changed. It returns no verdict if the site refuses it.
func (ro *rotation) settle(ctx context.Context, password string) (ending, error) {
	answer, verdict, err := ro.signIn(ctx, password, func(ctx context.Context, r *engine.Run, flow *signin.Flow) *report.Verdict {
		if flow.Answer != signin.MustChange && password != ro.mailed {
			return nil
		}
		ro.reached("signed in with it, to replace it")
		return ro.changeSignedIn(ctx, r, flow.Answer)
	})
	switch {
	case err != nil, answer == signin.Refused:
		return ending{}, err
	case !answer.Accepted():
		return unproved(verdict), nil
	case ro.sentOffer():
		return ro.prove(ctx, verdict, password)
	}
	if ro.dropOffers(ctx); answer == signin.MustChange {
		// A temporary password works only until its change, and the old one may still be the account's.
		return unproved(verdict), nil
	}
	return ro.promote(ctx, password), nil
}

// prove finds out which password the site has after a change that ended so. The site's own word counts for nothing.
// Temporary is a pending password that the change was to replace.
func (ro *rotation) prove(ctx context.Context, changed *report.Verdict, temporary ...string) (ending, error) {
	earlier := cmp.Or(append(temporary, ro.entry.Password)...)
	verdict := changed
	for _, password := range candidates(ro.offers, earlier, changed.Code == report.LinkRefused) {
		if !ro.maySignIn() {
			break
		}
		answer, signedIn, err := ro.signIn(ctx, password, nil)
		switch {
		case err != nil:
			return ending{}, err
		case answer.Accepted() && password == ro.entry.Password:
			return ro.unchanged(ctx, changed), nil
		case answer == signin.MustChange && password == earlier:
			return unproved(changed), nil
		case answer.Accepted():
			return ro.promote(ctx, password), nil
		case answer != signin.Refused:
			return unproved(signedIn), nil
		case changed.Code != report.PasswordRefused:
			verdict = signedIn
		}
	}
	return unproved(verdict), nil
}

// candidates returns the passwords that the site may have after these offers, the likeliest first.
func candidates(offers []change.Offer, earlier string, linkUsedUp bool) (passwords []string) {
	var refused []string
	for _, offer := range slices.Backward(offers) {
		if offer.Sent && !offer.Refused {
			passwords = append(passwords, offer.Password)
		} else if offer.Sent {
			refused = append(refused, offer.Password)
		}
	}
	// A link that is used up after a refusal shows that the refusal was misread.
	if linkUsedUp && len(refused) > 0 {
		passwords, refused = slices.Insert(passwords, 0, refused[0]), refused[1:]
	}
	if earlier != "" {
		passwords = append(passwords, earlier)
	}
	return append(passwords, refused...)
}

// promote ends a rotation whose pending password has signed in.
func (ro *rotation) promote(ctx context.Context, password string) ending {
	if ro.reached("signed in with it"); password == ro.mailed {
		ro.results.warn("the site made this password, and it could not be replaced; delete its mail, or change it by hand")
	}
	ro.shared.setSuccessor(ro.loginKey(), password)
	if err := ro.Vault.Promote(context.WithoutCancel(ctx), ro.ID, password); err != nil {
		return ending{report.Stop(report.Failed, report.VaultFailed, "the new password works, and is still the entry's pending one: %v", err), report.Changed}
	}
	return ending{&report.Verdict{Outcome: report.Success}, report.Changed}
}

// unchanged ends a rotation after which the old password still signs in.
func (ro *rotation) unchanged(ctx context.Context, changed *report.Verdict) ending {
	if changed.Code == report.PasswordRefused || changed.Code == report.LinkRefused {
		ro.dropOffers(ctx)
		changed.Outcome = report.Failed
		return ending{changed, report.Unchanged}
	}
	if changed.Outcome != report.Success && changed.Code != report.NoVerdict && changed.Code != report.ServerError && changed.Code != report.NetworkError {
		return ending{changed, report.Unchanged}
	}
	// A site that has not said no may yet apply the change, so the new password stays pending.
	verdict := report.Stop(report.Failed, report.SignInRefused, "the site refuses the new password, and still takes the old one")
	verdict.Evidence = changed.Evidence
	return ending{verdict, report.Unchanged}
}

// unproved ends a rotation whose last run has ended so, while a pending password may or may not be the account's.
func unproved(last *report.Verdict) ending {
	verdict := *last
	if verdict.Outcome != report.Captcha && verdict.Outcome != report.RateLimited {
		verdict.Outcome = report.Unconfirmed
	}
	verdict.Code = cmp.Or(verdict.Code, report.NoVerdict)
	verdict.Reason = "the new password is not proved, and stays pending: " + cmp.Or(verdict.Reason, "the site still wants it changed")
	return ending{&verdict, report.Unknown}
}
