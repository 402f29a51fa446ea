// Package samples_test holds the docs to what the product does. The scripts in
// testdata run the fenced blocks of every Markdown file, against stand-ins on loopback.
package samples_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

var root, _ = filepath.Abs("../..")

// A page is a Markdown file, as its prose and its fenced blocks.
type page struct {
	prose  string
	blocks []block
}

type block struct {
	line           int
	language, text string
	// excused is set by a comment above the block that says why it is not run.
	excused bool
}

var (
	fence  = regexp.MustCompile("^([ >]*)(```+|~~~+)(\\w*)")
	excuse = regexp.MustCompile(`<!-- not run: \S.* -->`)
)

func parse(markdown string) (p page) {
	var opening []string
	above, number := "", 0
	for line := range strings.Lines(markdown) {
		number++
		switch found := fence.FindStringSubmatch(line); {
		case opening == nil && found != nil:
			opening = found
			p.blocks = append(p.blocks, block{line: number, language: found[3], excused: excuse.MatchString(above)})
		case opening == nil:
			p.prose += line
		case found != nil && strings.HasPrefix(found[2], opening[2]):
			opening = nil
		default:
			p.blocks[len(p.blocks)-1].text += strings.TrimPrefix(line, opening[1])
		}
		above = line
	}
	return p
}

// pages returns the project's own Markdown files, by their paths from its root.
var pages = sync.OnceValue(func() map[string]page {
	all := map[string]page{}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains([]string{".git", ".tools", "node_modules", "dist", "test-results", "testdata"}, entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case filepath.Ext(path) == ".md":
			text, err := os.ReadFile(filepath.Join(root, path))
			all[path] = parse(string(text))
			return err
		}
		return nil
	})
	if err != nil {
		panic(err)
	}
	return all
})

// find returns the one block of a page that has the words.
func (p page) find(words string) (block, error) {
	found := slices.DeleteFunc(slices.Clone(p.blocks), func(b block) bool { return !strings.Contains(b.text, words) })
	if len(found) != 1 {
		return block{}, fmt.Errorf("%d blocks have %q; name words that one has", len(found), words)
	}
	return found[0], nil
}

// claim is a line of a script that takes a block. It is read without running, so a script that skips hides no block.
var claim = regexp.MustCompile(`(?m)^(?:run|save|shows) (\S+) '([^']+)'`)

// unaccounted returns the lines of the blocks that the scripts do not take, and that do not say why.
func (p page) unaccounted(path, scripts string) (lines []int) {
	taken := map[int]bool{}
	for _, c := range claim.FindAllStringSubmatch(scripts, -1) {
		if b, err := p.find(c[2]); c[1] == path && err == nil {
			taken[b.line] = true
		}
	}
	for _, b := range p.blocks {
		if !taken[b.line] && !b.excused {
			lines = append(lines, b.line)
		}
	}
	return lines
}

func TestEveryBlockIsRunOrSaysWhyNot(t *testing.T) {
	names, _ := filepath.Glob("testdata/*.txtar")
	var scripts []byte
	for _, name := range names {
		script, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		scripts = append(scripts, script...)
	}
	if len(pages()["README.md"].blocks) == 0 {
		t.Fatal("the README's blocks were not found")
	}
	for path, p := range pages() {
		for _, line := range p.unaccounted(path, string(scripts)) {
			t.Errorf("%s:%d: nothing runs this block; take it in a script in docs/samples/testdata, or put <!-- not run: WHY --> on the line above", path, line)
		}
	}
}

func TestABlockThatNothingRunsIsNoticed(t *testing.T) {
	p := parse("```sh\none\n```\n<!-- not run: it costs money -->\n```\ntwo\n```\n<!-- not run: -->\n  ~~~\n  three\n  ```\n  ~~~\n```\nfour\n```\n")
	if got := p.unaccounted("a.md", "run a.md 'one'\n# run a.md 'three'\nrun b.md 'four'\nrun a.md 'o'\n"); !slices.Equal(got, []int{9, 13}) {
		t.Errorf("got the lines %v", got)
	}
}
