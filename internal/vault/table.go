package vault

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
)

const (
	delimiters = ",;\t|"
	// headerWithin is how many lines of titles and blanks may stand above the header.
	headerWithin = 50
	// maxRecord is far above a row with a long note. Each cell of a longer one would cost memory.
	maxRecord = 1 << 20
)

// readText reads a table if it finds a header, and otherwise a plain list.
func (v *Vault) readText(text []byte, address string) error {
	// Excel for the Mac has ended rows with a carriage return alone.
	for i, b := range text {
		if b == '\r' && !bytes.HasPrefix(text[i+1:], []byte("\n")) {
			text[i] = '\n'
		}
	}
	number := 0
	for line := range bytes.Lines(text) {
		if number++; len(line) > maxRecord {
			return fmt.Errorf("line %d is longer than the limit of %d MiB", number, maxRecord>>20)
		}
	}
	number, rest, secrets := 0, text, false
	for line := range bytes.Lines(text) {
		if number++; number > headerWithin {
			break
		}
		rest = rest[len(line):]
		for _, delimiter := range delimiters {
			cells, _ := newTable(line, delimiter).Read()
			if h := headerOf(cells); h != nil {
				return v.readTable(rest, number, delimiter, h)
			}
			secrets = secrets || len(cells) > 1 && slices.ContainsFunc(cells, func(cell string) bool { return columnOf(cell) == passwordColumn })
		}
	}
	// Read as a list, its passwords could pass for user names.
	if secrets {
		return errors.New("its header does not say which columns hold the website and the user name; name them url and username")
	}
	return v.readList(text, address)
}

func newTable(text []byte, delimiter rune) *csv.Reader {
	table := csv.NewReader(bytes.NewReader(text))
	table.Comma, table.FieldsPerRecord, table.ReuseRecord = delimiter, -1, true
	// Some managers leave a quote inside a password as it is.
	table.LazyQuotes, table.TrimLeadingSpace = true, delimiter != '\t'
	return table
}

func (v *Vault) readTable(text []byte, above int, delimiter rune, h header) error {
	table := newTable(text, delimiter)
	for {
		start := table.InputOffset()
		cells, err := table.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := table.FieldPos(0)
		if record := bytes.TrimSpace(text[start:table.InputOffset()]); bytes.Contains(record, []byte("\n")) && hasOpenQuote(record, delimiter) {
			return fmt.Errorf("line %d opens a quote that is not closed, which hides the rows after it; mend the line, or export it again", above+line)
		}
		// Two exports that were joined repeat the header.
		if blank(cells) || len(cells) == len(h) && columnOf(cells[slices.Index(h, nameColumn)]) == nameColumn && slices.Equal(headerOf(cells), h) {
			continue
		}
		e := h.entry(cells)
		e.row = above + line
		if err := v.add(e); err != nil {
			return err
		}
	}
}

// hasOpenQuote reports whether a record has several lines only because a quote was left open.
func hasOpenQuote(record []byte, delimiter rune) bool {
	strict := newTable(record, delimiter)
	strict.LazyQuotes = false
	_, err := strict.Read()
	return errors.Is(err, csv.ErrQuote)
}
