package forms

import (
	"regexp"
	"strings"

	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A kind is what a field asks for.
type kind int

const (
	unnamed kind = iota // a line of text of which nothing is known
	email
	username
	either // an address or a user name
	phone
	password
	code
	captcha
	query
	message
	detail // something else about the person, such as a surname or a date of birth
	choice // a tick, a radio button or a menu
	trap   // must be left empty
)

func (k kind) identifies() bool { return k == email || k == username || k == either }

type field struct {
	*snapshot.Element
	kind kind
}

// The marks that masking leaves in a page's text.
const (
	identityMark = "__IDENTITY__"
	addressMark  = "[address]"
	phoneMark    = "[phone]"
)

// sum matches the arithmetic of a question captcha. A dash needs spaces, or it might be a date.
var sum = regexp.MustCompile(`\d\s*[+×]\s*\d|\d [-x*] \d|\d\s*=\s*\??$`)

// wording returns what a person reads on or beside a field.
func wording(el *snapshot.Element) string {
	words := el.Label()
	if el.Placeholder != words {
		words += " " + el.Placeholder
	}
	return strings.TrimSpace(words)
}

// kindOf goes by the field's type, then by its label, then by its names in the markup.
func (r *reader) kindOf(el *snapshot.Element) kind {
	if !el.TakesText() {
		return choice
	}
	words, names := wording(el), lastName(el.NameAttr)+" "+lastName(el.ID)
	switch {
	case trapWords.in(words) || trapNames.in(names, el.Class):
		return trap
	case el.Type == "password":
		return password
	case el.Type == "email":
		return email
	case strings.Contains(el.Autocomplete, "one-time-code"):
		return code
	case captchaNames.in(names) || sum.MatchString(words) && !r.concepts(words).Any(lexicon.Phone):
		return captcha
	case el.Tag != "input" && el.Tag != "":
		if searchNames.in(names) || el.Role == "searchbox" {
			return query
		}
		return message
	case detailTypes[el.Type]:
		return detail
	}
	byWords, byNames := r.kindByWords(words), r.kindByNames(el, names)
	switch {
	case byWords == unnamed && byNames == unnamed:
		return r.kindByTraces(el)
	case byWords == unnamed:
		return byNames
	case el.Name == "" && (byNames.identifies() && byWords != either || byNames == query):
		// A caption is only the text before the field, which in a table may be another's.
		return byNames
	case byWords == phone && byNames.identifies():
		return either
	}
	return byWords
}

var detailTypes = map[string]bool{"date": true, "month": true, "week": true, "time": true, "datetime-local": true, "url": true}

// lastName drops the path that frameworks put before a name, as in ctl00$Login$Email or user[email].
func lastName(name string) string {
	name = strings.TrimRight(name, "]}")
	return name[strings.LastIndexAny(name, "$:[.{")+1:]
}

func (r *reader) kindByWords(words string) kind {
	c := r.concepts(words)
	mail := c.Any(lexicon.Email) || strings.Contains(words, addressMark) || strings.Contains(words, "@")
	name := c.Any(lexicon.Username | lexicon.SignIn)
	// "Your email, to send the code to" asks for no code.
	promises := mail && c.Any(lexicon.Link|lexicon.Send|lexicon.Password)
	switch {
	case c.Any(lexicon.Captcha) || captchaWords.in(words) && !mail && !name:
		return captcha
	case c.Any(lexicon.Code) && !name && !detailWords.in(words) && !promises:
		return code
	case c == lexicon.Password && length(words) <= 2:
		return password // It is shown as text, or stands in for the real field.
	case mail && name:
		return either
	case mail:
		return email
	case c.Any(lexicon.Search):
		return query
	case name:
		return username
	case c.Any(lexicon.Phone) || strings.Contains(words, phoneMark):
		return phone
	case detailWords.in(words):
		return detail
	}
	return unnamed
}

func (r *reader) kindByNames(el *snapshot.Element, names string) kind {
	c := r.concepts(names + " " + el.Autocomplete)
	mail, name := c.Any(lexicon.Email) || emailNames.in(names), c.Any(lexicon.Username|lexicon.SignIn) || userNames.in(names)
	switch {
	case mail && eitherNames.in(names):
		return either
	case codeNames.in(names) || c.Any(lexicon.Code) && !detailNames.in(names) && !name:
		return code
	case mail:
		return email
	case c.Any(lexicon.Search) || searchNames.in(names) || el.Role == "searchbox" || el.Landmark == "search":
		return query
	case detailNames.in(names, el.Autocomplete):
		return detail
	case c.Any(lexicon.Phone) || el.Type == "tel":
		return phone
	case name:
		return username
	}
	return unnamed
}

// kindByTraces reads what is left. Old pages write the prompt into the field itself.
func (r *reader) kindByTraces(el *snapshot.Element) kind {
	switch k := r.kindByWords(el.Value); {
	case el.Value == identityMark:
		return either
	case k.identifies() || k == query || k == password:
		return k
	case el.Type == "number":
		return detail
	case r.concepts(el.Class).Any(lexicon.Search):
		return query
	}
	return unnamed
}
