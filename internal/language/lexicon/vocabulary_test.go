package lexicon

import (
	"io/fs"
	"math"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func TestEveryFileCoversTheBasics(t *testing.T) {
	names, err := fs.Glob(files, "words/*.txt")
	if err != nil || len(names) < 100 || len(names) > int(math.MaxUint8-firstOther) {
		t.Fatalf("%d word files, error %v", len(names), err)
	}
	var onShelf [scriptGroups]map[string]bool
	for s := range scriptGroups {
		onShelf[s] = map[string]bool{}
		chosen, _, _ := filesOf(files, s)
		for _, file := range chosen {
			onShelf[s][file.name] = true
		}
	}
	misplacedStar := regexp.MustCompile(`[^\s*]\*\S`)
	for _, name := range names {
		content, _ := fs.ReadFile(files, name)
		if found := misplacedStar.Find(content); found != nil {
			t.Errorf("%s: a star belongs at either end of a term, not in %q", name, found)
		}
		ix := &index{}
		if err := ix.addFile(string(content), firstOther); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		var known Concept
		for _, term := range ix.terms {
			known |= term.concept
			if text := string(ix.text[term.start:][:term.length]); !onShelf[groupOf(text)][name] {
				t.Errorf("%s: %q is in another script than the file's first term", name, text)
			}
		}
		// A language that knows "sent" but not "not" would read a failure as a success.
		if basics := Forgot | Not; name != "words/mul.txt" && !known.Has(basics) {
			t.Errorf("%s lacks %v", name, basics&^known)
		}
	}
}

func TestLoadNamesTheMistake(t *testing.T) {
	for content, want := range map[string]string{
		"gibberish: word":   `xx.txt: no concept is called "gibberish"`,
		"password word":     `want "concept: words"`,
		"password: one * b": `"*" is empty`,
	} {
		_, err := load(fstest.MapFS{"words/xx.txt": {Data: []byte(content)}}, latin)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("loading %q: got %v, want %s", content, err, want)
		}
	}
}

// BenchmarkLoad is what a process pays for its first text in each group of scripts.
func BenchmarkLoad(b *testing.B) {
	b.Run("alphabets", func(b *testing.B) {
		for b.Loop() {
			describeAlphabets()
		}
	})
	for s, name := range [scriptGroups]string{"latin", "greek-to-arabic", "indic", "other"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := load(files, scriptGroup(s)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
