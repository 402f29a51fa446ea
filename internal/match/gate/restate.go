package gate

import (
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// Restate returns a learned step with its element and its rivals changed, and with the fingerprint that goes with them.
func Restate(step script.Step, change func(snapshot.Element) snapshot.Element) script.Step {
	if step.Fingerprint == nil || step.Element == nil {
		return step
	}
	el := change(*step.Element)
	if fingerprint := Fingerprint(&el); fingerprint != Fingerprint(step.Element) {
		fingerprint.Twins = step.Fingerprint.Twins
		if step.Fingerprint.FirstName != "" {
			fingerprint.FirstName = change(snapshot.Element{Name: step.Fingerprint.FirstName}).Name
		}
		step.Fingerprint = &fingerprint
	}
	rivals := step.Rivals
	step.Element, step.Rivals = &el, nil
	for _, rival := range rivals {
		step.Rivals = append(step.Rivals, change(rival))
	}
	return step
}
