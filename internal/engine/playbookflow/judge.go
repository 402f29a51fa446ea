package playbookflow

import (
	"regexp"
	"slices"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/classify"
	"github.com/surefoot/surefoot/internal/match"
	"github.com/surefoot/surefoot/internal/page/snapshot"
	"github.com/surefoot/surefoot/internal/runner"
)

// A judge takes a playbook's success patterns, or its final checks, for its confirmation, once all its steps are done.
type judge struct {
	patterns []string
	// cells are the texts that have stood in the columns of a table. They tell of records, and not of the flow.
	cells map[string]bool
}

var inTable = regexp.MustCompile(`/td\[`)

func newJudge(patterns []string) judge { return judge{patterns, map[string]bool{}} }

func (j judge) Judge(s runner.Situation) runner.Judgement {
	for i := range s.Page.Elements {
		if el := &s.Page.Elements[i]; el.Role == "text" && el.Name != "" && inTable.MatchString(el.XPath) {
			j.cells[el.Text] = true
		}
	}
	facts := s.Answer.Facts(s.View, j.patterns)
	early := s.Answer.BeforeReply
	if len(j.cells) > 0 {
		isData := func(text snapshot.Text) bool { return j.cells[text.Text] && text.Live == "" }
		early = len(slices.DeleteFunc(slices.Clone(facts.Fresh[:early]), isData))
		facts.Fresh = slices.DeleteFunc(slices.Clone(facts.Fresh), isData)
	}
	stale := false
	judgement := runner.Read(facts, early, func(a classify.Answer, said classify.Said) report.Verdict {
		verdict := classify.Confirmation(a, said)
		if s.Checked == nil || s.StepsLeft > 0 {
			return verdict
		} else if stale = !proves(s); stale {
			return verdict
		}
		confirmed := s.Checked.Confirmation()
		confirmed.Evidence = said.Pattern
		return *confirmed
	})
	// The check itself has waited for the server.
	judgement.Premature = judgement.Premature && !judgement.ByCheck
	if stale {
		judgement.Otherwise = report.Stop(report.Unconfirmed, report.NoVerdict, "the last check holds, but the page showed the same before the commit; check something that the site's answer brings")
	}
	// The page after a sign-in may well list failed things, or say that it has no users to show. It has refused only if the next step is not on it.
	mayGoOn := (judgement.Outcome == report.Failed || judgement.Outcome == report.NoAccount) && !s.Answer.Final && s.Answer.Reply.Status < 400 && s.Patience < match.Spent
	if s.StepsLeft > 0 && (judgement.Confirmed() || mayGoOn) {
		return runner.Judgement{}
	}
	judgement.StepsGoOn = s.StepsLeft > 0 && judgement.Code == report.NoVerdict
	return judgement
}

// proves reports whether the checks that held say anything of the commit. They do not if the page is as it was before.
func proves(s runner.Situation) bool {
	a := s.Answer
	if s.Checked.Fresh || a.Before == nil || a.LedOn(s.Page) {
		return true
	}
	// A search may find the same again, and a field shows its own new state.
	return a.Reply.Sent && !a.Wrote || a.Before.ByRef(a.Control).HasValue() && s.Effect.Method() != script.Press
}
