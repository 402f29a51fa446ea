package runner

import (
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/language/classify"
)

// A Judge turns the answer to a submit into a verdict. Each kind of flow has its own.
type Judge interface {
	// Judge reads the answer as far as it has come. It is called for each look until the flow goes on or ends.
	Judge(s Situation) Judgement
}

// A Judgement is a verdict that may still change. The zero value says nothing yet.
type Judgement struct {
	report.Verdict
	// Premature marks a confirmation that the page showed before its server had answered.
	Premature bool
	// StepsGoOn lets the guide's next step come before an answer that is styled as an error and not understood.
	StepsGoOn bool
	// Otherwise, if set, is the verdict should nothing more come.
	Otherwise *report.Verdict
}

// Read classifies an answer with a flow's test for a confirmation. The first early texts of it were shown before the server answered.
func Read(facts classify.Answer, early int, confirm func(classify.Answer, classify.Said) report.Verdict) Judgement {
	j := Judgement{Verdict: classify.Read(facts, confirm)}
	if early > 0 && j.Confirmed() {
		first := classify.Answer{Fresh: facts.Fresh[:early], Patterns: facts.Patterns, Reply: classify.Reply{Sent: true}}
		verdict := classify.Read(first, confirm)
		j.Premature = verdict.Confirmed()
	}
	return j
}
