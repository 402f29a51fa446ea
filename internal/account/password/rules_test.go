package password

import (
	"strings"
	"testing"
)

func TestAllows(t *testing.T) {
	r := parse(t, "minlength: 5; maxlength: 8; max-consecutive: 2; required: digit; required: digit; allowed: lower")
	for password, want := range map[string]bool{
		"abb12": true, "ab12": false, "abcdefg12": false, "abbb12": false, "abcd1": false, "Abc12": false, "ébc12": false,
	} {
		if r.Allows(password) != want {
			t.Errorf("Allows(%q) = %v", password, !want)
		}
	}
}

func TestAnd(t *testing.T) {
	for _, c := range [][3]string{
		{"minlength: 8; maxlength: 30", "minlength: 6; maxlength: 16", "minlength: 8; maxlength: 16;"},
		{"minlength: 24; max-consecutive: 2", "maxlength: 16", "maxlength: 16; max-consecutive: 2;"},
		{"maxlength: 16; max-consecutive: 2", "minlength: 24", "minlength: 24; max-consecutive: 2;"},
		{"minlength: 9; required: special; allowed: unicode", "allowed: lower, digit", "minlength: 9; allowed: lower, digit;"},
		{"allowed: lower", "required: [!]; allowed: unicode", "required: [!]; allowed: lower, [!];"},
		{"required: special; allowed: lower", "allowed: lower, [!#]", "required: [!#]; allowed: lower, [!#];"},
		{"required: digit; allowed: lower", "required: digit; allowed: lower", "required: digit; allowed: lower, digit;"},
		{"allowed: digit", "allowed: lower", "allowed: lower;"},
		{"maxlength: 4", "", "maxlength: 4;"},
	} {
		if got := parse(t, c[0]).And(parse(t, c[1])).String(); got != c[2] {
			t.Errorf("%q and %q = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestOfField(t *testing.T) {
	for _, c := range []struct {
		field Field
		want  string
	}{
		{Field{MinLength: -1, MaxLength: -1}, ""},
		{Field{MinLength: 30, MaxLength: 16}, "maxlength: 16;"},
		{Field{Words: "At least 10 characters", MaxLength: 14, PasswordRules: "allowed: lower"}, "minlength: 10; maxlength: 14; allowed: lower;"},
		{Field{Words: "At least 18 characters", MaxLength: 14}, "maxlength: 14;"},
		{Field{PasswordRules: "strong please", MinLength: 9}, "minlength: 9;"},
		{Field{PasswordRules: "minlength: 9; maxlength: 3", MaxLength: 15}, "maxlength: 15;"},
	} {
		if got := OfField(c.field).String(); got != c.want {
			t.Errorf("%+v gives %q, want %q", c.field, got, c.want)
		}
	}
}

func TestPattern(t *testing.T) {
	for pattern, refused := range map[string]string{
		`(?=.*\d)(?=.*[a-z])(?=.*[A-Z]).{8,}`:       "abcdefgh1",
		`[A-Za-z0-9]{8,12}`:                         "abcdefgh!",
		`(?=.*[#^])[\w#^]{10,14}`:                   "abcdefghijk",
		`(?=(.*\d){3})(?=(.*[^A-Za-z0-9]){2}).{12}`: "abcdefghij1!",
		`.{32,}`:        "abcdefgh",
		`\d{16}`:        "a123456789012345",
		`[\p{L}\d]{9}`:  "abcdefgh!",
		`[a-z]{12}|xyz`: "xyz1",
	} {
		r := OfField(Field{Pattern: pattern})
		for range 3 {
			if password, err := r.Generate(); err != nil || !r.Allows(password) {
				t.Fatalf("%s: got %q, %v", pattern, password, err)
			}
		}
		if r.Allows(refused) {
			t.Errorf("%s allows %q", pattern, refused)
		}
	}
}

func TestUnusablePatternIsIgnored(t *testing.T) {
	for _, pattern := range []string{`[a-`, `a)(b`, `[\p{L}--[a-z]]+`, `(((.*)*)*)*\x00`} {
		if password, err := OfField(Field{Pattern: pattern}).Generate(); err != nil || len(password) != usualLength {
			t.Errorf("%s: got %q, %v", pattern, password, err)
		}
	}
}

func TestAfter(t *testing.T) {
	const refused = "k7Q!mw2Xp$9dLr4vTz8b"
	for _, c := range []struct{ rules, refused, words, want string }{
		{"", refused, "Use 12 characters at most.", "maxlength: 12;"},
		{"", refused, "That password is too long.", "maxlength: 16;"},
		{"maxlength: 16", refused[:16], "That password is too long.", "maxlength: 12;"},
		{"minlength: 18", refused, "That password is too long.", "minlength: 18; maxlength: 18;"},
		{"", refused, "That password is too short.", "minlength: 28;"},
		{"", refused, "It contains invalid characters.", "allowed: upper, lower, digit;"},
		{"allowed: lower, digit", "k7qmw2xp9dlr4vtz8b3n", "Too weak.", "required: special; allowed: lower, digit, special;"},
		{"", refused, "Oops.", "maxlength: 16; allowed: upper, lower, digit, [!];"},
		{"", refused, "Use at least 8 characters.", "minlength: 8; maxlength: 16; allowed: upper, lower, digit, [!];"},
		{"maxlength: 16", refused[:16], "", "maxlength: 12; allowed: upper, lower, digit;"},
		{"maxlength: 16; required: [!$#]; allowed: lower, upper, digit", refused[:16], "", "maxlength: 12; required: [#]; allowed: upper, lower, digit, [#];"},
	} {
		if got := parse(t, c.rules).After(c.refused, c.words).String(); got != c.want {
			t.Errorf("%q after %q = %q, want %q", c.rules, c.words, got, c.want)
		}
	}
}

func TestThreeTriesSatisfySilentSites(t *testing.T) {
	for _, site := range []string{
		"maxlength: 16", "maxlength: 12", "allowed: upper, lower, digit", "maxlength: 15; allowed: upper, lower, digit",
		"maxlength: 16; required: [!#]; allowed: upper, lower, digit",
	} {
		var r Rules
		var tried []string
		for len(tried) < 3 {
			password, err := r.Generate()
			if err != nil {
				t.Fatal(err)
			}
			if parse(t, site).Allows(password) {
				break
			}
			r, tried = r.After(password, "Error"), append(tried, password)
		}
		if len(tried) == 3 {
			t.Errorf("%q refused %s", site, strings.Join(tried, " "))
		}
	}
}

func TestAfterKeepsToThePattern(t *testing.T) {
	r := OfField(Field{Pattern: `(?=.*#).{8,}`})
	for range 3 {
		password, err := r.Generate()
		if err != nil || !strings.Contains(password, "#") {
			t.Fatalf("%q gives %q, %v", r, password, err)
		}
		r = r.After(password, "")
	}
}
