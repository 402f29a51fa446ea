package forms

import (
	_ "embed"
	"strings"
	"unicode"
)

//go:embed conventions.txt
var conventions string

// The lists of conventions.txt, which says what each is for.
var (
	emailNames      = listOf("email")
	userNames       = listOf("user")
	eitherNames     = listOf("either")
	repeatNames     = listOf("repeat")
	searchNames     = listOf("search")
	captchaNames    = listOf("captcha")
	codeNames       = listOf("code")
	detailNames     = listOf("detail")
	trapNames       = listOf("trap")
	buttonNames     = listOf("button")
	resetNames      = listOf("reset")
	reminderNames   = listOf("reminder")
	signInNames     = listOf("signin")
	newsletterNames = listOf("newsletter")
	contactNames    = listOf("contact")
	returnNames     = listOf("return")
	mailerHosts     = listOf("mailer")

	trapWords      = listOf("trap words")
	captchaWords   = listOf("captcha words")
	detailWords    = listOf("detail words")
	repeatWords    = listOf("repeat words")
	optionalWords  = listOf("optional words")
	asideWords     = listOf("aside words")
	providerWords  = listOf("provider words")
	promoWords     = listOf("promo words")
	otherSecrets   = listOf("other secrets")
	consentWords   = listOf("consent words")
	weakeningWords = listOf("weakening words")
	sessionWords   = listOf("session words")
	missWords      = listOf("miss words")
	oneOfWords     = listOf("one-of words")
	orWords        = listOf("or words")
	commonWords    = listOf("common words")
)

// A list holds entries as they appear in a spaced text, with a space at each end that must meet the edge of a word.
type list []string

func listOf(name string) list {
	var entries list
	for line := range strings.Lines(conventions) {
		rest, ok := strings.CutPrefix(line, name+": ")
		if !ok {
			continue
		}
		for entry := range strings.FieldsSeq(rest) {
			entry = " " + strings.ReplaceAll(entry, "_", " ") + " "
			entries = append(entries, strings.TrimSuffix(strings.TrimPrefix(entry, " *"), "* "))
		}
	}
	return entries
}

// in reports whether any of the texts holds an entry.
func (l list) in(texts ...string) bool {
	for _, text := range texts {
		if text == "" {
			continue
		}
		text = spaced(text)
		for _, entry := range l {
			if strings.Contains(text, entry) {
				return true
			}
		}
	}
	return false
}

// spaced returns the words of a text in lower case, with one space around each.
// It drops digits and splits identifiers such as txtUserName2.
func spaced(text string) string {
	var b strings.Builder
	b.Grow(len(text) + 8)
	last := ' '
	for _, c := range text {
		if !unicode.IsLetter(c) && !unicode.IsMark(c) {
			last = ' '
			continue
		}
		if last == ' ' || unicode.IsUpper(c) && unicode.IsLower(last) {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(c))
		last = c
	}
	b.WriteByte(' ')
	return b.String()
}
