package password

import (
	cryptorand "crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

const (
	usualLength = 20
	// longest bounds the work that a page can ask for. No site needs more.
	longest = 128
	// leastBits admits 8 letters and digits of one case, the limit of some old systems, and no PIN under 13 digits.
	leastBits = 40
	// drawsPerShape finds a password nearly surely if one draw in fifty is acceptable.
	drawsPerShape = 1000
	// drawsPerGuess is for the many shapes that are tried only because a pattern may want them.
	drawsPerGuess = 20
)

var (
	// usualSymbols are on most sites' lists, and mean nothing in HTML or in a form's encoding.
	usualSymbols = setOf("!$*@")
	otherSymbols = setOf("#%-.?_")
	// awkward characters are often escaped, trimmed or filtered on their way to the site.
	awkward = setOf(" \"'`\\<>")
)

var errImpossible = errors.New("no password meets the site's rules")

// Generate returns a random password that the rules allow. It fails if there
// is none, or if the rules leave fewer than about 2^40 to choose from.
func (r Rules) Generate() (string, error) { return r.generate(rand.New(systemSource{}), leastBits) }

// systemSource gives crypto/rand the unbiased IntN and Shuffle of math/rand.
type systemSource struct{}

func (systemSource) Uint64() uint64 {
	var b [8]byte
	_, _ = cryptorand.Read(b[:]) // it never fails
	return binary.LittleEndian.Uint64(b[:])
}

// possible reports whether any password, however weak, meets the rules.
func (r Rules) possible() bool { return r.reaches(0) }

// reaches reports whether the rules allow a password of that strength. The fixed seed makes the answer repeatable.
func (r Rules) reaches(bits float64) bool {
	_, err := r.search(rand.New(rand.NewPCG(1, 1)), bits)
	return err == nil
}

func (r Rules) generate(random *rand.Rand, bits float64) (string, error) {
	password, err := r.search(random, bits)
	if err == nil {
		return password, nil
	}
	stated := r.String()
	if r.pattern != nil {
		stated = strings.TrimSpace(fmt.Sprintf("%s pattern: %.80q", stated, r.pattern))
	}
	if r.possible() {
		return "", fmt.Errorf("the site's rules allow only a weak password, of less than %.0f bits (%s)", bits, stated)
	}
	return "", fmt.Errorf("%w (%s)", err, stated)
}

// search tries lengths and alphabets in order of preference, since a pattern does not say which it wants.
func (r Rules) search(random *rand.Rand, bits float64) (string, error) {
	matches, alphabets, draws := r.pattern.matcher(), r.alphabets(), drawsPerShape
	for _, length := range r.lengths() {
		for _, alphabet := range alphabets {
			if alphabet.empty() || float64(length)*math.Log2(float64(alphabet.size())) < bits {
				continue
			}
			s := r.shape(length, alphabet)
			for range draws {
				if password := s.draw(random); s.tidy(password) && r.allowsIgnoringPattern(password) && matches(password) {
					return password, nil
				}
			}
			draws = drawsPerGuess
		}
	}
	return "", errImpossible
}

// lengths lists the allowed lengths: the usual one, then shorter ones, then longer ones.
func (r Rules) lengths() (all []int) {
	least, most := max(r.minLength, 1), lowerLimit(r.maxLength, longest)
	for n := min(usualLength, most); n >= least; n-- {
		all = append(all, n)
	}
	// Twice the usual length makes any alphabet strong enough.
	for n := max(usualLength+1, least); n <= min(most, max(least, 2*usualLength)); n++ {
		all = append(all, n)
	}
	return all
}

// alphabets lists the sets to draw from, the best first.
func (r Rules) alphabets() []charset {
	allowed := printable.without(r.banned)
	plain, symbols := allowed.without(special), allowed.within(special)
	// A site that lists the symbols it requires often takes no others.
	listed := charset{}
	for _, q := range r.required {
		if special.covers(q.set) {
			listed = listed.with(q.set.prefer(usualSymbols, otherSymbols, special.without(awkward)))
		}
	}
	if listed.empty() {
		listed = symbols.without(awkward).prefer(usualSymbols, otherSymbols)
	}
	all := []charset{plain.with(listed), plain.with(symbols.without(awkward))}
	if r.pattern == nil {
		return all
	}
	all = all[:1]
	for _, symbol := range symbols.prefer(special.without(awkward)).characters() {
		all = append(all, plain.with(setOf(string(symbol))))
	}
	for _, part := range []charset{plain, lower.with(digits), upper.with(digits), letters, lower, upper, digits, setOf("0123456789abcdef")} {
		all = append(all, plain.within(part))
	}
	return all
}
