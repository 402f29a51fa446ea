package driver

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A focus sees to it that a focused look skips no text that could be part of an answer.
type focus struct {
	// judged are the skipped texts so far, and telling those of them that must not be skipped again.
	judged  map[string]bool
	telling []string
}

// A page with more of them is read whole.
const mostTelling = 200

// look takes the snapshot for a query. It also returns the skipped texts that it has not met before.
func (f *focus) look(ctx context.Context, page Page, q snapshot.Query, patterns []string) (_ *snapshot.Snapshot, unread []snapshot.Text, _ error) {
	if f.judged == nil {
		f.judged = map[string]bool{}
	}
	given := slices.Clip(q.Words)
	for _, pattern := range patterns {
		given = append(given, LongestWord(pattern))
	}
	for again := false; ; again = true {
		if q.Words = append(slices.Clip(given), f.telling...); q.Detail == snapshot.Focused && (len(f.telling) > mostTelling || slices.Contains(q.Words, "")) {
			q.Detail = snapshot.Brief
		}
		raw, err := page.LookFor(ctx, q)
		if err != nil {
			return nil, unread, err
		}
		known := len(f.telling)
		for _, text := range raw.Skipped {
			if f.judged[text] {
				continue
			}
			if f.judged[text] = true; lexicon.MayAnswer(text) {
				f.telling = append(f.telling, text)
			} else {
				unread = append(unread, snapshot.Text{Text: text})
			}
		}
		if len(f.telling) == known {
			return raw, unread, nil
		} else if again {
			q.Detail = snapshot.Brief // the page keeps bringing more
		}
	}
}

// LongestWord returns a word for a query that every element with this name has in its markup, or "" if there is none.
func LongestWord(name string) (longest string) {
	for _, word := range strings.FieldsFunc(script.Placeholder.ReplaceAllString(name, " "), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		// Go and JavaScript make a few letters small in different ways.
		if len(word) > len(longest) && !strings.ContainsAny(word, "İΣ") {
			longest = word
		}
	}
	return strings.ToLower(longest)
}
