package intent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// ToFind is Resolve for a playbook's step. The target is the intent. The text of its instruction may add a place or a position,
// and what else it names must be with the element, but for the value that the step gives or expects.
func ToFind(page *snapshot.Snapshot, candidates []*snapshot.Element, target, text, value string) Pick {
	s := newScene(candidates, slices.ContainsFunc(page.Layers, func(l snapshot.Layer) bool { return l.Dialog }))
	words, said := s.settleOrdinals(tokenize(target)), readInstruction(text, target+" "+value)
	before, after := s.placeWords(words, text)
	among := func(ts tokens, said instruction, place tokens) Pick {
		fits := s.fits(ts)
		for i, f := range fits {
			if f.tier != none && f.lacks == "" {
				fits[i].lacks = cmp.Or(said.missing(page, f.el, true), s.misplaces(f.candidate, place))
			}
		}
		return chooseAmong(fits)
	}
	if place := slices.Concat(before, after); len(place) > 0 {
		pick := among(slices.Concat(before, onlyIf(len(before) == 0, words), onlyIf(len(before) > 0, words.withoutArticles()), after), said.without(place), nil)
		if pick.Miss != report.NotFound || layoutNeed(place) != "" {
			return pick
		}
	}
	// An instruction may say more than the page does: "Tick it in the usual way".
	return among(words, said, after)
}

// placeWords returns what an instruction says of where its target is, as the words of an intent that go before
// and after the target. It leaves out the verb and the purpose: "Click the first Edit under Users, to rename it".
func (s *scene) placeWords(target tokens, instruction string) (before, after tokens) {
	ts := s.settleOrdinals(tokenize(instruction))
	for i := range ts {
		// A flow has a first step and a last screen, which are no places on the page.
		if ts[i].ordinal != 0 && is("stages", ts.wordAt(i+1)) || i == 0 {
			ts[i].ordinal = 0
		}
	}
	from, to := steps.find(ts.words(), target.withoutArticles().words())
	if from < 0 {
		from = slices.IndexFunc(ts, func(t token) bool { return t.word == "it" })
		to = from + 1
	}
	start := from
	for start > 1 && !ts[start-1].is("articles") && !ts[start-1].is("step verbs") && !ts[start-1].is("intent pointers") {
		start--
	}
	if from > 0 && (ts[start].ordinal != 0 && start < from || ts[from-1].possessive) {
		before, from = ts[start:from], start
	}
	if from < 0 {
		return nil, placeClauses(ts)
	}
	return before, append(placeClauses(ts[:from]), placeClauses(ts[to:])...)
}

// placeClauses keeps the clauses that say where, and makes one of an item that is counted: "the first order".
func placeClauses(ts tokens) (kept tokens) {
	open := -1 // where the clause that is being kept begins in kept
	end := func() {
		if pointer, length := kept[max(open, 0):].pointerAt(0); open >= 0 && pointer != "" {
			words := kept[open+length:].withoutArticles()
			if len(words) == 0 || slices.ContainsFunc(words, func(t token) bool { return t.is("stages") }) {
				kept = kept[:open]
			}
		}
		open = -1
	}
	for i := 0; i < len(ts); i++ {
		pointer, length := ts.pointerAt(i)
		switch t := ts[i]; {
		case (t.is("step verbs") || t.is("purposes")) && !t.capital:
			end()
			if t.is("purposes") && t.word != "and" && t.word != "then" {
				return kept
			}
		case slices.Contains([]string{"in", "of", "for", "beside"}, pointer):
			end()
			open, kept, i = len(kept), append(kept, ts[i:i+length]...), i+length-1
		case open < 0 && t.ordinal != 0:
			open, kept = len(kept), append(kept, token{word: "of"}, t)
		case open >= 0 && (!t.is("endings") || !hasDigit(ts.wordAt(i+1))):
			kept = append(kept, t)
		}
	}
	end()
	return kept
}

// asName returns a click's target as one quotation, in which no word is grammar.
func asName(target string) tokens {
	ts := tokenize(target)
	for i := range ts {
		ts[i] = token{word: ts[i].word, quote: mostQuotes}
	}
	return ts
}

// No instruction has so many quotations of its own.
const mostQuotes = 1 << 16

// mayDescribe reports whether a click's target may be an intent, and not only the words on a control.
func mayDescribe(ts tokens) bool {
	k, _ := ts.lastKind()
	return len(ts) > 1 && (k != nil || ts[0].word == "the" || kinds[ts.wordAt(0)] != nil) || slices.ContainsFunc(ts, func(t token) bool {
		return t.quote > 0 || t.ordinal != 0 || t.possessive || t.is("intent pointers")
	})
}

// layoutNeed names what the words of a place need that only a layout can give, or returns "".
func layoutNeed(ts tokens) string {
	switch {
	case slices.ContainsFunc(ts, func(t token) bool { return t.ordinal != 0 }):
		return "a position"
	case slices.ContainsFunc(ts, func(t token) bool { return t.quote == 0 && t.word == "column" }):
		return "a column"
	}
	return ""
}

// clickNeed is layoutNeed for a click, whose target may also be plainly an intent: "the checkbox next to Tea".
func clickNeed(target, instruction string) string {
	s := newScene(nil, false)
	ts := s.settleOrdinals(tokenize(target))
	before, after := s.placeWords(ts, instruction)
	if need := layoutNeed(slices.Concat(before, after)); need != "" {
		return need
	}
	quoted := slices.ContainsFunc(ts, func(t token) bool { return t.quote > 0 })
	for i := range ts {
		pointer, length := ts.pointerAt(i)
		k, _ := ts[:i+1].lastKind()
		if strings.HasPrefix(target, "the ") && (k != nil || ts[i].ordinal != 0) || pointer == "beside" && length > 1 || quoted && pointer != "" && ts[len(ts)-1].quote > 0 && i > 0 {
			return "a description of the element"
		}
	}
	return ""
}

// fieldWords returns the intents that an instruction for typing may hold, the likelier first.
func (s *scene) fieldWords(instruction, text string) []tokens {
	ts := s.settleOrdinals(tokenize(withoutText(compare.Fold(instruction), compare.Fold(text))))
	for len(ts) > 0 && ts[0].quote == 0 && (ts[0].is("unnamed") || ts[0].is("step verbs")) && (kinds[ts[0].word] == nil || ts[0].is("typed")) {
		ts = ts[1:]
	}
	for i := range ts {
		if ts[i].quote == 0 && ts[i].word == "into" {
			ts[i].word = "in"
		}
		if pointer, _ := ts.pointerAt(i); ts[i].is("purposes") && ts.wordAt(i-1) != "next" && ts.wordAt(i+1) != "the" || pointer == "with" && !is("properties", ts[i+1:].withoutArticles().wordAt(0)) {
			ts = ts[:i]
			break
		}
	}
	if pointer, length := ts.pointerAt(0); pointer != "" {
		return []tokens{ts[length:], slices.Concat(tokens{{word: "field"}}, ts)}
	}
	return []tokens{ts}
}

// typingNeed is layoutNeed for typing. "The first line" and "the second email" may be labels.
func typingNeed(instruction, text string) string {
	ts := slices.Clone(newScene(nil, false).fieldWords(instruction, text)[0])
	for i := range ts {
		if next := ts.wordAt(i + 1); kinds[next] == nil || next == "line" || is("stages", next) || kinds[next].is("figure") {
			ts[i].ordinal = 0
		}
	}
	return layoutNeed(ts)
}

// misplaces returns the words of a place that the layout shows to be another element's, or "".
// It is more lenient than an intent, as an instruction may also say things that are not on the page.
func (s *scene) misplaces(c *candidate, place tokens) string {
	clauses, _ := s.clausesOf(place)
	for _, cl := range clauses {
		_, lacks := s.check(clause{"in", cl.words}, &query{}, c)
		if lacks == "" || c.node == nil {
			continue
		}
		_, name := cl.words.withoutArticles().lastKind()
		wanted, near := significant(name.words()), c.itemWords()
		keyed := slices.ContainsFunc(wanted, hasDigit) && hasDigit(lacks) && c.node.closest((*node).isRow) != nil && len(near) > 0
		if keyed || len(wanted) > 0 && intents.count(near, wanted) == len(wanted) || c.node.isShadowed(wanted, &mention{distance: farthest}) || layoutNeed(cl.words) != "" {
			return lacks
		}
	}
	return ""
}

// holdsPlace reports whether all the words of a place hold for the element.
func (s *scene) holdsPlace(c *candidate, place tokens) bool {
	clauses, _ := s.clausesOf(place)
	_, lacks := s.place(&query{reading: reading{name: asName(c.Label() + " it"), clauses: clauses}}, c)
	return lacks == ""
}

// without returns the instruction less the words that an intent has taken over.
func (in instruction) without(ts tokens) instruction {
	taken := compare.Words(strings.Join(ts.words(), " "))
	others := func(words []string) []string {
		return slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(taken, w) || is("ordinal endings", w) })
	}
	in.Names, in.Subject, in.Place = others(in.Names), others(in.Subject), others(in.Place)
	in.Keys = slices.DeleteFunc(slices.Clone(in.Keys), func(k key) bool { return intents.count(ts.words(), split(k.Token)) > 0 })
	return in
}
