package suite

import (
	"context"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// An Ask is a test's wish for one element.
type Ask struct {
	// Number must differ between any two steps that one page sees.
	Number int
	// Intent is plain words, or with Locator set the text of a locator that the driver runs.
	Intent  string
	Locator bool
	// Selector holds the locator's parts as Playwright writes them, and Files the source files that led to the call.
	Selector, Files []string
	// Within names the part of the page to which the driver limits an intent's looks.
	Within string
	// Method is empty for an element that is only to be read.
	Method script.Method
	// Timeout is 0 for none.
	Timeout time.Duration
	// Document numbers what the page shows, from one navigation to the next. It is 0 for a driver that does not call Predict.
	Document int
}

// Found is the element to act on.
type Found struct {
	// Element is as the last look showed it; its frame counts that look's frame views.
	Element *snapshot.Element
	// Own is set when the locator itself finds it, and Trusted when it needs no check as the input arrives.
	Own, Trusted bool
	// Watch is set in the place of an element, for a locator that nothing could hold back.
	// The driver lets the action run by itself, and calls Observe.
	Watch bool
	// Kind is "healed" or "miss" where there is a Note for the test's report.
	Kind, Note string
	// Survey is set by Predict. The element's node then counts that survey's controls, from 1.
	Survey int64
}

// A Refusal says why no element was taken.
type Refusal struct {
	Message string
	// TimedOut is set when the element may yet have come, and Strict when a locator finds several.
	TimedOut, Strict bool
}

func (r *Refusal) Error() string { return r.Message }

// A Step is the search for one element. It serves one goroutine.
type Step struct {
	Ask
	masker
	test    *Test
	mode    Mode
	entry   cachefile.Entry
	learned cachefile.Learned
	began   time.Time
	// typedBefore masks what was typed before the step's own value.
	typedBefore *mask.Mask

	// named are the secrets in the step's words. Hidden is what was learned, if it has placeholders for any.
	named  []string
	hidden cachefile.Learned
	fix    *cachefile.Fix

	naming naming
	// variants are the entries of the same locator with other generated text, and variantOf is the one that
	// stands in for its own. Should another step use that entry after all, unshared is written.
	variants  []cachefile.Entry
	variantOf cachefile.Key
	unshared  *change

	// waited is how long the current search has gone on.
	waited time.Duration

	adviser *prompt.Adviser
	// advised are the candidates that the model has seen last.
	advised string

	// Each look replaces these, so that they hold the last word however the search ends.
	decisions []report.Decision
	change    *change
	doubt     string

	// predicted become the decisions once the page has borne them out.
	predicted []report.Decision
}

// Find looks until it has the element or has to refuse. A driver calls it again
// if the element changed before the action reached it.
func (s *Step) Find(ctx context.Context, reader PageReader) (*Found, error) {
	const firstPause, longestPause = 20 * time.Millisecond, 250 * time.Millisecond
	start, pause := time.Now(), time.Duration(0)
	for {
		s.change = nil
		s.waited = time.Since(start) + pause
		found, err := s.try(ctx, reader, pause)
		if found != nil || err != nil {
			return found, err
		}
		// Looking takes half of the page's time at most.
		took := time.Since(start) - s.waited
		pause = max(min(2*pause, longestPause), firstPause, took)
		if s.Timeout > 0 {
			left := s.Timeout - time.Since(s.began)
			// However slow a look is, the healer gets its turn.
			if left <= 0 && (s.broken() || s.mode != Heal) {
				return nil, &Refusal{Message: s.doubt, TimedOut: true}
			}
			pause = max(min(pause, left), 0)
		}
	}
}

// try makes a narrow look, which is all that an exact hit needs, and then if need be a whole one.
// With neither an element nor an error, the step is to look again.
func (s *Step) try(ctx context.Context, reader PageReader, pause time.Duration) (*Found, error) {
	if s.Locator {
		return s.tryLocator(ctx, reader, pause)
	}
	if s.learned.Known() && s.namesPosition() {
		return s.tryPosition(ctx, reader, pause)
	}
	q := s.query()
	if narrow := s.narrow(q); s.learned.Known() {
		// While the element is awaited, the page is still changing.
		if pause == 0 && s.predictable() {
			narrow.Survey = surveys.Add(1)
		}
		v, err := s.look(ctx, reader, pause, narrow)
		if err != nil {
			return nil, err
		}
		verdict := s.checkIntent(v)
		if s.exact(verdict) && !s.expired() {
			return s.hit(v, verdict), nil
		}
		pause = 0
	}
	q.Whole = true
	v, err := s.look(ctx, reader, pause, q)
	if err != nil {
		return nil, err
	}
	verdict := s.checkIntent(v)
	switch {
	case verdict.Miss == "" && !s.expired():
		return s.hit(v, verdict), nil
	case s.Within != "" && v.matched > 1:
		return nil, s.refuseStrictly(verdict, s.text(s.Within)+" finds more than one element")
	case s.Within != "" && v.matched == 0:
		s.await(verdict, s.text(s.Within)+" finds nothing")
		return nil, nil
	}
	return s.resolve(ctx, v, verdict)
}

func (s *Step) query() Query {
	return Query{Step: s.Number, Reading: s.Method == "", TestID: s.TestIDAttribute}
}

// exact reports whether a narrow look settles the step. A namesake that came only
// in outline has no XPath. Names that differ under a mask are not known as namesakes.
func (s *Step) exact(verdict gate.Verdict) bool {
	return verdict.Miss == "" && !verdict.Reworded && verdict.Element.XPath != "" && !strings.Contains(s.learned.Fingerprint.Name, maskedText)
}

func (s *Step) narrow(q Query) Query {
	q.Top = true
	if l := &s.learned; l.Known() {
		q.Role, q.Name, q.Twinned, q.Top = l.Fingerprint.Role, s.typed.mask.Expand(l.Fingerprint.Name), l.Fingerprint.Twins > 0, len(l.Frame) == 0
		if !s.Locator || s.detours() {
			q.XPath = l.Element.XPath
		}
	}
	return q
}

func (s *Step) look(ctx context.Context, reader PageReader, pause time.Duration, q Query) (*view, error) {
	q.Layout = !s.Locator && (q.Whole || q.Reading)
	frameViews, err := reader.Look(ctx, pause, q)
	if q.Survey != 0 {
		s.keepSurvey(frameViews)
	}
	return s.view(frameViews, q.Whole), err
}

func (s *Step) view(frameViews []FrameView, whole bool) *view {
	if len(frameViews) == 1 && (s.Locator || s.Within != "") {
		// The driver looks only in the frame that the locator leads to, wherever that stands today.
		frameViews[0].Path = s.learned.Frame
	}
	v := join(frameViews)
	for i := range v.raw.Elements {
		s.pageWords.note(&v.raw.Elements[i], s.typedBefore)
	}
	if v.page, v.whole = s.cover(v.raw), whole; s.hidden.Known() {
		s.learned = s.test.secrets.restore(s.hidden, s.named, v)
	}
	return v
}

// step returns what was learned as the gate and the healer take it. Any action
// of a test may change something, so each is held to the rules for a commit.
func (s *Step) step() *script.Step {
	step := s.learned.Step(s.Method)
	// Playwright can fill or check more than a reset does.
	if s.learned.Known() && !gate.Suits(&step, s.learned.Element) {
		step.Method = script.Click
	}
	step.Commit = true
	return &step
}

// search returns the sequence of gate and healer for the step, with an objection of the caller's.
func (s *Step) search(v *view, objection func(*snapshot.Element, match.Source) string) match.Search {
	return match.Search{Gate: s.gate, Step: s.step(), Page: v.page, Objection: objection, Heal: func() heal.Verdict { return s.heal(v) }}
}

// expired is for intents only: to run a locator afresh would be to accept whatever it finds.
func (s *Step) expired() bool {
	return !s.Locator && s.mode != Frozen && time.Since(s.learned.ResolvedAt) > s.TTL
}

// broken reports whether the page has had its time to show the element. A short timeout leaves half for a heal.
func (s *Step) broken() bool {
	return s.waited >= s.BrokenAfter || s.Timeout > 0 && s.waited >= s.Timeout/2
}
