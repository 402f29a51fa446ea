// Package suite applies the gate and the healer to test suites. It decides, for each intent or
// locator of a test, which element is meant, and keeps the cache. Playwright's fixtures and
// surefoottest are its drivers: they evaluate its probe and send the input.
//
// It may import page/, flow/, language/, match/, store and model.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/surefoot/surefoot/internal/match/gate"
)

// A Mode says what a miss leads to.
type Mode string

// The modes.
const (
	Report Mode = "report"
	Heal   Mode = "heal"
	Frozen Mode = "frozen"
)

// DefaultDir is the folder of the cache and its log.
const DefaultDir = ".ai-playwright"

const (
	defaultTTL = 24 * time.Hour
	longestTTL = 7 * 24 * time.Hour
	// Long enough for a page to fetch and draw what a click asked for.
	defaultBrokenAfter = 2 * time.Second
	// Beyond half, two names have less in common than not.
	widestBand = 0.5
)

// Settings are one project's. The zero value of each field means its default.
type Settings struct {
	Dir string
	// Mode is by default Heal for intents and Report for locators.
	Mode Mode
	// NameBand is negative to forgive no edit at all.
	NameBand float64
	// Fingerprint lists the parts that count besides role and name. Nil means all.
	Fingerprint     []string
	Masks           []string
	TestIDAttribute string
	TTL             time.Duration
	BrokenAfter     time.Duration
	Model           string
}

// WithEnv lets the environment overrule the settings, so that CI needs no other configuration.
func (s Settings) WithEnv(getenv func(string) string) Settings {
	s.Mode = Mode(cmp.Or(strings.ToLower(strings.TrimSpace(getenv("SUREFOOT_MODE"))), string(s.Mode)))
	s.Model = cmp.Or(getenv("SUREFOOT_MODEL"), s.Model)
	s.Dir = cmp.Or(getenv("SUREFOOT_CACHE_DIR"), s.Dir, DefaultDir)
	return s
}

// rules are settings that were checked.
type rules struct {
	Settings
	gate  gate.Gate
	masks []*regexp.Regexp
}

func (s Settings) check() (*rules, error) {
	parts := []string{"heading", "row", "placeholder", "nameAttribute", "text"}
	switch {
	case !slices.Contains([]Mode{"", Report, Heal, Frozen}, s.Mode):
		return nil, fmt.Errorf("the mode %q is not known; use report, heal or frozen", s.Mode)
	case s.TTL > longestTTL:
		return nil, fmt.Errorf("the ttl of %.6g hours is over the limit of 7 days; shorten it, or use the mode frozen, which ignores age", s.TTL.Hours())
	case s.TTL < 0 || s.BrokenAfter < 0:
		return nil, errors.New("ttl and brokenAfter cannot be negative")
	case !(s.NameBand <= widestBand):
		return nil, fmt.Errorf("the name band %v is too wide; give a share up to %v, such as 0.2", s.NameBand, widestBand)
	}
	for _, part := range s.Fingerprint {
		if !slices.Contains(parts, part) {
			return nil, fmt.Errorf("%q is no part of a fingerprint; role and name always count, and the others are %s", part, strings.Join(parts, ", "))
		}
	}
	r := &rules{Settings: s, gate: gate.Gate{Band: s.NameBand}}
	if s.NameBand < 0 {
		r.gate.Band = math.SmallestNonzeroFloat64
	}
	if s.Fingerprint == nil {
		r.Fingerprint = parts
	}
	r.TTL, r.BrokenAfter = cmp.Or(s.TTL, defaultTTL), cmp.Or(s.BrokenAfter, defaultBrokenAfter)
	for _, source := range s.Masks {
		pattern, err := regexp.Compile(source)
		if err != nil {
			return nil, fmt.Errorf("the mask /%s/ cannot be used: %w; masks are RE2, which has no look-around or back reference", source, err)
		}
		if pattern.MatchString("") {
			return nil, fmt.Errorf("the mask /%s/ matches an empty text; make it ask for at least one character", source)
		}
		r.masks = append(r.masks, pattern)
	}
	return r, nil
}
