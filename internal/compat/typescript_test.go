package compat_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/compat"
)

func tsc(t *testing.T, args ...string) {
	t.Helper()
	const program = "node_modules/typescript/bin/tsc"
	cmd := exec.CommandContext(t.Context(), "node", append([]string{program}, args...)...)
	cmd.Dir = filepath.Join(checkout, "web")
	if _, err := os.Stat(filepath.Join(cmd.Dir, program)); err != nil || testing.Short() {
		t.Skip("needs `npm ci` in web/, and is not short")
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("tsc: %v\n%s", err, out)
	}
}

func TestTypeScriptNames(t *testing.T) {
	// go test keeps a result until a file that the test itself has looked at changes.
	sources, _ := filepath.Glob(filepath.Join(checkout, "web/playwright/src/*.ts"))
	for _, source := range sources {
		read(t, source)
	}
	dir := t.TempDir()
	tsc(t, "-p", "playwright", "--noEmit", "false", "--emitDeclarationOnly", "--removeComments", "--outDir", dir)
	var manifest struct {
		Name    string
		Bin     map[string]string
		Exports map[string]any
	}
	check(t, json.Unmarshal(read(t, checkout, "web/playwright/package.json"), &manifest))
	var lines []string
	for program := range manifest.Bin {
		lines = append(lines, manifest.Name+": bin "+program)
	}
	for entry, target := range manifest.Exports {
		entry = manifest.Name + entry[1:]
		lines = append(lines, entry)
		if conditions, ok := target.(map[string]any); ok {
			module := strings.TrimSuffix(filepath.Base(fmt.Sprint(conditions["types"])), ".d.ts")
			for _, line := range exported(t, dir, module, "") {
				lines = append(lines, entry+": "+line)
			}
		}
	}
	hold(t, "typescript", lines)
}

// In a file of declarations, a statement begins at the margin, and a member is indented once.
var (
	statement = regexp.MustCompile(`(?m)^export .*(?:\n[ }].*)*`)
	member    = regexp.MustCompile(`(?m)^    \w.*(?:\n(?:     |    [})]).*)*`)
	passedOn  = regexp.MustCompile(`^export (?:type )?\{ (.*) \} from '(.*)';`)
	declared  = regexp.MustCompile(`^export (?:declare )?((?:default )?(\w+) (\w+).*)`)
)

// exported describes what a module exports under a name, or with none all that it exports.
func exported(t *testing.T, dir, module, only string) (lines []string) {
	oneLine := func(text string) string { return strings.Trim(strings.Join(strings.Fields(text), " "), ";{ ") }
	for _, text := range statement.FindAllString(strings.ReplaceAll(string(read(t, dir, module+".d.ts")), "\r", ""), -1) {
		if from := passedOn.FindStringSubmatch(text); from != nil {
			for name := range strings.SplitSeq(from[1], ", ") {
				if strings.HasPrefix(from[2], ".") {
					lines = append(lines, exported(t, dir, from[2], name)...)
				} else {
					lines = append(lines, name+" from "+from[2])
				}
			}
			continue
		}
		head := declared.FindStringSubmatch(text)
		switch {
		case text == "export {};", head != nil && only != "" && head[3] != only:
		case head == nil:
			lines = append(lines, oneLine(text))
		case head[2] == "interface":
			lines = append(lines, oneLine(head[1]))
			for _, one := range member.FindAllString(text, -1) {
				lines = append(lines, "interface "+head[3]+", "+oneLine(one))
			}
		case head[2] == "class": // the reporter, whose methods are Playwright's to call
			lines = append(lines, oneLine(head[1]))
		default:
			lines = append(lines, oneLine(strings.TrimPrefix(text, "export declare ")))
		}
	}
	return lines
}

// The extension's worker keeps two names of its own. The module's are read in internal/front/extension.
func TestTheExtensionsSettingsStillFit(t *testing.T) {
	const types = "web/extension/types.ts"
	source := read(t, checkout, types)
	for _, path := range compat.Samples(t, "extension.json") {
		var kept struct {
			Server json.RawMessage `json:"server"`
			Sync   json.RawMessage `json:"sync"`
		}
		check(t, json.Unmarshal(read(t, path), &kept))
		literal, _ := json.Marshal(kept)
		source = fmt.Appendf(source, "\n;(%s) satisfies Kept\n", literal)
	}
	file := filepath.Join(t.TempDir(), "stored.ts")
	check(t, os.WriteFile(file, source, 0o600))
	tsc(t, "--ignoreConfig", "--noEmit", "--strict", "--lib", "es2023", "--types", "", file)
}
