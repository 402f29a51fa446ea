package message

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// Characters that stand for markup in a body's text. They are removed from what the sender wrote.
const (
	linkMark = "\uFFFC" // the place of the next link
	edgeMark = "\u2063" // either end of emphasised text
	cellMark = "\t"     // between the cells of a table's row
)

// A body is the text of one version of a mail, HTML or plain.
type body struct {
	lines     []string
	sentences []sentence
	links     []link
}

// A sentence has a linkMark in the place of each link, and so lacks the links' own words.
type sentence struct {
	text string
	lexicon.Phrase
}

// A link is one mention of a URL.
type link struct {
	url   string // unwrapped
	label string // the anchor's text, or "" for a URL in plain text
}

// A draft collects a body.
type draft struct {
	text  strings.Builder
	links []link
}

var urlPattern = regexp.MustCompile("(?i:https?)://[^\\s<>\"`\\x{80}-\\x{BF}\\x{2000}-\\x{2BFF}\\x{3000}-\\x{D7FF}\\x{FF00}-\\x{FFFF}]+")

// write adds text, with the URLs in it as links.
func (d *draft) write(text string) {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case unicode.IsSpace(r):
			return ' '
		case string(r) == linkMark, !unicode.IsGraphic(r):
			return -1
		}
		return r
	}, text)
	d.text.WriteString(urlPattern.ReplaceAllStringFunc(text, func(found string) string {
		address := trimPunctuation(found)
		d.links = append(d.links, link{url: address})
		return linkMark + found[len(address):]
	}))
}

// trimPunctuation removes the marks after a URL that belong to the sentence. A bracket stays if the URL opened it.
func trimPunctuation(address string) string {
	for range 5 { // more marks than this do not end a sentence
		last := address[len(address)-1]
		opening := map[byte]string{')': "(", ']': "["}[last]
		if !strings.ContainsRune(".,;:!?'*", rune(last)) && (opening == "" || strings.Count(address, opening) >= strings.Count(address, string(last))) {
			break
		}
		address = address[:len(address)-1]
	}
	return address
}

func (d *draft) body() body {
	b := body{links: d.links}
	for i, l := range b.links {
		b.links[i].url = unwrap(l.url)
	}
	for line := range strings.Lines(d.text.String()) {
		if bare := unmarked(line); bare != "" {
			b.lines = append(b.lines, strings.TrimSpace(line))
			for _, text := range lexicon.Sentences(bare) {
				b.sentences = append(b.sentences, sentence{text, phrase(text)})
			}
		}
	}
	return b
}

func unmarked(text string) string { return strings.TrimSpace(strings.ReplaceAll(text, edgeMark, "")) }

var mailAddress = regexp.MustCompile(`[\w.+-]+@[\w-]+(\.[\w-]+)+`)

// phrase reads a text without its mail addresses, whose words mean nothing.
func phrase(text string) lexicon.Phrase {
	// No real sentence is longer than twice this, and the lexicon is slow on a very long one.
	const end = 1000
	if len(text) > 2*end {
		text = text[:end] + " " + text[len(text)-end:]
	}
	if strings.Contains(text, "@") {
		text = mailAddress.ReplaceAllString(text, " ")
	}
	return lexicon.ReadPhrase(text)
}

func hasLetters(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func endsInColon(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(text))
	return last == ':' || last == '：'
}

// lastWords returns the end of a text: at most n words, and of a script without spaces about as much.
func lastWords(text string, n int) string {
	words := strings.Fields(text)
	tail := []rune(strings.Join(words[max(0, len(words)-n):], " "))
	if len(tail) > 0 && tail[len(tail)-1] >= 0x3000 {
		tail = tail[max(0, len(tail)-3*n):]
	}
	return string(tail)
}
