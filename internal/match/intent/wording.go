package intent

import (
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Words returns the shortest plain intent that Resolve maps to exactly that element of the page.
func Words(page *snapshot.Snapshot, el *snapshot.Element) (string, bool) {
	var all []*snapshot.Element
	for i := range page.Elements {
		all = append(all, &page.Elements[i])
	}
	for _, place := range [][2]string{{"", ""}, {" for %q", el.Row}, {" under %q", el.Heading}, {" in the %s", el.Landmark}} {
		for _, text := range []string{el.Label(), fmt.Sprintf("the %s %s", el.Label(), el.Role)} {
			if place[1] != "" {
				text += fmt.Sprintf(place[0], place[1])
			}
			if Resolve(text, all, false).Element == el {
				return text, true
			}
		}
	}
	return "", false
}

// NamesPosition reports whether the words may count elements, as "the first row's Delete" does.
// They then mean whatever stands there now, and not the element that stood there once.
func NamesPosition(text string) bool {
	return slices.ContainsFunc(split(text), func(word string) bool { return is("ordinals", word) })
}
