package intent

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// place looks for the words that are not the element's name in what stands
// around it. It returns how closely they fit, or the first that is not there.
func place(said []string, el *snapshot.Element) (closeness int, lacks string) {
	wanted := significant(said)
	// The A of "plan A" is no article.
	if last := len(said) - 1; last > 0 && said[last] == "a" {
		wanted = append(wanted, "a")
	}
	row, heading, landmark := split(el.Row), split(el.Heading), grammar["landmark "+el.Landmark]
	around := slices.Concat(row, heading, split(el.Label()), landmark, splitAttributes(el.ID, el.TestID, el.NameAttr))
	for i, word := range wanted {
		switch {
		case intents.isKey(word) && !intents.hasKey(around, keyAt(wanted, i)):
			return 0, keyAt(wanted, i).String()
		// A table of invoices need not say "invoice" in each row, but one of orders says "order".
		case !intents.isKey(word) && !intents.has(around, word) && (i+1 == len(wanted) || !startsWithKey(row, wanted[i+1])):
			return 0, word
		}
	}
	for _, title := range [][]string{row, heading, slices.DeleteFunc(slices.Clone(row), func(w string) bool { return slices.Contains(heading, w) })} {
		switch from, to := intents.find(title, wanted); {
		case from < 0:
		case to-from == len(title):
			closeness = max(closeness, 3) // "Pro" is the card of that very name, and not "Pro Max"
		case to == len(title) || intents.isKey(title[to]):
			closeness = max(closeness, 2)
		default:
			closeness = max(closeness, 1)
		}
	}
	if slices.ContainsFunc(said, func(w string) bool { return slices.Contains(landmark, w) }) {
		closeness++
	}
	return closeness, ""
}

// keyAt returns the word at i as a key, with the word before it as its noun.
func keyAt(words []string, i int) key {
	return key{Noun: strings.Join(words[max(i-1, 0):i], ""), Token: words[i]}
}

// startsWithKey reports whether a row begins with the key, so that no other noun stands before it.
func startsWithKey(row []string, word string) bool {
	return intents.isKey(word) && len(row) > 0 && intents.hasKey(row[:1], key{Token: word})
}
