package password

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxRulesSize bounds a text of rules. Real ones have a few hundred bytes.
const maxRulesSize = 4 << 10

type namedClass struct {
	name string
	set  charset
}

// classes has the widest first, which gives String the shortest text.
var classes = []namedClass{
	{"unicode", anything}, {"ascii-printable", printable},
	{"upper", upper}, {"lower", lower}, {"digit", digits}, {"special", special},
}

// Parse reads the language of the passwordrules attribute, such as
// "minlength: 8; required: digit; allowed: lower, [-;,]".
func Parse(text string) (Rules, error) {
	if len(text) > maxRulesSize {
		return Rules{}, fmt.Errorf("the rules are longer than the limit of %d bytes", maxRulesSize)
	}
	p := parser{rest: text, counts: map[charset]int{}}
	for p.rest = strings.TrimSpace(p.rest); p.rest != ""; {
		if p.take(";") {
			continue
		}
		if err := p.property(); err != nil {
			return Rules{}, err
		}
		if p.rest != "" && !p.take(";") {
			return Rules{}, fmt.Errorf("expected ; before %.20q", p.rest)
		}
	}
	if !p.allowed.empty() {
		p.rules.banned = anything.without(p.allowed)
	}
	return p.rules, nil
}

type parser struct {
	rest    string // never begins with a space
	rules   Rules
	allowed charset
	counts  map[charset]int // how often each set has been required
}

func (p *parser) skip(n int) { p.rest = strings.TrimSpace(p.rest[n:]) }

func (p *parser) take(mark string) bool {
	found := strings.HasPrefix(p.rest, mark)
	if found {
		p.skip(len(mark))
	}
	return found
}

func (p *parser) word() string {
	end := strings.IndexAny(p.rest+";", ":;,[ \t\r\n")
	word := p.rest[:end]
	p.skip(end)
	return strings.ToLower(word)
}

func (p *parser) property() error {
	name := p.word()
	if !p.take(":") {
		return fmt.Errorf("expected : after %.20q", name)
	}
	var n int
	var err error
	switch name {
	case "minlength":
		n, err = p.number(name)
		p.rules.minLength = max(p.rules.minLength, n)
	case "maxlength":
		n, err = p.number(name)
		p.rules.maxLength = lowerLimit(p.rules.maxLength, n)
	case "max-consecutive":
		n, err = p.number(name)
		p.rules.maxRepeat = lowerLimit(p.rules.maxRepeat, n)
	case "required", "allowed":
		var set charset
		set, err = p.classList()
		p.allowed = p.allowed.with(set)
		if name == "required" {
			set = set.within(printable)
			p.counts[set]++
			p.rules.require(set, p.counts[set])
		}
	default:
		err = fmt.Errorf("%.20q is not a rule; use minlength, maxlength, max-consecutive, required or allowed", name)
	}
	return err
}

func (p *parser) number(name string) (int, error) {
	word := p.word()
	n, err := strconv.ParseUint(word, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%s needs a whole number, not %.20q", name, word)
	}
	return int(n), nil
}

func (p *parser) classList() (set charset, err error) {
	for more := true; more; more = p.take(",") {
		class, err := p.class()
		if err != nil {
			return set, err
		}
		set = set.with(class)
	}
	return set, nil
}

func (p *parser) class() (charset, error) {
	if strings.HasPrefix(p.rest, "[") {
		end := strings.IndexByte(p.rest, ']')
		if end < 0 {
			return charset{}, errors.New("a [ has no closing ]")
		}
		if strings.HasPrefix(p.rest[end:], "]]") { // a ] that is a member stands last
			end++
		}
		// A - is a member only in first place. Elsewhere it is left out, as are characters beyond ASCII.
		members := p.rest[1:end]
		set := setOf(members).within(printable)
		if !strings.HasPrefix(members, "-") {
			set = set.without(setOf("-"))
		}
		p.skip(end + 1)
		return set, nil
	}
	name := p.word()
	if i := slices.IndexFunc(classes, func(c namedClass) bool { return c.name == name }); i >= 0 {
		return classes[i].set, nil
	}
	return charset{}, fmt.Errorf("%.20q is not a class of characters; use upper, lower, digit, special, ascii-printable, unicode or a list in [ ]", name)
}

// String gives the rules in the language that Parse reads. That has no way to
// state a field's pattern, which is left out.
func (r Rules) String() string {
	var parts []string
	addNumber := func(name string, n int) {
		if n > 0 {
			parts = append(parts, fmt.Sprintf("%s: %d;", name, n))
		}
	}
	addNumber("minlength", r.minLength)
	addNumber("maxlength", r.maxLength)
	addNumber("max-consecutive", r.maxRepeat)
	var implied charset
	for _, q := range slices.SortedFunc(slices.Values(r.required), func(a, b requirement) int {
		return cmp.Compare(a.set.String(), b.set.String())
	}) {
		parts = append(parts, slices.Repeat([]string{"required: " + q.set.String() + ";"}, q.count)...)
		implied = implied.with(q.set)
	}
	allowed := anything.without(r.banned)
	if allowed != anything {
		allowed = allowed.within(printable)
	}
	if allowed != implied && (allowed != anything || !implied.empty()) {
		parts = append(parts, "allowed: "+allowed.String()+";")
	}
	return strings.Join(parts, " ")
}

func (s charset) String() string {
	var names []string
	for _, class := range classes {
		if s.covers(class.set) {
			names, s = append(names, class.name), s.without(class.set)
		}
	}
	if !s.empty() {
		first, last := setOf("-"), setOf("]")
		names = append(names, "["+s.within(first).characters()+s.without(first).without(last).characters()+s.within(last).characters()+"]")
	}
	return strings.Join(names, ", ")
}
