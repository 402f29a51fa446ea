package intent

import (
	"regexp"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
	"github.com/surefoot/surefoot/internal/page/snapshot"
)

// A Rule is a playbook's step as data. ToClick and ToType evaluate it here, and
// web/bql/pick.ts does so in a remote page, which must find the element by itself.
type Rule struct {
	instruction
	matcher

	// Negated is set when a click's own words hold a "not". Only then may a longer label hold one.
	Negated bool `json:"negated,omitempty"`
	// LeadsNowhere matches the links that may do different things although they share an address.
	LeadsNowhere filter `json:"leadsNowhere,omitempty"`

	// Identity is set when that is what is typed, and Password when the instruction names a password.
	Identity bool `json:"identity,omitempty"`
	Password bool `json:"password,omitempty"`
	// Field is what the instruction says of the field. It is nil for the identity.
	Field *fieldName `json:"field,omitempty"`
	// Prefers describes a field that has no name, the best first.
	Prefers []filter `json:"prefers,omitempty"`

	// A remote page has no Forms to ask, and goes by the rest instead. InForm applies
	// to the form of the next click, and Elsewhere when that click finds no form.
	InForm    exclusions `json:"inForm,omitzero"`
	Elsewhere exclusions `json:"elsewhere,omitzero"`
	// AnyForm is set on a click that allows the typing before it in a form that FormsWith excludes.
	AnyForm bool `json:"anyForm,omitempty"`

	// Needs names what the words ask for that only a page's layout can give, such as "a position". A remote page has none.
	Needs string `json:"-"`

	// text is the target of a click, or what is typed. meant is what the instruction for typing speaks of.
	text  string
	meant lexicon.Concept
}

// exclusions say which fields a remote page must not type into.
type exclusions struct {
	Fields []filter `json:"fields,omitempty"`
	// FormsWith excludes every form that has such a field.
	FormsWith   filter `json:"formsWith,omitempty"`
	Newsletters bool   `json:"newsletters,omitempty"`
}

// A filter holds patterns by the JSON name of an element's property. Each must match the
// property in lower case, or must not if the name begins with "!". Go and JavaScript both read them.
type filter map[string]string

var (
	// leadsNowhere is the opposite of gate.LeadsSomewhere.
	leadsNowhere   = filter{"href": "^$|^javascript:|#[!/]*$"}
	emptyText      = filter{"value": "^$", "!type": "^tel$"}
	identityFields = []filter{
		{"type": "^email$"}, {"nameAttr": "email"}, {"autocomplete": `(^|\s)email(\s|$)`},
		{"nameAttr": "username"}, {"nameAttr": "login"}, emptyText, {"type": "^tel$"},
	}
)

func (f filter) matches(el *snapshot.Element) bool {
	properties := map[string]string{"href": el.Href, "type": el.Type, "nameAttr": el.NameAttr, "autocomplete": el.Autocomplete, "value": el.Value, "placeholder": el.Placeholder}
	for name, pattern := range f {
		name, negated := strings.CutPrefix(name, "!")
		if regexp.MustCompile(pattern).MatchString(strings.ToLower(properties[name])) == negated {
			return false
		}
	}
	return true
}

// ClickRule returns the rule of ToClick.
func ClickRule(target, instruction string) Rule {
	meant := lexicon.Concepts(target)
	return Rule{
		instruction: readInstruction(instruction, target), matcher: steps, text: target,
		Negated: meant.Has(lexicon.Not), LeadsNowhere: leadsNowhere, Needs: clickNeed(target, instruction),
		// "Forgot password" often shares the form of a sign-in, and does not send its password.
		AnyForm: meant.Any(lexicon.Forgot|lexicon.Reset|lexicon.Link) || lexicon.LeadsToReset(target),
	}
}

// TypeRule returns the rule of ToType. A guarded rule keeps a remote page out of searches, newsletters
// and forms with a password, and out of the page's margins unless the next click's form is there.
func TypeRule(text, instruction string, guarded bool) Rule {
	identity := strings.Contains(text, script.Identity)
	r := Rule{instruction: readInstruction(instruction, text), matcher: steps, text: text, meant: lexicon.Concepts(instruction), Needs: typingNeed(instruction, text)}
	if !identity {
		r.Field = readFieldName(instruction, text)
		r.meant |= lexicon.Concepts(strings.Join(r.Field.Said, " "))
	}
	r.Identity, r.Password, r.Prefers = identity, r.meant.Has(lexicon.Password), []filter{emptyText}
	if identity || strings.Contains(text, "@") {
		r.Prefers = identityFields
	}
	if guarded || !r.meant.Any(lexicon.Search|lexicon.Newsletter) {
		r.Elsewhere = exclusions{Fields: []filter{{"landmark": "^search$"}, {"role": "^searchbox$"}}, Newsletters: true}
	}
	if guarded {
		r.Elsewhere.FormsWith = filter{"type": "^password$"}
		r.InForm = r.Elsewhere
		r.Elsewhere.Fields = append(r.Elsewhere.Fields, filter{"landmark": "^(header|nav|aside|footer)$"})
	}
	return r
}
