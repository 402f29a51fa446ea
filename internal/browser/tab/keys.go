package tab

import (
	"unicode"

	"github.com/chromedp/cdproto/input"
)

var keys = map[string]input.DispatchKeyEventParams{
	"Enter":      {Key: "Enter", Code: "Enter", WindowsVirtualKeyCode: 13, Text: "\r"},
	"Space":      {Key: " ", Code: "Space", WindowsVirtualKeyCode: 32, Text: " "},
	"Backspace":  named("Backspace", 8),
	"Tab":        named("Tab", 9),
	"Escape":     named("Escape", 27),
	"PageUp":     named("PageUp", 33),
	"PageDown":   named("PageDown", 34),
	"End":        named("End", 35),
	"Home":       named("Home", 36),
	"ArrowLeft":  named("ArrowLeft", 37),
	"ArrowUp":    named("ArrowUp", 38),
	"ArrowRight": named("ArrowRight", 39),
	"ArrowDown":  named("ArrowDown", 40),
	"Delete":     named("Delete", 46),
}

func named(name string, code int64) input.DispatchKeyEventParams {
	return input.DispatchKeyEventParams{Key: name, Code: name, WindowsVirtualKeyCode: code}
}

func character(r rune) input.DispatchKeyEventParams {
	key := input.DispatchKeyEventParams{Key: string(r), Text: string(r)}
	if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		key.WindowsVirtualKeyCode = int64(unicode.ToUpper(r))
	}
	return key
}

func keyNamed(name string) (input.DispatchKeyEventParams, bool) {
	if runes := []rune(name); len(runes) == 1 {
		return character(runes[0]), true
	}
	key, known := keys[name]
	return key, known
}

// IsKey reports whether Press knows the name.
func IsKey(name string) bool {
	_, known := keyNamed(name)
	return known
}
