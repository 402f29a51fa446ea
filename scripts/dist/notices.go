package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const preface = `surefoot contains the works below. Each is unchanged, and its source is at the
address under its name. The licence of surefoot itself is in LICENSE.

golang.org/x/net holds the Public Suffix List, whose source is at
https://publicsuffix.org/list/. It is under the Mozilla Public License 2.0, which
is at https://mozilla.org/MPL/2.0/.
`

// notices returns the legal texts of the works. It fails for any that has no licence.
func notices(works []work) (string, error) {
	text := []byte(preface)
	var faults []error
	for _, w := range works {
		text = fmt.Appendf(text, "\n%s\n%s\n%s\n", strings.Repeat("=", 78), w.name, w.source)
		licensed := false
		for _, name := range w.legalFiles() {
			data, err := os.ReadFile(filepath.Join(w.root, name))
			words := strings.Trim(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
			faults = append(faults, err)
			text = fmt.Appendf(text, "\n--- %s\n\n%s\n", filepath.ToSlash(name), words)
			licensed = licensed || filepath.Dir(name) == "." && licenceName.MatchString(name) && strings.TrimSpace(words) != ""
		}
		if !licensed {
			faults = append(faults, fmt.Errorf("%s has no licence file in %s, so it may not be handed on; ask its authors for one, or do without it", w.name, w.root))
		}
	}
	return string(text), errors.Join(faults...)
}

var (
	licenceName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying)([-._].*)?$`)
	noticeName  = regexp.MustCompile(`(?i)^(notice|patents|copyright)([-._].*)?$`)
	codeName    = regexp.MustCompile(`\.(go|[cm]?js|tsx?|map|json)$`)
)

// legalFiles returns the licences and notices in each folder from the work's root down to the code that is used.
func (w work) legalFiles() (names []string) {
	folders := []string{"."}
	for _, used := range w.used {
		for folder, _ := filepath.Rel(w.root, used); !slices.Contains(folders, folder); folder = filepath.Dir(folder) {
			folders = append(folders, folder)
		}
	}
	slices.Sort(folders)
	for _, folder := range folders {
		entries, _ := os.ReadDir(filepath.Join(w.root, folder))
		for _, entry := range entries {
			if name := entry.Name(); !entry.IsDir() && !codeName.MatchString(name) && (licenceName.MatchString(name) || noticeName.MatchString(name)) {
				names = append(names, filepath.Join(folder, name))
			}
		}
	}
	return names
}
