// Package keys names the keys that a step can press.
//
// It imports nothing of ours.
package keys

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Examples is for a message about a key that is not known.
const Examples = "Enter, Tab, Escape, ArrowDown, a or Control+Enter"

// A Key is one press, in the terms of a browser's keyboard event.
type Key struct {
	Name, Code string
	// Text is what the press types.
	Text    string
	KeyCode int64
	// Modifiers adds 1 for Alt, 2 for Control, 4 for Meta and 8 for Shift.
	Modifiers int64
}

const shift = 8

var (
	modifiers = map[string]int64{"alt": 1, "control": 2, "ctrl": 2, "meta": 4, "shift": shift}
	aliases   = map[string]string{"return": "enter", "esc": "escape", "left": "arrowleft", "up": "arrowup", "right": "arrowright", "down": "arrowdown"}
	codes     = map[string]int64{
		"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "Space": 32, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
		"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46,
	}
)

// Character returns the key that types r.
func Character(r rune) Key {
	key := Key{Name: string(r), Text: string(r)}
	if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		key.KeyCode = int64(unicode.ToUpper(r))
	}
	return key
}

// Parse reads one character or a key's name, in any case, with modifiers such as "Control+" before it.
func Parse(name string) (key Key, known bool) {
	if held, rest, found := strings.Cut(name, "+"); found && modifiers[strings.ToLower(held)] != 0 {
		key, known = Parse(rest)
		if key.Modifiers |= modifiers[strings.ToLower(held)]; key.Modifiers != shift {
			key.Text = ""
		}
		return key, known
	}
	if r, size := utf8.DecodeRuneInString(name); size > 0 && size == len(name) {
		return Character(r), true
	}
	for proper, code := range codes {
		if !strings.EqualFold(proper, name) && !strings.EqualFold(proper, aliases[strings.ToLower(name)]) {
			continue
		}
		key = Key{Name: proper, Code: proper, KeyCode: code}
		switch proper {
		case "Enter":
			key.Text = "\r"
		case "Space":
			key.Name, key.Text = " ", " "
		}
		return key, true
	}
	return key, false
}

// IsEnter reports whether the name is that of Enter, with or without modifiers.
func IsEnter(name string) bool {
	key, _ := Parse(name)
	return key.Name == "Enter"
}

// Knows reports whether Parse does.
func Knows(name string) bool {
	_, known := Parse(name)
	return known
}
