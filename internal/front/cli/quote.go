package cli

import (
	"regexp"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
)

var quoted = regexp.MustCompile(`"(\\.|[^"\\])*"|“[^”]*”`)

// readable writes the placeholders in a page's words as an editor marks a cut: __IDENTITY__ becomes [identity].
func readable(words string) string {
	return script.Placeholder.ReplaceAllStringFunc(words, func(name string) string { return "[" + strings.ToLower(strings.Trim(name, "_")) + "]" })
}

// readableQuotes does the same to the quoted parts of a text of ours.
func readableQuotes(text string) string { return quoted.ReplaceAllStringFunc(text, readable) }
