package vault

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
)

// A table is the rows of a CSV file, below its header if it has one.
type table struct {
	text []byte
	// above is the number of lines before text.
	above     int
	delimiter rune
	// header is nil if each row names its own fields.
	header header
	// labels are the header's own cells, if the file has them.
	labels []string
	// original is text before its line breaks were made alike. If it is set, rows are visited with their exact cells.
	original []byte
}

func newReader(text []byte, delimiter rune) *csv.Reader {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = delimiter, -1, true
	// Some managers leave a quote inside a password as it is.
	reader.LazyQuotes, reader.TrimLeadingSpace = true, delimiter != '\t'
	return reader
}

func (v *Vault) readTable(t table) error {
	if bytes.Count(t.text, []byte("\n")) >= maxRows {
		if err := t.eachRow(func(int, []string) {}); err != nil {
			return err
		}
	}
	others := sync.OnceValue(func() references {
		found := references{}
		_ = t.eachRow(func(_ int, cells []string) { found.add(t.entry(cells)) }) // the walk below reports the error
		return found
	})
	return t.eachRow(func(line int, cells []string) {
		e := t.entry(cells)
		e.row = line
		e.resolve(others)
		v.add(e)
	})
}

func (t table) entry(cells []string) entry {
	if t.header == nil {
		return enpassEntry(cells)
	}
	return t.header.entry(cells)
}

// eachRow visits the rows that are not empty, up to the limit.
func (t table) eachRow(visit func(line int, cells []string)) error {
	reader, h := newReader(t.text, t.delimiter), t.header
	for rows := 0; ; {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := reader.FieldPos(0)
		if record := bytes.TrimSpace(t.text[start:reader.InputOffset()]); bytes.Contains(record, []byte("\n")) && hasOpenQuote(record, t.delimiter) {
			return fmt.Errorf("line %d opens a quote that is not closed, which hides the rows after it; mend the line, or export it again", t.above+line)
		}
		// Two exports that were joined repeat the header.
		if blank(cells) || len(cells) == len(h) && isHeaderAgain(cells, h) {
			continue
		}
		if rows++; rows > maxRows {
			return errTooManyRows
		}
		if t.original != nil {
			restore(cells, t.original[start:reader.InputOffset()], t.delimiter)
		}
		visit(t.above+line, cells)
	}
}

func isHeaderAgain(cells []string, h header) bool {
	name := cells[slices.Index(h, nameColumn)]
	return !IsAddress(name) && columnOf(name) == nameColumn && slices.Equal(headerOf(cells), h)
}

// hasOpenQuote reports whether a record has several lines only because a quote was left open.
func hasOpenQuote(record []byte, delimiter rune) bool {
	strict := newReader(record, delimiter)
	strict.LazyQuotes = false
	_, err := strict.Read()
	return errors.Is(err, csv.ErrQuote)
}
