package suite

import (
	"context"
	"time"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/intent"
)

// namesPosition reports whether the intent means whatever stands in some place now, as "the first row's Delete" does.
func (s *Step) namesPosition() bool {
	return !s.Locator && intent.NamesPosition(s.Intent, s.learned.Element)
}

// tryPosition is try for a position that has been learned. The words decide in every run, and another element in
// that position is a hit. Neither the gate nor the healer may stand in for them, as both would go to the old element.
func (s *Step) tryPosition(ctx context.Context, reader PageReader, pause time.Duration) (*Found, error) {
	q := s.query()
	q.Whole = true
	v, err := s.look(ctx, reader, pause, q)
	if err != nil {
		return nil, err
	}
	pick := intent.Resolve(s.Intent, onlyThose(v.raw, s.suits), v.modal)
	verdict := s.checkIntent(v)
	if pick.Element == nil {
		// What a model picked for words that the rules cannot read holds only while it has not moved.
		if s.learned.By == cachefile.ByModel && verdict.Miss == "" && verdict.Element.XPath == s.learned.Element.XPath {
			return s.hit(v, verdict), nil
		}
		s.await(gate.Verdict{Miss: pick.Miss}, s.explain(v, pick))
		return nil, nil
	}
	el := v.page.ByRef(pick.Element.Ref)
	// A list that looks different may be still filling.
	if same := verdict.Miss == "" && verdict.Element == el; !same && (s.waited < calm || v.loading || v.working) && !s.broken() {
		s.await(gate.Verdict{Miss: report.ContentDrift, Element: el}, stillWorking)
		return nil, nil
	}
	return s.hit(v, gate.Verdict{Element: el}), nil
}
