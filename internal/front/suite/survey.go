package suite

import (
	"sync/atomic"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Survey is the outline of every control in a top frame, which the probe keeps too. A
// later step can be checked against it, which saves a round trip: the probe then lets the
// action through only if the page still reads the same.
type Survey struct {
	Number   int64              `json:"number"`
	Controls []snapshot.Element `json:"controls"`

	document int
	origin   string
}

// surveys numbers them across tests, as a page may outlive one.
var surveys atomic.Int64

// predictable reports whether a hit needs no more than outlines. Twins need more, as they are told apart by their neighbours.
func (s *Step) predictable() bool {
	l := &s.learned
	return s.Document != 0 && !s.Locator && s.Within == "" && s.Method != "" && l.Known() && !s.expired() &&
		len(l.Frame) == 0 && l.Fingerprint.Twins == 0 && l.Fingerprint.Role != "generic" && !s.namesPosition()
}

// Predict returns the element if the last survey shows an exact hit in the learned
// place, or else nil. A driver then calls either Confirm or Find.
func (s *Step) Predict() *Found {
	survey := s.test.survey.Load()
	if survey == nil || survey.document != s.Document || !s.predictable() {
		return nil
	}
	q := s.narrow(Query{})
	frameView := FrameView{Origin: survey.origin}
	for i, el := range survey.Controls {
		if el.Role == q.Role && el.Name == q.Name {
			el.Ref.Node = i + 1
			frameView.Elements = append(frameView.Elements, el)
		}
	}
	v := join([]FrameView{frameView})
	v.page = s.cover(v.raw)
	verdict := s.checkIntent(v)
	if !s.exact(verdict) || verdict.Selector != snapshot.ByXPath {
		return nil
	}
	found := s.hit(v, verdict)
	found.Survey = survey.Number
	s.predicted, s.decisions = s.decisions, nil
	return found
}

// Confirm notes that the page was as predicted, which makes the step a hit.
func (s *Step) Confirm() {
	s.decisions = s.predicted
}

// keepSurvey replaces the last survey, even with none: the probe has dropped it.
func (s *Step) keepSurvey(frameViews []FrameView) {
	var survey *Survey
	if len(frameViews) > 0 && frameViews[0].Survey != nil {
		survey = frameViews[0].Survey
		survey.document, survey.origin = s.Document, frameViews[0].Origin
	}
	s.test.survey.Store(survey)
}
