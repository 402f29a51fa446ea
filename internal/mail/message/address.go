package message

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// An address is what a link's URL says by itself.
type address struct {
	key      string         // the same for two URLs that differ only in their campaign tags
	words    lexicon.Phrase // of all but the host and the tokens
	path     lexicon.Phrase // of the path alone
	hasToken bool           // without one, a link cannot be for one account
}

var (
	campaignTag = regexp.MustCompile(`(?i)[?&](utm_\w+|mc_[ce]id)=[^&#]*`)
	personal    = regexp.MustCompile(`(?i)[?&](login|user(_?name)?|e?mail|\w*lang|locale)=[^&#]*`)
	tokenField  = regexp.MustCompile(`(?i)[?&#](t|\w*(token|key|code|hash|ticket))=[^&#]`)
	letterRun   = regexp.MustCompile(`[A-Za-z0-9]{6,}`)
)

// readAddress reports false for a URL that is not safe to open or to show.
func readAddress(raw string) (address, bool) {
	u, err := url.Parse(raw)
	if err != nil || u.Host == "" || u.User != nil || len(raw) > maxURL ||
		strings.ContainsFunc(raw, func(r rune) bool { return !unicode.IsGraphic(r) || r == '\\' }) {
		return address{}, false
	}
	rest := campaignTag.ReplaceAllString(u.EscapedPath()+"?&"+u.RawQuery+"#"+u.EscapedFragment(), "")
	a := address{key: u.Host + strings.NewReplacer("?", "", "&", "").Replace(rest)}
	rest = personal.ReplaceAllString(rest, "")
	if plain, err := url.PathUnescape(rest); err == nil {
		rest = plain
	}
	words, tokens := splitTokens(rest)
	path, _ := splitTokens(u.Path)
	a.words, a.path = phrase(words), phrase(path)
	// The number of a help article looks like a token.
	a.hasToken = tokenField.MatchString(rest) || tokens > 0 && !a.path.Any(lexicon.Help|lexicon.Terms)
	return a, true
}

// splitTokens returns the parts of a URL that are not tokens, whose letters could spell a word by chance.
func splitTokens(text string) (words string, tokens int) {
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("/?&#=;:", r) })
	all := len(parts)
	parts = slices.DeleteFunc(parts, func(part string) bool {
		return slices.ContainsFunc(letterRun.FindAllString(part, -1), looksRandom)
	})
	return strings.Join(parts, " "), all - len(parts)
}

// looksRandom tells a run of letters and digits from a word, also from words joined by capitals.
func looksRandom(run string) bool {
	const longestWord = 24
	capitals := 0
	for _, r := range run[1:] {
		if unicode.IsUpper(r) {
			capitals++
		}
	}
	return strings.ContainsAny(run, "0123456789") || 4*capitals > len(run) || capitals == 0 && len(run) > longestWord
}
