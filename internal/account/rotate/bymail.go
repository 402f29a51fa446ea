package rotate

import (
	"context"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/site"
)

// byMail asks for a reset, with the account's name and then with its address if the site wants that, and finishes it.
func (ro *rotation) byMail(ctx context.Context) (end ending, err error) {
	ro.results.Via = report.ByMail
	names, address := []string{ro.Name}, ro.Address
	if strings.Contains(ro.Name, "@") {
		address = ro.Name
	} else if address != "" {
		names = append(names, address)
	}
	senders, endTurn, ok := ro.mail.begin(site.Owner(ro.Site.Key), address, ro.Senders)
	switch {
	case !ok:
		end.Verdict = report.Stop(report.Skipped, report.NoMail, "the site's mail for another account is overdue, and could be taken for this one's")
	case !ro.getsMail() && !ro.Job.DryRun:
		end.Verdict = report.Stop(report.NeedsInput, report.NoMail, "it needs a reset by mail, and there is no mailbox to read that from")
	case !ro.maySignIn():
		end.Verdict = report.Stop(report.Failed, report.SignInRefused, "two sign-ins were refused, so a new password could not be proved")
	}
	if end.password = report.Unchanged; end.Verdict != nil {
		endTurn(false)
		return end, nil
	}
	var flow *mailFlow
	before := *ro.results
	for i, name := range names {
		// The try with the name has only shown what the form wants.
		before.Committed = ro.results.Committed
		*ro.results = before
		flow = &mailFlow{inbox: inbox{rotation: ro, addresses: strings.Fields(address), senders: senders}}
		job := ro.job(flow, name)
		job.AddressAtHand, job.Timeout = i+1 < len(names), job.Limit()+mostMails*ro.mailWait()
		if end.Verdict, err = ro.run(ctx, job); err != nil || end.Code != report.IdentityRejected || flow.asked {
			break
		}
	}
	endTurn(err == nil && end.Code == report.NoMail && ro.Mailbox != nil)
	switch {
	case err != nil:
		return ending{}, err
	case ro.sentOffer():
		return ro.prove(ctx, end.Verdict)
	case ro.mailed != "":
		if end, err = ro.settle(ctx, ro.mailed); end.Verdict == nil {
			end = unproved(report.Stop(report.Failed, report.SignInRefused, "the site refused the password in its mail"))
		}
		return end, err
	}
	// The request that began a cooldown may have had a password for its answer. A sign-in since then shows that the saved one still holds.
	earlierMayHaveChanged := end.Code == report.Cooldown && !ro.savedAccepted
	if ro.dropOffers(ctx); flow.mayBeMailed || !flow.asked && end.Outcome == report.Unconfirmed || earlierMayHaveChanged {
		end.password = report.Unknown
	}
	return end, nil
}
