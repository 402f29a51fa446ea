// Package spaces trims the text that people copy and paste.
//
// It imports nothing of surefoot.
package spaces

import (
	"strings"
	"unicode"
)

// Trim drops the spaces that copying from a mail or a vault brings along, also invisible ones.
func Trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
}
