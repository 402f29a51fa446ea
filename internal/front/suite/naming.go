package suite

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
)

// A naming is how a locator picks its element, which says how far its author vouches for what it finds.
type naming int

const (
	// byStructure is CSS or XPath, which may come to find anything.
	byStructure naming = iota
	// byWordsInStructure is a role, label or text inside such a part. If the element has namesakes, that part chooses.
	byWordsInStructure
	byWords
	// byPosition is first(), last() or nth() of elements that have no words in common, and byWordsAndPosition of those that do.
	byPosition
	byWordsAndPosition
)

var (
	// The parts of a selector, in Playwright's notation.
	positionPart = regexp.MustCompile(`^nth=`)
	neutralPart  = regexp.MustCompile(`^(internal:(describe|control)|visible)=`)
	rolePart     = regexp.MustCompile(`^(internal:)?role=[^\[]*(\[\w+(-\w+)?(=\w+)?\])*$`)
	filterPart   = regexp.MustCompile(`^internal:(has|has-not|has-text|has-not-text|and|or)=`)
	wordedPart   = regexp.MustCompile(`^((internal:)?(role|text|label|attr|testid|has-text)=|data-test(-?id)?=|["'])` +
		`|:(has-text|text|text-is|text-matches)\(|^internal:(has|and|or|chain)="(\\"|internal:(role|text|label|attr|testid)=|text=)`)
	textInCSS    = regexp.MustCompile(`^[^="']*[ >#.][^="']*:(has-)?text`)
	choosingPart = regexp.MustCompile(`^(xpath=|\(*//|\.\.)|:(nth|first|last)-|#[\w-]*\d`)
	// A row is named by its text. A test id, a label or another role may as well name a whole list.
	rowPart = regexp.MustCompile(`^((internal:)?(text|has-text)=|["']|internal:has=|(internal:)?role=(row|listitem|article|treeitem)\[)|:(has-text|text|text-is|text-matches)\(`)
	// A sibling or a number may pick one of several rows in what the text names.
	countingPart = regexp.MustCompile(`[+~]|[.\[][^\s>]*\d`)
)

// namingOf reads the parts of a selector. Those up to a frame only lead to the page.
func namingOf(parts []string, several bool) naming {
	// words is set if the element itself is named, within if something around it is, and row if that is one row.
	var words, isRow, role, within, row, structure, position bool
	for _, part := range parts {
		switch worded := wordedPart.MatchString(part) && !rolePart.MatchString(part); {
		case strings.HasPrefix(part, "internal:control="):
			words, isRow, role, within, row, structure, position = false, false, false, false, false, false, false
		case neutralPart.MatchString(part):
		case positionPart.MatchString(part):
			position = true
		case filterPart.MatchString(part):
			words, isRow = words || worded, isRow || worded && rowPart.MatchString(part)
		default:
			chooses := !worded && choosingPart.MatchString(part)
			within, role = (within || words) && !chooses, rolePart.MatchString(part)
			row = (row || isRow) && !chooses && (worded || role || !countingPart.MatchString(part))
			isRow = worded && rowPart.MatchString(part)
			words, structure = worded, structure || !worded && !role || textInCSS.MatchString(part)
		}
	}
	switch {
	case (position || several) && words:
		return byWordsAndPosition
	case position || several:
		return byPosition
	case row, (words || role) && !structure:
		return byWords
	case words || role || within:
		return byWordsInStructure
	}
	return byStructure
}

func (n naming) positional() bool {
	return n == byPosition || n == byWordsAndPosition
}

// otherMeaning reports whether a name now says to do something else. Numbers and the names of people or things are data.
func otherMeaning(was, is string) bool {
	// A longer name is a title or a sentence, in which any verb may occur.
	const longestCommand = 5
	a, b := withoutData(was), withoutData(is)
	change := compare.Compare(strings.Join(a, " "), strings.Join(b, " "))
	// A typed value may hide the very word that seems to be new.
	hidden := script.Placeholder.MatchString(was) != script.Placeholder.MatchString(is)
	short := min(len(a), len(b)) <= longestCommand && len(a) > 0 && len(b) > 0
	return short && (change.Clash != "" || change.Weighty && !hidden)
}

func withoutData(name string) (kept []string) {
	for i, word := range strings.Fields(script.Placeholder.ReplaceAllString(name, " ")) {
		added := compare.Compare("it", "it "+word)
		proper := i > 0 && unicode.IsUpper([]rune(word)[0]) && !added.Weighty && added.Clash == ""
		if !proper && !slices.ContainsFunc([]rune(word), unicode.IsDigit) && !strings.Contains(word, "@") {
			kept = append(kept, word)
		}
	}
	return kept
}
