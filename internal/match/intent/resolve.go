package intent

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Resolve finds the candidate that plain words mean. Every word has to be accounted for: by the element's
// name, its kind, its position, or what stands around it. With a modal dialog open, what is in a dialog comes first.
func Resolve(text string, candidates []*snapshot.Element, modal bool) Pick {
	return newScene(candidates, modal).resolve(text)
}

func (s *scene) resolve(text string) Pick { return s.resolveTokens(s.settleOrdinals(tokenize(text))) }

func (s *scene) resolveTokens(ts tokens) Pick { return chooseAmong(s.fits(ts)) }

func (s *scene) fits(ts tokens) (all []fit) {
	readings := s.prepare(ts)
	hidesPage := s.modal && slices.ContainsFunc(s.candidates, func(c *candidate) bool { return c.Landmark == "dialog" })
	for _, c := range s.candidates {
		// A dialog hides what is behind it from the keyboard too.
		if !hidesPage || !c.Shunned || c.Layer > 0 || c.isPassive() {
			all = append(all, s.fit(readings, c))
		}
	}
	return all
}

// outermostOrInnermost keeps one of the fits that hold each other: the whole of what is read, and else the very control.
func outermostOrInnermost(fits []fit) []fit {
	byNode := map[*node][]*candidate{}
	for _, f := range fits {
		if f.candidate != nil && f.node != nil {
			byNode[f.node] = append(byNode[f.node], f.candidate)
		}
	}
	dropped := map[*candidate]bool{}
	for _, f := range fits {
		if f.candidate == nil {
			continue
		}
		for n := range f.node.upwards() {
			for _, outer := range byNode[n] {
				switch {
				case outer == f.candidate, n == f.node && dropped[outer]:
				case outer.IsRead() && (n != f.node || f.IsRead()) || !outer.isPassive() && f.isPassive():
					dropped[f.candidate] = true
				case outer.Role == "generic" || outer.IsRead():
					dropped[outer] = true
				}
			}
		}
	}
	return slices.DeleteFunc(fits, func(f fit) bool { return dropped[f.candidate] })
}

// count picks among equal fits by the ordinal of their reading. Lesser are the other fits.
func count(fits, lesser []fit) Pick {
	r := fits[0].reading
	if k := r.kind(); len(r.name) == 0 && k.is("listed") && fits[0].node != nil {
		list := func(f fit) *node {
			// Each tab may be in a box of its own, with its cross.
			if tabs := f.node.closest(func(n *node) bool { return n.hasRole("tablist") }); tabs != nil {
				return tabs
			} else if item := k.itemOf(f.node); item != nil {
				return item.list()
			}
			return nil
		}
		if slices.ContainsFunc(fits, func(f fit) bool { return list(f) != list(fits[0]) }) {
			return Pick{Miss: report.Ambiguous, Why: "there are several such lists; say which, by its heading"}
		}
	}
	// One Delete in a toolbar is not the last of many "Delete Ann".
	if len(fits) == 1 && slices.ContainsFunc(lesser, func(f fit) bool { return f.tier > fits[0].tier && f.el.Role == fits[0].el.Role }) {
		return Pick{Miss: report.Ambiguous, Why: describeTie(lesser)}
	}
	fits = asCounted(fits)
	i := r.ordinal - 1
	if r.ordinal < 0 {
		i = len(fits) + r.ordinal
	}
	if i < 0 || i >= len(fits) {
		return Pick{Miss: report.NotFound, Why: fmt.Sprintf("there are too few to count that far: %d", len(fits))}
	}
	if cell := fits[i].node.cell(); cell != nil && r.kind() == kinds["cell"] && len(r.clauses) < 2 && !cell.isCounted(r.ordinal) {
		return Pick{Miss: report.Ambiguous, Why: "some cells have no text, so it is not plain which is meant; name its column and row"}
	}
	return Pick{Element: fits[i].el}
}

// asCounted sorts fits as a person would count them.
func asCounted(fits []fit) []fit {
	slices.SortStableFunc(fits, func(a, b fit) int {
		if a.el.Frame != b.el.Frame || a.node == nil || b.node == nil {
			return a.el.Frame - b.el.Frame
		}
		return a.node.from - b.node.from
	})
	// The rows of a grid may be in any order, and what is in them need not line up.
	rows := map[*node]bool{}
	for _, f := range fits {
		rows[f.node.closest((*node).isRow)] = true
	}
	sortAsShown(fits, func(f fit) (x, y int) {
		if !rows[nil] && len(rows) > 1 {
			return 0, f.node.closest((*node).isRow).Y
		}
		return int(f.el.Box.X), int(f.el.Box.Y)
	})
	return fits
}

// Holds reports whether an element still stands where the intent says. The
// fingerprint of a span of text is only its text, which another row may show too.
// A position takes the whole page to tell: see NamesPosition.
func Holds(text string, el *snapshot.Element) bool {
	s := newScene([]*snapshot.Element{el}, false)
	readings, c := s.prepare(s.settleOrdinals(tokenize(text))), s.candidates[0]
	if f := s.fit(readings, c); f.tier != none || len(readings) == 0 {
		return f.lacks == ""
	}
	_, lacks := s.place(&readings[0], c)
	return lacks == ""
}

// NamesPosition reports whether the words count elements, as "the first row's Delete" does. They then mean
// whatever stands there now, and not the element that stood there once. An element that they have
// meant before tells a position from a name such as "First aid kit".
func NamesPosition(text string, known ...*snapshot.Element) bool {
	known = slices.DeleteFunc(slices.Clone(known), func(el *snapshot.Element) bool { return el == nil })
	s := newScene(known, false)
	ts := s.settleOrdinals(tokenize(text))
	return slices.ContainsFunc(ts, func(t token) bool { return t.ordinal != 0 }) || slices.ContainsFunc(s.read(ts), func(r reading) bool { return r.selected })
}

// Admits reports whether every number and code of the intent stands with the
// element. A pick by the healer or by a model must pass at least this check.
func Admits(text string, el *snapshot.Element) bool {
	s := newScene([]*snapshot.Element{el}, false)
	ts, around := s.settleOrdinals(tokenize(text)), split(el.Label()+" "+el.Row+" "+el.Heading+" "+el.Text)
	words := ts.words()
	for i, t := range ts {
		if intents.isKey(t.word) && t.ordinal == 0 && !intents.hasKey(around, keyAt(words, i)) && !s.candidates[0].hasKey(keyAt(words, i), farthest) {
			return false
		}
	}
	return true
}

// Weaker reports whether el only mentions what the learned element was called.
func Weaker(text string, el, learned *snapshot.Element) bool {
	s := newScene([]*snapshot.Element{learned, el}, false)
	readings := s.prepare(s.settleOrdinals(tokenize(text)))
	was, is := s.fit(readings, s.candidates[0]).tier, s.fit(readings, s.candidates[1]).tier
	return s.candidates[1].isPassive() && is > was && (is == byText || is >= excerpt)
}

// Sort puts first the candidates that share the most words with the intent.
func Sort(text string, candidates []*snapshot.Element) {
	words, shared := slices.DeleteFunc(significant(split(text)), func(w string) bool { return kinds[w].is("general") }), map[*snapshot.Element]int{}
	for _, el := range candidates {
		shared[el] = intents.count(split(el.Label()+" "+el.Row+" "+el.Heading), words)
	}
	slices.SortStableFunc(candidates, func(a, b *snapshot.Element) int { return shared[b] - shared[a] })
}
