package gate

import (
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// asLearned returns el as release 0.1 described it, if the step was learned so. That release ran a name and its
// badge together, and did not give a field the names of its form-associated host. It also undoes a renumbering.
func asLearned(learned, el *snapshot.Element) *snapshot.Element {
	if learned == nil {
		return el
	}
	was := *el
	for live, stored := range map[*string]string{&was.Name: learned.Name, &was.Text: learned.Text, &was.Caption: learned.Caption, &was.Row: learned.Row, &was.Heading: learned.Heading} {
		if spacedOut(stored, *live) {
			*live = stored
		}
	}
	if el.IsField() && el.XPath == learned.XPath && strings.Contains(el.XPath, "//") {
		if learned.NameAttr == "" {
			was.NameAttr = ""
		}
		if learned.Name == "" {
			was.Name = ""
		}
	}
	if renumbered(learned, el) {
		was.NameAttr = learned.NameAttr
	}
	return &was
}

// spacedOut reports whether live is learned with spaces put in. One between digits makes other numbers, and does not count.
func spacedOut(learned, live string) bool {
	i := 0
	for j := range len(live) {
		switch {
		case i < len(learned) && learned[i] == live[j]:
			i++
		case live[j] != ' ', i == 0, i == len(learned), unicode.IsDigit(rune(learned[i-1])) && unicode.IsDigit(rune(learned[i])):
			return false
		}
	}
	return i == len(learned)
}

// gainedName reports whether a field that was learned by its caption now has the name of its host.
func gainedName(learned, el *snapshot.Element) bool {
	return learned != nil && el.Name != "" && asLearned(learned, el).Name == ""
}
