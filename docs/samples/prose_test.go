package samples_test

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	link        = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\pL\pN _-]`)
	span        = regexp.MustCompile("`([^`]+)`")
	flag        = regexp.MustCompile(`--[a-z][a-z-]*`)
)

// anchors are the names that GitHub gives a page's headings.
func (p page) anchors() (names []string) {
	for _, h := range heading.FindAllStringSubmatch(p.prose, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-"))
	}
	return names
}

func exists(name string) bool {
	_, err := os.Stat(filepath.Join(root, name))
	return err == nil
}

func TestLinksLeadSomewhere(t *testing.T) {
	for from, p := range pages() {
		for _, l := range link.FindAllStringSubmatch(p.prose, -1) {
			to := from
			if l[1] != "" {
				to = path.Join(path.Dir(from), l[1])
			}
			if !exists(to) || l[2] != "" && !slices.Contains(pages()[to].anchors(), l[2]) {
				t.Errorf("%s: the link %s leads nowhere", from, l[0][1:])
			}
		}
		if path.Dir(from) == "docs" && !strings.Contains(pages()["README.md"].prose, "("+from+")") {
			t.Errorf("the README's table of pages lacks %s", from)
		}
	}
}

// A command inside a sentence has placeholders, or is a benchmark that takes minutes. So it is not run, but what it names must exist.
func TestCommandsInSentencesExist(t *testing.T) {
	makefile, err := os.ReadFile(filepath.Join(root, "Makefile"))
	if err != nil {
		t.Fatal(err)
	}
	for from, p := range pages() {
		for _, s := range span.FindAllStringSubmatch(p.prose, -1) {
			words := strings.Fields(s[1])
			if len(words) < 2 {
				continue
			}
			known := true
			switch words[0] {
			case "surefoot":
				known = isUsage(t, words[1:])
			case "make":
				known = strings.Contains(string(makefile), "\n"+words[1]+":")
			case "go":
				known = !slices.ContainsFunc(words, func(word string) bool {
					return strings.HasPrefix(word, "./") && !exists(strings.TrimSuffix(word, "..."))
				})
			}
			if !known {
				t.Errorf("%s: %s names something that does not exist", from, s[0])
			}
		}
	}
}

var commandName = regexp.MustCompile(`^[a-z]+(-[a-z]+)*$`)

// isUsage tells whether the help knows the command and its flags.
func isUsage(t *testing.T, args []string) bool {
	command := slices.Clone(args)
	if end := slices.IndexFunc(args, func(arg string) bool { return !commandName.MatchString(arg) }); end >= 0 {
		command = command[:end]
	}
	help, err := exec.CommandContext(t.Context(), "surefoot", append(command, "--help")...).Output()
	listed := flag.FindAllString(string(help), -1)
	return err == nil && strings.Contains(string(help), strings.Join(append([]string{"surefoot"}, command...), " ")) &&
		!slices.ContainsFunc(flag.FindAllString(strings.Join(args, " "), -1), func(f string) bool { return !slices.Contains(listed, f) })
}
