package rotate

import (
	"context"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/account/change"
	"github.com/surefoot/surefoot/internal/account/signin"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/vault/totp"
)

// bySignIn changes the password on the site's own settings. It returns no verdict where the way by mail is to be tried.
func (ro *rotation) bySignIn(ctx context.Context) (ending, error) {
	// other is set if the rotation of another entry may have the same login, and is changing it.
	var other <-chan struct{}
	began := time.Now()
	answer, verdict, err := ro.signIn(ctx, ro.entry.Password, func(ctx context.Context, r *engine.Run, flow *signin.Flow) *report.Verdict {
		ro.reached("signed in with the saved password")
		ro.signInHost = flow.Host
		if other = ro.shared.claim(ro.loginKey(), ro, began); other != nil {
			return report.Stop(report.Skipped, report.SiteBusy, "another entry may be the same account, and goes first")
		}
		return ro.changeSignedIn(ctx, r, flow.Answer)
	})
	if other != nil && err == nil {
		// Afterwards the saved password works only if this is an account of its own.
		select {
		case <-other:
			return ro.bySignIn(ctx)
		case <-ctx.Done():
		}
	}
	switch {
	case err != nil:
		return ending{}, err
	case ro.sentOffer():
		return ro.prove(ctx, verdict)
	}
	ro.dropOffers(ctx)
	if successor := ro.shared.successor(ro.loginKey()); answer == signin.Refused && successor != "" {
		ro.reached("found that it shares its sign-in with an account that is done")
		if err := ro.Vault.AddPending(ctx, ro.ID, successor); err != nil {
			return ending{report.Stop(report.Failed, report.VaultFailed, "its new password is in the other entry, and could not be saved in this one: %v", err), report.Changed}, nil
		}
		if end, err := ro.settle(ctx, successor); end.Verdict != nil || err != nil {
			return end, err
		}
	}
	// A second factor or a challenge is the owner's protection, and the mail is no way round it.
	if ro.Via == "" && (answer == signin.Refused || verdict.Code == report.FormNotFound) && ro.maySignIn() && ro.getsMail() {
		ro.reached("turning to the mail, as %s", verdict.Reason)
		return ending{}, nil
	}
	return ending{verdict, report.Unchanged}, nil
}

// changeSignedIn goes on from the page that an accepted password has led to.
func (ro *rotation) changeSignedIn(ctx context.Context, r *engine.Run, answer signin.Answer) *report.Verdict {
	inMemory := signin.InOneDocument(r.Page.Driver)
	if answer == signin.SecondFactor {
		code, stop := ro.secondFactor(ctx, r.Page.Driver.View().Page)
		if stop != nil {
			return stop
		}
		if verdict := signin.GiveFactor(ctx, r, code); verdict.Outcome != report.Success {
			return verdict
		}
		ro.reached("gave the second factor")
	}
	c := &change.Change{Key: "change-password", Name: "Change the password", SignedIn: true, KnowsCurrent: true, InMemory: inMemory}
	if answer == signin.MustChange {
		c.Key, c.Name = "forced-change", "Replace a temporary password"
	}
	return ro.change(ctx, r, c)
}

// A code with less time left than this may expire on its way.
const freshCode = 3 * time.Second

// secondFactor returns the code from the entry's TOTP secret or from the person, or why there is none.
func (ro *rotation) secondFactor(ctx context.Context, page *snapshot.Snapshot) (string, *report.Verdict) {
	why := "the vault has no secret for it"
	if ro.entry.TOTP != "" && signin.WantsAppCode(page) {
		code, left, err := totp.Code(ro.entry.TOTP, time.Now())
		if err == nil && left < freshCode {
			time.Sleep(left)
			code, _, err = totp.Code(ro.entry.TOTP, time.Now())
		}
		if err == nil {
			return code, nil
		}
		why = err.Error()
	}
	if ro.Ask != nil && change.CodeForm(page) != nil {
		if code, err := ro.Ask(ctx, SecondFactorCode); err == nil && strings.TrimSpace(code) != "" {
			return strings.Join(strings.Fields(code), ""), nil
		}
	}
	return "", report.Stop(report.NeedsInput, report.SecondFactor, "the site wants a second factor, and %s", why)
}
