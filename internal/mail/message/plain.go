package message

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Programs wrap lines at a width between these. A line that ends before a long word is shorter.
const (
	minWidth     = 60
	maxWidth     = 80
	wrappedProse = 45
)

var (
	bracketedURL = regexp.MustCompile(`(?i)<https?://[^<>]+>`)
	endsInURL    = regexp.MustCompile(`(?i)https?://[^\s<>]*$`)
	restOfURL    = regexp.MustCompile(`^[\w%&=/?#.~+@:-]+$`)
	plainWord    = regexp.MustCompile(`^(\pL\p{Ll}*[.,:]?|[-_=.]{2,})$`)
	footnote     = regexp.MustCompile(`(?m)^ *(\[\d{1,2}\]):? *(<?https?://\S+) *$`)
	fieldLine    = regexp.MustCompile(`^\S+( \S+){0,2} ?:`)
)

func fromPlain(text string) *draft {
	text = bracketedURL.ReplaceAllStringFunc(text, func(found string) string { return strings.Join(strings.Fields(found), "") })
	text = inlineFootnotes(text)
	var whole strings.Builder
	previous, inURL := "", false
	for line := range strings.Lines(text) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		bare := strings.TrimSpace(line)
		inURL = inURL || endsInURL.MatchString(previous)
		switch {
		case inURL && continuesURL(previous, bare):
		case !inURL && continuesSentence(previous, bare):
			whole.WriteString(" ")
		default:
			whole.WriteString("\n")
			inURL = false
		}
		whole.WriteString(bare)
		previous = line
	}
	d := &draft{}
	d.write(whole.String())
	return d
}

// inlineFootnotes moves each URL in a list such as "[1] URL" to the words that refer to it.
func inlineFootnotes(text string) string {
	for _, note := range footnote.FindAllStringSubmatch(text, MaxLinks) {
		if head, tail, _ := strings.Cut(text, note[0]); strings.Contains(head, note[1]) {
			text = strings.Replace(head, note[1], " <"+strings.Trim(note[2], "<>")+"> ", 1) + tail
		}
	}
	return text
}

// continuesURL reports whether a line is the rest of a URL that was cut at a fixed width.
func continuesURL(previous, line string) bool {
	return len(previous) >= minWidth && len(previous) <= maxWidth && len(line) <= len(previous) &&
		restOfURL.MatchString(line) && !plainWord.MatchString(line) && !strings.Contains(line, "://") && !mailAddress.MatchString(line)
}

func continuesSentence(previous, line string) bool {
	last, _ := utf8.DecodeLastRuneInString(previous)
	first, _ := utf8.DecodeRuneInString(line)
	if !unicode.IsLetter(last) && last != ',' || !unicode.IsLetter(first) {
		return false
	}
	if unicode.IsLower(first) && !strings.HasPrefix(line, "http") {
		return utf8.RuneCountInString(previous) >= wrappedProse && (strings.Contains(line, " ") || plainWord.MatchString(line))
	}
	return utf8.RuneCountInString(previous) >= minWidth && strings.Contains(line, " ") && !fieldLine.MatchString(line)
}
