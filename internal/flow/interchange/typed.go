package interchange

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/surefoot/surefoot/internal/flow/advice"
	"github.com/surefoot/surefoot/internal/flow/script"
	"github.com/surefoot/surefoot/internal/language/lexicon"
)

// A purpose is what a field seems to be for. A wrong guess drops a step or names a
// placeholder badly. It cannot leak a value, because none is kept.
type purpose int

const (
	unknown purpose = iota
	account
	password
	code
)

var (
	address        = regexp.MustCompile(`^[^\s@]+@[^\s@]+\.\pL{2,}$`)
	passwordType   = regexp.MustCompile(`type=["']?password|(current|new)-password`)
	notOneTimeCode = regexp.MustCompile(`(?i)zip|post|country|area|promo|coupon|company|school`)
	attribute      = regexp.MustCompile(`(?:#|(?:id|name|testid)=["']?)([\w-]+)[^\s>/]*$`)
	notInName      = regexp.MustCompile(`[^A-Z0-9]+`)
)

// labels returns what the step calls its field, the most telling first.
func labels(step *script.Step) []string {
	s := step.AllSelectors()
	all := []string{s.Name, s.AriaLabel, s.Placeholder}
	if step.Fingerprint != nil {
		all = append(all, step.Fingerprint.Name)
	}
	for _, selector := range []string{s.CSS, s.XPath} {
		if m := attribute.FindStringSubmatch(selector); m != nil {
			all = append(all, m[1])
		}
	}
	return append(all, s.TestID)
}

func purposeOf(step *script.Step) purpose {
	value := step.Argument()
	if passwordType.MatchString(step.Selectors.CSS+step.XPath) || step.Element != nil && step.Element.Type == "password" {
		return password
	}
	isAddress := address.MatchString(strings.TrimSpace(value))
	for _, label := range append(labels(step), strings.ReplaceAll(step.Instruction, value, "")) {
		// "#password-reset-email" is no password field.
		switch c := lexicon.Concepts(label); {
		case c.Any(lexicon.Email|lexicon.Username) && (isAddress || !c.Any(lexicon.Code)):
			return account
		case c.Any(lexicon.Password) && (!isAddress || !c.Any(lexicon.Forgot|lexicon.Reset)):
			return password
		case c.Any(lexicon.Code|lexicon.Captcha) && !isAddress && !notOneTimeCode.MatchString(label):
			return code
		}
	}
	if isAddress {
		return account
	}
	return unknown
}

// literal reports whether the step types text of its own.
func literal(step *script.Step) bool {
	return step.Method == script.Fill && step.Argument() != "" && script.Placeholder.FindString(step.Argument()) != step.Argument()
}

// replaceTyped drops the steps that type a secret, and puts placeholders in the others.
func (d *draft) replaceTyped() {
	d.dropSecrets()
	names := map[string]string{}
	// A playbook says itself where the identity goes.
	if identity := d.identity(); identity != "" && d.script.IsReset() {
		names[identity] = script.Identity
	}
	taken := map[string]bool{script.Identity: true}
	for _, r := range d.steps {
		taken[r.Argument()] = true
	}
	for i := range d.steps {
		step := &d.steps[i]
		if !literal(&step.Step) {
			continue
		}
		value := folded(step.Argument())
		if names[value] == "" {
			names[value] = placeholderFor(&step.Step, value, taken)
		}
		name := names[value]
		d.remember(step.Argument(), name)
		step.Arguments = []string{name}
		if name == script.Identity {
			d.note(step.at, "what was typed became %s", name)
		} else {
			d.note(step.at, "what was typed became %s; "+advice.GiveValue, name, strings.Trim(name, "_"))
		}
	}
}

func folded(value string) string {
	return strings.ToLower(strings.TrimSpace(value))
}

func (d *draft) dropSecrets() {
	var kept []recorded
	var secret *script.Step
	for _, r := range d.steps {
		p := unknown
		if literal(&r.Step) {
			p = purposeOf(&r.Step)
		}
		switch {
		case p == password && !d.script.IsReset():
			// Without the step, the script would do other than its playbook says.
			d.remember(r.Argument(), "")
			d.note(r.at, "the password became __PASSWORD__; "+advice.GiveValue, "PASSWORD")
			r.Arguments = []string{"__PASSWORD__"}
			kept = append(kept, r)
		case (p == password || p == code) && d.script.IsReset():
			secret = &r.Step
			d.remember(r.Argument(), "")
			d.note(r.at, "left out, as it types %s", map[purpose]string{password: "a password", code: "a one-time code"}[p])
		case r.Method == script.Press && secret != nil && sameElement(secret, &r.Step):
			d.note(r.at, "left out a key press in that same field")
		case r.Method == script.Press && utf8.RuneCountInString(r.Argument()) == 1 && r.Argument() != " " && r.Fingerprint == nil:
			d.note(r.at, "left out the press of one character, which may be part of a secret")
		default:
			kept = append(kept, r)
		}
	}
	d.steps = kept
}

// identity returns the typed value that is the account's: an address, else a
// user name, else the only thing typed.
func (d *draft) identity() string {
	var addresses, names, others []string
	for _, r := range d.steps {
		value := folded(r.Argument())
		switch {
		case r.Method == script.Fill && r.Argument() == script.Identity:
			return ""
		case !literal(&r.Step):
		case address.MatchString(value):
			addresses = append(addresses, value)
		case purposeOf(&r.Step) == account:
			names = append(names, value)
		case !slices.Contains(others, value):
			others = append(others, value)
		}
	}
	if len(others) > 1 {
		others = nil
	}
	return cmp.Or(slices.Concat(addresses, names, others)...)
}

// placeholderFor names a value after its field.
func placeholderFor(step *script.Step, value string, taken map[string]bool) string {
	base := "VALUE"
	for _, label := range labels(step) {
		name := strings.Trim(notInName.ReplaceAllString(strings.ToUpper(label), "_"), "_0123456789")
		repeatsValue := len(value) > 3 && strings.Contains(folded(label), value)
		if len(name) >= 2 && len(name) <= 24 && !repeatsValue {
			base = name
			break
		}
	}
	name := "__" + base + "__"
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("__%s_%d__", base, n)
	}
	taken[name] = true
	return name
}
