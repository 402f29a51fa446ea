package message

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

var (
	// A password is printable ASCII, so it ends where another script or an edgeMark begins.
	asciiWord    = regexp.MustCompile(`[!-~]+`)
	gluedLabel   = regexp.MustCompile(`^[A-Za-z]*:`)
	ordinaryWord = regexp.MustCompile(`^[("'\[]?[A-Za-z][a-z]*([-'/][A-Za-z][a-z]*)*[)"'\]]?[.,:;!?]*$`)
	notPassword  = regexp.MustCompile(`^(\W*|[xX]+|\d+([-./:]\d+)+\W?|[\w.+-]+@[\w-]+(\.[a-z]+)+\W?|([a-z0-9-]+\.)+[a-z]{2,}\W?)$`)
	// Some generators use only small letters, or words.
	smallLetters = regexp.MustCompile(`^[a-z-]{10,}$`)
	alphanumeric = regexp.MustCompile(`^[A-Za-z0-9-]+$`)
)

const (
	minPassword = 6
	maxPassword = 128
	labelWords  = 12 // the longest lead-in to a password, in words
)

// findPassword returns the one password that the site has made for the account.
func (m mail) findPassword(about topic) Finding {
	if about.other && about.subject.Says(lexicon.CueOffer) {
		return Finding{}
	}
	var all []string
	for _, b := range m.bodies {
		if about.reset || slices.ContainsFunc(b.sentences, func(s sentence) bool { return s.Any(lexicon.SignIn | lexicon.Username) }) {
			all = append(all, b.passwords()...)
		}
	}
	return only(Password, all)
}

func (b body) passwords() (found []string) {
	for i, line := range b.lines {
		for _, at := range asciiWord.FindAllStringIndex(line, maxValues) {
			// No space need follow the colon.
			if n := len(gluedLabel.FindString(line[at[0]:at[1]])); n > 0 && namesPassword(line[:at[0]+n], false) {
				at[0] += n
			}
			before, word, after := line[:at[0]], line[at[0]:at[1]], line[at[1]:]
			if len(word) < minPassword || len(word) > maxPassword || notPassword.MatchString(word) {
				continue
			}
			ownLine := unmarked(before+after) == ""
			lead := before
			if ownLine && i > 0 {
				lead = b.lines[i-1]
			}
			field := ownLine || endsInColon(unmarked(lead)) || strings.HasSuffix(strings.TrimRight(lead, " "+edgeMark), cellMark)
			fillsField := unmarked(after) == "" && endsInColon(unmarked(lead))
			if ordinaryWord.MatchString(word) && (!fillsField || !smallLetters.MatchString(word)) ||
				!hasLetters(word) && phrase(lastWords(lead, labelWords)).Any(lexicon.Code) {
				continue
			}
			if namesPassword(lead, !field) && !touchesLetter(before, after) {
				found = append(found, readings(lead, word, after, ownLine, field)...)
			}
		}
	}
	return found
}

// touchesLetter reports whether ASCII is only part of a word with accents.
func touchesLetter(before, after string) bool {
	latin := func(r rune) bool { return unicode.Is(unicode.Latin, r) }
	return strings.TrimRightFunc(before, latin) != before || strings.TrimLeftFunc(after, latin) != after
}

// namesPassword reports whether a text ends by announcing a password. In running text, a word such as "is" must end it.
func namesPassword(lead string, running bool) bool {
	parts := lexicon.Sentences(strings.TrimRight(unmarked(lead), " :：\"'“„«「"))
	if len(parts) == 0 {
		return false
	}
	label := parts[len(parts)-1]
	// A user name may stand before it on the same line.
	if cut := strings.LastIndexAny(label, ":,;|"); cut >= 0 && phrase(label[cut:]).Any(lexicon.Password) {
		label = label[cut+1:]
	}
	p, last := phrase(lastWords(label, labelWords)), phrase(lastWords(label, 1))
	end := phrase(lastWords(label, 2))
	is := last.Says(lexicon.CueIs) || end.Says(lexicon.CueBecomes)
	oneTime := p.Says(lexicon.CueTemporary) && (is || last.Any(lexicon.Password))
	issued := p.Says(lexicon.CueNew | lexicon.CueTemporary)
	switch {
	case !p.Any(lexicon.Password), p.Question, p.Any(lexicon.Link | lexicon.Not), p.Any(lexicon.Code) && !oneTime, p.Says(lexicon.CueOld | lexicon.CueOffer), strings.Contains(label, linkMark):
		return false
	case last.Any(lexicon.Username|lexicon.Account|lexicon.Email) && !last.Any(lexicon.Password), end.Any(lexicon.Username) && !end.Any(lexicon.Password):
		return false
	case running:
		return is && (issued || !p.Says(lexicon.CueRequest)) || last.Any(lexicon.Password) && (issued || !p.Any(lexicon.Reset|lexicon.Change|lexicon.Forgot))
	case p.Says(lexicon.CueRequest | lexicon.CueChoose):
		return issued && (is || p.Says(lexicon.CueTemporary) || len(strings.Fields(label)) <= 3)
	}
	return issued || is || !p.Any(lexicon.Reset|lexicon.Change|lexicon.Forgot|lexicon.Help) && !p.Says(lexicon.CueChanged) && (last.Any(lexicon.Password) || len(strings.Fields(label)) <= 3)
}

// readings returns the password in a word, without the quotes or the stop that belong to the sentence.
// It returns two if it cannot tell whether the last mark does.
func readings(lead, word, after string, ownLine, field bool) []string {
	bare := strings.TrimRight(word, ".,;")
	switch {
	case len(bare) > 2 && strings.ContainsAny(bare[:1], `"'`) && bare[0] == bare[len(bare)-1]:
		return []string{bare[1 : len(bare)-1]}
	case ownLine && strings.Count(word, `"`) == 1 && strings.HasSuffix(word, `"`): // It may close a quotation of several lines.
		return []string{word, word[:len(word)-1]}
	case bare == word, ownLine, strings.HasSuffix(lead, edgeMark) && strings.HasPrefix(after, edgeMark), strings.IndexAny(after, "”“»」") == 0:
		return []string{word}
	case !field || hasLetters(after):
		return []string{word[:len(word)-1]}
	case len(strings.Fields(lead)) <= 2: // "Password: …" is not a sentence.
		return []string{word}
	case alphanumeric.MatchString(word[:len(word)-1]):
		return []string{word[:len(word)-1]}
	}
	return []string{word, word[:len(word)-1]}
}
