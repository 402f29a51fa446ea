package access

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/pquerna/otp/hotp"
	"github.com/rogpeppe/go-internal/lockedfile"
)

const (
	period = 30 * time.Second
	// After freeGuesses wrong codes in a row the wait doubles from one period, up to longestWait.
	// That leaves a guesser about 25 tries a day at odds of 3 in a million.
	freeGuesses = 5
	longestWait = time.Hour
)

// The ways in which a code fails.
var (
	ErrWrongCode = errors.New("that is not the current code; check the authenticator's clock, and try the next one")
	ErrUsedCode  = errors.New("a code works once; wait for the next one")
)

// A Locked is the error of a code that comes too soon after wrong ones. It was not looked at.
type Locked struct{ Wait time.Duration }

func (l *Locked) Error() string {
	return fmt.Sprintf("there were too many wrong codes; try again in %s", l.Wait.Round(time.Second))
}

// state is step-up.json. It is on disk so that used codes and wrong guesses are remembered after a restart.
type state struct {
	Secret string `json:"secret,omitempty"`
	// Used is the number of the last period whose code was accepted.
	Used        int64                `json:"used,omitempty"`
	Wrong       int                  `json:"wrong,omitempty"`
	LockedUntil time.Time            `json:"lockedUntil,omitzero"`
	Known       map[string]time.Time `json:"known"`
}

// try checks a code against a new secret, which it then enrols, or else against the enrolled one.
func (s *state) try(code, newSecret string, now time.Time) error {
	secret := cmp.Or(newSecret, s.Secret)
	switch {
	case secret == "":
		return ErrNotEnrolled
	case now.Before(s.LockedUntil):
		return &Locked{s.LockedUntil.Sub(now)}
	}
	// Authenticators show "123 456", and a phone's clock may be a period off.
	code = strings.Join(strings.Fields(code), "")
	current := now.Unix() / int64(period.Seconds())
	for n := current + 1; n >= current-1; n-- {
		if !hotp.Validate(code, uint64(n), secret) {
			continue
		}
		if n <= s.Used && newSecret == "" {
			return ErrUsedCode
		}
		s.Secret, s.Used, s.Wrong, s.LockedUntil = secret, n, 0, time.Time{}
		return nil
	}
	if s.Wrong++; s.Wrong >= freeGuesses {
		s.LockedUntil = now.Add(min(period<<min(s.Wrong-freeGuesses, 10), longestWait)).UTC()
	}
	return ErrWrongCode
}

func (s *StepUp) read() (state, error) {
	data, err := lockedfile.Read(s.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return state{}, err
	}
	return s.parse(data)
}

func (s *StepUp) parse(data []byte) (parsed state, _ error) {
	if len(bytes.TrimSpace(data)) > 0 {
		if err := json.Unmarshal(data, &parsed); err != nil {
			return state{}, fmt.Errorf("%s is damaged (%w); delete it, and enrol again", s.path, err)
		}
	}
	if parsed.Known == nil {
		parsed.Known = map[string]time.Time{}
	}
	return parsed, nil
}

func (s *StepUp) update(change func(*state)) error {
	return rewrite(s.path, func(old []byte) ([]byte, error) {
		current, err := s.parse(old)
		if err != nil {
			return nil, err
		}
		change(&current)
		return json.MarshalIndent(current, "", "  ")
	})
}
