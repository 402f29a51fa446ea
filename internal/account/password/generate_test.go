package password

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestUsualPassword(t *testing.T) {
	form := regexp.MustCompile(`^[A-Za-z][A-Za-z0-9!$*@]{19}$`)
	seen := map[string]bool{}
	for range 2000 {
		password, err := Rules{}.Generate()
		if err != nil || !form.MatchString(password) || seen[password] {
			t.Fatalf("got %q, %v", password, err)
		}
		seen[password] = true
		for _, class := range []charset{upper, lower, digits, special} {
			if class.count(password) == 0 {
				t.Fatalf("%q has no %s", password, class)
			}
		}
		for i, p := 2, strings.ToLower(password); i < len(p); i++ {
			if step := int(p[i]) - int(p[i-1]); step == int(p[i-1])-int(p[i-2]) && step*step <= 1 {
				t.Fatalf("%q has the run %s", password, p[i-2:i+1])
			}
		}
	}
}

func TestLettersAreEquallyLikely(t *testing.T) {
	random, counts := rand.New(rand.NewPCG(7, 7)), map[rune]float64{}
	for range 10000 {
		password, _ := Rules{}.generate(random, leastBits)
		for _, r := range password {
			counts[r]++
		}
	}
	// Each letter comes about 3,000 times, with a standard deviation of 55.
	for _, r := range letters.characters() {
		if ratio := counts[r] / counts['m']; ratio < 0.9 || ratio > 1.1 {
			t.Errorf("%c is %.2f times as likely as m", r, ratio)
		}
	}
}

func TestGenerateFails(t *testing.T) {
	for text, want := range map[string]string{
		"maxlength: 6":                                   "weak",
		"maxlength: 12; allowed: digit":                  "weak",
		"minlength: 9; maxlength: 8":                     "no password",
		"minlength: 2000000000":                          "no password",
		"maxlength: 1; required: digit; required: upper": "no password",
	} {
		if password, err := parse(t, text).Generate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %q", text, password, err, want)
		}
	}
}

func TestGenerateMeetsRandomRules(t *testing.T) {
	random := rand.New(rand.NewPCG(17, 17))
	sets := []string{"upper", "lower", "digit", "special", "[!]", "[-_]", "[;,]]", `["\]`, "[=+]", "digit, [#%]", "upper, lower"}
	for range 3000 {
		least := random.IntN(40)
		most := max(least, 10) + random.IntN(20)
		text := fmt.Sprintf("minlength: %d; maxlength: %d; max-consecutive: %d; allowed: lower;", least, most, random.IntN(4))
		for range random.IntN(7) {
			text += []string{"required: ", "required: ", "allowed: "}[random.IntN(3)] + sets[random.IntN(len(sets))] + ";"
		}
		r := parse(t, text)
		password, err := r.generate(random, leastBits)
		if err != nil || !r.Allows(password) || len(password) != min(max(usualLength, least), most) {
			t.Fatalf("%q: got %q, %v", text, password, err)
		}
		if awkward.count(password) > 0 && !strings.Contains(text, `required: ["\]`) {
			t.Fatalf("%q: %q has an awkward character", text, password)
		}
		checkStorable(t, r)
	}
}
