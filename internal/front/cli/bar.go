package cli

import (
	"fmt"
	"strings"
)

// bar shows on a terminal how much of a batch is done. It is to be erased before the next line.
func (s *screen) bar(done, total int) {
	if s.live && total > 0 {
		width := min(max(s.width-24, 5), 40)
		full := width * done / total
		fmt.Fprintf(s.w, "  %s%s %d of %d", strings.Repeat("█", full), s.paint(faint, strings.Repeat("░", width-full)), done, total)
	}
}
