package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/jobs/batch"
)

// A vaultPrompter shows a batch's progress, and asks the person its questions.
type vaultPrompter struct {
	screen  *screen
	answers *answers
	// present is set when a person can both see and answer.
	present     bool
	total, left int
	// mu keeps the message about an interrupt from mixing with the progress bar.
	mu sync.Mutex
}

func newVaultPrompter(a *app) *vaultPrompter {
	return &vaultPrompter{screen: a.err, answers: a.listen(), present: a.typed() && a.err.terminal}
}

func (p *vaultPrompter) agrees(ctx context.Context, what string) (bool, error) {
	answer, ok := p.answers.ask(ctx, what+"? [y/N]")
	if !ok && ctx.Err() == nil {
		return false, errors.New("nothing was sent, as nobody answered; in a script, add --yes")
	}
	return answer == "y" || answer == "yes", nil
}

func (p *vaultPrompter) goesOn(ctx context.Context, question string) bool {
	answer, ok := p.answers.ask(ctx, question+", or q to stop for now:")
	if !ok || strings.HasPrefix(answer, "q") || strings.HasPrefix(answer, "n") {
		return false
	}
	p.Show(nil, p.left)
	return true
}

func (p *vaultPrompter) NextWave(ctx context.Context, sent, left int) bool {
	p.screen.erase()
	p.screen.line("\n%s sent. Reset links expire, so open those mails now.", counted(sent, "request was", "requests were"))
	return p.goesOn(ctx, fmt.Sprintf("%d to go. Press Enter for the next wave", left))
}

const (
	// With no person present, it waits 10, 30 and 90 seconds, which outlasts a router's restart.
	firstOutageWait = 10 * time.Second
	mostOutages     = 3
)

func (p *vaultPrompter) Outage(ctx context.Context, sites, pauses int) bool {
	p.screen.erase()
	p.screen.line("\n%s", p.screen.paint(yellow, fmt.Sprintf("Paused: %d unrelated sites failed in a row, so the fault may be this machine's network or browser.", sites)))
	if p.present {
		return p.goesOn(ctx, "Press Enter to go on")
	}
	if pauses >= mostOutages {
		p.screen.line("Stopping. Run the same command again when it is mended.")
		return false
	}
	wait := firstOutageWait
	for range pauses {
		wait *= 3
	}
	p.screen.line("Going on in %s.", wait)
	select {
	case <-time.After(wait):
		return true
	case <-ctx.Done():
		return false
	}
}

func (p *vaultPrompter) Show(ended *batch.Item, left int) {
	if ended == nil {
		p.show("", cell{}, left)
	} else {
		p.show(ended.Site.Key, outcomeCell(ended.Result), left)
	}
}

// show prints a line for the account that has ended, if one is named, and the bar.
func (p *vaultPrompter) show(account string, word cell, left int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.screen
	s.erase()
	if p.left = left; account != "" {
		mark := "✓"
		if word.look != green {
			mark = "✗"
		}
		s.line("  %s %s: %s", s.paint(word.look, mark), account, word.text)
	}
	s.bar(p.total-left, p.total)
}

func (p *vaultPrompter) interrupted() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.screen.erase()
	p.screen.line(stopping)
}

func outcomeCell(result report.Result) cell {
	switch result.Outcome {
	case report.Success:
		return cell{"reset requested", green}
	case report.Ready:
		return cell{"ready", green}
	case report.Unconfirmed, report.Skipped:
		return cell{string(result.Outcome), yellow}
	}
	if result.ReasonCode == report.Interrupted {
		return cell{"interrupted", yellow}
	}
	return cell{spaced(result.Outcome), red}
}
