package intent

import (
	"fmt"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Describe names an element and its place for people, as in: button "Archive" in "Invoice 1002".
func Describe(el *snapshot.Element) string {
	text := el.String()
	if el.IsRead() {
		text = strings.TrimSuffix(text, ` ""`) + fmt.Sprintf(" reading %.80q", el.Text)
	}
	if row := strings.TrimSpace(strings.Replace(el.Row, el.Heading, "", 1)); row != "" && row != el.Text && row != el.Name {
		text += fmt.Sprintf(" in %.80q", row)
	}
	if el.Heading != "" {
		text += fmt.Sprintf(" under %.60q", el.Heading)
	}
	return text
}

// describeTie lists elements that fit equally well, one to a line.
func describeTie(fits []fit) string {
	const mostListed = 10
	text := fmt.Sprintf("%d elements fit; say which, by its row or heading:", len(fits))
	for _, f := range fits[:min(len(fits), mostListed)] {
		text += "\n  - " + Describe(f.el)
	}
	if len(fits) > mostListed {
		text += "\n  - …"
	}
	return text
}

// ClickInstruction returns the plainest instruction with which ToClick finds the element by its label.
func ClickInstruction(page *snapshot.Snapshot, el *snapshot.Element) string {
	plain := fmt.Sprintf("Click “%s”", el.Label())
	for _, place := range [][2]string{{"", ""}, {" under “%s”", el.Heading}, {" in the %s", el.Landmark}, {" beside “%s”", el.Row}} {
		instruction := plain
		if place[1] != "" {
			instruction += fmt.Sprintf(place[0], place[1])
		}
		if ToClick(page, el.Label(), instruction).Element == el {
			return instruction
		}
	}
	return plain
}

// TypingInstruction returns an instruction that names the field, for people and for ToType.
func TypingInstruction(el *snapshot.Element, text string) string {
	what := "the value"
	if text == script.Identity {
		what = "the identity"
	}
	if el.Label() == "" {
		return "Type " + what
	}
	return fmt.Sprintf("Type %s into “%s”", what, el.Label())
}
