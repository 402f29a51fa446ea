package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/front/suite/redact"
	"github.com/surefoot/surefoot/internal/model"
	"github.com/surefoot/surefoot/internal/model/prompt"
	"github.com/surefoot/surefoot/internal/page/mask"
)

// A Test is one attempt at a test. What it learns is written when it ends, and
// only if it passed. It is safe for concurrent use.
type Test struct {
	folder *Folder
	rules  *rules
	cache  *cachefile.File
	// entries are the test's own.
	entries       []cachefile.Entry
	pageWords     pageWords
	project, name string
	model         *model.Client
	survey        atomic.Pointer[Survey]
	secrets       secrets

	mu    sync.Mutex
	typed typed
	// typedBefore is the mask without the last value.
	typedBefore *mask.Mask
	// uses counts each intent's occurrences, and typings those of the places typed into.
	uses, typings map[string]int
	steps         []*Step
	used          []use
}

// Begin checks the settings and reads the cache. Getenv gives a model its key.
func (f *Folder) Begin(project, name string, settings Settings, getenv func(string) string) (*Test, error) {
	t := &Test{folder: f, project: project, name: name, uses: map[string]int{}, typings: map[string]int{}}
	t.typed.mask = mask.New("", nil, false)
	t.typed.unusual, t.typedBefore = t.typed.mask, t.typed.mask
	var err error
	if t.rules, err = settings.check(); err != nil {
		return nil, err
	}
	if settings.Model != "" && settings.Mode != Frozen {
		if t.model, err = model.Open(settings.Model, getenv); err != nil {
			return nil, err
		}
	}
	if t.cache, err = f.Read(); err != nil {
		return nil, err
	}
	t.secrets.set = f.shared().Read()
	for _, e := range t.cache.Entries {
		if e.Project == project && e.Test == name && e.Known() {
			t.entries = append(t.entries, e)
			t.pageWords.noteStored(e.Element)
		}
	}
	return t, nil
}

// Known returns how many occurrences of each intent or locator the cache has for the test.
func (t *Test) Known() map[string]int {
	known := map[string]int{}
	for _, e := range t.entries {
		known[e.Intent] = max(known[e.Intent], e.Occurrence)
	}
	return known
}

func (t *Test) masker() masker {
	return masker{t.rules, t.typed, &t.pageWords}
}

func (t *Test) modelName() string {
	if t.model == nil {
		return ""
	}
	return t.model.Name()
}

// Typed notes a value that the test is about to type, and where.
func (t *Test) Typed(value, where string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.typedBefore = t.typed.mask; strings.TrimSpace(value) == "" {
		return
	}
	t.secrets.noteTyped(value, where)
	where = t.masker().text(where)
	t.typings[where]++
	t.typed = t.typed.with(value, cachefile.Key{Intent: where, Occurrence: t.typings[where]})
}

// longestIntent is far above any sentence that names one element.
const longestIntent = 1000

// Step begins the search for one element.
func (t *Test) Step(ask Ask) (*Step, error) {
	switch words := strings.TrimSpace(ask.Intent); {
	case words == "":
		return nil, errors.New("the intent is empty; say which element, as in \"the checkout button\"")
	case len(words) > longestIntent && !ask.Locator:
		return nil, fmt.Errorf("the intent is longer than %d bytes; name the element and its row", longestIntent)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	s := &Step{Ask: ask, test: t, masker: t.masker(), mode: t.rules.Mode, began: time.Now(), naming: namingOf(ask.Selector, false)}
	if s.typedBefore = t.typed.mask; ask.Method == script.Fill {
		s.typedBefore = t.typedBefore
	}
	if s.mode == "" && ask.Locator {
		s.mode = Report
	} else if s.mode == "" {
		s.mode = Heal
	}
	words := s.text(ask.Intent + onlyIf(ask.Within != "", " within "+ask.Within))
	words, s.named = t.secrets.intent(words, t.entries)
	t.uses[words]++
	s.entry = t.cache.Get(cachefile.Key{Project: t.project, Test: t.name, Intent: words, Occurrence: t.uses[words]})
	if s.entry.Outdated(t.modelName()) {
		s.entry.Forget()
	}
	s.learned = t.rules.current(s.entry.Learned)
	if !s.learned.Known() && s.mode == Frozen {
		// A loop may run longer than when it was learned. Its further turns are held to the last one.
		last := s.entry.Key
		last.Occurrence = t.Known()[words]
		s.learned = t.rules.current(t.cache.Get(last).Learned)
	}
	s.hidden = onlyIf(redact.Hidden(s.learned), s.learned)
	if !s.learned.Known() && ask.Locator {
		s.variants = t.variants(s)
	}
	if t.model != nil {
		s.adviser = prompt.New(t.model)
	}
	t.steps = append(t.steps, s)
	return s, nil
}

// An Outcome is what a run's summary needs to know of one test.
type Outcome struct {
	Project string `json:"project"`
	Test    string `json:"test"`
	Passed  bool   `json:"passed"`
	Frozen  bool   `json:"frozen,omitempty"`
	// Used holds the ids of the keys that the test came to.
	Used   []string `json:"used,omitempty"`
	Counts Counts   `json:"tally"`
}

// End logs the test's decisions, and keeps what it learned if it passed. No Find may still be running.
func (t *Test) End(ctx context.Context, passed bool) (Outcome, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	out := Outcome{Project: t.project, Test: t.name, Passed: passed, Frozen: t.rules.Mode == Frozen}
	for _, s := range t.steps {
		if s.variantOf != (cachefile.Key{}) && t.uses[s.variantOf.Intent] >= s.variantOf.Occurrence {
			s.variantOf, s.change = cachefile.Key{}, s.unshared
		}
		out.Used = append(out.Used, cmp.Or(s.variantOf, s.entry.Key).ID())
		out.Counts.ModelCalls += s.adviser.Spent().Calls
	}
	err := t.keep(ctx, &out)
	return out, err
}
