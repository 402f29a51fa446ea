package vault

import (
	"regexp"
	"strings"

	"github.com/surefoot/surefoot/internal/page/spaces"
)

var (
	// placeholder finds KeePass's {TITLE} and %NAME%, and the forms that templates use.
	placeholder = regexp.MustCompile(`\{.*\}|\{(?i:REF|S):|%[A-Z_]{3,}%|__[A-Z]+__|^<[^@]*>$|^\$[A-Z_]{3,}$`)
	// keePassField is a field of the row itself, or {REF:wanted@searched:text} for that of another.
	keePassField = regexp.MustCompile(`(?i)\{(?:TITLE|USERNAME|URL|REF:[TUA]@[TUAI]:[^{}]+)\}`)
)

// longestChain bounds references to references, which may also form a circle.
const longestChain = 5

func hasPlaceholder(text string) bool {
	return strings.ContainsAny(text, "{%_<$") && placeholder.MatchString(text)
}

// references finds a row by a field's letter and text, as in "T:mail". It has nil where several rows fit.
type references map[string]*entry

func (r references) add(e entry) {
	// A deleted copy must not make the live row ambiguous, or stand in for it.
	if e.skipReason != "" {
		return
	}
	for _, letter := range []byte("TUAI") {
		key := referenceKey(letter, e.field(letter))
		if _, taken := r[key]; taken {
			r[key] = nil
		} else {
			r[key] = &e
		}
	}
}

func referenceKey(letter byte, text string) string {
	if letter == 'I' {
		text = bare(text)
	}
	return string(letter) + ":" + strings.ToLower(spaces.Trim(text))
}

// field returns a field by KeePass's letter for it. An entry has no password or notes to give.
func (e *entry) field(letter byte) string {
	switch {
	case letter == 'T':
		return e.title
	case letter == 'I':
		return e.id
	case letter == 'U' && len(e.names) > 0:
		return e.names[0]
	case letter == 'A' && len(e.urls) > 0:
		return e.urls[0]
	}
	return ""
}

// resolve fills in the KeePass placeholders whose text is in the export, and leaves the others.
func (e *entry) resolve(others func() references) {
	for i := range e.names {
		e.names[i] = e.expand(e.names[i], others, longestChain)
	}
	for i, url := range e.urls {
		// A query is dropped anyway, and a user name does not belong in a stored address.
		if !strings.Contains(strings.ToUpper(url), "{USERNAME}") {
			e.urls[i] = e.expand(url, others, longestChain)
		}
	}
}

func (e *entry) expand(text string, others func() references, depth int) string {
	// Each placeholder could stand for many more, so their number is bounded as well.
	if n := strings.Count(text, "{"); n == 0 || n > 3 || depth == 0 || len(text) > longestIdentity {
		return text
	}
	return keePassField.ReplaceAllStringFunc(text, func(found string) string {
		name := strings.ToUpper(found)
		from, letter := e, map[string]byte{"{TITLE}": 'T', "{USERNAME}": 'U', "{URL}": 'A'}[name]
		if strings.HasPrefix(name, "{REF:") {
			from, letter = others()[referenceKey(name[7], found[9:len(found)-1])], name[5]
		}
		if from == nil || from.field(letter) == "" || len(from.field(letter)) > longestIdentity {
			return found
		}
		return from.expand(from.field(letter), others, depth-1)
	})
}
