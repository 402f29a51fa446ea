package engine

import (
	"cmp"
	"fmt"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/match/gate"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// objection returns why a step must not go to an element that seems to be its own.
// What a fingerprint has proved is asked less than what the healer or bare selectors found.
func (r *run) objection(step *script.Step, el *snapshot.Element, v *view, proved bool) string {
	if step.Optional {
		return ""
	}
	if !r.job.resets() {
		return r.contradiction(step, el, v)
	}
	for _, f := range r.fills {
		if field := f.find(v.page); field != nil && el.Submits && field.Form != el.Form {
			return fmt.Sprintf("%s sends another form than the one that was filled", el)
		}
	}
	if presses(&move{step: *step, el: el}) && r.hosts.given.Load() {
		// A field that the page has wiped is typed again before the press.
		if why := r.progress.Unfinished(v.page, el); why != "" && !r.lostText(v) {
			return why
		}
	}
	if why := r.progress.Premature(v.page, el); why != "" && step.Method == script.Click {
		return why
	}
	if proved {
		return ""
	}
	return r.progress.Objection(v.page, el)
}

// hit returns the move for a step that has passed the gate.
func (r *run) hit(step script.Step, verdict gate.Verdict, v *view) *move {
	el := verdict.Element
	m := &move{step: step, el: el, decisions: []report.Decision{decision(&step, report.Hit, "", el)}}
	if needsRefresh(&step, verdict) {
		m.step, r.mended = scrubbed(gate.Refresh(step, v.page, el), v.page, el), true
	}
	return m
}

func needsRefresh(step *script.Step, hit gate.Verdict) bool {
	return hit.Reworded || step.Fingerprint == nil || hit.Element.XPath != step.AllSelectors().XPath
}

// decision returns the line of the log for a step and the element that was found for it, if any.
func decision(step *script.Step, ruling report.Ruling, miss report.Miss, el *snapshot.Element) report.Decision {
	all := step.AllSelectors()
	d := report.Decision{
		Intent: cmp.Or(step.Instruction, string(step.Method)+" "+learned(step)), Decision: ruling, Reason: miss,
		OldSelector: cmp.Or(all.XPath, all.CSS, all.Text, all.AriaLabel, all.Name, all.Placeholder, all.TestID), OldFingerprint: step.Fingerprint,
	}
	if el != nil {
		d.NewSelector, d.NewFingerprint = el.XPath, new(gate.Fingerprint(el))
	}
	return d
}

func learned(step *script.Step) string {
	if step.Spot != nil {
		return step.Spot.String()
	}
	if step.Fingerprint != nil {
		return step.Fingerprint.String()
	}
	all := step.AllSelectors()
	return fmt.Sprintf("%q", cmp.Or(all.Text, all.AriaLabel, all.Placeholder, all.Name, all.CSS, all.TestID, all.XPath, step.Instruction))
}
