package cli

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

// A cell is one entry of a table.
type cell struct {
	text string
	look style
}

// table prints rows under a header, whose titles are parted by "|". Text of
// any length or script belongs in the last column, which is not padded.
func (s *screen) table(header string, rows [][]cell) {
	var titles []cell
	for title := range strings.SplitSeq(header, "|") {
		titles = append(titles, cell{title, faint})
	}
	rows = append([][]cell{titles}, rows...)
	widths := make([]int, len(titles))
	for _, row := range rows {
		for i, c := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(c.text))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, c := range row {
			line.WriteString(string(s.paint(c.look, c.text)))
			line.WriteString(strings.Repeat(" ", widths[i]-utf8.RuneCountInString(c.text)+2))
		}
		s.line("%s", styled(strings.TrimRight(line.String(), " ")))
	}
}

// field prints a labelled value, line by line. An empty one is left out.
func (s *screen) field(label, text string) {
	for line := range strings.Lines(text) {
		s.line("  %s %s", s.paint(faint, fmt.Sprintf("%-15s", label)), strings.TrimRight(line, "\r\n"))
		label = ""
	}
}

// counted gives a number with its noun, as in "1 hit" and "2 misses".
func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func ago(t time.Time) string {
	switch since := time.Since(t); {
	case t.IsZero():
		return "-"
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return fmt.Sprintf("%d min ago", int(since.Minutes()))
	case since < 48*time.Hour:
		return fmt.Sprintf("%d h ago", int(since.Hours()))
	default:
		return fmt.Sprintf("%d days ago", int(since.Hours()/24))
	}
}
