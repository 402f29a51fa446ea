package remote

import (
	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/playbook"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/mask"
	"github.com/surefoot/surefoot/internal/runner/guide"
)

// Refusal returns why one request cannot do a playbook with a local run's guards, or nil. The mask has the run's values.
func Refusal(book *playbook.Playbook, m *mask.Mask) *report.Verdict {
	refuse := func(format string, args ...any) *report.Verdict {
		return report.Stop(report.Failed, report.RemoteFailed, format+", which a BQL request cannot do; "+advice.UseBrowser, args...)
	}
	if book.SignIn != "" {
		return refuse("the playbook starts from a saved sign-in")
	}
	for i, step := range book.Steps {
		switch step.Action {
		case playbook.Goto, playbook.Wait:
		case playbook.Type, playbook.Click:
			// The remote page compares words, and would take a 7 in any column for the row's own.
			if (guide.Words{Book: book, Mask: m}).ChoosesByValue(i) {
				return refuse("step %d chooses its element by a value", i+1)
			}
		default:
			return refuse("step %d has the action %q", i+1, step.Action)
		}
	}
	return nil
}
