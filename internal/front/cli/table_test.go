package cli

import (
	"strings"
	"testing"
)

func TestATableBreaksOnlyBetweenWordsOnATerminal(t *testing.T) {
	for width, want := range map[int]string{
		0:  "SITE        WHY\nalder.test  no form for a forgotten password was found\nelm.test\n",
		44: "SITE        WHY\nalder.test  no form for a forgotten password\n            was found\nelm.test\n",
		30: "SITE        WHY\nalder.test\n    no form for a forgotten\n    password was found\nelm.test\n",
	} {
		var got strings.Builder
		s := &screen{w: &got, width: width}
		s.table("SITE|WHY", [][]cell{{{text: "alder.test"}, {text: "no form for a forgotten password was found"}}, {{text: "elm.test"}, {}}})
		if got.String() != want {
			t.Errorf("at %d columns:\n%s", width, &got)
		}
	}
}
