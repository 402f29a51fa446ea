package cli

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/page/site"
)

// A cell is one entry of a table.
type cell struct {
	text string
	look style
}

// table prints rows under a header, whose titles are parted by "|". Text of
// any length or script belongs in the last column, which is not padded. Each row has a cell for each title.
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
	last := len(titles) - 1
	indent := 2 * last
	for _, width := range widths[:last] {
		indent += width
	}
	for _, row := range rows {
		var line strings.Builder
		for i, c := range row[:last] {
			line.WriteString(string(s.paint(c.look, c.text)))
			line.WriteString(strings.Repeat(" ", widths[i]-utf8.RuneCountInString(c.text)+2))
		}
		s.printIndented(line.String(), indent, row[last])
	}
}

// A narrower column of text is harder to read than one below its row.
const narrowestColumn = 30

// printIndented prints text after a head that is so many columns wide. On a terminal it breaks between words.
func (s *screen) printIndented(head string, indent int, c cell) {
	if c.text == "" {
		s.line("%s", styled(strings.TrimRight(head, " ")))
		return
	}
	if room := s.width - indent; s.width > 0 && room < min(narrowestColumn, utf8.RuneCountInString(c.text)) && indent > 4 {
		s.printIndented(head, 0, cell{})
		head, indent = "    ", 4
	}
	for _, part := range s.wrap(c.text, indent) {
		s.line("%s%s", styled(head), s.paint(c.look, part))
		head = strings.Repeat(" ", indent)
	}
}

// wrap parts text into the lines that fit after an indent. A word is never cut, as it may be a URL.
func (s *screen) wrap(text string, indent int) (lines []string) {
	for word := range strings.SplitSeq(text, " ") {
		if end := len(lines) - 1; end >= 0 && (s.width <= 0 || indent+utf8.RuneCountInString(lines[end]+" "+word) <= s.width) {
			lines[end] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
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

func longestKey(sites []site.Site) (width int) {
	for _, s := range sites {
		width = max(width, len(s.Key))
	}
	return width
}
