package suite

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A use is an element that a step of the test has acted on.
type use struct {
	step *Step
	el   *snapshot.Element
	// learned is the element that the step had learned, and healed is set if it went to another.
	learned *snapshot.Element
	healed  bool
}

func (s *Step) acts() bool {
	return s.Method != "" && s.Method != script.Hover
}

func (s *Step) noteUse(el *snapshot.Element, healed bool) {
	if !s.acts() {
		return
	}
	s.test.mu.Lock()
	defer s.test.mu.Unlock()
	s.test.used = append(s.test.used, use{s, el, s.learned.Element, healed})
}

// usedEarlier objects to a heal onto the element of an earlier step. That is what a page shows while
// it is still answering that step, and to act on it again could repeat a payment.
func (s *Step) usedEarlier(el *snapshot.Element) string {
	if !s.acts() || !s.learned.Known() {
		return ""
	}
	s.test.mu.Lock()
	defer s.test.mu.Unlock()
	wanted := s.learned.Element
	i := slices.IndexFunc(s.test.used, func(u use) bool {
		shared := u.learned != nil && samePlace(u.learned, wanted) && u.learned.Label() == wanted.Label() && (u.healed || el.IsField())
		// The page has moved on if the element reads as this step learned it, and did not for the earlier one.
		movedOn := slices.ContainsFunc([][3]string{
			{u.el.Row, el.Row, wanted.Row}, {u.el.Heading, el.Heading, wanted.Heading}, {u.el.Label(), el.Label(), wanted.Label()},
		}, func(text [3]string) bool { return text[0] != text[1] && text[1] == text[2] })
		same := samePlace(u.el, el) && (el.ID != "" || u.el.Label() == el.Label())
		return same && !movedOn && !shared && u.step.entry.Intent != s.entry.Intent
	})
	if i < 0 {
		return ""
	}
	return fmt.Sprintf("%s is the element of an earlier step, %s", intent.Describe(el), s.test.used[i].step.entry.Intent)
}

// samePlace goes by the id where there is one, as a notice may have pushed the element down.
func samePlace(a, b *snapshot.Element) bool {
	return a.Role == b.Role && a.ID == b.ID && (a.ID != "" || a.XPath == b.XPath)
}
