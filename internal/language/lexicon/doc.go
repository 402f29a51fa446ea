// Package lexicon knows what the words of a password reset mean, in many
// languages: which concepts a label names, whether a link leads to the reset
// form, and what a site's answer says.
//
// The words are data, one file per language under words/. The package is pure
// and imports nothing of ours.
//
// A text is folded, matched against the terms of every language, and read in the language that
// explains most of it. A page's lang is ignored, as it is often wrong. The rules that turn the
// concepts of a sentence into a reading are the same for all languages.
//
// # Adding a language
//
// Create words/CODE.txt, named by its BCP 47 tag, with eo.txt as an example. The first line is
// its name. Each further line gives one or more concepts, a colon, and their terms:
//
//	word            that whole word
//	stem*           a word that starts so
//	*stem, *stem*   the end or any part of a word, for compounds and prefixes
//	two_words       a phrase, however it is hyphenated or spaced
//	パスワード      anywhere, in a script that has no spaces
//
// The concepts of labels are the exported constants of [Concept], in lower case. These serve the rules:
//
//	sent                      past and passive forms only; "Send" on a button must not match
//	done                      a separate marker of the past, which turns send into sent: 已, đã, telah
//	will, receive             will, should, soon; receive, arrive
//	check, inbox              check, click, follow; inbox, spam folder
//	if, endif                 a word that opens a condition; one that closes it, as 場合 does
//	found                     find, exist, registered, match
//	valid, wrong, required    valid; invalid; required, blank
//	fail                      error, failed, disabled
//	enter, request            the imperative of "enter"; request
//	toomany, already, retry   too many; already, in the last; try, before, later
//	earlier, before           previously, ago; a word that means so only at the end of a clause or beside a time
//	temporary, choose         temporary, of a password; to set or create one, but not "was created"
//	tenseless                 terms of sent that also spell "send" or "will send", such as enviamos
//	seconds, minutes, hours   units of time
//	one                       a phrase such as "an hour"
//	new, lost, address, message   as named; they matter only beside other concepts
//	aside                     small print: expires, protected by
//	plain                     common words that tell the language apart, and phrases that hide a stem
//
// Take care with these:
//
//   - List every negation, contracted and prefixed ones too. A missing one turns "could not be sent" into a success.
//   - Terms match without accents. Vietnamese chưa (not yet) and chứa (contains) fold alike, so such a word needs a phrase.
//   - A short stem also matches other languages: post* would make "Latest posts" an email field.
//   - A file keeps to one script. Uzbek, which has two, has two files.
//
// Loanwords that count everywhere are in words/mul.txt, and words that matter only in a mail are in
// mail.txt. Add a sentence or two to read_test.go.
//
// # Limits
//
// A condition that holds a negation ("if your account is not locked, we sent a link") is not read.
// A bare 已发送 or "sudah dikirim" can also mean "was already sent", and is read as a confirmation.
// A wait is read only if its number is in digits, or is the "a" of "a minute".
package lexicon
