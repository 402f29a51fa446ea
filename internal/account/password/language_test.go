package password

import (
	"strings"
	"testing"
)

func parse(t testing.TB, text string) Rules {
	t.Helper()
	r, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return r
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "",
		" ; ;":                               "",
		"allowed: unicode":                   "",
		"MinLength : 8;maxlength:16":         "minlength: 8; maxlength: 16;",
		"minlength: 8; minlength: 6":         "minlength: 8;",
		"maxlength: 12; maxlength: 30":       "maxlength: 12;",
		"max-consecutive: 2":                 "max-consecutive: 2;",
		"required: upper, lower":             "required: upper, lower;",
		"required: digit; required: digit":   "required: digit; required: digit;",
		"required: digit; allowed: lower":    "required: digit; allowed: lower, digit;",
		"required: digit; allowed: unicode":  "required: digit; allowed: unicode;",
		"allowed: [;,], digit; minlength: 4": "minlength: 4; allowed: digit, [,;];",
		"allowed: [-[!]]":                    "allowed: [-![]];",
		"allowed: []]":                       "allowed: []];",
		"allowed: [a-cé]":                    "allowed: [ac];",
		"allowed: [ !]":                      "allowed: [ !];",
		"allowed: upper,lower,digit,special": "allowed: ascii-printable;",
	} {
		if got := parse(t, text).String(); got != want {
			t.Errorf("Parse(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestParseErrors(t *testing.T) {
	for text, want := range map[string]string{
		"minlength 8":               "expected :",
		"minlength: eight":          "whole number",
		"minlength: -1":             "whole number",
		"minlength: 99999999999":    "whole number",
		"minlength: 8 maxlength: 9": "expected ;",
		"length: 8":                 "not a rule",
		"required: numbers":         "not a class",
		"required: digit,":          "not a class",
		"required: [!@":             "no closing ]",
		strings.Repeat(";", 5000):   "limit",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.30q): got %v, want %q", text, err, want)
		}
	}
}

// checkStorable fails unless the rules come back the same from their text.
func checkStorable(t *testing.T, r Rules) {
	t.Helper()
	if text := r.String(); len(text) <= maxRulesSize && parse(t, text).String() != text {
		t.Fatalf("%q came back as %q", text, parse(t, text))
	}
}

func FuzzParse(f *testing.F) {
	f.Add("minlength: 8; maxlength: 16; max-consecutive: 2; required: upper, [-;,]]; allowed: ascii-printable")
	f.Add("required: [=]; required: digit; allowed: unicode")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(text)
		if err != nil {
			return
		}
		checkStorable(t, r)
		if password, err := r.Generate(); err == nil && !r.Allows(password) {
			t.Fatalf("%q does not allow its own %q", r, password)
		}
	})
}
