package password

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
)

// A shape has the characters to draw from for each place of a password, before the places are shuffled.
type shape struct {
	places     []string
	hasLetters bool
}

// shape gives places to the required sets, then one to each class that has none yet, and the rest to the alphabet.
func (r Rules) shape(length int, alphabet charset) shape {
	// The narrow sets go first, since their places also count for the wide ones.
	wanted := slices.SortedStableFunc(slices.Values(r.required), func(a, b requirement) int { return cmp.Compare(a.set.size(), b.set.size()) })
	for _, class := range []charset{lower, upper, digits, special} {
		wanted = append(wanted, requirement{class.within(alphabet), 1})
	}
	var sets []charset
	for _, q := range wanted {
		missing := q.count
		for _, set := range sets {
			if q.set.covers(set) {
				missing--
			}
		}
		for ; missing > 0 && len(sets) < length && !q.set.empty(); missing-- {
			sets = append(sets, q.set.prefer(alphabet, printable.without(awkward)))
		}
	}
	s := shape{hasLetters: len(sets) < length && !alphabet.within(letters).empty()}
	for _, set := range sets {
		s.places = append(s.places, set.characters())
		s.hasLetters = s.hasLetters || letters.covers(set)
	}
	s.places = append(s.places, slices.Repeat([]string{alphabet.characters()}, length-len(sets))...)
	return s
}

func (s shape) draw(random *rand.Rand) string {
	password := make([]byte, len(s.places))
	for i, characters := range s.places {
		password[i] = characters[random.IntN(len(characters))]
	}
	random.Shuffle(len(password), func(i, j int) { password[i], password[j] = password[j], password[i] })
	return string(password)
}

// tidy reports whether a password avoids what sites often refuse without saying so beforehand:
// a start that is no letter, and runs such as aaa, abc and 321. A spreadsheet
// reads a start of = + - or @ as a formula, and many forms trim spaces.
func (s shape) tidy(password string) bool {
	if s.hasLetters && !letters.has(rune(password[0])) || strings.ContainsAny(password[:1], "=+-@ ") || strings.HasSuffix(password, " ") {
		return false
	}
	small := strings.ToLower(password)
	return max(longestRun(small, 0), longestRun(small, 1), longestRun(small, -1)) < 3
}
