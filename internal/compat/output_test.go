package compat_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store/postgres/pgtest"
)

// These run in order on a copy of the samples, in which most optional fields are set. The command's name ends at the colon.
var calls = []string{
	"script list:", "script show: example.com", "script export: example.com --format playwright", "script export: example.com -o out.json",
	"script rename: example.com Other", "script note: example.com Noted", "script unpin: example.com", "script pin: example.com",
	"script golden: example.com 0b1c2d3e-0000-4000-8000-000000000001", "script clone: example.com", "script list: --trash", "script restore: " + siteKey,
	"script delete: example.com 0b1c2d3e-0000-4000-8000-000000000001", "script import: exports/script.json",
	"annotate:", "annotate: example.com", "health:", "log: --last 1000",
	"playbook list:", "playbook check: flow.json", "playbook put: data/reset-playbooks/example.com.json",
	"playbook compile: example.com --identity ada@example.test", "playbook delete: example.com", "scout: SITE",
	"cache show: --dir suite", "cache merge: --dir merged suite", "cache review: --dir suite", "cache review: --dir suite --accept all",
	"cache clear: --dir suite",
	"reset --vault: vault.csv --yes", "reset --vault: vault.csv --yes", "validate: SITE --identity ada@example.test", "doctor: --browser absent",
	"database import: DATABASE", "database limit: example.com 2 DATABASE", "database status: DATABASE", "database export: copy DATABASE",
}

func TestJSONOutput(t *testing.T) {
	dir, url := copyOf(t, first), sampleSite(t)
	moveScripts(t, dir, url)
	vault := "name,url,username,password\nShop," + url + ",bob@example.test,x\nNothing,,,x\n"
	check(t, os.WriteFile(filepath.Join(dir, "vault.csv"), []byte(vault), 0o600))
	fill := strings.NewReplacer("SITE", url, "DATABASE", "--database "+pgtest.URL(t), ": ", " ")
	var lines []string
	for _, call := range calls {
		name, _, _ := strings.Cut(call, ":")
		lines = append(lines, shape(t, name, output(t, dir, strings.Fields(fill.Replace(call+" --json"))...))...)
	}
	_, announced := serve(t, dir)
	lines = append(lines, shape(t, "serve", announced)...)
	header, _, _ := strings.Cut(string(output(t, dir, "reset", "--vault", "vault.csv", "--yes", "--csv")), "\n")
	for i, name := range strings.Split(strings.TrimSpace(header), ",") {
		lines = append(lines, fmt.Sprintf("reset --vault --csv: column %02d %s", i+1, strings.TrimPrefix(name, "\ufeff")))
	}
	// No one run sets all of a result.
	eachField("", reflect.TypeFor[report.Result](), func(path, _ string, of reflect.Type) {
		lines = append(lines, fmt.Sprintf("any run: %s %s", path, of.Kind()))
	})
	hold(t, "output", lines)
}

// shape returns the path and the type of each value.
func shape(t *testing.T, command string, printed []byte) (lines []string) {
	var walk func(path string, value any)
	walk = func(path string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for key, member := range value {
				// A key that is data, such as a site, is no name.
				if strings.ContainsAny(key, ".:_") {
					key = "*"
				}
				walk(path+"."+key, member)
			}
		case []any:
			lines = append(lines, fmt.Sprintf("%s: %s list", command, path))
			for _, item := range value {
				walk(path+"[]", item)
			}
		case nil:
		default:
			lines = append(lines, fmt.Sprintf("%s: %s %s", command, path, strings.Replace(fmt.Sprintf("%T", value), "float64", "number", 1)))
		}
	}
	var root any
	check(t, json.Unmarshal(printed, &root))
	walk("", root)
	return lines
}

// Some output takes a person or a mishap to print, such as that of `record`. Its names are held to the source.
func TestJSONFieldsOfTheCommand(t *testing.T) {
	tag := regexp.MustCompile(`json:"(\w+)`)
	var lines []string
	for _, folder := range []string{"front/cli", "jobs/health", "jobs/batch"} {
		paths, _ := filepath.Glob(filepath.Join(checkout, "internal", folder, "*.go"))
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return strings.HasSuffix(path, "_test.go") }) {
			for _, match := range tag.FindAllSubmatch(read(t, path), -1) {
				lines = append(lines, string(match[1]))
			}
		}
	}
	hold(t, "fields", lines)
}
