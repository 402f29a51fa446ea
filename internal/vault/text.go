package vault

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/surefoot/surefoot/internal/page/spaces"
)

const (
	delimiters = ",;\t|"
	// headerWithin is how many lines of titles and blanks may stand above the header.
	headerWithin = 50
	// sampleLines is how many lines show the layout of a file with no header. The first rows may all be notes.
	sampleLines = 1000
	// maxRecord is far above a row with a long note. Each cell of a longer one would cost memory.
	maxRecord = 1 << 20
)

// readText reads a table if it can tell the layout, and otherwise a plain list.
func (v *Vault) readText(text []byte, address string, found rowSecrets) error {
	var original []byte
	if found != nil {
		original = bytes.Clone(text)
		defer clear(original)
	}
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
	switch t, err := tableIn(text); {
	case err != nil:
		return err
	case t == nil:
		return v.readList(text, address)
	case found != nil:
		if err := found.readTable(*t, original); err != nil {
			return err
		}
		fallthrough
	default:
		return v.readTable(*t)
	}
}

// tableIn finds a header, or the layout of Enpass or Keeper, which have none. It returns nil if there is neither.
func tableIn(text []byte) (*table, error) {
	var doubtful *table
	number, rest, secrets, keeper := 0, text, false, map[rune]int{}
	for line := range bytes.Lines(text) {
		if number++; number > sampleLines {
			break
		}
		rest = rest[len(line):]
		for _, delimiter := range delimiters {
			cells, _ := newReader(line, delimiter).Read()
			if isEnpassRow(cells) {
				return &table{text: text, delimiter: delimiter}, nil
			}
			if h := headerOf(cells); h != nil && number <= headerWithin && keeper[delimiter] <= 0 && doubtful == nil && !slices.ContainsFunc(cells, isData) {
				t := &table{text: rest, above: number, delimiter: delimiter, header: h, labels: cells}
				if !couldBeLabels(h) {
					return t, nil
				}
				doubtful = t
			}
			keeper[delimiter] += keeperEvidence(cells)
			secrets = secrets || len(cells) > 1 && slices.ContainsFunc(cells, func(cell string) bool { return columnOf(cell) == passwordColumn })
		}
	}
	if doubtful != nil {
		return doubtful, nil
	}
	for _, delimiter := range delimiters {
		if keeper[delimiter] > 0 {
			return &table{text: text, delimiter: delimiter, header: keeperHeader}, nil
		}
	}
	// Read as a list, its passwords could pass for user names.
	if secrets {
		return nil, errors.New("its header does not say which columns hold the website and the user name; name them url and username")
	}
	return nil, nil
}

// isData reports whether a cell holds what no header does.
func isData(cell string) bool { return hasScheme(cell) || isPublicAddress(spaces.Trim(cell)) }
