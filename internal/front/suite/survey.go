package suite

import (
	"sync/atomic"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Survey is the outline of every control in a top frame, which the probe keeps
// too. A later step can be ruled on from it, with no look of its own: the probe
// then lets the action through only if the page still reads the same.
type Survey struct {
	Number   int64              `json:"number"`
	Controls []snapshot.Element `json:"controls"`

	document int
	origin   string
}

// surveys numbers them across tests, as a page may outlive one.
var surveys atomic.Int64

// foreseeable reports whether a hit needs no more than outlines. Twins are told apart by their neighbours.
func (s *Step) foreseeable() bool {
	l := &s.learned
	return s.Document != 0 && !s.Locator && s.Method != "" && l.Known() && !s.expired() &&
		len(l.Frame) == 0 && l.Fingerprint.Twins == 0 && l.Fingerprint.Role != "generic"
}

// Foresee returns the element if the last survey shows an exact hit in the
// learned place, or else nil. A driver then calls either Held or Find.
func (s *Step) Foresee() *Found {
	survey := s.test.survey.Load()
	if survey == nil || survey.document != s.Document || !s.foreseeable() {
		return nil
	}
	q := s.narrow(Query{})
	sight := Sight{Origin: survey.origin}
	for i, el := range survey.Controls {
		if el.Role == q.Role && el.Name == q.Name {
			el.Ref.Node = i + 1
			sight.Elements = append(sight.Elements, el)
		}
	}
	v := join([]Sight{sight})
	v.page = s.cover(v.raw)
	verdict := s.check(v)
	if !s.exact(verdict) || verdict.Selector != snapshot.ByXPath {
		return nil
	}
	found := s.hit(v, verdict)
	found.Survey = survey.Number
	s.foreseen, s.decisions = s.decisions, nil
	return found
}

// Held notes that the page was as foreseen, which makes the step a hit.
func (s *Step) Held() {
	s.decisions = s.foreseen
}

// keepSurvey replaces the last survey, even with none: the probe has dropped it.
func (s *Step) keepSurvey(sights []Sight) {
	var survey *Survey
	if len(sights) > 0 && sights[0].Survey != nil {
		survey = sights[0].Survey
		survey.document, survey.origin = s.Document, sights[0].Origin
	}
	s.test.survey.Store(survey)
}
