package password

// A Field is what a page says about its field for a new password.
type Field struct {
	PasswordRules, Pattern string // the attributes
	MinLength, MaxLength   int    // the attributes; 0 or less if absent
	Words                  string // the label, hints and text beside the field
}

// OfField returns a field's rules. The attributes that the browser enforces
// win over passwordrules, and that wins over the words. A bad attribute is ignored.
func OfField(f Field) Rules {
	declared, _ := Parse(f.PasswordRules) // no rules, if it fails
	if !declared.possible() {
		declared = Rules{}
	}
	lengths := Rules{minLength: max(f.MinLength, 0), maxLength: max(f.MaxLength, 0)}
	if !lengths.possible() {
		lengths.minLength = 0 // the browser stops the typing at maxlength
	}
	return FromWords(f.Words).And(declared).And(lengths).And(Rules{pattern: compilePattern(f.Pattern)})
}
