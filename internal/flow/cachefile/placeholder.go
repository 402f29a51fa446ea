package cachefile

import (
	"fmt"
	"regexp"
	"strings"
)

// Secret stands for a secret that some test has typed.
const Secret = "__SECRET__"

// NamedSecret stands for the secret that is the nth in the entry's own intent, from 1.
func NamedSecret(n int) string { return fmt.Sprintf("__SECRET_%d__", n) }

// A fingerprint's content has them in lower case.
var placeholders = regexp.MustCompile(`(?i)__SECRET(_\d+)?__`)

// HasSecret reports whether a stored text has a placeholder of a secret.
func HasSecret(stored string) bool {
	return strings.Contains(stored, "__") && placeholders.MatchString(stored)
}

// Fill returns what the placeholders must stand for if a stored text is to equal another.
func Fill(stored, text string) (secrets []string, fits bool) {
	if !HasSecret(stored) {
		return nil, stored == text
	}
	parts := placeholders.Split(stored, -1)
	if !strings.HasPrefix(text, parts[0]) || !strings.HasSuffix(text, parts[len(parts)-1]) {
		return nil, false
	}
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	pattern, err := regexp.Compile("(?s)^" + strings.Join(parts, "(.+?)") + "$")
	if err != nil {
		return nil, false
	}
	found := pattern.FindStringSubmatch(text)
	if found == nil {
		return nil, false
	}
	return found[1:], true
}

func fits(stored, text string) bool {
	_, fits := Fill(stored, text)
	return fits
}

// hides reports whether l is the other with its secrets taken out, as a shard that typed them has it.
func (l *Learned) hides(other *Learned) bool {
	a, b := l.Fingerprint, other.Fingerprint
	return a.Role == b.Role && fits(a.Name, b.Name) && fits(a.Content, b.Content) && l.Element.XPath == other.Element.XPath &&
		l.secrets() > other.secrets()
}

func (l *Learned) secrets() int {
	return len(placeholders.FindAllString(fmt.Sprint(*l.Element, l.Rivals), -1))
}
