// Package rotate replaces an account's password: it has the site take a new one, proves that by a sign-in, and saves it.
// A rotation is a sequence of runs. Its only memory from one process to the next is the vault's pending passwords.
//
// It imports the engine, the flows of account, and the interfaces of a mailbox and a vault.
package rotate

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/account/password"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/mail"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/vault/secrets"
)

// A Rotator holds what the rotations of one person have in common. It is safe for concurrent use, for accounts at different sites.
type Rotator struct {
	// Run does a job.
	Run func(context.Context, engine.Job) (report.Result, error)
	// Job is what all runs have in common. Its timeout is for one run, without the wait for a mail.
	Job engine.Job
	// Via is the only way to take. If it is empty, a rotation signs in where it can, and turns to mail where it cannot.
	Via report.Via
	// Mailbox may be nil. The person is then asked for what the mail holds.
	Mailbox mail.Mailbox
	// MailWait is DefaultMailWait if 0.
	MailWait time.Duration
	// Senders are further domains whose mail counts as a site's.
	Senders []string
	Rules   password.File

	mail   mailTurns
	shared sharedLogins
}

// DefaultMailWait outlasts a site's mail queue, and a provider's filters.
const DefaultMailWait = 2 * time.Minute

// A Question is what a person is asked for.
type Question string

// The questions.
const (
	// MailLink is the link in the site's mail, or the password that it holds.
	MailLink         Question = "link"
	MailCode         Question = "code"
	SecondFactorCode Question = "second_factor"
)

// An Account is one to rotate. The same value must be used for a second try, as it counts the sign-ins that were refused.
type Account struct {
	Site site.Site
	// Name is the one that it signs in with. Address, if set, is where the mail goes if Name is no address.
	Name, Address string
	// ID is that of its entry in the vault.
	Vault secrets.Vault
	ID    string
	// MayShare is set if a pending password may be another entry's, which may or may not be the same account.
	MayShare bool
	// Ask is nil if no person can answer. Unattended keeps a challenge from being handed to one at the window.
	Ask        func(context.Context, Question) (string, error)
	Unattended bool
	OnEvent    func(report.Event)

	// failures counts the sign-ins that were sent and not seen to be accepted, and refused has the passwords that were plainly refused.
	failures int
	refused  []string
}

// Rotate changes one account's password. An error means that nothing took place.
func (r *Rotator) Rotate(ctx context.Context, a *Account) (report.Result, error) {
	entry, err := a.Vault.Load(ctx, a.ID)
	if err != nil {
		return report.Result{}, fmt.Errorf("reading the vault: %w", err)
	}
	// An interrupt ends a rotation only until it has a password that must be proved.
	working, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	disarm := context.AfterFunc(ctx, stop)
	defer disarm()
	ro := &rotation{Rotator: r, Account: a, entry: entry, results: newResults(a.Site.Key)}
	ro.finishDespiteInterrupt = sync.OnceValue(func() bool { return ctx.Err() == nil && disarm() })
	ro.results.Via, _ = r.Way(a.Site, entry)
	defer ro.shared.release(ro)
	end, err := ro.do(working)
	if err != nil && len(ro.results.Phases) == 0 {
		return report.Result{}, err
	} else if err != nil {
		end = ending{report.Stop(report.Failed, report.Internal, "%v", err), report.Unknown}
	}
	return ro.results.end(end), nil
}

// Way returns the way that a rotation of this entry begins with, and why. It is empty for an account that is left to the person.
func (r *Rotator) Way(at site.Site, entry secrets.Entry) (_ report.Via, why string) {
	switch reason, excluded := wording.Excluded(at.Key); {
	case excluded:
		return "", reason
	case r.Via == report.ByMail:
		return report.ByMail, ""
	case entry.Password != "":
		return report.BySignIn, "the vault has its password"
	case r.Via == report.BySignIn:
		return "", "the vault has no password to sign in with"
	}
	return report.ByMail, "the vault has no password for it"
}
