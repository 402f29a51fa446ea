package password

import "unicode/utf8"

// commonLimits are the maximum lengths that sites most often have below the usual length.
var commonLimits = []int{16, 12, 10, 8}

// After returns the rules for the next try, after the site refused a password
// with these words. If the words do not explain the refusal, it guesses. The
// result allows the refused password only if no other kind of password is left.
func (r Rules) After(refused, words string) Rules {
	said := read(words)
	known := r.And(said.rules)
	if !known.Allows(refused) {
		return known
	}
	for _, guess := range known.guesses(refused, said) {
		if next := known.merge(guess); !next.Allows(refused) && next.reaches(leastBits) {
			return next
		}
	}
	return known
}

// guesses lists further rules that would explain the refusal, the likeliest first. With nothing to go by,
// the second password has 16 characters and the commonest symbol, and the third has 12 and no symbol.
func (r Rules) guesses(refused string, said reading) []Rules {
	length, used := utf8.RuneCountInString(refused), setOf(refused).within(special)
	var shorter Rules
	for _, limit := range commonLimits {
		if limit < length {
			shorter.maxLength = max(limit, r.minLength)
			break
		}
	}
	longer := Rules{minLength: lowerLimit(max(length+8, usualLength), r.maxLength)}
	withSymbol := Rules{required: []requirement{{special, 1}}}

	// A guess never takes away the last symbol that a requirement could use.
	var fewerSymbols []Rules
	for _, banned := range []charset{special, used} {
		if r.survives(banned) {
			fewerSymbols = append(fewerSymbols, Rules{banned: banned})
		}
	}

	var all []Rules
	switch {
	case said.tooLong:
		all = append(all, shorter)
	case said.tooShort:
		all = append(all, longer)
	case said.badCharacter:
		all = append(all, fewerSymbols...)
	case said.tooWeak:
		all = append(all, withSymbol, longer)
	}
	if allButOne := special.without(setOf("!")); length > commonLimits[0] && shorter.maxLength < length {
		if !r.banned.has('!') && r.survives(allButOne) {
			all = append(all, shorter.merge(Rules{banned: allButOne}))
		}
		all = append(all, shorter)
	}
	for _, fewer := range fewerSymbols {
		all = append(all, shorter.merge(fewer))
	}
	if !r.banned.covers(special) {
		all = append(all, withSymbol)
	}
	return append(all, shorter, longer)
}

// survives reports whether every requirement could still be met without these characters.
func (r Rules) survives(banned charset) bool {
	for _, q := range r.required {
		if banned.covers(q.set) {
			return false
		}
	}
	return true
}
