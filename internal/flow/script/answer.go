package script

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
)

// An Answer is what a script has learned of its site's confirmation.
type Answer struct {
	// Digest names the confirmation's words, without its numbers.
	Digest string `json:"digest"`
	// Early is set once the page has confirmed before its server had answered.
	Early bool `json:"early,omitempty"`
}

// AnswerDigest returns the digest of a confirmation. Its words must be masked.
func AnswerDigest(words string) string {
	sum := sha256.Sum256([]byte(strings.Join(strings.FieldsFunc(words, unicode.IsDigit), "")))
	return hex.EncodeToString(sum[:8])
}

// Answer returns that of the script's last step. It is nil for a nil script, and for one that has not yet been seen to succeed.
func (s *Script) Answer() *Answer {
	if s == nil || len(s.ActionCache.Steps) == 0 {
		return nil
	}
	return s.ActionCache.Steps[len(s.ActionCache.Steps)-1].Answer
}

// SetAnswer gives the script's last step its answer.
func (s *Script) SetAnswer(answer Answer) {
	if old := s.Answer(); len(s.ActionCache.Steps) > 0 && (old == nil || *old != answer) {
		s.ActionCache.Steps = slices.Clone(s.ActionCache.Steps)
		s.ActionCache.Steps[len(s.ActionCache.Steps)-1].Answer = &answer
	}
}
