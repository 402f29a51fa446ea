package cli

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/annotation"
	"github.com/surefoot/surefoot/internal/flow/report"
)

// stringsOf returns the string literals of a Go file.
func stringsOf(t *testing.T, path string) (texts []string) {
	t.Helper()
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			text, _ := strconv.Unquote(literal.Value)
			texts = append(texts, text)
		}
	}
	return texts
}

// The console, an agent and a Go program read the messages that are made below front/, and can give no flag.
func TestOnlyAFrontEndNamesFlagsAndCommands(t *testing.T) {
	var commands []string
	for _, cmd := range rootCommand(&app{terminal: terminal{out: &screen{}}}).Commands() {
		commands = append(commands, cmd.Name())
	}
	// A string without a space is an argument for another program.
	named := regexp.MustCompile(`[ (]--[a-z]{2}|^--[a-z-]+:? |\bsurefoot (` + strings.Join(commands, "|") + `)\b`)
	ofOtherPrograms := regexp.MustCompile(`^(brew|apt|winget|ollama|bw) |^--[a-z-]+=`)
	files := 0
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "front" || entry.Name() == "testdata" || strings.HasSuffix(entry.Name(), "test")):
			return filepath.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		files++
		for _, text := range stringsOf(t, path) {
			if named.MatchString(text) && !ofOtherPrograms.MatchString(text) {
				t.Errorf("%s: %.200q names a flag or a command; use a phrase of flow/advice, and add it to withFlags", path, text)
			}
		}
		return nil
	})
	if err != nil || files < 100 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestEachAdviceGetsItsFlagOnce(t *testing.T) {
	for _, phrase := range stringsOf(t, "../../flow/advice/advice.go") {
		own, ok := withFlags[phrase]
		if !ok {
			t.Errorf("withFlags lacks %q", phrase)
		}
		sentence := func(text string) string { return "so " + strings.ReplaceAll(text, "%s", "a.example:8080") + "." }
		if got := withFlags.Apply(sentence(phrase)); got != sentence(own) || withFlags.Apply(got) != got {
			t.Errorf("%q became %q, and then %q", phrase, got, withFlags.Apply(got))
		}
	}
}

func TestAResultGetsFlagsInItsMessagesAlone(t *testing.T) {
	const plain, flagged = "give it as the value BORN", "give it with --value BORN=TEXT"
	result := report.Result{
		Reason: plain, Evidence: plain, Warnings: []string{plain}, Phases: []report.Attempt{{Reason: plain}},
		Diagnosis: &annotation.Diagnosis{Issue: plain, Recommendation: plain},
	}
	messages := func(r report.Result) string {
		return r.Reason + r.Warnings[0] + r.Phases[0].Reason + r.Diagnosis.Issue + r.Diagnosis.Recommendation
	}
	if got := resultWithFlags(result); messages(got) != strings.Repeat(flagged, 5) || got.Evidence != plain {
		t.Errorf("got %+v", got)
	}
	if messages(result) != strings.Repeat(plain, 5) {
		t.Errorf("the original changed: %+v", result)
	}
}
