package interchange

import (
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

func TestAnExportKeepsHowAStepIsMade(t *testing.T) {
	for want, step := range map[string]script.Step{
		`.pressSequentially("Email")`: {Method: script.Fill, KeyByKey: true},
		`.selectOption("Email")`:      {Method: script.Select, Element: &snapshot.Element{Tag: "select"}},
		`.getByText("Email"`:          {Method: script.Select, Element: &snapshot.Element{Tag: "div"}},
	} {
		step.ActionType, step.XPath, step.Arguments = script.ActElement, "/html[1]", []string{"Email"}
		var w testWriter
		if w.step(&step); !strings.Contains(w.body.String(), want) {
			t.Errorf("no %s in %s", want, w.body.String())
		}
	}
}
