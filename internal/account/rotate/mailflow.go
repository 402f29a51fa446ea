package rotate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/change"
	"github.com/surefoot/surefoot/internal/account/reset"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/mail/message"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// mailFlow is the kind of flow that asks for a reset, waits for the mail, and goes on in the same browser context.
type mailFlow struct {
	reset.Mode
	inbox
	// asked is set once the site may have sent a mail.
	asked bool
	// mayBeMailed is set while the site may have made a new password by itself, which has not been seen.
	mayBeMailed bool
}

// A link may lead to a second mail, with a password or a code.
const mostMails = 2

// doubtfulWait is for a second mail that the site has not announced. The first has shown that its mail comes.
const doubtfulWait = 20 * time.Second

// Run implements engine.Flow.
func (m *mailFlow) Run(ctx context.Context, r *engine.Run) (*report.Verdict, error) {
	// A person's press is seen only once it is made.
	if r.Job.Attended {
		if stop := m.watch(ctx); stop != nil {
			return stop, nil
		}
	}
	verdict, err := reset.Ask(ctx, r, func(page *snapshot.Snapshot) *report.Verdict {
		return cmp.Or(change.Warning(account.Statements(page.Texts)), m.watch(ctx))
	})
	if err != nil || !mayHaveMailed(r, verdict) {
		return verdict, err
	}
	m.reached("asked for the reset")
	if m.asked, m.mayBeMailed = true, !namesLinkOrCode(verdict); verdict.Next == report.UseNewPassword {
		m.finishDespiteInterrupt()
	}
	r.Page.Hosts.AdoptService()
	request := change.Change{}
	if answer := r.Page.Driver.History().Answer; answer != nil && answer.Before != nil {
		if control := answer.Before.ByRef(answer.Control); control != nil {
			request.RequestForm, request.RequestPlace = gate.FormFingerprint(answer.Before, control.Form), site.Place(answer.Before.URL())
		}
	}
	for i := range mostMails {
		if stop := m.watch(ctx); stop != nil {
			return stop, nil
		} else if stop = change.Warning([]string{verdict.Evidence}); stop != nil && verdict.Next != report.UseNewPassword {
			return stop, nil
		}
		wait, doubtful := m.mailWait(), i > 0 && verdict.Outcome != report.Success
		if doubtful {
			wait = min(wait, doubtfulWait)
		}
		finding, stop := m.next(ctx, r, i > 0, wait)
		if stop != nil && stop.Code == report.NoMail && verdict.Outcome == report.Failed || doubtful && finding.Kind != message.Password {
			return verdict, nil // it says more than a mail that did not come
		} else if stop != nil {
			stop.Evidence, m.mayBeMailed = verdict.Evidence, m.mayBeMailed && stop.Code != report.DataAtRisk
			return stop, nil
		}
		verdict = m.use(ctx, r, finding, request, i)
		// A link whose page was not understood may have made the site mail a password.
		unclear := slices.Contains([]report.Outcome{report.NoForm, report.Unreachable, report.Unconfirmed}, verdict.Outcome)
		m.mayBeMailed = len(m.offers) == 0 && (unclear || verdict.Outcome == report.Success && !namesLinkOrCode(verdict))
		if len(m.offers) > 0 || m.mailed != "" || verdict.Outcome != report.Success && (!unclear || m.Mailbox == nil || i > 0 || ctx.Err() != nil) {
			return verdict, nil
		}
	}
	return report.Stop(report.Failed, report.TooManySteps, "the site sent one mail after another"), nil
}

// watch is called before each submit of the request, so that the mail of none is missed.
func (m *mailFlow) watch(ctx context.Context) *report.Verdict {
	if err := m.listen(ctx); err != nil {
		return report.Stop(report.Failed, report.MailboxFailed, "the mailbox could not be read, so no mail was asked for: %v", err)
	}
	return nil
}

// mayHaveMailed also holds after an answer that was not understood, or an error that may have come after the mail.
func mayHaveMailed(r *engine.Run, verdict *report.Verdict) bool {
	return r.Page != nil && r.Ledger.Committed() && (verdict.Confirmed() || verdict.Code == report.SiteError ||
		verdict.Outcome == report.Unconfirmed && slices.Contains([]report.ReasonCode{report.NoVerdict, report.ServerError, report.NetworkError}, verdict.Code))
}

// namesLinkOrCode reports whether the site has said what its mail holds, and that is no password.
func namesLinkOrCode(verdict *report.Verdict) bool {
	return verdict.Next == report.EnterCode || verdict.Next == report.OpenLink && lexicon.Concepts(verdict.Evidence).Any(lexicon.Link|lexicon.Code)
}

// use does what a mail asks for. Earlier counts the mails before it.
func (m *mailFlow) use(ctx context.Context, r *engine.Run, finding message.Finding, c change.Change, earlier int) *report.Verdict {
	source := "that you gave"
	if m.Mailbox != nil {
		source = fmt.Sprintf("in “%s”", cmp.Or(r.Mask.Text(finding.Subject), "the mail"))
	}
	c.Key, c.Name = "new-password", "Set the new password"
	if earlier > 0 {
		c.Key, c.Name = "second-mail", "Go on after the second mail"
	}
	switch finding.Kind {
	case message.Password:
		r.Mask.AddSecret(change.Current, finding.Secret)
		m.finishDespiteInterrupt()
		if err := m.Vault.AddPending(context.WithoutCancel(ctx), m.ID, finding.Secret); err != nil {
			return report.Stop(report.Failed, report.VaultFailed, "the site has mailed a new password, which could not be saved; it is in the mail: %v", err)
		}
		m.mailed = finding.Secret
		m.reached("saved the password %s as pending", source)
		return &report.Verdict{Outcome: report.Success}
	case message.Code:
		change.GiveCode(r.Mask, finding.Secret)
		c.CodeLength = utf8.RuneCountInString(finding.Secret)
		m.reached("took the code %s", source)
	default:
		if !finding.Opaque {
			for _, secret := range site.Tokens(finding.Secret) {
				r.Mask.AddSecret(script.Token, secret)
			}
		}
		scheme, _, _ := strings.Cut(finding.Secret, ":")
		c.Link = &driver.Action{Step: script.Visit(scheme + "://" + site.KeyOf(finding.Secret)), URL: finding.Secret, Redirects: finding.Opaque}
		m.reached("opened the link %s", source)
	}
	verdict := m.change(ctx, r, &c)
	if c.LedToSession {
		r.Private = true
		m.reached("was signed in by it")
		return m.change(ctx, r, &change.Change{Key: "change-password", Name: "Change the password", SignedIn: true})
	}
	return verdict
}
