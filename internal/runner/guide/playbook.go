package guide

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/driver"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/match/value"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A Playbook guides a flow along steps in plain words. A step that has been learned goes through
// the gate as a script's does, unless its words choose another element in each run.
type Playbook struct {
	Script
	// Pointed, if set, is the element of the next step, whatever its words say.
	Pointed snapshot.Ref

	words Words
	// stored are the steps as a script keeps them. The cursor has them with this run's values.
	stored []script.Step
	// plain holds, by a step's position, how to look for an element that is only text.
	plain   map[int]runner.Look
	checker checker
}

// NewPlaybook returns the guide for a playbook's steps. They are from StepsOf, Attach or Merge.
func NewPlaybook(config Config, book *playbook.Playbook, steps []script.Step) *Playbook {
	steps = slices.DeleteFunc(slices.Clone(steps), func(step script.Step) bool { return step.ActionType == script.Complete })
	restated := slices.Clone(steps)
	for i := 0; i < len(steps) && len(config.Mask.Plain()) > 0; i++ {
		restated[i] = gate.Restate(steps[i], config.Mask.RestateElement)
		restated[i].Instruction = config.Mask.Restate(steps[i].Instruction)
	}
	words := Words{Book: book, Mask: config.Mask, Forms: config.Forms}
	return &Playbook{
		Script: Script{cursor: cursor{Config: config, steps: restated}, numbersByPlaybook: book.Name != ""},
		words:  words, stored: steps, plain: map[int]runner.Look{}, checker: checker{Words: words},
	}
}

// byWords reports whether a step's element is found by its words, and not by its fingerprint.
func (g *Playbook) byWords(step *script.Step) bool {
	return step.Source != "" && (step.Fingerprint == nil || step.OnlyLooks() || g.words.Chooses(step.Index))
}

// Ahead implements runner.Guide.
func (g *Playbook) Ahead(s runner.Situation) (*runner.Move, runner.Look) {
	move, look := g.Script.Ahead(s)
	// A check asks whether its text was there before the action.
	if left := g.Remaining(); look.Detail == snapshot.Focused && slices.ContainsFunc(left, script.Step.OnlyLooks) {
		look.Detail = snapshot.Brief
	}
	switch {
	case s.Answer != nil && s.Checked != nil && g.finished(), !g.finished() && g.steps[g.at].OnlyLooks():
		look = runner.Look{Detail: snapshot.WithTexts}
	case g.finished() && slices.ContainsFunc(g.stored, func(step script.Step) bool { return step.Fingerprint != nil }):
	case g.finished():
		look.Detail = snapshot.Full
	case g.byWords(&g.steps[g.at]):
		if look = g.plain[g.at]; g.steps[g.at].Method == script.Press {
			look.Selectors.CSS = focused
		}
	}
	return move, look
}

// Next implements runner.Guide.
func (g *Playbook) Next(ctx context.Context, s runner.Situation) (runner.Proposal, error) {
	switch {
	case g.finished() && s.Checked != nil && s.Answer == nil:
		return runner.End(s.Checked.Confirmation()), nil
	case g.finished() && s.Checked != nil:
		return runner.Proposal{}, nil
	case s.Page.Abridged() && !g.briefSuffices(ctx, s):
		return runner.Proposal{Kind: runner.LookAgain, FullSnapshot: true}, nil
	}
	return g.next(s, func(step script.Step) runner.Proposal {
		if step.OnlyLooks() {
			return g.check(s)
		} else if g.byWords(&step) {
			return g.findByWords(ctx, s, step)
		}
		return g.findLearned(ctx, s, step)
	}), nil
}

func (g *Playbook) check(s runner.Situation) runner.Proposal {
	proposal := g.checker.next(s, g.stored[g.at])
	if proposal.Move != nil {
		g.advancing(proposal.Move)
	}
	return proposal
}

// findLearned asks the gate. After a miss, the words may find the same control on the page of this run's record.
func (g *Playbook) findLearned(ctx context.Context, s runner.Situation, step script.Step) runner.Proposal {
	stored := g.stored[g.at]
	if verdict, _ := g.search(ctx, s, &step).Check(); verdict.Miss != "" && step.Source != "" && step.Element != nil {
		if el := g.related(s, &step); el != nil {
			return g.hit(s, el)
		}
	}
	proposal := g.find(ctx, s, step)
	// What is stored must not depend on this run's values.
	if m := proposal.Move; m != nil && m.OnDone != nil {
		if m.Step.Instruction = stored.Instruction; !m.Changed {
			m.Step = stored
		} else if stored.Source != "" {
			m.Step = g.words.WithShortValues(m.Step, stored.Index)
		}
	}
	return proposal
}

// related returns the step's control on the revealed page of this run's record, or nil.
func (g *Playbook) related(s runner.Situation, step *script.Step) *snapshot.Element {
	stored := &g.stored[g.at]
	page, pick := g.resolve(s, step)
	run, el := g.words.run(step.Index, page.URL()), pick.Element
	if tab := run.SameTab(page, stored.Element); tab != nil && g.Rules.Objection(s, step, s.Page.ByRef(tab.Ref), match.ByFingerprint) == "" {
		return tab
	}
	// A loose match waits, unless it is in the very place.
	if el == nil || s.Busy || !pick.Exact && el.XPath != stored.Element.XPath && s.Patience == match.Early || !run.Related(withChoiceOf(stored, el), el) {
		return nil
	}
	return el
}

// withChoiceOf returns a step's learned element. If that is a dropdown named only by its choice, it has the live one's, as each record has its own.
func withChoiceOf(step *script.Step, live *snapshot.Element) *snapshot.Element {
	learned := *step.Element
	if step.Method == script.Select && !learned.HasValue() && learned.AriaLabel == "" && learned.Class == live.Class && learned.XPath == live.XPath {
		learned.Name, learned.Text = live.Name, live.Text
	}
	return &learned
}

// hit takes the step as it is stored, on an element of the revealed page.
func (g *Playbook) hit(s runner.Situation, el *snapshot.Element) runner.Proposal {
	el = s.Page.ByRef(el.Ref)
	decisions := []report.Decision{match.Decision(&g.steps[g.at], report.Hit, "", el)}
	return runner.Take(g.advancing(&runner.Move{Action: driver.Action{Step: g.stored[g.at], Element: el}, Decisions: decisions}))
}

// resolve finds a step's element by its words, on the page with its plain values revealed.
func (g *Playbook) resolve(s runner.Situation, step *script.Step) (*snapshot.Snapshot, intent.Pick) {
	page := g.Mask.Reveal(s.Raw, s.Page)
	// The words for a field tell by its placeholder whether it has the text already.
	for i := 0; i < len(page.Elements) && step.Method == script.Fill; i++ {
		page.Elements[i].Value = s.Page.Elements[i].Value
	}
	if g.Pointed != (snapshot.Ref{}) {
		return page, intent.Pick{Element: page.ByRef(g.Pointed), Exact: true, Miss: report.NotFound, Why: "the element is gone"}
	}
	among := page
	if step.Element != nil && g.words.isNamedByValue(step.Index) {
		among = value.Listed(page, step.Element)
	}
	pick := g.words.Find(among, step.Index, step.Places)
	if pick.Element != nil {
		pick.Element = page.ByRef(pick.Element.Ref)
	}
	pick.Why = g.Mask.Text(pick.Why)
	by := match.ByPartOfWords
	if pick.Exact {
		by = match.ByWords
	}
	if pick.Element != nil {
		if why := g.Rules.Objection(s, step, s.Page.ByRef(pick.Element.Ref), by); why != "" {
			pick = intent.Pick{Miss: report.ContentDrift, Why: why}
		}
	}
	return page, pick
}

func (g *Playbook) findByWords(ctx context.Context, s runner.Situation, step script.Step) runner.Proposal {
	// An earlier step may have typed a secret that this one mentions.
	step.Instruction = g.Mask.Text(step.Instruction)
	page, pick := g.resolve(s, &step)
	if el := pick.Element; el != nil && el.IsRead() {
		// A look at its XPath lists a text as a control.
		g.plain[g.at] = runner.Look{Selectors: snapshot.Selectors{XPath: el.XPath}}
		return runner.Proposal{Kind: runner.LookAgain}
	}
	if look := g.plain[g.at]; pick.Element == nil && look.Selectors.XPath != "" && g.words.isNamedByValue(step.Index) && s.Patience < match.Spent {
		// The list has moved since the text was found.
		g.plain[g.at] = runner.Look{Detail: snapshot.WithTexts}
		return runner.Proposal{}
	}
	if pick.Element == nil && pick.Miss == report.NotFound && (s.Patience > match.Early || step.Fingerprint != nil) && g.looksForText(s, &step) {
		return runner.Proposal{Kind: runner.LookAgain}
	}
	learned := g.stored[g.at].Element
	switch sure := pick.Element != nil && !s.Busy && (pick.Exact || learned != nil && learned.Label() == s.Page.ByRef(pick.Element.Ref).Label()); {
	// A loose match waits longer, as the exact one may be still to come.
	case s.Patience == match.Early && !sure, s.Patience == match.Calm && pick.Element == nil && !g.Rules.SeesWay(s):
		return runner.Proposal{}
	// A list may be about to follow what was typed above it.
	case g.words.counts(step.Index) && s.Patience < match.Spent && (s.Patience == match.Early || len(s.Fills) > 0 && !s.Steady) && !s.Navigated():
		return runner.Proposal{}
	case pick.Element == nil:
		return g.notFound(ctx, s, step, pick)
	case learned == nil:
		return g.learn(s, step, page, pick.Element)
	}
	said := g.words.Book.Steps[step.Index]
	named := g.words.counts(step.Index) || script.Placeholder.MatchString(said.Words())
	if g.words.run(step.Index, page.URL()).SameControl(learned, pick.Element, named) {
		return g.hit(s, pick.Element)
	} else if s.Patience < match.Spent {
		return runner.Proposal{}
	}
	miss := gate.Verdict{Element: s.Page.ByRef(pick.Element.Ref), Miss: report.ContentDrift}
	return g.refuse(ctx, s, &step, miss, "the words find another kind of control than they did")
}

// looksForText makes the next look one that can find a click's or a hover's target among the texts, and reports whether that is new.
func (g *Playbook) looksForText(s runner.Situation, step *script.Step) bool {
	_, tried := g.plain[g.at]
	// The commit is not spent on what may be only text.
	if tried || step.Method != script.Hover && (step.Method != script.Click || step.Commit && step.Fingerprint == nil) || step.Element != nil && step.Element.Role != "generic" {
		return false
	}
	target, _ := g.words.of(step.Index)
	// A bare text does not say which column it is in.
	if xpath := intent.BareTarget(s.Page, g.Mask.Text(target)); xpath != "" && (!g.ClicksText || !g.words.isNamedByValue(step.Index)) {
		g.plain[g.at] = runner.Look{Selectors: snapshot.Selectors{XPath: xpath}}
	} else if g.ClicksText {
		g.plain[g.at] = runner.Look{Detail: snapshot.WithTexts}
	}
	_, tried = g.plain[g.at]
	return tried
}

// cold returns the line of the log for a step that has no fingerprint.
func (g *Playbook) cold(step *script.Step) report.Decision {
	missed := match.Decision(step, report.Missed, report.Cold, nil)
	if target := g.words.Book.Steps[step.Index].Words(); step.Instruction == "" && target != "" {
		action := string(g.words.Book.Steps[step.Index].Action)
		missed.Intent = fmt.Sprintf("%s%s %q", strings.ToUpper(action[:1]), action[1:], g.Mask.Text(target))
	}
	return missed
}

func (g *Playbook) notFound(ctx context.Context, s runner.Situation, step script.Step, pick intent.Pick) runner.Proposal {
	if !s.OnSite {
		return runner.End(driver.Foreign(s.Page.URL()))
	}
	if m := consent(s); m != nil && g.ClearsConsent {
		return runner.Take(m)
	}
	missed := g.cold(&step)
	if text := step.Argument(); step.Method == script.Fill && text != "" && !script.Placeholder.MatchString(text) {
		// Without its field, nothing shows that the text is no password.
		missed.Intent = strings.ReplaceAll(missed.Intent, text, "…")
	}
	if step.Fingerprint != nil {
		missed.Reason = pick.Miss
	}
	refused := missed
	refused.Decision, refused.Reason, refused.Detail = report.Refused, pick.Miss, pick.Why
	g.Log.Decide(missed, refused)
	return g.giveUp(ctx, s, report.Stop(report.Failed, report.ElementNotFound, "step %d: %s", step.Index+1, pick.Why))
}

// learn takes a step on the element that its words have found on the revealed page.
func (g *Playbook) learn(s runner.Situation, step script.Step, page *snapshot.Snapshot, el *snapshot.Element) runner.Proposal {
	missed := g.cold(&step)
	step.Instruction = g.Mask.SecretsOnly().Text(g.stored[g.at].Instruction)
	step.Places = g.words.Places(page, step.Index, el)
	if step.Method == script.Fill && (mask.TakesSecret(el) || mask.NamesSecret(step.Instruction)) && !script.Placeholder.MatchString(step.Argument()) {
		// The script is tied to its playbook, and looks the password up there.
		step.Arguments, step.Instruction, missed.Intent = []string{placeholderOf(step.Index)}, "Type the password", "Type the password"
	}
	m := s.Found(step, s.Page.ByRef(el.Ref))
	m.Step, m.Decisions[0].Intent = g.words.WithShortValues(m.Step, step.Index), missed.Intent
	m.Decisions = slices.Insert(m.Decisions, 0, missed)
	return runner.Take(g.advancing(m))
}
