package vault

import (
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/page/spaces"
)

// enpassEntry reads a row of Enpass's CSV: a title, then pairs of a label and a value, then perhaps a note.
func enpassEntry(cells []string) entry {
	var e entry
	for i := 1; i+1 < len(cells); i += 2 {
		switch label := spaces.Trim(cells[i]); {
		case strings.HasPrefix(label, "*"): // a secret
		case columnOf(label) == urlColumn:
			e.urls = append(e.urls, cells[i+1])
		case columnOf(label) == nameColumn:
			e.names = append(e.names, cells[i+1])
		}
	}
	// A row with no such label may be of another layout, whose first cell could be anything.
	if len(e.urls)+len(e.names) > 0 {
		e.title = cells[0]
	}
	return e
}

func isEnpassRow(cells []string) bool {
	// Keeper has labels too, from its eighth cell on.
	labelledEarly := len(enpassEntry(cells[:min(len(cells), 7)]).names) > 0 || len(cells) > 1 && columnOf(cells[1]) != otherColumn
	if !labelledEarly {
		return false
	}
	e := enpassEntry(cells)
	sites, _ := sitesIn(e.urls)
	return len(sites) > 0 && len(e.names) > 0
}

// couldBeLabels reports whether a header could as well be a row of Enpass, with its labels in every second cell.
func couldBeLabels(h header) bool {
	for pair := range slices.Chunk(h, 2) {
		if pair[0] == urlColumn || pair[0] == nameColumn {
			return false
		}
	}
	return true
}
