package suite

import (
	"reflect"
	"strings"

	"github.com/surefoot/surefoot/internal/account/forms"
	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/suite/fix"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/match/intent"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Proposals returns locators for the element that a broken one was healed to, and nil after any
// other ruling. The driver tries them on the page, and calls Fixed.
func (s *Step) Proposals(found *Found) []fix.Locator {
	if found == nil || found.Kind != "healed" || !s.Locator || s.mode != Heal || s.change != nil && s.change.By != cachefile.ByHealer {
		return nil
	}
	masked := s.cover(&snapshot.Snapshot{Elements: []snapshot.Element{*found.Element}})
	return append([]fix.Locator{}, fix.Locators(&masked.Elements[0], s.test.canBeCode)...)
}

func (t *Test) canBeCode(text string) bool {
	return !strings.Contains(text, maskedText) && t.secrets.absentFrom(text)
}

// Fixed notes how the test's code should change. It is kept if the test passes.
func (s *Step) Fixed(fix cachefile.Fix) {
	s.fix = &fix
}

func (s *Step) fixChanged() bool {
	return s.mode == Heal && !reflect.DeepEqual(s.fix, s.entry.Fix)
}

// A Suggestion is the element that a locator which finds nothing was likely meant for.
type Suggestion struct {
	Node      int           `json:"node"`
	Element   string        `json:"element"`
	Proposals []fix.Locator `json:"proposals"`
}

// Suggest is for an assertion that has failed, and changes nothing. It returns nil if no element stands out.
func (t *Test) Suggest(locator, expected string, frameViews []FrameView) *Suggestion {
	t.mu.Lock()
	masker := t.masker()
	t.mu.Unlock()
	raw := join(frameViews).raw
	page, words := masker.cover(raw), masker.text(locator)
	var el *snapshot.Element
	// If some test acts through the same locator, the healer knows what it found.
	for i := range t.cache.Entries {
		if e := &t.cache.Entries[i]; e.Project == t.project && e.Intent == words && e.Known() {
			learned := t.rules.current(e.Learned)
			el = heal.Find(new(learned.Step(script.Click)), page, forms.ResetPurpose{}).Element
			break
		}
	}
	if el == nil {
		if el = fix.Likely(locator, expected, raw); el == nil {
			return nil
		}
	}
	el = page.ByRef(el.Ref)
	return &Suggestion{el.Ref.Node, intent.Describe(el), append([]fix.Locator{}, fix.Locators(el, t.canBeCode)...)}
}
