package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/surefoot/surefoot/internal/batch"
	"github.com/surefoot/surefoot/internal/report"
	"github.com/surefoot/surefoot/internal/vault"
)

// printPlan returns the number of accounts that are still to do.
func printPlan(s *screen, v *vault.Vault, items []*batch.Item) (toDo int) {
	var rows [][]cell
	merged := 0
	for _, item := range items {
		note := ""
		if merged += len(item.Rows) - 1; !item.Earlier.IsZero() {
			note = "done " + ago(item.Earlier)
		} else if toDo++; len(item.Others) > 0 {
			note = "also saved for " + strings.Join(item.Others, ", ") + ", which is not asked"
		}
		rows = append(rows, []cell{{text: rowsOf(item, ",")}, {text: item.Site.Key}, {text: item.Identity}, {note, faint}})
	}
	s.table("ROW|SITE|ACCOUNT|", rows)
	printSkipped(s, v.Skipped)
	s.line("\n%s: %s, %s merged, %d skipped.", counted(v.Rows, "row", "rows"), counted(len(items), "account", "accounts"),
		counted(merged, "duplicate", "duplicates"), len(v.Skipped))
	if done := len(items) - toDo; done > 0 {
		s.line("%d done in an earlier run will not be asked twice, unless you add --again.", done)
	}
	return toDo
}

func rowsOf(item *batch.Item, between string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(item.Rows), "[]"), " ", between)
}

func printSkipped(s *screen, skipped []vault.Skip) {
	var rows [][]cell
	for _, skip := range skipped {
		rows = append(rows, []cell{{text: fmt.Sprint(skip.Row)}, {text: skip.Reason}, {text: skip.Title}})
	}
	if len(rows) > 0 {
		s.line("")
		s.table("ROW|SKIPPED BECAUSE|TITLE", rows)
	}
}

// A vaultPerson shows a batch, and puts its questions to whoever is there.
type vaultPerson struct {
	screen  *screen
	answers *bufio.Reader
	// present is set when a person can both see and answer.
	present     bool
	total, left int
}

func newVaultPerson(a *app) *vaultPerson {
	file, ok := a.in.(*os.File)
	return &vaultPerson{screen: a.err, answers: bufio.NewReader(a.in), present: ok && term.IsTerminal(int(file.Fd())) && a.err.terminal()}
}

func (s *screen) terminal() bool {
	file, ok := s.w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (p *vaultPerson) ask(ctx context.Context, question string) (string, error) {
	p.erase()
	fmt.Fprint(p.screen.w, p.screen.paint(bold, question), " ")
	answer, err := unlessInterrupted(ctx, func() (string, error) {
		line, err := p.answers.ReadSlice('\n')
		if len(line) > 0 {
			err = nil
		}
		return strings.ToLower(strings.TrimSpace(string(line))), err
	})
	if err != nil || !p.present {
		p.screen.line("")
	}
	return answer, err
}

func (p *vaultPerson) agrees(ctx context.Context) (bool, error) {
	answer, err := p.ask(ctx, fmt.Sprintf("Ask for %s? [y/N]", counted(p.total, "password reset", "password resets")))
	if errors.Is(err, io.EOF) {
		return false, errors.New("nothing was sent, as nobody answered; in a script, add --yes")
	}
	return answer == "y" || answer == "yes", nil
}

func (p *vaultPerson) goesOn(ctx context.Context, question string) bool {
	answer, err := p.ask(ctx, question+", or q to stop for now:")
	if err != nil || strings.HasPrefix(answer, "q") || strings.HasPrefix(answer, "n") {
		return false
	}
	p.Show(nil, p.left)
	return true
}

func (p *vaultPerson) NextWave(ctx context.Context, sent, left int) bool {
	p.erase()
	p.screen.line("\n%s sent. Reset links expire, so open those mails now.", counted(sent, "request was", "requests were"))
	return p.goesOn(ctx, fmt.Sprintf("%d to go. Press Enter for the next wave", left))
}

const (
	// Alone, it waits 10, 30 and 90 seconds, which rides out a router's restart.
	firstOutageWait = 10 * time.Second
	mostOutages     = 3
)

func (p *vaultPerson) Outage(ctx context.Context, sites, pauses int) bool {
	p.erase()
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

func (p *vaultPerson) Show(ended *batch.Item, left int) {
	s := p.screen
	p.erase()
	if p.left = left; ended != nil {
		mark, word := "✓", outcomeCell(ended.Result)
		if word.look != green {
			mark = "✗"
		}
		s.line("  %s %s: %s", s.paint(word.look, mark), ended.Site.Key, word.text)
	}
	if s.live && p.total > 0 {
		width := min(max(s.width-24, 10), 40)
		full := width * (p.total - left) / p.total
		fmt.Fprintf(s.w, "  %s%s %d of %d", strings.Repeat("█", full), s.paint(faint, strings.Repeat("░", width-full)), p.total-left, p.total)
	}
}

func (p *vaultPerson) erase() {
	if p.screen.live {
		fmt.Fprint(p.screen.w, "\r\x1b[K")
	}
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
	return cell{strings.ReplaceAll(string(result.Outcome), "_", " "), red}
}
