package advice

import (
	"fmt"
	"regexp"
	"strings"
)

// A Wording maps phrases of this package to a front end's own. Where a phrase has a %s, so has its replacement.
type Wording map[string]string

// word is what a %s stands for. The punctuation after it is the sentence's.
const word = `(\S*[^\s.,;:])`

// Apply returns the message with each phrase replaced.
func (w Wording) Apply(message string) string {
	for phrase, own := range w {
		before, after, hasWord := strings.Cut(phrase, "%s")
		switch {
		case !strings.Contains(message, before) || !strings.Contains(message, after):
		case hasWord:
			pattern := regexp.MustCompile(regexp.QuoteMeta(before) + word + regexp.QuoteMeta(after))
			message = pattern.ReplaceAllString(message, fmt.Sprintf(own, "${1}"))
		default:
			message = strings.ReplaceAll(message, phrase, own)
		}
	}
	return message
}

// ApplyAll returns a copy of the messages with each phrase replaced. It is nil only if they are.
func (w Wording) ApplyAll(messages []string) []string {
	reworded := messages[:0:0]
	for _, message := range messages {
		reworded = append(reworded, w.Apply(message))
	}
	return reworded
}
