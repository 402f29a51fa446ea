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
		text = strings.TrimSuffix(text, ` ""`) + fmt.Sprintf(" reading %q", clip(el.Text, 80))
	}
	if row := rowText(el); row != "" && row != el.Text && row != el.Name {
		text += fmt.Sprintf(" in %q", row)
	}
	if el.Heading != "" {
		text += fmt.Sprintf(" under %q", clip(el.Heading, 60))
	}
	return text
}

func rowText(el *snapshot.Element) string {
	return clip(strings.TrimSpace(strings.Replace(el.Row, el.Heading, "", 1)), 80)
}

// clip cuts a text to so many characters, between words where it has any.
func clip(text string, most int) string {
	runes := []rune(text)
	if len(runes) <= most {
		return text
	}
	if end := strings.LastIndexByte(string(runes[:most+1]), ' '); end > 0 {
		return text[:end]
	}
	return string(runes[:most])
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
	for _, place := range newScene([]*snapshot.Element{el}, false).candidates[0].places() {
		if ToClick(page, el.Label(), plain+place).Element == el {
			return plain + place
		}
	}
	// No more are counted than a person would.
	for _, ordinal := range grammar["ordinals"] {
		if instruction := fmt.Sprintf("Click the %s “%s”", ordinal, el.Label()); ToClick(page, el.Label(), instruction).Element == el {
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
