package cli

import (
	"io"
	"os"
)

// A terminal is a command's input and output, which may also be files or pipes.
type terminal struct {
	in       io.Reader
	out, err *screen
	json     bool
}

func standardTerminal() terminal {
	return terminal{in: os.Stdin, out: newScreen(os.Stdout), err: newScreen(os.Stderr)}
}

// textScreen returns the screen for a report in words, which with --json must leave standard output to the object.
func (t *terminal) textScreen() *screen {
	if t.json {
		return t.err
	}
	return t.out
}

// print writes the object with --json, and otherwise one line.
func (t *terminal) print(object any, format string, args ...any) {
	if t.json {
		t.out.json(object)
	} else {
		t.out.line(format, args...)
	}
}

// printList writes the object with --json, and otherwise the table, or the line for an empty one.
func (t *terminal) printList(object any, header string, rows [][]cell, empty string) {
	if t.json || len(rows) == 0 {
		t.print(object, "%s", empty)
	} else {
		t.out.table(header, rows)
	}
}
