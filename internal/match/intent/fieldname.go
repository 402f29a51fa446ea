package intent

import (
	"regexp"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// A fieldName is what an instruction says of the field for a text. It is part of a Rule.
type fieldName struct {
	// Names are the phrases that may be the field's name. The first that fits a field counts.
	Names []name `json:"names,omitempty"`
	// Named is set when the step must stop if none fits.
	Named bool `json:"named,omitempty"`
	// Near must all be with the field. Said are all words that a label may have.
	Near []string `json:"near,omitempty"`
	Said []string `json:"said,omitempty"`
	// Again asks for the field in which a text is repeated.
	Again bool `json:"again,omitempty"`
	// Foreign is set for a language whose endings and word order are not known.
	Foreign bool `json:"foreign,omitempty"`
	// Lists has the words by which a label is read: see grammar.txt.
	Lists map[string][]string `json:"lists"`
}

// A name is one phrase. Kinds describe the fields that it means whatever their label, as "password" does.
type name struct {
	Words []string `json:"words"`
	Kinds []filter `json:"kinds,omitempty"`
}

var fieldKinds = map[lexicon.Concept][]filter{
	lexicon.Password: {{"type": "^password$"}},
	lexicon.Email:    {{"type": "^email$"}, {"autocomplete": `(^|\s)email$`}, {"nameAttr": "^e-?mail$"}},
	lexicon.Username: {{"autocomplete": "username"}, {"nameAttr": "^(user|login|user_?name)$"}},
	lexicon.Phone:    {{"type": "^tel$"}},
	lexicon.Search:   {{"type": "^search$"}, {"placeholder": `^search\b`}},
}

// A fieldClause is the words after one pointer, or before the first.
type fieldClause struct {
	pointer string
	words   []string
}

// readFieldName reads an instruction for typing a text that is not the identity.
func readFieldName(instruction, text string) *fieldName {
	f, said := &fieldName{}, withoutText(compare.Fold(instruction), compare.Fold(text))
	var quotes []string
	for _, quote := range quoted.FindAllStringSubmatch(said, -1) {
		quotes = append(quotes, quote[1])
	}
	// A quotation stays in its place as one word, so that the pointer before it still applies.
	said = quoted.ReplaceAllString(said, " "+quoteMark+" ")
	for _, cut := range grammar["unspaced"] {
		f.Foreign, said = f.Foreign || strings.Contains(said, cut), strings.ReplaceAll(said, cut, " ")
	}
	words := compare.Words(englishVerb.ReplaceAllString(said, "$1 enter "))
	if i := slices.IndexFunc(words, isForeignVerb); i >= 0 && !slices.Contains(words, "the") && !slices.Contains(words, "enter") {
		f.Foreign, words = true, slices.Delete(words, i, i+1)
	}
	f.Lists = labelLists(f.Foreign)

	var pointed, plain, placed []name
	for _, c := range f.clauses(words) {
		isContainer := len(c.words) > 0 && is("containers", c.words[len(c.words)-1]) && c.pointer != ""
		if isContainer {
			c.words = c.words[:len(c.words)-1]
		}
		f.Again = f.Again || slices.ContainsFunc(c.words, func(w string) bool { return is("repeats", w) })
		own := f.bare(c.words)
		for i := slices.Index(own, quoteMark); i >= 0 && len(quotes) > 0; i = slices.Index(own, quoteMark) {
			quote := compare.Words(quotes[0])
			f.Again = f.Again || slices.ContainsFunc(quote, func(w string) bool { return is("repeats", w) })
			own, quotes = slices.Replace(own, i, i+1, f.ofLabel(quote)...), quotes[1:]
		}
		f.Said = append(f.Said, own...)
		switch {
		case len(own) == 0, is("clauses", c.pointer):
		case c.pointer == "":
			plain = append(plain, newName(own, text))
		case isContainer:
			f.Near = append(f.Near, own...)
		case is("field pointers", c.pointer) || is("foreign field pointers", c.pointer):
			pointed, f.Near = append(pointed, newName(own, text)), append(f.Near, own...)
		default:
			placed, f.Near = append(placed, newName(own, text)), append(f.Near, own...)
		}
	}
	if script.Placeholder.FindString(text) == text {
		own := f.bare(compare.Words(text))
		if f.Said = append(f.Said, own...); len(pointed)+len(plain) == 0 && len(own) > 0 {
			plain = placeholderNames(own)
		}
	}
	f.Named = len(pointed)+len(plain) > 0
	if f.Names = slices.Concat(pointed, plain); !f.Named {
		f.Names = placed
	}
	return f
}

const quoteMark = "quotedwords"

// englishVerb matches the words that name nothing here, although "type", "key" and "area" do elsewhere.
var englishVerb = regexp.MustCompile(`(^|\b(?:please|then|now|and) )(?:type|key|fill)(?: in)?\b|\btext area\b`)

// withoutText takes what is typed out of the instruction, as it says nothing of its field. After "the" it is a name all the same.
func withoutText(instruction, text string) string {
	if text == "" {
		return instruction
	}
	typed := regexp.MustCompile(`(^|[^\p{Latin}\pN_])(the )?["“«]?` + regexp.QuoteMeta(strings.ToValidUTF8(text, "")) + `["”»]?($|[^\p{Latin}\pN_])`)
	if at := typed.FindStringSubmatchIndex(instruction); at != nil && at[4] < 0 {
		return instruction[:at[3]] + " " + instruction[at[6]:]
	}
	return instruction
}

func isForeignVerb(word string) bool {
	return is("foreign verbs", word) || !is("unnamed", word) && lexicon.IsEnter(word)
}

func labelLists(foreign bool) map[string][]string {
	lists := map[string][]string{
		"unnamed": grammar["unnamed"], "qualifiers": grammar["qualifiers"], "endings": grammar["endings"], "repeats": grammar["repeats"],
		"pointers": slices.Concat(grammar["field pointers"], grammar["place pointers"], grammar["clauses"]),
	}
	if foreign {
		lists["unnamed"] = slices.Concat(lists["unnamed"], grammar["foreign"])
		lists["pointers"] = slices.Concat(lists["pointers"], grammar["foreign field pointers"], grammar["foreign place pointers"])
	}
	return lists
}

// clauses splits the words at their pointers.
func (f *fieldName) clauses(words []string) []fieldClause {
	all := []fieldClause{{}}
	for i, word := range words {
		last := &all[len(all)-1]
		switch {
		case !f.in("pointers", word):
			last.words = append(last.words, word)
		case word == "to" && last.pointer == "next":
		case word == "to" && i+1 < len(words) && (words[i+1] == "the" || words[i+1] == quoteMark):
			all = append(all, fieldClause{pointer: "into"})
		default:
			all = append(all, fieldClause{pointer: word})
		}
	}
	return all
}

func newName(words []string, text string) name {
	n := name{Words: words}
	// With a second word, as in "the old password", only a label can tell.
	if len(words) == 1 || len(words) == 2 && (is("endings", words[1]) || words[0] == "e") {
		meant := lexicon.Concepts(strings.Join(words, " "))
		if words[0] == "address" && strings.Contains(text, "@") {
			meant = lexicon.Email
		}
		n.Kinds = fieldKinds[meant]
	}
	return n
}

// placeholderNames reads __SHOP_PASSWORD__ as "password" too: a credential is named for whose it is.
func placeholderNames(words []string) []name {
	names, last := []name{newName(words, "")}, words[len(words)-1:]
	if credential := last[0] == "pin" || lexicon.Concepts(last[0]).Any(lexicon.Password|lexicon.Username); credential && !is("qualifiers", words[0]) {
		names = append(names, newName(last, ""))
	}
	return names
}
