package mask

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/flow/script"
)

// A secret is one value, and the ways in which a page may spell it.
type secret struct {
	placeholder, value string
	// stem is a piece of the value that most encodings, and a change of case, leave alone. Text
	// without it, and without an escape, need not be matched against the pattern.
	stem    string
	pattern func() *regexp.Regexp
	// encoded are the base64 and hex forms, which have no word boundaries.
	encoded []string
}

var entities = map[rune]string{'\'': "apos", '"': "quot", '&': "amp", '<': "lt", '>': "gt", '@': "commat", '+': "plus"}

// An encoded form shorter than this would turn up by chance.
const shortestEncoded = 8

func newSecret(placeholder, value string) *secret {
	s := &secret{placeholder: placeholder, value: value}
	for _, word := range strings.FieldsFunc(strings.ToLower(value), func(r rune) bool { return r > unicode.MaxASCII || !inWord(r) }) {
		if len(word) > len(s.stem) {
			s.stem = word
		}
	}
	s.pattern = sync.OnceValue(func() *regexp.Regexp {
		var all strings.Builder
		for _, r := range value {
			all.WriteString("(?:" + strings.Join(spellings(r), "|") + ")")
		}
		pattern := regexp.MustCompile("(?i)" + all.String())
		// A last "%" or "&" is also how its own escape begins.
		pattern.Longest()
		return pattern
	})
	forms := []string{hex.EncodeToString([]byte(value)), strings.ToUpper(hex.EncodeToString([]byte(value)))}
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		forms = append(forms, encoding.EncodeToString([]byte(value)))
		// Inside longer data the value starts at any of three offsets, and shares its outer letters with its neighbours.
		for offset := range 3 {
			whole := encoding.EncodeToString(append(make([]byte, offset), value...))
			forms = append(forms, whole[min((offset*8+5)/6, len(whole)-1):max((offset+len(value))*8/6, (offset*8+5)/6)])
		}
	}
	for _, form := range forms {
		if len(form) >= shortestEncoded {
			s.encoded = append(s.encoded, form)
		}
	}
	return s
}

// spellings returns patterns for a character as itself, and as a URL, HTML or a script escapes it.
func spellings(r rune) []string {
	all := []string{regexp.QuoteMeta(string(r))}
	for _, form := range []rune{unicode.ToLower(r), unicode.ToUpper(r)} {
		var escaped string
		for _, b := range []byte(string(form)) {
			escaped += fmt.Sprintf("%%(?:25)*%02x", b)
		}
		all = append(all, regexp.QuoteMeta(string(form)), escaped, fmt.Sprintf(`&#0*%d;|&#x0*%x;|\\+u%04x`, form, form, form))
		if unicode.ToLower(r) == unicode.ToUpper(r) {
			break
		}
	}
	if !inWord(r) {
		all = append(all, `\\+`+regexp.QuoteMeta(string(r)))
	}
	if name := entities[r]; name != "" {
		all = append(all, "&"+name+";")
	}
	switch r {
	case '+', ' ':
		all = append(all, `[+ ]|%(?:25)*2[0b]`) // a query that was decoded once too often, or too seldom
	case '\'':
		all = append(all, "’")
	}
	return all
}

func (s *secret) mask(text string) string {
	if len(text) < utf8.RuneCountInString(s.value) {
		return text
	}
	for _, form := range s.encoded {
		text = strings.ReplaceAll(text, form, s.placeholder)
	}
	if !strings.ContainsAny(text, `%\`) && !strings.Contains(text, "&#") && !strings.Contains(strings.ToLower(text), s.stem) {
		return text
	}
	var masked strings.Builder
	done := 0
	for from := 0; ; {
		match := s.pattern().FindStringIndex(text[from:])
		if match == nil {
			break
		}
		if start, end := from+match[0], from+match[1]; s.standsAlone(text[:start], text[start:end], text[end:]) {
			masked.WriteString(text[done:start] + s.placeholder)
			done, from = end, end
		} else {
			// One that does stand alone may begin inside it. Of a run of backslashes, only the last is worth a try.
			_, size := utf8.DecodeRuneInString(text[start:])
			from = max(start+size, end-len(strings.TrimLeft(text[start:end], `\`))-1)
		}
	}
	return masked.String() + text[done:]
}

var endsInEscape = regexp.MustCompile(`(%(25)*[0-9A-Fa-f]{2}|\\[nrt]|\\u[0-9A-Fa-f]{4})$`)

// standsAlone reports whether a match is a whole token.
func (s *secret) standsAlone(before, match, after string) bool {
	// An address is too particular to be part of another word: only white space is missing after it.
	next, _ := utf8.DecodeRuneInString(after)
	if inWord(next) && !strings.Contains(s.value, "@") {
		return false
	}
	if strings.HasSuffix(before, "__") && strings.HasPrefix(after, "__") && script.Placeholder.FindString("__"+match+"__") == "__"+match+"__" {
		return false // a placeholder
	}
	last, _ := utf8.DecodeLastRuneInString(before)
	return !inWord(last) || endsInEscape.MatchString(before[max(0, len(before)-12):])
}

// inWord is false in the scripts that put no spaces around a word.
func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && r < 0x0E00
}
