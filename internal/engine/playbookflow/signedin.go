package playbookflow

import (
	"context"
	"slices"

	"github.com/surefoot/surefoot/internal/account"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// signedIn guides a flow that starts from a saved sign-in. If that has run out, it takes no step: a site may let a stranger do the same.
type signedIn struct{ runner.Guide }

func (g signedIn) Next(ctx context.Context, s runner.Situation) (runner.Proposal, error) {
	if s.Actions == 0 && AsksToSignIn(s.Page) {
		if s.Patience == match.Early {
			return runner.Proposal{}, nil
		}
		return runner.End(signedOut()), nil
	}
	proposal, err := g.Guide.Next(ctx, s)
	if proposal.Kind == runner.Stop && s.Actions == 0 && proposal.Verdict.Stopped() {
		wantsPassword := slices.ContainsFunc(s.Page.Elements, func(el snapshot.Element) bool { return el.Type == "password" })
		if wantsPassword || proposal.Verdict.Code == report.AccessDenied || !s.OnSite {
			proposal.Verdict = signedOut()
		}
	}
	return proposal, err
}

func signedOut() *report.Verdict {
	return report.Stop(report.NeedsInput, report.SignedOut, "the saved sign-in no longer holds")
}

// AsksToSignIn reports whether a page has a control that signs in, and none that signs out.
func AsksToSignIn(page *snapshot.Snapshot) bool {
	shown, hidden := account.OffersSignOut(page)
	return !shown && !hidden && slices.ContainsFunc(page.Elements, func(el snapshot.Element) bool {
		return el.IsPressable() && !el.IsRead() && lexicon.OnlyNames(el.Label(), lexicon.SignIn)
	})
}
