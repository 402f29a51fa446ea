package cli

import (
	"fmt"
	"sync"
	"time"

	"github.com/surefoot/surefoot/internal/flow/report"
)

// A progress shows a run's events: plain lines in a pipe, and on a terminal a spinner below them.
type progress struct {
	screen  *screen
	mu      sync.Mutex
	status  string
	frame   int
	stopped bool
	// note is what the gate said of the step that comes next.
	note string
}

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

func newProgress(s *screen) *progress {
	p := &progress{screen: s, status: "starting the browser"}
	if s.live {
		p.tick()
	}
	return p
}

func (p *progress) tick() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stopped {
		return
	}
	p.frame++
	p.screen.erase()
	fmt.Fprint(p.screen.w, p.screen.paint(faint, fmt.Sprintf("  %c %.*s", spinner[p.frame%len(spinner)], max(p.screen.width-6, 20), p.status)))
	time.AfterFunc(100*time.Millisecond, p.tick)
}

func (p *progress) show(event report.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := p.screen
	p.screen.erase()
	switch event.Kind {
	case report.Began:
		s.line("%s", s.paint(faint, event.Text))
	case report.Decided:
		p.decided(event.Decision)
	case report.Acted:
		s.line("  %s %s%s", s.paint(green, "✓"), readableQuotes(event.Text), s.paint(yellow, p.note))
		p.note, p.status = "", "looking at the page"
	case report.HandedOver:
		s.line("  %s", s.paint(yellow, event.Text))
		p.status = "waiting for you"
	default:
		if p.status = event.Text; !s.live {
			s.line("  %s", event.Text)
		}
	}
}

func (p *progress) decided(d *report.Decision) {
	reason := spaced(d.Reason)
	switch {
	case d.Decision == report.Refused:
		if d.Reason == report.Cold {
			reason = d.Detail
		}
		p.screen.line("  %s %s (%s)", p.screen.paint(red, "✗"), readableQuotes(d.Intent), readableQuotes(reason))
	case d.Decision == report.Resolved && d.Reason != report.Cold:
		p.note = " (healed: " + reason + ")"
	}
}

func (p *progress) stop() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopped = true
	p.screen.erase()
}
