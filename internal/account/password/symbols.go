package password

import (
	"regexp"
	"strings"
)

const symbol = "[!-/:-@\\[-`{-~]"

var (
	// symbolRun matches symbols with only spaces, quotes, or the "or" and "and" of a few languages between them.
	symbolRun = regexp.MustCompile(symbol + `(?:(?:[ “”‘’«»„「」、]| (?:or|and|oder|und|ou|et|o|y|e|of|en|или|и) )*` + symbol + `)*`)
	// inWords spells out a class that is written as a range, and a plural in brackets.
	inWords = strings.NewReplacer("A-Za-z", " anyletter ", "a-zA-Z", " anyletter ", "A-Z", " uppercase ", "a-z", " lowercase ", "0-9", " digits ",
		"A–Z", " uppercase ", "a–z", " lowercase ", "0–9", " digits ", "(s)", "s")
	orMore = regexp.MustCompile(`(\d)\+`)
	quoted = regexp.MustCompile(`"(.)"|'(.)'`)
)

// listWord stands in the text for a list of symbols, which folding would drop.
// One x follows it for each list before it, since folding splits digits from letters.
const listWord = "listword"

func listNumber(word string) int { return strings.Count(word, "x") }

// cutSymbolLists replaces each list of symbols in the text with a word, and returns the lists.
func cutSymbolLists(text string) (string, []charset) {
	text = orMore.ReplaceAllString(inWords.Replace(text), "$1 ")
	var rest strings.Builder
	var lists []charset
	end := 0
	for _, at := range symbolRun.FindAllStringIndex(text, -1) {
		before, run, after := text[:at[0]], text[at[0]:at[1]], text[at[1]:]
		opening, members, closing := splitRun(run, before, after)
		// A bound on the lists also bounds the length of their words.
		const mostLists = 16
		if members.empty() || len(lists) == mostLists {
			continue
		}
		rest.WriteString(text[end:at[0]] + opening + " " + listWord + strings.Repeat("x", len(lists)) + " " + closing)
		lists, end = append(lists, members), at[1]
	}
	return rest.String() + text[end:], lists
}

// splitRun tells the symbols that a run lists from the punctuation around and between them.
func splitRun(run, before, after string) (opening string, members charset, closing string) {
	touchesBefore := before != "" && setOf(before[len(before)-1:]).without(special).size() > 0 && !strings.HasSuffix(before, "“")
	if touchesBefore && strings.ContainsAny(run[:1], ":,.;)") {
		opening, run = run[:1], run[1:]
	}
	if after != "" && letters.with(digits).has(rune(after[0])) { // "$5", "and/or"
		run = run[:strings.LastIndexByte(run, ' ')+1]
	}
	if n := len(run) - 1; n >= 0 && strings.ContainsAny(run[n:], ".,") && (n == 0 || run[n-1] != ' ') {
		run, closing = run[:n], run[n:]
	}
	run = strings.TrimSpace(run)
	if inner, ok := strings.CutSuffix(run, ")"); ok && (strings.HasPrefix(inner, "(") || !strings.Contains(inner, "(")) {
		run = strings.TrimPrefix(inner, "(")
	}
	wasQuoted := quoted.MatchString(run)
	run = strings.ReplaceAll(quoted.ReplaceAllString(run, "$1$2"), ", ", " ")
	members = setOf(run).within(special).without(setOf(" "))

	// A few of these are punctuation: "weak!", "8 - 16", "Password *", "(see below)".
	punctuation := setOf(`.,:;!?()[]"'-/*`)
	lineStart := strings.TrimRight(before, " ") == "" || strings.HasSuffix(strings.TrimRight(before, " "), "\n")
	alone := members.size() == 1 && (touchesBefore && opening == "" || lineStart || members == setOf("&") && strings.HasPrefix(after, " "))
	if !wasQuoted && (alone || punctuation.covers(members) && members.without(setOf(`.,:;()[]"'`)).size() < 2) {
		members = charset{}
	}
	return opening, members, closing
}
