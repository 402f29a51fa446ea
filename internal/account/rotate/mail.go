package rotate

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/account/change"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/mail"
	"github.com/surefoot/surefoot/internal/mail/message"
	"github.com/surefoot/surefoot/internal/page/site"
	"github.com/surefoot/surefoot/internal/runner"
)

// A person needs longer to find a mail or a code than a program.
const personWait = 15 * time.Minute

func (ro *rotation) mailWait() time.Duration {
	if ro.Mailbox == nil {
		return personWait
	}
	return cmp.Or(ro.MailWait, DefaultMailWait)
}

func (ro *rotation) getsMail() bool { return ro.Mailbox != nil || ro.Ask != nil }

// An inbox gives one rotation the mail that has come after its request.
type inbox struct {
	*rotation
	addresses, senders []string
	watcher            mail.Watcher
}

// listen begins to listen, unless it has. Mail from before this call never counts.
func (in *inbox) listen(ctx context.Context) (err error) {
	if in.Mailbox != nil && in.watcher == nil {
		in.watcher, err = in.Mailbox.Watch(ctx)
	}
	return err
}

// next waits for the first mail that is the site's answer. The page that the run is on decides whether a code is wanted.
func (in *inbox) next(ctx context.Context, r *engine.Run, second bool, wait time.Duration) (message.Finding, *report.Verdict) {
	want := message.Want{
		Addresses: in.addresses, Domain: site.Host(r.Job.Site.Key), Senders: in.senders, Second: second,
		Warns:  func(text string) bool { return change.Warning([]string{text}) != nil },
		OnSite: func(url string) bool { return onSite(r, url) },
	}
	if page := r.Page.Driver.View(); page != nil {
		if form := change.CodeForm(page.Page); form != nil {
			want.Code = true
			if boxes := len(change.CodeFields(page.Page, form)); boxes > 1 {
				want.CodeLength = boxes
			}
		}
	}
	if in.Mailbox == nil {
		return in.pasted(ctx, want)
	}
	r.Log.Waiting("waiting for the mail")
	waiting, cancel := context.WithTimeout(ctx, wait)
	defer cancel()
	why := ""
	for {
		raw, err := in.watcher.Next(waiting)
		switch {
		case ctx.Err() != nil:
			return message.Finding{}, runner.Explain(ctx, err, r.Mask)
		case err != nil && waiting.Err() != nil:
			return message.Finding{}, report.Stop(report.Unconfirmed, report.NoMail, "no mail that could be used came in %s%s", wait, why)
		case err != nil:
			return message.Finding{}, report.Stop(report.Unconfirmed, report.MailboxFailed, "the mailbox could not be read: %s", r.Mask.Text(err.Error()))
		}
		switch finding := message.Read(raw, want); {
		case finding.Warning:
			return message.Finding{}, report.Stop(report.NeedsInput, report.DataAtRisk, "the site's mail warns that the reset would lose data or lock something")
		case finding.Kind != message.Nothing:
			return finding, nil
		case !finding.Reason.Unrelated():
			why = "; one was passed over, as " + finding.Reason.Sentence()
		}
	}
}

// pasted takes the person's word for which mail it is. A link must still end on the site.
func (in *inbox) pasted(ctx context.Context, want message.Want) (message.Finding, *report.Verdict) {
	question := MailLink
	if want.Code {
		question = MailCode
	}
	text, err := in.Ask(ctx, question)
	text = strings.TrimSpace(text)
	link := strings.Trim(text, "<>")
	switch {
	case err != nil || text == "":
		return message.Finding{}, report.Stop(report.NeedsInput, report.NoMail, "nothing from the mail was given")
	case strings.HasPrefix(link, "http") && strings.Contains(link, "://") && site.KeyOf(link) != "":
		return message.Finding{Kind: message.Link, Secret: link, Opaque: !want.OnSite(link)}, nil
	case want.Code:
		return message.Finding{Kind: message.Code, Secret: strings.Join(strings.Fields(text), "")}, nil
	}
	return message.Finding{Kind: message.Password, Secret: text}, nil
}

// onSite reports whether a URL is on the site's own or learned hosts. Ports of one machine are often unrelated programs.
func onSite(r *engine.Run, url string) bool {
	own, key := r.Job.Site.Key, site.KeyOf(url)
	if site.Owner(own) == own && site.Host(key) == site.Host(own) && site.Host(own) != own {
		known, _ := r.Page.Hosts.Known()
		return key == own || slices.Contains(known, key)
	}
	return r.Page.Hosts.AllowsSecret(script.Token, url)
}
