package suite

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/front/suite/redact"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// secrets are what one test knows of the secrets of all. They are safe for concurrent use.
type secrets struct {
	mu sync.Mutex
	// set is as it was when the test began.
	set     *redact.Set
	typings []redact.Typing
	// restored are those that were read from the page or the test's words, for a stored placeholder.
	restored []string
}

// TypedOutside notes a value that a hook has typed. It is not masked as the
// test's own, since which test comes after the hook differs from run to run.
func (t *Test) TypedOutside(value, where string) {
	t.secrets.noteTyped(value, where)
}

func (s *secrets) noteTyped(value, where string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.typings = append(s.typings, redact.Typing{Value: value, Where: where})
}

// typed returns the secrets among the values, by what the steps have seen of their fields.
func (s *secrets) typed(steps []*Step) (all []string) {
	environment := os.Environ()
	for _, typing := range s.typings {
		typings := []redact.Typing{typing}
		for _, step := range steps {
			if field := step.element(); step.isAt(typing.Where) && field != nil {
				typing.Field = field
				typings = append(slices.DeleteFunc(typings, func(one redact.Typing) bool { return one.Field == nil }), typing)
			}
		}
		for _, one := range typings {
			all = append(all, one.Secrets(environment)...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// isAt reports whether a value was typed where the step acts. A call such as page.fill gives the bare selector.
func (s *Step) isAt(where string) bool {
	bare := func(selector string) string { return strings.ReplaceAll(selector, " ", "") }
	return s.Intent == where || len(s.Selector) > 0 && bare(strings.Join(s.Selector, ">>")) == bare(where)
}

// element returns what the step has found afresh, or else what it had learned.
func (s *Step) element() *snapshot.Element {
	return cmp.Or(s.change, &change{Learned: s.learned}).Element
}

// intent returns the words under which a step is stored, and the secrets that were taken out of them.
func (s *secrets) intent(words string, entries []cachefile.Entry) (string, []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var stored []string
	for i := range entries {
		stored = append(stored, entries[i].Intent)
	}
	words, named := s.set.Intent(words, stored)
	s.restored = append(s.restored, named...)
	return words, named
}

// restore returns what was learned as this look of the page completes it.
func (s *secrets) restore(stored cachefile.Learned, named []string, v *view) cachefile.Learned {
	s.mu.Lock()
	defer s.mu.Unlock()
	place := redact.At(v.page, stored.Element.XPath)
	// The scope of an intent is no element of the step's.
	if target := v.target(); target != nil && target.Role == stored.Element.Role {
		place = target
	}
	learned, restored := s.set.Restore(stored, named, v.page, place)
	s.restored = slices.Compact(append(s.restored, restored...))
	return learned
}

// absentFrom reports whether a text has none of them.
func (s *secrets) absentFrom(text string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return (&redact.Hider{Set: s.set}).Text(text) == text
}
