package vault

import (
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/vault/secrets"
)

var (
	// passwordReference is a whole password that KeePass takes from another row.
	passwordReference = regexp.MustCompile(`(?i)^\{REF:P@([TUAI]):([^{}]+)\}$`)
	// ownPlaceholder is what KeePass fills in from the row's other fields.
	ownPlaceholder = regexp.MustCompile(`(?i)\{(S:[^{}]+|TITLE|USERNAME|URL|NOTES)\}`)
)

// keeperFields is the place of the first label among Keeper's cells.
const keeperFields = 7

// readTable takes the file as it was before its line breaks were made alike.
func (found rowSecrets) readTable(t table, original []byte) error {
	t.original = original[len(original)-len(t.text):]
	saved, others := map[int]secrets.Entry{}, references{}
	err := t.eachRow(func(line int, cells []string) {
		if t.header != nil && t.header.misfit(cells) != "" {
			return
		}
		e := t.entry(cells)
		e.row, saved[line] = line, t.secrets(cells)
		others.add(e)
	})
	for row, s := range saved {
		for range longestChain {
			if parts := passwordReference.FindStringSubmatch(s.Password); parts != nil {
				if from := others[referenceKey(strings.ToUpper(parts[1])[0], parts[2])]; from != nil {
					s.Password = saved[from.row].Password
				}
			}
		}
		if ownPlaceholder.MatchString(s.Password) {
			s.Password = ""
		}
		found.set(row, s)
	}
	return err
}

func (t table) secrets(cells []string) (s secrets.Entry) {
	var pairs []string
	switch {
	case t.header == nil: // Enpass
		pairs = cells[1:]
	case t.labels == nil: // Keeper
		s.Password, pairs = cells[slices.Index(t.header, passwordColumn)], cells[min(keeperFields, len(cells)):]
	}
	for i, label := range t.labels[:min(len(t.labels), len(cells))] {
		switch {
		case strings.HasPrefix(bare(label), "rffields"):
			s.Password = unescaped(s.Password)
			takeRoboFormFields(&s, cells[i:])
		case t.header[i] == fieldsColumn:
			pairs = cells[i:]
		default:
			takeField(&s, label, cells[i])
		}
	}
	for i := 0; i+1 < len(pairs); i += 2 {
		takeField(&s, pairs[i], pairs[i+1])
	}
	return s
}

// takeRoboFormFields reads the two forms that roboFormName describes.
func takeRoboFormFields(s *secrets.Entry, fields []string) {
	for _, field := range fields {
		for _, parts := range [][]string{strings.SplitN(field, ",", 5), strings.SplitN(field, ":", 3)} {
			if last := len(parts) - 1; last >= 2 && (parts[last-1] == "pwd" || parts[last-1] == "txt") {
				takeField(s, parts[0], parts[last])
			}
		}
	}
}
