package compare

import (
	"fmt"
	"slices"
	"strings"
)

// clash returns why the lost words and the gained ones exclude each other, or "".
func clash(lost, gained []word) string {
	for _, was := range lost {
		for _, is := range gained {
			if was.number && is.number || verbs[was.text] && verbs[is.text] || opposed(was.text, is.text) ||
				len(lost)+len(gained) == 2 && (isState(was.text, is.text) || isState(is.text, was.text)) {
				return fmt.Sprintf("%q is not %q", is.text, was.text)
			}
		}
	}
	negates := func(w word) bool { return negations[w.text] }
	if slices.ContainsFunc(lost, negates) != slices.ContainsFunc(gained, negates) {
		return "one of them is negated"
	}
	return ""
}

// opposed reports whether two words are listed as opposites or have the shape
// of them: one stem behind two prefixes (import, export).
func opposed(a, b string) bool {
	const shortestStem, longestPrefix = 4, 4
	if line := opposites[a]; line != 0 && line == opposites[b] {
		return true
	}
	if a[len(a)-1] != b[len(b)-1] {
		return false
	}
	short, long := []rune(a), []rune(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	stem := 0
	for stem < len(short) && short[len(short)-1-stem] == long[len(long)-1-stem] {
		stem++
	}
	return (stem >= shortestStem || stem == len(short) && stem > 2) && len(long)-stem <= longestPrefix
}

// isState reports whether one word is what the other leads to: follow, following.
func isState(action, state string) bool {
	ending, ok := strings.CutPrefix(state, strings.TrimSuffix(action, "e"))
	return ok && states[ending]
}

func texts(words []word) []string {
	plain := make([]string, len(words))
	for i, w := range words {
		plain[i] = w.text
	}
	return plain
}
