package plan

import (
	"fmt"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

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
