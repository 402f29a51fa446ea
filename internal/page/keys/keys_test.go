package keys

import "testing"

func TestParse(t *testing.T) {
	for name, want := range map[string]Key{
		"Enter":             {Name: "Enter", Code: "Enter", Text: "\r", KeyCode: 13},
		"return":            {Name: "Enter", Code: "Enter", Text: "\r", KeyCode: 13},
		"Ctrl+Enter":        {Name: "Enter", Code: "Enter", KeyCode: 13, Modifiers: 2},
		"Shift+Control+tab": {Name: "Tab", Code: "Tab", KeyCode: 9, Modifiers: 10},
		"a":                 {Name: "a", Text: "a", KeyCode: 65},
		"+":                 {Name: "+", Text: "+"},
		"Control++":         {Name: "+", Modifiers: 2},
		"Space":             {Name: " ", Code: "Space", Text: " ", KeyCode: 32},
	} {
		if got, known := Parse(name); !known || got != want {
			t.Errorf("%q is %+v, %v", name, got, known)
		}
	}
	for _, name := range []string{"", "Entre", "Control+", "Hyper+a", "ab"} {
		if _, known := Parse(name); known {
			t.Errorf("%q is taken for a key", name)
		}
	}
}
