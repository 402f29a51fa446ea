package gate

import (
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// contradiction is the check for a step with no fingerprint: the element must
// suit the method and agree with all of the selectors.
func (g Gate) contradiction(step *script.Step, el *snapshot.Element) report.Miss {
	said := step.Selectors
	switch {
	case !Suits(step, el):
		return report.RoleDrift
	case said.Text != "" && el.IsPressable() && !g.inBand(said.Text, el.Text) && !g.inBand(said.Text, el.Name),
		said.AriaLabel != "" && !g.inBand(said.AriaLabel, el.AriaLabel) && !g.inBand(said.AriaLabel, el.Label()):
		return report.NameDrift
	case said.Name != "" && said.Name != el.NameAttr,
		said.Placeholder != "" && !g.inBand(said.Placeholder, el.Placeholder),
		said.TestID != "" && said.TestID != el.TestID:
		return report.ContentDrift
	}
	return ""
}

// Suits reports whether the step's method can be done to el.
func Suits(step *script.Step, el *snapshot.Element) bool {
	switch step.Method {
	case script.Fill:
		return el.TakesText() && (el.Type != "password" || step.Argument() != script.Identity)
	case script.Select:
		return el.Tag == "select" || el.Role == "combobox" || el.Role == "listbox" || el.ReadOnly ||
			el.IsPressable() && !el.Submits && !LeadsSomewhere(el) && (el.Expands || step.Fingerprint != nil)
	case script.Upload:
		return el.IsPressable() && !el.Submits && !LeadsSomewhere(el)
	case script.Check, script.Uncheck:
		return el.IsChoice()
	}
	return el.Role != "iframe"
}

// singleUnlearned is single for a step with no fingerprint, which cannot say
// how many twins there were.
func singleUnlearned(page *snapshot.Snapshot, kind snapshot.SelectorKind, passed []*snapshot.Element) *snapshot.Element {
	el := passed[0]
	if !allShareTarget(el, passed[1:]) || kind == snapshot.ByXPath && !allShareTarget(el, twins(page, el)) {
		return nil
	}
	return el
}
