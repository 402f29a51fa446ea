package lexicon

import (
	"maps"
	"math/bits"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Concept is a set of meanings that a text names.
type Concept uint64

// The concepts. A word may name several: "can't" is Trouble and Not.
const (
	Password Concept = 1 << iota
	Forgot
	Reset   // reset, recover, new password
	Trouble // can't, trouble, problem
	Help
	SignIn
	SignUp
	Account
	Menu
	Email
	Username   // also a bare "user"
	Phone      // phone, SMS, text message, call
	Link       // link, instructions
	Send       // send, submit, request, email me
	Continue   // continue, next, OK
	Confirm    // confirm, verify, yes
	Cancel     // cancel, back
	Close      // close, dismiss, no thanks, not now
	Search     // search, but not the "find" of "find your account"
	Newsletter // newsletter, subscribe
	Contact
	Delete // delete, remove, deactivate, close account
	Change
	Activate // activation, confirmation and unlock mails
	Again    // resend, again
	Code     // code, OTP, PIN
	Captcha  // captcha, robot, human
	Waiting  // just a moment, loading, please wait
	Cookie   // cookie, consent
	Accept
	Reject
	Necessary // necessary, essential
	Settings  // settings, manage, preferences
	Save
	Terms
	Buy
	Not

	// The rest serve only this package's rules. doc.go gives their meaning.
	fresh
	lost
	request
	sent
	done
	will
	receive
	check
	inbox
	address
	message
	opensIf
	closesIf
	found
	valid
	wrong
	fail
	enter
	required
	tooMany
	already
	retry
	seconds
	minutes
	hours
	single
	aside

	exported = fresh - 1
	anyIf    = opensIf | closesIf
	timeUnit = seconds | minutes | hours
)

// Harmful are the actions that surefoot takes only where a step names them: never by its own rules, a heal, a model or a dialog.
const Harmful = Delete | Buy | Newsletter | SignUp

// conceptNames are the names that the word files use. A plain word has no
// meaning: it tells its language from others, or masks a stem inside it.
var conceptNames = map[string]Concept{
	"password": Password, "forgot": Forgot, "reset": Reset, "trouble": Trouble, "help": Help,
	"signin": SignIn, "signup": SignUp, "account": Account, "menu": Menu, "email": Email,
	"username": Username, "phone": Phone, "link": Link, "send": Send, "continue": Continue,
	"confirm": Confirm, "cancel": Cancel, "close": Close, "search": Search, "newsletter": Newsletter,
	"contact": Contact, "delete": Delete, "change": Change, "activate": Activate, "again": Again,
	"code": Code, "captcha": Captcha, "waiting": Waiting, "cookie": Cookie, "accept": Accept,
	"reject": Reject, "necessary": Necessary, "settings": Settings, "save": Save, "terms": Terms,
	"buy": Buy, "not": Not,

	"new": fresh, "lost": lost, "request": request, "sent": sent, "done": done, "will": will,
	"receive": receive, "check": check, "inbox": inbox, "address": address, "message": message,
	"if": opensIf, "endif": closesIf, "found": found, "valid": valid, "wrong": wrong, "fail": fail,
	"enter": enter, "required": required, "toomany": tooMany, "already": already, "retry": retry,
	"seconds": seconds, "minutes": minutes, "hours": hours, "one": single, "aside": aside, "plain": 0,
}

// Has reports whether c holds every concept in all.
func (c Concept) Has(all Concept) bool { return c&all == all }

// Any reports whether c holds at least one concept in some.
func (c Concept) Any(some Concept) bool { return c&some != 0 }

// String lists the concepts by the names that the word files use.
func (c Concept) String() string {
	names := make([]string, 0, bits.OnesCount64(uint64(c)))
	for _, name := range slices.Sorted(maps.Keys(conceptNames)) {
		if c.Any(conceptNames[name]) {
			names = append(names, name)
		}
	}
	return strings.Join(names, "+")
}

// Concepts returns what a label, an identifier or a URL path names, in whatever language it is.
func Concepts(text string) Concept {
	c, _ := label(text)
	return c & exported
}

// label returns all that a short text names, and its number of words.
func label(text string) (c Concept, words int) {
	if strings.Contains(text, "%") {
		if plain, err := url.PathUnescape(text); err == nil {
			text = plain
		}
	}
	var room [32]hit
	folded := fold(text)
	c = meaningOf(inOneLanguage(scan(room[:0], folded, 0), len(folded)))
	if c.Has(fresh | Password) {
		c |= Reset
	}
	if c.Has(fresh|Account) && !c.Any(Password) {
		c |= SignUp
	}
	if c.Any(lost) && c.Any(Password|Account|SignIn|Username) {
		c |= Forgot
	}
	if c.Any(request) {
		c |= Send
	}
	if c.Has(fresh|Send) && c.Any(Link|Code|Email) && !c.Any(Password) {
		c |= Again // "Send a new link"
	}
	return c, strings.Count(folded, " ") - 1
}

// OnlyNames reports whether a text names some of these concepts, no others, and has no long word that is unknown.
func OnlyNames(text string, some Concept) bool {
	folded := fold(text)
	hits := inOneLanguage(scan(nil, folded, 0), len(folded))
	if c := meaningOf(hits) & exported; c == 0 || c&^some != 0 {
		return false
	}
	unknown := []byte(folded)
	for _, h := range hits {
		copy(unknown[h.start:h.end], strings.Repeat(" ", h.size()))
	}
	// Prepositions, articles and endings are this short.
	const shortWord = 3
	return !slices.ContainsFunc(strings.Fields(string(unknown)), func(word string) bool {
		first, _ := utf8.DecodeRuneInString(word)
		letters := utf8.RuneCountInString(word)
		return letters > shortWord || letters > 1 && isUnspaced(first)
	})
}

// Supposes reports whether words put what follows them in the future, or under a condition.
func Supposes(text string) bool {
	c, _ := label(text)
	return c.Any(will | opensIf)
}

// LeadsToReset reports whether a link, button or heading with this text is about a forgotten password.
func LeadsToReset(text string) bool {
	c, words := label(text)
	asks := strings.ContainsAny(text, questionMarks)
	switch {
	case c.Has(Forgot | Password):
		return true
	case c.Any(Delete | SignUp | Newsletter):
		return false
	case c.Any(Password):
		// A short question about the password is the link, even if its verb is unknown.
		return c.Any(Reset|Trouble|Help) || asks && words <= 4 && c&exported == Password
	case c.Any(Username | Email | Phone | Activate):
		return false
	case c.Any(Forgot):
		return c.Any(SignIn|Account) || words <= 2 || asks && words == 3
	case c.Any(Trouble):
		return c.Any(SignIn)
	}
	return c.Any(Reset) && c.Any(Account|SignIn) && !c.Any(Settings)
}
