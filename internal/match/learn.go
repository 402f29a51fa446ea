package match

import (
	"cmp"
	"fmt"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/match/heal"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Learn returns the step with all that finds, proves and heals its element.
func Learn(step script.Step, page *snapshot.Snapshot, el *snapshot.Element, purpose heal.Purpose) script.Step {
	return withRivals(gate.Learn(step, page, el), page, el, purpose)
}

// Refresh is Learn after a hit. It keeps the name that was first learned.
func Refresh(step script.Step, page *snapshot.Snapshot, el *snapshot.Element, purpose heal.Purpose) script.Step {
	return withRivals(gate.Refresh(step, page, el), page, el, purpose)
}

// withRivals adds the element's rivals, and keeps the tokens in their URLs out of what is stored.
func withRivals(step script.Step, page *snapshot.Snapshot, el *snapshot.Element, purpose heal.Purpose) script.Step {
	step.Rivals = heal.Rivals(page, el, purpose)
	mask.BlurElement(step.Element)
	for i := range step.Rivals {
		mask.BlurElement(&step.Rivals[i])
	}
	return step
}

// Decision returns the line of the log for a step and the element that was found for it, if any.
func Decision(step *script.Step, ruling report.Ruling, miss report.Miss, el *snapshot.Element) report.Decision {
	all := step.AllSelectors()
	d := report.Decision{
		Intent: cmp.Or(step.Instruction, string(step.Method)+" "+Sought(step)), Decision: ruling, Reason: miss,
		OldSelector: cmp.Or(all.XPath, all.CSS, all.Text, all.AriaLabel, all.Name, all.Placeholder, all.TestID), OldFingerprint: step.Fingerprint,
	}
	if el != nil {
		d.NewSelector, d.NewFingerprint = el.XPath, new(gate.Fingerprint(el))
	}
	return d
}

// Sought names a step's element for people, as well as the step knows it.
func Sought(step *script.Step) string {
	if step.Spot != nil {
		return step.Spot.String()
	}
	if step.Fingerprint != nil {
		return step.Fingerprint.String()
	}
	all := step.AllSelectors()
	return fmt.Sprintf("%q", cmp.Or(all.Text, all.AriaLabel, all.Placeholder, all.Name, all.CSS, all.TestID, all.XPath, step.Instruction))
}
