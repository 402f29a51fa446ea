package change

import (
	"cmp"
	"context"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/account/password"
	"github.com/surefoot/surefoot/internal/account/settings"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/engine"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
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
	// SignedIn is set when the change begins on a signed-in page, and KnowsCurrent if the mask has the password that it has now.
	SignedIn, KnowsCurrent bool
	// InMemory is set where the session may end if the page is loaded again.
	InMemory bool
	// Factor returns the code for a page that asks for a second factor, or why there is none.
	Factor func(context.Context, *snapshot.Snapshot) (string, *report.Verdict)
	// Rules are those that the user has named for the site.
	Rules password.Rules
	// Save must make a password durable. The page gets none before that.
	Save func(ctx context.Context, password string) error

	// Offers are the passwords that were made, in order.
	Offers []Offer
	// LedToSession is set if the link or the code has signed the browser in, and shown no form.
	LedToSession bool
}

// An Offer is a password that was made and saved.
type Offer struct {
	Password string
	// Sent is set if the site may have it, which a page can send as soon as it is typed, and Refused if it plainly said no.
	Sent, Refused bool
}

const mostOffers = 3

// Run takes the run's page through the change. A success with no offer means that the site has sent a further mail.
func (c *Change) Run(ctx context.Context, r *engine.Run) *report.Verdict {
	g := &rules{Policy: account.NewPolicy(r.Job.Identity, r.Job.Values, r.Notes), change: c, entry: r.Job.Site.Entry}
	start := r.Page.Driver.View()
	if c.SignedIn {
		g.seeker = &seeker{Search: settings.Search{ClicksFirst: c.InMemory}, hosts: r.Page.Hosts}
		// A script that stops fitting may have left this page.
		g.seeker.Note(start.Page, r.Page.Hosts.Allows)
	}
	offers := &offers{Change: c, guide: g, mask: r.Mask}
	stage := engine.Stage{Key: c.Key, Name: c.Name, Link: c.Link, Learn: g, Before: offers.before, Rules: engine.Rules{
		Driver: driver.Rules{Policy: g, Exact: New}, Judge: &judge{rules: g}, Guide: guide.Flow{Rules: g},
	}}
	if s := stage.Script(r); s != nil {
		offers.learned, _ = password.Parse(s.PasswordRules) // rules that are damaged are learned again
	}
	// Only a fresh context can fail to begin.
	verdict, _ := stage.Run(ctx, r)
	for offers.ended(r.Page.Driver.View(), verdict) && len(c.Offers) < mostOffers && ctx.Err() == nil {
		g.progress, stage.Link = progress{}, nil
		if c.find(r.Page.Driver.View().Page) == nil {
			stage.Link = cmp.Or(c.Link, &driver.Action{Step: script.Visit(r.Mask.URL(offers.formURL)), URL: offers.formURL})
		}
		if c.SignedIn {
			g.seeker.Search = settings.Search{ClicksFirst: c.InMemory}
		}
		verdict = stage.Repeat(ctx, r)
	}
	if c.SignedIn && !c.InMemory {
		r.Page.Trail.Entries = shorten(r.Page.Trail.Entries, start.Page.URL())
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
