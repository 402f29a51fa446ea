package vault

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

//go:embed bins.txt
var binNames string

var bins = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for line := range strings.Lines(binNames) {
		if !strings.HasPrefix(line, "#") {
			for name := range strings.SplitSeq(line, ";") {
				names[bare(norm.NFD.String(name))] = true
			}
		}
	}
	return names
})

// groupSkipReason says why the rows in a group such as "Root/Recycle Bin/Old" are skipped, or is "".
func groupSkipReason(path string) string {
	groups := strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
	switch {
	case slices.ContainsFunc(groups, func(group string) bool { return bins()[bare(norm.NFD.String(group))] }):
		return isTrashed
	case strings.ContainsRune(path, utf8.RuneError):
		return "its group is not UTF-8, and may be the trash; save the file as CSV UTF-8"
	}
	return ""
}
