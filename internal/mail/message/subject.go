package message

import (
	"regexp"
	"strings"
	"unicode"
)

const subjectLength = 80

// secretLike matches a link, a number of four digits or more even in groups, and a word that mixes letters
// and digits. A refused mail has no known secret, and its subject may still hold one.
var secretLike = regexp.MustCompile(`(?i)https?://\S+|\p{Nd}(?:[ -]?\p{Nd}){3,}|[!-~]*(?:[a-z][!-~]*\d|\d[!-~]*[a-z])[!-~]*`)

func shownSubject(subject, secret string) string {
	subject = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case !unicode.IsGraphic(r):
			return -1
		}
		return r
	}, subject)
	if secret != "" {
		// A code may be written in groups.
		characters := strings.Split(secret, "")
		for i, c := range characters {
			characters[i] = regexp.QuoteMeta(c)
		}
		if pattern, err := regexp.Compile(`(?i)` + strings.Join(characters, `[ -]*`)); err == nil {
			subject = pattern.ReplaceAllString(subject, "…")
		}
	}
	shown := []rune(secretLike.ReplaceAllString(strings.Join(strings.Fields(subject), " "), "…"))
	if len(shown) > subjectLength {
		return string(shown[:subjectLength-1]) + "…"
	}
	return string(shown)
}
