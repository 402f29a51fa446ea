package engine

import (
	"context"

	"github.com/surefoot/surefoot/internal/account/plan"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A bystander takes an explorer's place where none may act. It makes no move. It still asks
// the rules whether they would, so that "we will send you a link" above a button is no success.
type bystander struct {
	stepless
	run *run
	// why is the reason for which the steps were left.
	why *ending
}

func (b *bystander) ahead() (*move, snapshot.Selectors) {
	return nil, snapshot.Selectors{CSS: b.run.progress.Named}
}

func (b *bystander) next(_ context.Context, v *view) (*move, error) {
	switch r := b.run; {
	case v.patience == plan.Early:
		return nil, nil
	case r.answer == nil:
		return nil, b.why
	case r.seesForm(v):
		return nil, stop(report.NeedsInput, report.FurtherStep, "the site asks for a step that the script does not have")
	}
	return nil, nil
}

// A listener is the guide once a person has sent the form. The run then only reads the answer.
type listener struct{ stepless }

func (listener) ahead() (*move, snapshot.Selectors) { return nil, snapshot.Selectors{} }

func (listener) next(context.Context, *view) (*move, error) { return nil, nil }
