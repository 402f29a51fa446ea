package redact

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
)

// Where only a secret tells two rows or two steps apart, its placeholder has two check digits: __SECRET_0SNN__,
// with S a salt. They need no key, so they hold in a fresh clone, and one wrong guess in a hundred passes them too.
var (
	checked           = regexp.MustCompile(`^__SECRET_0(\d)\d\d__$`)
	secretPlaceholder = regexp.MustCompile(`(?i)__SECRET(_\d+)?__`)
)

func withCheckDigits(salt byte, secret string) string {
	sum := sha256.Sum256(append([]byte{salt}, strings.ToLower(secret)...))
	return fmt.Sprintf("__SECRET_0%c%02d__", salt, binary.BigEndian.Uint32(sum[:])%100)
}

func hasCheckDigits(stored string) bool {
	return slices.ContainsFunc(secretPlaceholder.FindAllString(stored, -1), checked.MatchString)
}

// fill is cachefile.Fill that also holds each secret to its check digits.
func (s *Set) fill(stored, text string) (secrets []string, fits bool) {
	if secrets, fits = cachefile.Fill(stored, text); !fits {
		return nil, false
	}
	for i, one := range secretPlaceholder.FindAllString(stored, -1) {
		secrets[i] = s.spelled(secrets[i])
		if salt := checked.FindStringSubmatch(one); salt != nil && withCheckDigits(salt[1][0], secrets[i]) != one {
			return nil, false
		}
	}
	return secrets, true
}

// tellApart returns the first result of hide that none of the others fits. Hide is given a maker of placeholders.
func (s *Set) tellApart(others []string, hide func(with func(secret string) string) string) (hidden string) {
	for salt := byte('0'); salt <= '9'; salt++ {
		hidden = hide(func(secret string) string { return withCheckDigits(salt, secret) })
		if !slices.ContainsFunc(others, func(other string) bool { _, fits := s.fill(hidden, other); return fits || other == hidden }) {
			break
		}
	}
	return hidden
}

// Checked returns the stored intent whose check digits fit a step's words, and the secrets in those, or "".
func (s *Set) Checked(words string, stored []string) (intent string, named []string) {
	for _, one := range stored {
		if !hasCheckDigits(one) {
			continue
		}
		if secrets, fits := s.fill(one, words); fits && all(secrets, s.likely) {
			return one, secrets
		}
	}
	return "", nil
}
