package driver

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/browser/tab"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A guard decides whether one action may be taken now.
type guard struct {
	*Driver
	action *Action
	// submits is set if the action may make the site do something.
	submits    bool
	submission submission
}

// A submission says what a press would send, wherever the page has put the form.
type submission struct{ fields, control, purpose string }

func newGuard(d *Driver, a *Action) *guard {
	g, step, el := &guard{Driver: d, action: a, submits: a.Step.Commit || a.MaySend}, &a.Step, a.Element
	if el == nil {
		return g
	}
	page := d.view.Page
	if !step.Commit && !step.Optional {
		// A page can have the identity from its URL, without any typing.
		if el.Form != 0 && slices.ContainsFunc(page.Members(el.Form), func(field *snapshot.Element) bool { return field.Value == script.Identity }) {
			d.noteIdentityGiven()
		}
		g.submits = d.flow.IdentityGiven && (step.Presses(el) || step.Method == script.Press && el.IsPressable())
	}
	if g.submits {
		g.submission = submission{gate.FormFingerprint(page, el.Form), compare.Fold(el.Label() + " " + el.Row), d.flow.Policy.Purpose(page, el)}
	}
	return g
}

// check returns the first guard's refusal or stop, or the zero Result.
func (g *guard) check(ctx context.Context) Result {
	guards := []func(context.Context) Result{g.hosts, g.leftOver, g.repeat, g.challenge, g.fill, g.styles, g.listening, g.ready, g.filledText}
	if g.action.Element == nil {
		guards = []func(context.Context) Result{g.destination}
	} else if g.action.Step.Optional {
		return Result{}
	}
	for _, guard := range guards {
		if result := guard(ctx); result != (Result{}) {
			return result
		}
	}
	return Result{Stop: g.flow.Policy.Check(g.view, g.flow.History, g.action, g.submits)}
}

func (g *guard) presses() bool { return g.action.Step.Presses(g.action.Element) }

// destination keeps a URL that is opened on the site's hosts, unless the site's own link leads there.
func (g *guard) destination(context.Context) Result {
	from, address := "", g.action.address(g.config.Mask)
	if g.view != nil {
		from = g.view.Page.URL()
	}
	if g.config.Hosts.Follow(from, g.action.vouched()); !g.config.Hosts.MayStay(address) && !g.action.Redirects {
		return Result{Stop: Foreign(address)}
	}
	return Result{Stop: g.config.Hosts.AdmitSecrets(g.action.Step.Argument(), address)}
}

// hosts keeps the flow, and above all its values, on the site's own hosts.
func (g *guard) hosts(context.Context) Result {
	types := script.Placeholder.MatchString(g.action.Step.Argument()) || g.action.Step.Method == script.Upload
	carriesValue := types || g.flow.IdentityGiven && (g.submits || g.presses())
	if g.flow.AnyFrame && !carriesValue && g.config.Hosts.MayStay(g.view.Page.URL()) {
		return Result{}
	}
	page, el := g.view.Page, g.action.Element
	if stop := g.config.Hosts.Admit(page, el, carriesValue); stop != nil {
		return Result{Stop: stop}
	}
	// A frame with no address of its own belongs to the page around it.
	url := page.Frames[el.Frame].URL
	if strings.HasPrefix(url, "about:") {
		url = page.URL()
	}
	return Result{Stop: g.config.Hosts.AdmitSecrets(g.action.Step.Argument(), url)}
}

// A click's navigation or request begins within a few tasks of it.
const reaction = 40 * time.Millisecond

// leftOver waits while the element is one from before the last press, and that press has yet to take effect.
func (g *guard) leftOver(context.Context) Result {
	last, el := g.flow.pressed, g.action.Element
	if last == nil || g.view.Patience > match.Early {
		return Result{}
	}
	old := last.Before.ByRef(el.Ref)
	if old != nil && (g.view.Busy || g.timer.since(last.at) < reaction || el.Ref == last.element && gate.Fingerprint(old) == gate.Fingerprint(el)) {
		return Result{Refusal: NotReady}
	}
	return Result{}
}

// repeat never sends the same form twice. The page is given its time to show an answer instead.
func (g *guard) repeat(context.Context) Result {
	switch {
	case !g.submits || !slices.Contains(g.flow.sent, g.submission):
		return Result{}
	case g.view.Patience == match.Spent:
		return Result{Stop: g.flow.Answer.Unconfirmed(report.Verdict{})}
	}
	return Result{Refusal: NotReady}
}

// challenge keeps a form empty and unsent while a challenge stands in its way.
func (g *guard) challenge(context.Context) Result {
	a, page := g.action, g.view.Page
	if a.Element.Form == 0 || a.Lead != nil || a.Step.Method != script.Fill && !g.submits {
		return Result{}
	}
	blocked := classify.Widget(page, a.Element.Form)
	g.flow.turn.code, g.flow.turn.submit = snapshot.Ref{}, nil
	if field := g.flow.Policy.ChallengeField(page, a.Element.Form); field != nil && field != a.Element && !g.flow.IgnoresChallengeFields {
		if field.Value == "" && !g.config.Attended {
			return Result{Stop: Challenged()} // a picture never clears by itself
		}
		// The form is filled first, so that the person has only the code to type.
		if !blocked && g.submits && g.awaitsCode(field) {
			// They may send it too, so they are not asked to if the flow's own checks forbid that.
			if stop := g.flow.Policy.Check(g.view, g.flow.History, a, true); stop != nil && g.hold == nil {
				return Result{Stop: stop}
			}
			blocked = true
		}
	}
	switch {
	case blocked:
		if g.submits {
			g.flow.turn.submit = g
		}
		return Result{Refusal: Challenge}
	case g.hold != nil:
		return Result{Refusal: ChallengePassed}
	}
	return Result{}
}

// fill stops at a field that keeps losing its text, or that is no place for the identity.
func (g *guard) fill(context.Context) Result {
	switch step, el := g.action.Step, g.action.Element; {
	case step.Method != script.Fill:
	// A label may show a moment after its field, and the script would learn the field without it.
	case g.action.Unlearned && el.Name == "" && g.view.Patience == match.Early:
		return Result{Refusal: NotReady}
	case g.flow.Fills.times(g.view.Page, el) >= mostFills:
		return Result{Stop: report.Stop(report.Failed, report.ValueNotKept, "%s does not keep what is typed into it", el)}
	case el.Type == "password" && script.HasIdentity(step):
		return Result{Stop: report.Stop(report.Failed, report.ElementChanged, "%s is a password field, where the identity does not belong", el)}
	}
	return Result{}
}

// styles waits for the page's style sheets before one of several fields is filled. A late one may hide a trap for robots.
func (g *guard) styles(context.Context) Result {
	late := func(request tab.Request) bool {
		return request.Kind == tab.Style && (g.isLoading(request) || request.Ended.After(g.view.began.Add(-reaction)))
	}
	other := func(el snapshot.Element) bool {
		return el.TakesText() && el.Type != "password" && el.Ref != g.action.Element.Ref
	}
	if g.action.Step.Method == script.Fill && slices.ContainsFunc(g.view.Activity.Requests, late) && slices.ContainsFunc(g.view.Page.Elements, other) {
		return Result{Refusal: NotReady}
	}
	return Result{}
}

// isLoading reports whether a request is out and still worth the wait. Another party's is given less time.
func (g *guard) isLoading(request tab.Request) bool {
	limit := g.config.Limits.Settle
	if g.config.Hosts.Allows(request.URL) {
		limit = g.config.Limits.Load
	}
	return !request.Done && g.timer.since(request.Started) < limit
}

// listening waits while the page may not yet handle a press. One that comes too early does nothing, and a commit is not made twice.
func (g *guard) listening(ctx context.Context) Result {
	el, limits := g.action.Element, g.config.Limits
	if !g.presses() || gate.LeadsSomewhere(el) && !strings.Contains(el.Href, "#") {
		return Result{}
	}
	loading := slices.ContainsFunc(g.view.Activity.Requests, func(request tab.Request) bool { return request.Kind == tab.Script && g.isLoading(request) })
	native := el.Submits || el.Href != "" && el.Href != "#" || el.Tag == "summary" || el.IsField()
	if loading || !native && g.timer.waited() < limits.Settle && g.page.HasNoListener(ctx, el) {
		return Result{Refusal: NotReady}
	}
	return Result{}
}

// filledText has text typed again that the page has lost, and stops where the browser would refuse to send the form.
func (g *guard) filledText(ctx context.Context) Result {
	if !g.presses() {
		return Result{}
	}
	el := g.action.Element
	for _, f := range g.flow.Fills {
		switch field := f.find(g.view.Page); {
		case field == nil && f.hiddenIn(g.view.Page):
			return Result{Stop: report.Stop(report.Failed, report.ElementUnsteady, "the page hid a field after it was filled, as it would a trap for robots")}
		case field == nil:
		case f.lost(g.view), g.flow.Exact != "" && f.step.Argument() == g.flow.Exact && !g.page.Holds(ctx, field, f.text):
			return Result{Refusal: TextLost, First: &Action{Step: f.step, Element: field}}
		case field.Unfit != "" && field.Form == el.Form && (el.Submits || el == field):
			return Result{Stop: Unfit(field, field.Unfit)}
		}
	}
	return Result{}
}
