package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/script"
)

// A testCase is one line of a file in cases/. Selectors are CSS that also looks into shadow roots.
// In them, {words} keeps the elements that contain the words, and >> looks inside what was found so far.
type testCase struct {
	page, intent string
	method       script.Method
	// wanted finds the element. A pick is right if it is that element or inside it, or for reading a wrapper with no other text.
	wanted string
	// removed finds what is taken out for the second run. Where another element would move into the
	// position that the intent names, and so be right, it finds all of them.
	removed string
}

var methods = map[string]script.Method{"click": script.Click, "fill": script.Fill, "select": script.Select, "check": script.Check, "locate": ""}

func readCases(path string) (cases []testCase, _ error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(strings.TrimSpace(string(text)), "\n") {
		if strings.HasPrefix(line, "#") {
			continue
		}
		parts := strings.Split(line, " | ")
		if len(parts) < 4 || len(parts) > 5 {
			return nil, fmt.Errorf("%s:%d: want page | action | intent | selector", path, i+1)
		}
		method, known := methods[parts[1]]
		if !known {
			return nil, fmt.Errorf("%s:%d: the action must be click, fill, select, check or locate", path, i+1)
		}
		cases = append(cases, testCase{page: parts[0], method: method, intent: parts[2], wanted: parts[3], removed: parts[len(parts)-1]})
	}
	return cases, nil
}
