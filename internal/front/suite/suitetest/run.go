package suitetest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
)

// A Result is one run of Playwright, with its tests by their names in the cache.
type Result struct {
	Output string
	Tests  map[string]Test
}

// A Test is the last attempt at one, as Playwright's JSON report has it.
type Test struct {
	Passed   bool
	Attempts int
	Error    string
	// Annotations are the types only.
	Annotations, Steps []string
}

// Failed returns the names of the tests that did not pass.
func (r Result) Failed() (names []string) {
	for name, test := range r.Tests {
		if !test.Passed {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// playwright returns the folder @playwright of web/, or of the project that scripts/test-playwright names.
func playwright() string {
	return filepath.Join(cmp.Or(os.Getenv("PLAYWRIGHT_PROJECT"), filepath.Join(Root(), "web")), "node_modules", "@playwright")
}

func cli() string {
	return filepath.Join(playwright(), "test", "cli.js")
}

// Run runs `playwright test`. Tests that fail are no error.
func (p *Project) Run(ctx context.Context, env []string, args ...string) (Result, error) {
	path := filepath.Join(p.Dir, "report.json")
	_ = os.Remove(path)
	cmd := exec.CommandContext(ctx, "node", append([]string{cli(), "test", "--reporter=list,json,surefoot-playwright/reporter"}, args...)...)
	cmd.Dir, cmd.Env = p.Dir, slices.Concat(Env(), env, []string{"PLAYWRIGHT_JSON_OUTPUT_FILE=" + path})
	out, _ := cmd.CombinedOutput()
	result := Result{Output: string(out), Tests: map[string]Test{}}
	var all reportedSuite
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if all.collect("", result.Tests); len(result.Tests) == 0 {
		return result, fmt.Errorf("no test ran (%w):\n%s", err, out)
	}
	return result, nil
}

// MustRun is Run for a test.
func (p *Project) MustRun(t *testing.T, env []string, args ...string) Result {
	t.Helper()
	result, err := p.Run(t.Context(), env, args...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

type reportedSuite struct {
	Title  string
	Suites []reportedSuite
	Specs  []struct {
		Title string
		Tests []struct {
			Status  string
			Results []struct {
				Errors      []struct{ Message string }
				Annotations []struct{ Type string }
				Steps       []reportedStep
			}
		}
	}
}

type reportedStep struct {
	Title string
	Steps []reportedStep
}

func (s *reportedSuite) collect(prefix string, into map[string]Test) {
	for _, inner := range s.Suites {
		inner.collect(prefix+inner.Title+" › ", into)
	}
	for _, spec := range s.Specs {
		reported := spec.Tests[0]
		test := Test{Passed: reported.Status != "unexpected", Attempts: len(reported.Results)}
		for _, last := range reported.Results[max(len(reported.Results)-1, 0):] {
			for _, e := range last.Errors {
				test.Error += e.Message + "\n"
			}
			for _, annotation := range last.Annotations {
				test.Annotations = append(test.Annotations, annotation.Type)
			}
			test.Steps = titles(last.Steps)
		}
		into[prefix+spec.Title] = test
	}
}

func titles(steps []reportedStep) (all []string) {
	for _, step := range steps {
		all = append(append(all, step.Title), titles(step.Steps)...)
	}
	return all
}
