package change

import (
	"context"
	"errors"
	"strings"

	"github.com/surefoot/surefoot/internal/account/password"
	"github.com/surefoot/surefoot/internal/account/wording"
	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// offers makes each new password just before its field is filled.
type offers struct {
	*Change
	guide *rules
	mask  *mask.Mask
	// formURL is where the form was.
	formURL string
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
	form := o.find(s.Page)
	if stop := Warning(o.textsAbout(s.Page, form)); stop != nil {
		return stop
	}
	if isCode(m.Step.Argument()) && o.CodeLength == 0 && !o.guide.typedCode {
		code, stop := o.Factor(ctx, s.Page)
		if stop == nil {
			GiveCode(o.mask, code)
		}
		return stop
	}
	if m.Step.Argument() != New || o.open || form == nil {
		return nil
	}
	o.formURL = s.Raw.URL()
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

// textsAbout returns the texts that may warn of the change. A page of settings also has the warnings of its other forms.
func (o *offers) textsAbout(page *snapshot.Snapshot, form *Form) (texts []string) {
	if o.SignedIn && form == nil && !o.guide.sent {
		return nil
	} else if o.SignedIn && form != nil {
		texts = form.Words(page)
	}
	for _, text := range page.Texts {
		if !o.SignedIn || text.Layer != 0 || text.Form == 0 && lexicon.Concepts(text.Text).Has(lexicon.Password) {
			texts = append(texts, text.Text)
		}
	}
	return texts
}

// ended notes what has come of the open offer, and reports whether the site has plainly refused it.
func (o *offers) ended(v *driver.View, verdict *report.Verdict) (refused bool) {
	if !o.open {
		return false
	}
	last, g := &o.Offers[len(o.Offers)-1], o.guide
	o.open, o.refusal, last.Sent = false, verdict.Evidence, g.typed
	page := v.Page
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
