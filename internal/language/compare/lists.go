package compare

import (
	"embed"
	"strings"
)

//go:embed words/*.txt
var files embed.FS

var (
	plurals   = setOf("plurals")
	endings   = setsOf("endings")
	states    = setOf("states")
	fillers   = setOf("fillers")
	negations = setOf("negations")
	scopes    = setOf("scopes")
	verbs     = setOf("verbs")
	opposites = lineOf("opposites")
	synonyms  = readSynonyms()
	clocks    = strings.Split(strings.Join(lines("clocks"), ","), ",")
)

// lines returns the lines of a word list, without comments and empty lines.
func lines(name string) []string {
	data, err := files.ReadFile("words/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	var kept []string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			kept = append(kept, line)
		}
	}
	return kept
}

// setOf returns all the words of a list.
func setOf(name string) map[string]bool {
	return set(strings.Join(lines(name), " "))
}

// setsOf returns the words of a list, line by line.
func setsOf(name string) []map[string]bool {
	var sets []map[string]bool
	for _, line := range lines(name) {
		sets = append(sets, set(line))
	}
	return sets
}

// lineOf returns the line that each word of a list is on, counted from 1.
func lineOf(name string) map[string]int {
	numbers := map[string]int{}
	for i, line := range lines(name) {
		for w := range strings.FieldsSeq(line) {
			numbers[w] = i + 1
		}
	}
	return numbers
}

// set reads words apart by spaces. A dash stands for the empty word.
func set(line string) map[string]bool {
	words := map[string]bool{}
	for w := range strings.FieldsSeq(line) {
		words[strings.TrimPrefix(w, "-")] = true
	}
	return words
}

// readSynonyms maps each phrase, written without spaces, to the first of its line.
func readSynonyms() map[string]string {
	first := map[string]string{}
	for _, line := range lines("synonyms") {
		phrases := strings.Split(strings.ReplaceAll(line, " ", ""), ",")
		for _, phrase := range phrases {
			first[phrase] = phrases[0]
		}
	}
	return first
}
