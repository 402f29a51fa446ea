package cli

import (
	"fmt"
	"strings"
)

// A bar shows on a terminal how much of a batch is done, below the lines that tell of it.
type bar struct {
	screen      *screen
	done, total int
}

func newBar(s *screen, total int) *bar {
	b := &bar{screen: s, total: total}
	b.draw()
	return b
}

// step counts one more, whose lines tell prints.
func (b *bar) step(tell func()) {
	b.erase()
	tell()
	b.done++
	b.draw()
}

func (b *bar) draw() {
	if b.screen.live {
		width := min(30, max(b.screen.width-16, 5))
		full := width * b.done / max(b.total, 1)
		fmt.Fprintf(b.screen.w, "%s%s %d/%d", strings.Repeat("█", full), b.screen.paint(faint, strings.Repeat("░", width-full)), b.done, b.total)
	}
}

func (b *bar) erase() {
	if b.screen.live {
		fmt.Fprint(b.screen.w, "\r\x1b[K")
	}
}
