package vault

import (
	"regexp"
	"strings"
	"unicode"
)

var lineBreak = regexp.MustCompile(`\r\n|\r|\n`)

// restore puts back what reading a CSV record takes from its cells, and a password may hold: the
// carriage returns in a quoted cell, and the spaces at the start of one without quotes.
func restore(cells []string, record []byte, delimiter rune) {
	text := strings.TrimLeft(string(record), "\r\n")
	breaks := lineBreak.FindAllString(text, -1)
	text = lineBreak.ReplaceAllString(text, "\n")
	lines := strings.Split(text, "\n")
	reader := newReader([]byte(text), delimiter)
	if again, _ := reader.Read(); len(again) != len(cells) {
		return
	}
	spaces, padded := make([]string, len(cells)), true
	for i, cell := range cells {
		line, column := reader.FieldPos(i)
		before, from := lines[line-1][:column-1], lines[line-1][column-1:]
		space := before[len(strings.TrimRightFunc(before, func(r rune) bool { return r != delimiter && unicode.IsSpace(r) })):]
		// Spaces after every delimiter belong to the layout.
		padded = padded && (i == 0 || cell == "" || space != "")
		if !strings.HasPrefix(from, `"`) {
			spaces[i] = space
		}
		parts := strings.SplitAfter(cell, "\n")
		for n := range len(parts) - 1 {
			parts[n] = strings.TrimSuffix(parts[n], "\n") + breaks[line-1+n]
		}
		cells[i] = strings.Join(parts, "")
	}
	if !padded {
		for i := range cells {
			cells[i] = spaces[i] + cells[i]
		}
	}
}
