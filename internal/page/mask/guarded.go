package mask

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// AddSecret makes a value a secret from now on: it is hidden like the others, and SecretsIn finds it.
func (m *Mask) AddSecret(placeholder, value string) {
	s := m.guard(placeholder, value)
	// A password that is a plain word would be found in the page's own labels, and the stored script would then give it away.
	plainWord := !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) })
	if s != nil && !plainWord && utf8.RuneCountInString(value) >= shortestValue {
		m.hide(s)
	}
}

// Guard makes SecretsIn find a value from now on, without hiding it in text. It may be called beside the other methods.
func (m *Mask) Guard(placeholder, value string) { m.guard(placeholder, value) }

// guard returns nil if the value is empty, or a secret already.
func (m *Mask) guard(placeholder, value string) *secret {
	for {
		old := m.secrets.Load()
		if value == "" || slices.ContainsFunc(*old, func(s *secret) bool { return s.value == value }) {
			return nil
		}
		if s := newSecret(placeholder, value); m.secrets.CompareAndSwap(old, new(append(slices.Clone(*old), s))) {
			return s
		}
	}
}

// Give makes a placeholder stand for a secret that has come while the run is under way. An earlier value of it stays a secret.
func (m *Mask) Give(placeholder, value string) {
	m.values[placeholder] = value
	m.AddSecret(placeholder, value)
}

func (m *Mask) guarded() []*secret { return *m.secrets.Load() }

// SecretsIn returns the placeholders of the secrets that are in any of the texts, in any
// encoding, or hashed as trackers hash an address. The host of a URL does not count.
//
// It may be called beside the other methods.
func (m *Mask) SecretsIn(texts ...string) (found []string) {
	for _, s := range m.guarded() {
		if utf8.RuneCountInString(s.value) >= shortestValue && slices.ContainsFunc(texts, func(text string) bool {
			text = origin.ReplaceAllString(text, "")
			return s.mask(text) != text || s.hashedIn(text)
		}) {
			found = append(found, s.placeholder)
		}
	}
	return found
}

var origin = regexp.MustCompile(`^https?://[^/?#@]*(?:[/?#]|$)`)

func (s *secret) hashedIn(text string) bool {
	value, lower := []byte(strings.ToLower(s.value)), strings.ToLower(text)
	md, short, long := md5.Sum(value), sha1.Sum(value), sha256.Sum256(value)
	// A URL may escape the two signs of base64, or have others in their place.
	text = base64Signs.Replace(text)
	return slices.ContainsFunc([][]byte{md[:], short[:], long[:]}, func(sum []byte) bool {
		return strings.Contains(lower, hex.EncodeToString(sum)) || strings.Contains(text, base64.RawURLEncoding.EncodeToString(sum))
	})
}

var base64Signs = strings.NewReplacer("+", "-", "%2B", "-", "/", "_", "%2F", "_")

// fieldValue masks what a field holds. A secret shows as its placeholder there, however plain or short.
func (m *Mask) fieldValue(value string) string {
	for _, s := range m.guarded() {
		if s.value == value {
			return s.placeholder
		}
	}
	return m.Text(value)
}

// Markup names its fields in English, whatever language the page speaks.
var secretMarks = regexp.MustCompile(`(?i)one-time-code|-password|(^|[^a-z])(pin|t?otp|2fa|secret|token|api.?key|passphrase|passcode|cv[vc])($|[^a-z])`)

// NamesSecret reports whether a field's label, or a step's instruction, speaks of a password, a code or a key, and not of the account.
func NamesSecret(words string) bool {
	concepts := lexicon.Concepts(words)
	return secretMarks.MatchString(words) || concepts.Has(lexicon.Password) && !concepts.Any(lexicon.Email|lexicon.Username|lexicon.Phone)
}

// TakesSecret reports whether a field is for a password, a code or a key.
func TakesSecret(field *snapshot.Element) bool {
	return field.Type == "password" || NamesSecret(field.Label()) || secretMarks.MatchString(field.Autocomplete+" "+field.NameAttr)
}
