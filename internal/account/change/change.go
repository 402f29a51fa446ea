package change

import (
	"context"
	"errors"
	"strings"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/password"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/runner"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// A Change is one attempt to give an account a new password, with up to three offers of one.
type Change struct {
	// Key and Name are those of its script.
	Key, Name string
	// Link, if set, is opened first. CodeLength is that of the code which the mask has, or 0.
	Link       *driver.Action
	CodeLength int
	// RequestForm is the fingerprint of the form that asked for the mail, and RequestPlace its page. Neither is used again.
	RequestForm, RequestPlace string
	// SignedIn is set when the change begins on a signed-in page, and the mask has the current password.
	SignedIn bool
	// Rules are those that the user has named for the site.
	Rules password.Rules
	// Save must make a password durable. The page gets none before that.
	Save func(ctx context.Context, password string) error

	// Offers are the passwords that were made, in order.
	Offers []Offer
}

// An Offer is a password that was made and saved.
type Offer struct {
	Password string
	// Sent is set if the site may have it, and Refused if it plainly said no.
	Sent, Refused bool
}

const mostOffers = 3

// Run takes the run's page through the change. A success with no offer means that the site has sent a further mail.
func (c *Change) Run(ctx context.Context, r *engine.Run) *report.Verdict {
	g := &rules{Policy: account.NewPolicy(r.Job.Identity, r.Job.Values, r.Notes), change: c, entry: r.Job.Site.Entry}
	if c.SignedIn {
		g.seeker = &seeker{hosts: r.Page.Hosts}
	}
	offers := &offers{Change: c, mask: r.Mask}
	stage := engine.Stage{Key: c.Key, Name: c.Name, Link: c.Link, Learn: g, Before: offers.before, Rules: engine.Rules{
		Driver: driver.Rules{Policy: g}, Judge: &judge{rules: g}, Guide: guide.Flow{Rules: g},
	}}
	if s := stage.Script(r); s != nil {
		offers.learned, _ = password.Parse(s.PasswordRules) // rules that are damaged are learned again
	}
	// Only a fresh context can fail to begin.
	verdict, _ := stage.Run(ctx, r)
	for offers.ended(r, g, verdict) && len(c.Offers) < mostOffers && ctx.Err() == nil {
		g.typed, g.sent, g.codeUsed, stage.Link = false, false, false, nil
		if c.find(r.Page.Driver.View().Page) == nil {
			if stage.Link = c.Link; c.Link == nil {
				break
			}
		}
		verdict = stage.Repeat(ctx, r)
	}
	if c.SignedIn {
		r.Page.Trail.Entries = shorten(r.Page.Trail.Entries)
	}
	if len(r.Page.Trail.Entries) > 0 {
		stage.Keep(ctx, r, verdict, func(s *script.Script) {
			if len(c.Offers) > 1 {
				s.PasswordRules = offers.rules.String()
			}
		})
	} else if phases := &r.Log.Result.Phases; verdict.Outcome == report.Success {
		*phases = (*phases)[:len(*phases)-1] // the link alone was enough, so there is nothing to learn
	}
	return verdict
}

// offers makes each new password just before its field is filled.
type offers struct {
	*Change
	mask *mask.Mask
	// learned are the rules that earlier runs have found out, and rules those of the last offer.
	learned, rules password.Rules
	// open is set while the last offer has had no answer.
	open bool
	// refusal is what the site said to the last one.
	refusal string
}

func (o *offers) before(ctx context.Context, s runner.Situation, m *runner.Move) *report.Verdict {
	if m.Step.Optional {
		return nil
	}
	form, texts := o.find(s.Page), make([]string, 0, len(s.Page.Texts))
	for _, text := range s.Page.Texts {
		texts = append(texts, text.Text)
	}
	// A page of settings also has the warnings of its other forms.
	if o.SignedIn && form == nil {
		return nil
	} else if o.SignedIn {
		texts = form.Words(s.Page)
	}
	if stop := Warning(texts); stop != nil || m.Step.Argument() != New || o.open || form == nil {
		return stop
	}
	limits := form.New[0].Limits
	markup := password.OfField(password.Field{PasswordRules: limits.PasswordRules, Pattern: limits.Pattern, MinLength: limits.MinLength, MaxLength: limits.MaxLength})
	if len(o.Offers) == 0 {
		o.rules = password.OfField(password.Field{Words: strings.Join(form.Words(s.Page), "\n")}).And(o.learned).And(o.Rules).And(markup)
	} else {
		// A field cuts off what is longer than its limit, whatever the site says.
		o.rules = o.rules.After(o.Offers[len(o.Offers)-1].Password, o.refusal).And(password.OfField(password.Field{MaxLength: limits.MaxLength}))
	}
	made, err := o.rules.Generate()
	if err != nil {
		return report.Stop(report.Failed, report.PasswordRefused, "no password can be made for this site: %v", err)
	}
	if err := o.Save(ctx, made); errors.Is(err, context.Canceled) {
		return report.Stop(report.Failed, report.Interrupted, "the run was interrupted")
	} else if err != nil {
		return report.Stop(report.Failed, report.VaultFailed, "the new password could not be saved, so the site did not get it: %v", err)
	}
	o.Offers, o.open = append(o.Offers, Offer{Password: made}), true
	o.mask.Give(New, made)
	return nil
}

// ended notes what has come of the open offer, and reports whether the site has plainly refused it.
func (o *offers) ended(r *engine.Run, g *rules, verdict *report.Verdict) (refused bool) {
	if !o.open {
		return false
	}
	last := &o.Offers[len(o.Offers)-1]
	// A person at the window may have pressed the button.
	o.open, o.refusal, last.Sent = false, verdict.Evidence, g.sent || g.typed && r.Job.Attended
	page := r.Page.Driver.View().Page
	// The page itself may refuse a password, and keep the form from being sent.
	if form := o.find(page); form != nil && g.typed && !g.sent && (verdict.Code == report.ElementDisabled || verdict.Code == report.IdentityRejected && form.New[0].Unfit != "") {
		o.refusal = strings.Join(append(form.Words(page), form.New[0].Unfit), "\n")
		*verdict = *report.Stop(report.Failed, report.PasswordRefused, "the form does not take the new password")
	}
	last.Refused = verdict.Code == report.PasswordRefused
	return last.Refused
}

// Warning returns the stop at a text which says that the change loses data, or nil.
func Warning(texts []string) *report.Verdict {
	for i, text := range texts {
		// The cause may stand in the block before.
		for _, block := range []string{text, strings.Join(texts[max(i-1, 0):i+1], " ")} {
			if sentence, warns := wording.DataLoss(block); warns {
				verdict := report.Stop(report.NeedsInput, report.DataAtRisk, "the site warns that this would lose data or lock something")
				verdict.Evidence = sentence
				return verdict
			}
		}
	}
	return nil
}
