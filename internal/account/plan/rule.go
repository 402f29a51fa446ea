package plan

import (
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/compare"
	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// A Rule is what ToClick or ToType reads from a step, as data for a page that must find the element by itself.
type Rule struct {
	// The parts of the instruction.
	Words   []string    `json:"words,omitempty"`
	Keys    [][2]string `json:"keys,omitempty"`
	Names   []string    `json:"names,omitempty"`
	Subject []string    `json:"subject,omitempty"`
	Place   []string    `json:"place,omitempty"`

	// Negated is set when a click's own words hold a "not", and Mails when they speak of a reset or a mail.
	Negated bool `json:"negated,omitempty"`
	Mails   bool `json:"mails,omitempty"`

	// Identity is set when that is what is typed. Password and Aside are set when the
	// instruction names a password, or a search or a newsletter.
	Identity bool `json:"identity,omitempty"`
	Password bool `json:"password,omitempty"`
	Aside    bool `json:"aside,omitempty"`
	// Prefers are the marks of the field, the best first: patterns by the name of an element's property.
	Prefers []map[string]string `json:"prefers,omitempty"`
}

// ClickRule returns the rule of ToClick.
func ClickRule(target, instruction string) Rule {
	rule, meant := ruleOf(readInstruction(instruction, compare.Words(target))), lexicon.Concepts(target)
	rule.Negated = meant.Has(lexicon.Not)
	rule.Mails = meant.Any(lexicon.Forgot|lexicon.Reset|lexicon.Link) || lexicon.LeadsToReset(target)
	return rule
}

// TypeRule returns the rule of ToType.
func TypeRule(text, instruction string) Rule {
	identity := strings.Contains(text, script.Identity)
	if script.Placeholder.FindString(text) == text && !identity {
		instruction, text = instruction+" "+strings.ToLower(strings.ReplaceAll(text, "_", " ")), ""
	}
	rule, meant := ruleOf(readInstruction(instruction, compare.Words(text))), lexicon.Concepts(instruction)
	rule.Identity, rule.Password, rule.Aside = identity, meant.Has(lexicon.Password), meant.Any(lexicon.Search|lexicon.Newsletter)
	empty := map[string]string{"value": "^$", "type": "^(?!tel$)"}
	rule.Prefers = []map[string]string{empty}
	if identity || strings.Contains(text, "@") {
		rule.Prefers = []map[string]string{
			{"type": "^email$"}, {"nameAttr": "email"}, {"autocomplete": "(^| )email( |$)"},
			{"nameAttr": "username"}, {"nameAttr": "login"}, empty, {"type": "^tel$"},
		}
	}
	return rule
}

func ruleOf(said instruction) Rule {
	rule := Rule{Words: said.words, Names: said.names, Subject: said.subject, Place: said.place}
	for _, key := range said.keys {
		rule.Keys = append(rule.Keys, [2]string{key.noun, key.token})
	}
	return rule
}
