package intent

import "slices"

// A reading is one way to take an intent apart. In "the first row's Delete button in the dialog", Delete
// is the name, button the kind, and the rest are clauses. An element must account for every word of a reading.
type reading struct {
	name tokens
	// kinds are in the order of the words.
	kinds   []*kind
	clauses []clause
	// ordinal counts the elements that fit the rest. Selected asks for the one that is selected or ticked.
	ordinal  int
	selected bool
	// stated is set where the name follows the kind, as in "the field with placeholder Search". Implied is
	// set where that may as well be a place, as in "the checkbox for Tea".
	stated, implied bool
}

// A clause says where the element is.
type clause struct {
	// pointer is one of the meanings in grammar.txt, or before or after for words that stand right by the name.
	pointer string
	words   tokens
}

const (
	beforeName = "before name"
	afterName  = "after name"
)

// These bound the readings of a long intent, whose number grows with the cube of its words.
const mostCuts, mostAroundName = 6, 8

// read returns the readings of an intent. The page tells which words are part of a name.
func (s *scene) read(ts tokens) (readings []reading) {
	cuts := 0
	for cut := 1; cut <= len(ts); cut++ {
		if pointer, _ := ts.pointerAt(cut); cut < len(ts) && (pointer == "" || cuts == mostCuts) {
			continue
		}
		if clauses, ok := s.clausesOf(ts[cut:]); ok && (cut == len(ts) || len(ts[:cut].withoutArticles()) > 0) {
			readings, cuts = append(readings, s.readSubject(ts[:cut], clauses)...), cuts+1
		}
	}
	return readings
}

// clausesOf splits words that begin with a pointer. It fails if one points to nothing.
func (s *scene) clausesOf(ts tokens) (clauses []clause, ok bool) {
	for i := 0; i < len(ts); {
		pointer, length := ts.pointerAt(i)
		if last := len(clauses) - 1; last >= 0 {
			// "Walk in the park" is one name if the page has it, and "next to Sign in" ends in no pointer.
			inName := pointer == "" || i+length == len(ts) || len(clauses[last].words) > 0 && s.saysInOrder(ts[i-1:i+length+1].words()...)
			if inName {
				clauses[last].words, i = append(clauses[last].words, ts[i]), i+1
				continue
			}
		}
		clauses, i = append(clauses, clause{pointer: pointer}), i+length
	}
	return clauses, !slices.ContainsFunc(clauses, func(c clause) bool { return len(c.words) == 0 })
}

// readSubject returns the readings of the words before the first clause.
func (s *scene) readSubject(subject tokens, clauses []clause) (readings []reading) {
	var nouns []*kind
	for rest := subject; len(nouns) <= 3; {
		readings = append(readings, s.readName(rest, nouns, clauses)...)
		k, before := rest.lastKind()
		if k == nil {
			break
		}
		// Two words that are one noun may also be a name and a noun: "the Table header".
		if last := kinds[rest.wordAt(len(rest)-1)]; last != nil && last != k {
			readings = append(readings, s.readName(rest[:len(rest)-1], slices.Insert(slices.Clone(nouns), 0, last), clauses)...)
		}
		// "The Status column of the first row" is a cell.
		if k.noun == "column" && len(nouns) == 0 && len(clauses) > 0 {
			readings = append(readings, s.readName(before, []*kind{kinds["cell"]}, clauses)...)
		}
		nouns, rest = slices.Insert(slices.Clone(nouns), 0, k), before
	}
	bare := subject.withoutArticles()
	if last := len(bare) - 1; len(nouns) == 0 && last >= 0 && bare[last].quote == 0 && !intents.isKey(bare[last].word) {
		readings = append(readings, s.readName(bare[:last], []*kind{pageKind(bare[last].word)}, clauses)...)
	}
	// The noun may come first: "page 3", "the button Save", "the page 3 link".
	if k := kinds[bare.wordAt(0)]; k != nil && len(bare) > 1 {
		readings = append(readings, reading{name: bare[1:], kinds: []*kind{k}, clauses: clauses})
		if last, name := bare[1:].lastKind(); last != nil && len(name) > 0 {
			readings = append(readings, reading{name: name, kinds: []*kind{k, last}, clauses: clauses})
		}
	}
	return readings
}

// readName returns the readings of the words before the nouns: each run of them may be the name.
func (s *scene) readName(ts tokens, nouns []*kind, clauses []clause) (readings []reading) {
	for from := 0; from <= min(len(ts), mostAroundName); from++ {
		for to := len(ts); to >= max(from, len(ts)-mostAroundName) && !ts.partsQuote(from); to-- {
			r := reading{name: ts[from:to], kinds: nouns, clauses: clauses}
			// An article alone is a name only if there is nothing else: "A".
			empty := len(r.name.withoutArticles()) == 0 && (from > 0 || len(nouns) > 0 || to < len(ts))
			if ts.partsQuote(to) || empty && (from < len(ts) || len(nouns) == 0) || slices.ContainsFunc(r.name, func(t token) bool { return t.ordinal != 0 }) {
				continue
			}
			before := ts[:from].withoutArticles()
			if pointer, _ := before.pointerAt(0); pointer != "" && len(r.name)+len(nouns) > 0 {
				// A place may come first: "in the last row, Delete".
				if fronted, ok := s.clausesOf(before); ok {
					r.clauses, before = slices.Concat(r.clauses, fronted), nil
				}
			}
			if before.points() || ts[to:].points() {
				continue
			}
			if to < len(ts) {
				r.clauses = append(slices.Clone(r.clauses), clause{afterName, ts[to:]})
			}
			r = s.withWordsBefore(r, before)
			if readings = append(readings, r); len(r.name) == 0 && len(clauses) > 0 {
				readings = append(readings, r.namedByClause()...)
			}
		}
	}
	return readings
}

// withWordsBefore adds what stands before the name: an ordinal, a state, or a place.
func (s *scene) withWordsBefore(r reading, before tokens) reading {
	if len(before) > 0 && before[0].is("selected") && !before[0].capital && len(r.name) == 0 && r.kind().is("listed") && !r.kind().is("unknown") {
		r.selected, before = true, before[1:]
	}
	// "The first row checkbox" counts rows, and "the first table row" does not count tables.
	if len(before) > 0 && before[0].ordinal != 0 && !before[len(before)-1].possessive && !s.listsItems(before[1:]) {
		r.ordinal, before = before[0].ordinal, before[1:]
	}
	if len(before) > 0 {
		r.clauses = append(slices.Clone(r.clauses), clause{beforeName, before})
	}
	return r
}

// listsItems reports whether the words name items of the page.
func (s *scene) listsItems(ts tokens) bool {
	k, _ := ts.itemKind()
	return k != nil && (k.is("listed") || k.is("numbered")) && k.is("holds") && (!k.is("unknown") || s.anyTree(func(t *tree) bool { return t.has(k) }))
}

// itemKind is lastKind, for which any word may be a noun.
func (ts tokens) itemKind() (*kind, tokens) {
	k, before := ts.lastKind()
	if noun := ts.wordAt(len(ts) - 1); k == nil && noun != "" {
		return pageKind(noun), ts[:len(ts)-1]
	}
	return k, before
}

// namedByClause returns the reading in which the first clause gives the name, if it can.
func (r reading) namedByClause() []reading {
	c := r.clauses[0]
	r.name, r.clauses = c.words, r.clauses[1:]
	switch c.pointer {
	case "named":
		r.stated = true
	case "with":
		bare := c.words.withoutArticles()
		if k, before := bare.lastKind(); len(bare) > 1 && bare[0].is("properties") {
			r.name, r.stated = bare[1+oneIf(len(bare) > 2 && bare[1].is("properties")):], true
		} else if len(before) > 0 && (k.is("pressed") || bare[len(bare)-1].is("properties")) {
			r.name, r.stated = before, true
			r.kinds = append(slices.Clone(r.kinds), onlyIf(k.is("pressed"), []*kind{k})...)
		} else if last := len(bare) - 1; last > 0 && bare[last].is("properties") {
			r.name, r.stated = bare[:last], true
		}
		r.implied = !r.stated
	case "for", "of", "to":
		r.implied = true
	default:
		return nil
	}
	if bare := r.name.withoutArticles(); len(bare) > 0 {
		r.name = bare
	}
	return onlyIf(!slices.ContainsFunc(r.name, func(t token) bool { return t.ordinal != 0 }), []reading{r})
}

// kind returns the noun that says most of what the element is, or nil.
func (r reading) kind() *kind {
	for i, k := range slices.Backward(r.kinds) {
		if i == 0 || !k.is("general") {
			return k
		}
	}
	return nil
}

// namesPosition reports whether the reading means whatever stands in some place now.
func (r reading) namesPosition() bool {
	return r.ordinal != 0 || r.selected || slices.ContainsFunc(r.clauses, func(c clause) bool {
		return slices.ContainsFunc(c.words, func(t token) bool { return t.ordinal != 0 })
	})
}
