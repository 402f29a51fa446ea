package password

import "github.com/surefoot/surefoot/internal/language/stems"

const (
	// A limit that does not say which way it goes is a minimum up to usualMinimum, since few sites ask for more.
	usualMinimum = 15
	// A smaller number of characters counts something else: "3 characters from your name".
	leastLength = 4
	bounds      = "min|max|more|less|exactly"
	// units are what a number can count.
	units = "characters|upper|lower|letter|digit|special|space|other|seconds|minutes|hours|password"
)

// lengthsIn returns the limits on length, and on repeats, that a sentence states.
func lengthsIn(sentence stems.Sentence) (r Rules) {
	all, start := sentence.Words(), 0
	for _, clause := range sentence.Clauses {
		// The label of "Maximum length: 16" is in the clause before its number.
		words, from := clause, 0
		if start > 0 && numberOf(clause[0]) > 0 && all.Around(start-3, start).Match("length", bounds+" !characters") {
			words, from = all.Around(start-3, start+len(clause)), min(start, 3)
		}
		start += len(clause)
		if clause.Match("repeat characters|letter|digit") {
			r = r.merge(Rules{maxRepeat: repeatLimit(clause)})
		}
		for i := from; i < len(words); i++ {
			n := numberOf(words[i])
			if last := rangeEnd(words, i); last > i && isLength(words, last, all) {
				r, i = r.merge(Rules{minLength: n, maxLength: numberOf(words[last])}), last
			} else if n >= leastLength && isLength(words, i, all) {
				r = r.merge(limitAt(words, i, all))
			}
		}
	}
	return r
}

// rangeEnd returns the position of the 16 in "8-16", "8 to 16" and "8 characters to 16", given that of the 8. Otherwise it returns i.
func rangeEnd(words stems.Words, i int) int {
	for j := i + 1; j < min(i+4, len(words)) && numberOf(words[i]) >= leastLength; j++ {
		if numberOf(words[j]) > numberOf(words[i]) {
			return j
		}
		if !words[j].Is("to|characters") {
			break
		}
	}
	return i
}

// unitOf returns the position of the word that the number at i counts, or -1.
func unitOf(words stems.Words, i int) int {
	for j := i + 1; j < min(i+4, len(words)) && numberOf(words[j]) < leastLength; j++ {
		if words[j].Is(units) {
			// "2 caracteres especiales" counts the symbols.
			if words[j].Is("characters") && words.Around(j+1, j+2).Match("upper|lower|digit|special|other !letter") && numberOf(words[i]) < 6 {
				return j + 1
			}
			return j
		}
	}
	return -1
}

// isLength reports whether the number at i counts all the characters of the password.
func isLength(words stems.Words, i int, sentence stems.Words) bool {
	if words.Around(i-2, i+4).Match("repeat", "other !length|"+bounds) || words.Around(i-1, i).Match("other") {
		return false
	}
	unit := unitOf(words, i)
	if unit < 0 {
		// "At least 8 and at most 16 characters", "Minimum length 8"
		return words.Match("length", "characters "+bounds) || words.Match(bounds) && sentence.Match("toolong|tooshort|length")
	}
	// No site asks for six of one class, so "8 letters or digits" is a length.
	return words[unit].Is("characters") && !words[unit].Is("other") || words[unit].Is("letter|digit") && numberOf(words[i]) >= 6
}

// limitAt reads the length at i as a minimum or a maximum.
func limitAt(words stems.Words, i int, sentence stems.Words) Rules {
	n := numberOf(words[i])
	bound, at := boundOf(words, i)
	negated := words.Around(at-4, at).Match("not|forbidden") || words.Around(at, len(words)).Match("forbidden !special|space|username")
	demanded := words.Match("must") && !negated
	switch {
	case !bound.Is(bounds) && (words.Match("actual") || sentence.Match("min|max") && !words.Match("min|max|must")):
		return Rules{} // the length that was typed: "At most 12 characters (you have 20 characters)"
	case bound.Is("exactly"):
		return Rules{minLength: n, maxLength: n}
	case bound.Is("min"):
		return Rules{minLength: n}
	case bound.Is("max"), bound.Is("more") && negated:
		return Rules{maxLength: n}
	case bound.Is("less") && negated:
		return Rules{minLength: n}
	// Without "must", "less than 8" is a complaint and "less than 20" is a hint.
	case bound.Is("more") && (demanded || n <= usualMinimum && !sentence.Match("toolong")):
		return Rules{minLength: n + 1}
	case bound.Is("less") && (demanded || n > usualMinimum):
		return Rules{maxLength: n - 1}
	case bound.Is("more"), sentence.Match("toolong"), n > usualLength && !sentence.Match("tooshort"):
		return Rules{maxLength: n}
	}
	return Rules{minLength: n}
}

// boundOf returns the word such as "at least" that belongs to the number at i, and its position.
func boundOf(words stems.Words, i int) (stems.Word, int) {
	// "8 characters or more" ends with it. In "8 characters and at most 16" it belongs to the next number.
	for j := i + 1; j < min(i+5, len(words)) && numberOf(words[j]) == 0; j++ {
		if words[j].Is("trailing") {
			return words[j], j
		}
	}
	for j := i - 1; j >= 0 && numberOf(words[j]) < leastLength; j-- {
		if words[j].Is(bounds) && !words[j].Is("trailing") {
			return words[j], j
		}
	}
	for j := i + 1; j < len(words); j++ {
		if numberOf(words[j]) > 0 {
			break
		}
		if words[j].Is(bounds) && (j+1 == len(words) || numberOf(words[j+1]) == 0) {
			return words[j], j
		}
	}
	return stems.Word{}, i
}

// repeatLimit reads "no more than 2 identical characters", "no 3 identical characters" and "no repeated characters".
func repeatLimit(clause stems.Words) int {
	at := clause.Index("repeat")
	for _, w := range clause.Around(at-3, at+7) {
		if n := numberOf(w); n > 1 && n < 6 {
			if clause.Match("max|more") {
				return n
			}
			return n - 1
		}
	}
	return 1
}
