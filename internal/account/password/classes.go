package password

import (
	"slices"

	"github.com/surefoot/surefoot/internal/language/stems"
)

// A classReader reads which characters a text requires, allows and forbids.
type classReader struct {
	lists []charset // the symbols that the text spells out
}

// A stance is what a text says about the classes that it goes on to name.
type stance int

const (
	named stance = iota // a bare item of a list, such as "One digit"
	demanded
	permitted
	forbidden
	exclusive // only these are allowed
	unrelated // about a position, or one of several options
)

var classOfMeaning = []namedClass{
	{"upper", upper}, {"lower", lower}, {"letter", letters}, {"digit", digits}, {"special", special}, {"space", setOf(" ")},
}

func (c classReader) read(sentence stems.Sentence) (r Rules) {
	var only charset
	for _, part := range partsOf(sentence) {
		mentions := c.mentions(part.words)
		for _, m := range mentions {
			listed := special.covers(m.set) && m.set != special && m.set != setOf(" ")
			switch part.stance {
			case forbidden:
				r = r.merge(Rules{banned: m.set})
			case exclusive:
				only = only.with(m.set)
			case permitted:
				if listed {
					r = r.merge(Rules{banned: special.without(m.set)})
				}
			case named, demanded:
				wanted := part.stance == demanded || m.count > 0
				if listed { // any text may hold a stray symbol
					wanted = part.words.Match("special|characters") || wanted && m.set.size() > 2
				}
				if wanted && m.set != setOf(" ") {
					r = r.merge(Rules{required: []requirement{{m.set, max(m.count, 1)}}})
				}
			}
		}
	}
	if special.covers(only) && !only.empty() { // "Only these symbols: !@#"
		only = only.with(letters).with(digits)
	}
	// "It has only digits" is a complaint, where "it may have only digits" is a rule.
	// A long sentence with "only" and "number" is about something else.
	const short = 10
	if words := sentence.Words(); !only.within(letters).empty() || !only.empty() && len(words) <= short && words.Match("must|may") {
		r = r.merge(Rules{banned: anything.without(only)})
	}
	return r
}

// A part is a run of words with one stance.
type part struct {
	words  stems.Words
	stance stance
}

// partsOf cuts a sentence at its clauses, and where a new statement begins: "a digit and no spaces".
// A part that states nothing goes on with the one before it, as the items of a list do.
func partsOf(sentence stems.Sentence) (parts []part) {
	for _, clause := range sentence.Clauses {
		start := 0
		for i := 1; i <= len(clause); i++ {
			if i < len(clause) && !beginsStatement(clause[start:i], clause[i]) {
				continue
			}
			p := part{clause[start:i], stanceOf(clause[start:i])}
			start = i
			last := len(parts) - 1
			switch {
			case last < 0:
			// "No symbols except - and _", "Symbols other than - and _ are not allowed"
			case p.words.Match("except") && (parts[last].stance == forbidden || p.words.Match("not|forbidden")):
				parts[last].stance, p.stance = unrelated, permitted
			case p.stance == named && (parts[last].stance != forbidden || numberOf(p.words[0]) == 0):
				parts[last].words = slices.Concat(parts[last].words, p.words)
				continue
			case parts[last].stance == named && p.stance == exclusive && p.words.Match("trailing"): // "英字、数字のみ"
				parts[last].stance = exclusive
			}
			parts = append(parts, p)
		}
	}
	return parts
}

func beginsStatement(before stems.Words, w stems.Word) bool {
	return w.Is("but|except") || before[len(before)-1].Is("to") && w.Is("not|forbidden|must|min") || w.Is("without") && before.Match(units)
}

func stanceOf(words stems.Words) stance {
	switch {
	case words.Match("position|repeat|options|weak", "only not|forbidden|without"):
		return unrelated
	case words.Match("only"):
		return exclusive
	case words.Match("lacks", "min", "without found"):
		return demanded
	case words.Match("not|forbidden more|less"): // a limit on a count
		return named
	case words.Match("not|forbidden|without|except|invalid"):
		return forbidden
	case words.Match("may"):
		return permitted
	case words.Match("must"):
		return demanded
	}
	return named
}

// mentions returns the classes that the words name, each with the count before it, or 0.
func (c classReader) mentions(words stems.Words) (all []requirement) {
	counts := map[int]int{}
	for i, w := range words {
		if n := numberOf(w); n > 0 && n < 6 && !words.Around(i-2, i).Match("max|more") {
			counts[unitOf(words, i)] = n
		}
	}
	previous := -1
	for i, w := range words {
		m := requirement{c.setOf(words, i), counts[i]}
		if m.set.empty() {
			continue
		}
		last := len(all) - 1
		adjacent := last >= 0 && previous == i-1
		switch previous = i; {
		// "Uppercase letter", "lettre majuscule" and "a symbol such as !@#" each name one class.
		case adjacent && m.set == letters && m.count == 0 && letters.covers(all[last].set):
		case adjacent && all[last].set == letters && letters.covers(m.set) && m.count == 0,
			last >= 0 && all[last].set == special && w.Is("list") && !words.Match("not|forbidden|without example"):
			all[last].set = m.set
		case last >= 0 && i >= 2 && words[i-1].Is("or") && !c.setOf(words, i-2).empty(): // "a digit or symbol"
			all[last].set = all[last].set.with(m.set)
		default:
			all = append(all, m)
		}
	}
	return all
}

func (c classReader) setOf(words stems.Words, i int) (set charset) {
	if words[i].Is("list") {
		if n := listNumber(words[i].Text); n < len(c.lists) {
			return c.lists[n]
		}
	}
	for _, class := range classOfMeaning {
		if words[i].Is(class.name) {
			set = set.with(class.set)
		}
	}
	return set
}
