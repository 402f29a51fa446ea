package message

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

var (
	// value takes all of a date, an amount, a phone number or an address, so that no part of one passes for a code.
	value        = regexp.MustCompile(`[+#$€£]?(?:\(\d+\) ?)?(?:\d+(?:[ \t]+\d+\b)+|[A-Za-z0-9]+)(?:[-./:,@_][A-Za-z0-9]+)*%?`)
	digitCode    = regexp.MustCompile(`^(\d{4,10}|\d{3}[ -]\d{3}|\d{4}[ -]\d{4}|\d\d( \d\d){2,3}|\d( \d){3,9})$`)
	mixedCode    = regexp.MustCompile(`^([A-Za-z0-9]{4,64}|[A-Za-z0-9]{1,6}(-[A-Za-z0-9]{3,6}){1,3})$`)
	numberedName = regexp.MustCompile(`^[A-Za-z][a-z]{2,}\d+$`)
	year         = regexp.MustCompile(`^(19|20)\d\d$`)
	otpHeader    = regexp.MustCompile(`^\s*"([A-Za-z0-9-]{4,64})"\s*;.*\borigin="([^"]+)"`)
	noSeparator  = strings.NewReplacer(" ", "", "-", "")
)

// findCode returns the one code in the mail. Unless the page asks for a code, the mail must be about a reset.
func (m mail) findCode(want Want, about topic) Finding {
	if about.other || about.notice || !about.reset && (!want.Code || about.subject.Any(lexicon.SignIn|lexicon.SignUp)) {
		return Finding{}
	}
	if found := otpHeader.FindStringSubmatch(m.header.Get("OTP-Token")); found != nil {
		if !want.OnSite(found[2]) {
			return Finding{Reason: NoSecret}
		}
		return Finding{Kind: Code, Secret: found[1]}
	}
	near, far := codesIn([]sentence{{m.subject, about.subject}}, nil, want.CodeLength)
	for _, b := range m.bodies {
		n, f := codesIn(b.sentences, []lexicon.Phrase{about.subject}, want.CodeLength)
		near, far = append(near, n...), append(far, f...)
	}
	if len(near) == 0 {
		near = far
	}
	return only(Code, near)
}

// codesIn returns the values that are called a code, and those that only share a sentence with the word.
func codesIn(sentences []sentence, earlier []lexicon.Phrase, length int) (near, far []string) {
	previous := ""
	for _, s := range sentences {
		text, from := strings.Join(strings.Fields(s.text), " "), 0
		for _, at := range value.FindAllStringIndex(text, maxValues) {
			written, before, after := text[at[0]:at[1]], text[from:at[0]], text[at[1]:]
			alone := !hasLetters(text[:at[0]] + after)
			code := asCode(written, length, alone || endsInColon(before) && !hasLetters(after))
			if code == "" {
				continue
			}
			from = at[1]
			switch {
			case alone:
				if (!endsInColon(previous) || !namesOtherNumber(previous)) && slices.ContainsFunc(earlier[max(0, len(earlier)-lookBack):], introducesCode) {
					near = append(near, code)
				}
			case namesReset(s.Phrase) && digitCode.MatchString(code) && phrase(lastWords(before, 1)).Says(lexicon.CueAct): // "Enter 123456 to reset…"
				far = append(far, code)
			case !introducesCode(s.Phrase) || namesOtherNumber(before) || startsWithUnit(after):
			case year.MatchString(code) && !phrase(lastWords(before, 2)).Any(lexicon.Code):
			case phrase(before).Any(lexicon.Code) || at[0] == 0:
				near = append(near, code)
			default:
				far = append(far, code)
			}
		}
		if from > 0 && (len(near) > 0 || len(far) > 0) {
			earlier = nil // A number under the code is something else.
		} else {
			earlier = append(earlier, s.Phrase)
		}
		previous = s.text
	}
	return near, far
}

// maxValues bounds the words that are looked at in one sentence.
const maxValues = 100

// asCode returns a value as it is to be typed, or "" if it has not the shape of a code.
// Capitals without a digit are a code only where they stand apart.
func asCode(written string, length int, apart bool) string {
	compact := noSeparator.Replace(written)
	switch {
	case digitCode.MatchString(written):
		written = compact
	case !mixedCode.MatchString(written) || !hasLetters(written), !apart && numberedName.MatchString(written):
		return ""
	case !strings.ContainsFunc(written, unicode.IsDigit) && (!apart || written != strings.ToUpper(written)):
		return ""
	case strings.Contains(written, "-") && !apart && written != strings.ToUpper(written): // "6-digit"
		return ""
	}
	_, unprefixed, _ := strings.Cut(written, "-")
	for _, code := range []string{written, compact, unprefixed} {
		if length == 0 || len(code) == length && (code != unprefixed || digitCode.MatchString(code)) {
			return code
		}
	}
	return ""
}

func introducesCode(p lexicon.Phrase) bool {
	return p.Any(lexicon.Code) && !p.Says(lexicon.CueOffer) && !p.Any(lexicon.Delete|lexicon.Buy)
}

// namesOtherNumber reports whether the words just before a value say that it is not the code.
func namesOtherNumber(before string) bool {
	last, two := phrase(lastWords(before, 1)), phrase(lastWords(before, 2))
	switch {
	case last.Any(lexicon.Code):
		return two.Says(lexicon.CueNumber) && !last.Says(lexicon.CueNumber) // "postal code"
	case last.Says(lexicon.CueNumber):
		return !two.Any(lexicon.Code)
	case last.Says(lexicon.CueIs):
		return two.Says(lexicon.CueNumber)
	}
	// "The code for your account: 123456"
	return last.Any(lexicon.Account|lexicon.Username|lexicon.Phone) && (!endsInColon(before) || !phrase(before).Any(lexicon.Code))
}

func startsWithUnit(after string) bool {
	word, _, _ := strings.Cut(strings.TrimSpace(after), " ")
	letters := []rune(word)
	if len(letters) > 0 && letters[0] >= 0x3000 { // no spaces part its words
		word = string(letters[:min(2, len(letters))])
	}
	return phrase(word).Says(lexicon.CueTimed)
}
