package cli

import (
	"context"
	"io"

	"github.com/surefoot/surefoot/internal/account/rotate"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// A rotationProgress shows the milestones of a rotation, and asks the person its questions.
type rotationProgress struct {
	*progress
	answers *answers
}

func newRotationProgress(a *app) *rotationProgress {
	return &rotationProgress{newProgress(a.err), a.listen()}
}

// show keeps single steps to the line of the spinner.
func (p *rotationProgress) show(event report.Event) {
	switch event.Kind {
	case report.Reached:
		event.Kind = report.Acted
	case report.Began, report.Acted:
		if event.Kind, event.Text = report.Waiting, readableQuotes(event.Text); !p.screen.live {
			return
		}
	case report.Decided:
		return
	}
	p.progress.show(event)
}

var questions = map[rotate.Question]string{
	rotate.MailLink:         "Paste the link in the site's mail, or the password if it holds one:",
	rotate.MailCode:         "Type the code in the site's mail:",
	rotate.SecondFactorCode: "Type the code of your second factor:",
}

func (p *rotationProgress) ask(ctx context.Context, question rotate.Question) (string, error) {
	p.stop()
	defer func() { p.progress = newProgress(p.screen) }()
	if answer, ok := p.answers.askVerbatim(ctx, questions[question]); ok {
		return answer, nil
	}
	return "", io.EOF
}
