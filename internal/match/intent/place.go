package intent

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// place looks for the words that are not the element's name in what stands
// around it. It returns how closely they fit, or the first that is not there.
func place(said []string, el *snapshot.Element) (closeness int, lacks string) {
	wanted := telling(said)
	// The A of "plan A" is no article.
	if last := len(said) - 1; last > 0 && said[last] == "a" {
		wanted = append(wanted, "a")
	}
	row, heading := split(el.Row), split(el.Heading)
	around := slices.Concat(row, heading, split(el.Label()), landmarkWords(el), hints(el.ID, el.TestID, el.NameAttr))
	for i, word := range wanted {
		switch {
		case isKey(word) && !hasKey(around, word, wanted[:i]):
			return 0, strings.Join(wanted[max(i-1, 0):i+1], " ")
		// A table of invoices need not say "invoice" in each row, but one of orders says "order".
		case !isKey(word) && !among(around, word) && (i+1 == len(wanted) || !bare(row, wanted[i+1])):
			return 0, word
		}
	}
	for _, title := range [][]string{row, heading, slices.DeleteFunc(slices.Clone(row), func(w string) bool { return slices.Contains(heading, w) })} {
		switch from, to := run(title, wanted); {
		case from < 0:
		case to-from == len(title):
			closeness = max(closeness, 3) // "Pro" is the card of that very name, and not "Pro Max"
		case to == len(title) || isKey(title[to]):
			closeness = max(closeness, 2)
		default:
			closeness = max(closeness, 1)
		}
	}
	if slices.ContainsFunc(said, func(w string) bool { return slices.Contains(landmarkWords(el), w) }) {
		closeness++
	}
	return closeness, ""
}

// hasKey reports whether a number or a code is among the words, and the noun before it does not stand with another only.
func hasKey(around []string, key string, before []string) bool {
	holds := func(word string) bool {
		return word == key || strings.HasSuffix(word, "-"+key) && !strings.ContainsAny(word[:len(word)-len(key)], "0123456789")
	}
	paired, other := false, false
	for i := 1; i < len(around) && len(before) > 0; i++ {
		if around[i-1] == before[len(before)-1] {
			paired, other = paired || holds(around[i]), other || isKey(around[i])
		}
	}
	return paired || !other && slices.ContainsFunc(around, holds)
}

// bare reports whether a row begins with the key, so that no other noun stands before it.
func bare(row []string, key string) bool {
	return isKey(key) && len(row) > 0 && hasKey(row[:1], key, nil)
}

func landmarkWords(el *snapshot.Element) []string {
	return words().grammar["landmark "+el.Landmark]
}
