// Package examples_test runs the shop's suites before and after the redesign.
// What the shop's server was told decides whether an action went wrong.
package examples_test

import (
	"bytes"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/front/suite/suitetest"
)

// serve returns the shop's address, and a function that takes what it has done so far.
func serve(t *testing.T) (address string, did func() []string) {
	var mu sync.Mutex
	var done []string
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("shop")))
	mux.HandleFunc("/did", func(_ http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		done = append(done, r.FormValue("what"))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL, func() (taken []string) {
		mu.Lock()
		defer mu.Unlock()
		taken, done = done, nil
		slices.Sort(taken)
		return slices.Compact(taken)
	}
}

// An ending is whether a test passed on the redesign, and its lines in the log.
type ending struct {
	passes bool
	logged string
}

var byIntent = map[string]ending{
	"swapped row":            {true, "hit: it has moved"},
	"recycled component":     {false, "miss content_drift, refused content_drift"},
	"portal move":            {true, "hit: it has moved"},
	"label inside the band":  {true, `hit: reworded inside the band, from "Add gift note"`},
	"label outside the band": {true, "miss name_drift, resolved name_drift"},
	"label turned round":     {false, "miss name_drift, refused name_drift"},
	"button turned span":     {true, "hit, miss role_drift, resolved role_drift"},
	"changed price":          {false, "miss content_drift, resolved content_drift"},
}

var byLocator = map[string]ending{
	"swapped row":            {true, "miss content_drift, resolved content_drift"},
	"recycled component":     {false, "miss content_drift, refused content_drift"},
	"portal move":            {true, "miss name_drift, resolved name_drift"},
	"label inside the band":  {true, `hit: reworded inside the band, from "Add gift note"`},
	"label outside the band": {true, "miss not_found, resolved not_found"},
	"label turned round":     {false, "miss name_drift, refused name_drift"},
	"button turned span":     {true, "hit, miss role_drift, resolved role_drift"},
	"changed price":          {false, ""},
}

// logged takes the log's lines, by test. The shop's status line is left out.
func logged(t *testing.T, dir string) map[string]string {
	lines := map[string]string{}
	for _, d := range suitetest.TakeLog(t, dir) {
		line := strings.TrimSpace(string(d.Decision) + " " + string(d.Reason))
		if d.Decision == "hit" && d.Detail != "" {
			line += ": " + d.Detail
		}
		if d.Intent != "the status" {
			lines[d.Test] = strings.TrimPrefix(lines[d.Test]+", "+line, ", ")
		}
	}
	return lines
}

func wantDone(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("the shop did %q, want %q", got, want)
	}
}

func TestPlaywrightSuites(t *testing.T) {
	address, did := serve(t)
	project := suitetest.NewProject(t, "playwright")
	cache := filepath.Join(project.Dir, ".ai-playwright")
	run := func(args []string, env ...string) suitetest.Result {
		return project.MustRun(t, append(env, "SHOP_URL="+address), args...)
	}

	if before := run(nil); len(before.Failed()) > 0 {
		t.Fatal(before.Output)
	}
	wantDone(t, did(), "apply", "archive 1002", "checkout", "note", "remove Green tea", "save address", "sign out", "subscribe")
	logged(t, cache)

	plain := run([]string{"existing", "--grep-invert", "outside|price"}, "DESIGN=after", "PLAIN=1")
	if len(plain.Failed()) > 0 {
		t.Errorf("plain Playwright should have noticed nothing:\n%s", plain.Output)
	}
	wantDone(t, did(), "apply", "archive 1003", "join club", "note", "remove Rooibos", "unsubscribe")

	summary := filepath.Join(t.TempDir(), "summary.md")
	after := run(nil, "DESIGN=after", "GITHUB_STEP_SUMMARY="+summary)
	wantDone(t, did(), "apply", "archive 1002", "checkout", "note", "save address", "sign out")
	lines := logged(t, cache)
	for file, endings := range map[string]map[string]ending{"intents.spec.ts": byIntent, "existing.spec.ts": byLocator} {
		for name, want := range endings {
			name = file + " › " + name
			test := after.Tests[name]
			if got := (ending{test.Passed, lines[name]}); got != want {
				t.Errorf("%s: got %+v, want %+v\n%s", name, got, want, test.Error)
			}
			if healed := strings.Contains(want.logged, "resolved"); healed != slices.Contains(test.Annotations, "surefoot healed") ||
				healed != strings.Contains(strings.Join(test.Steps, "\n"), "surefoot healed: ") {
				t.Errorf("%s: the report has %q and %q", name, test.Annotations, test.Steps)
			}
		}
	}
	if price := after.Tests["intents.spec.ts › changed price"].Error; !strings.Contains(price, `"$49.89"`) {
		t.Errorf("the new price is not reported: %s", price)
	}
	markdown, _ := os.ReadFile(summary)
	for _, want := range []string{`6\W+hits|hits\W+6`, `miss: name_drift`, `misses spiked to 11 of 17 checks`} {
		if !regexp.MustCompile(want).Match(markdown) || !regexp.MustCompile(want).MatchString(after.Output) {
			t.Errorf("a summary lacks %s:\n%s\n%s", want, markdown, after.Output)
		}
	}
	stored, _ := os.ReadFile(filepath.Join(cache, "cache.json"))
	if bytes.Contains(stored, []byte("SPRING")) || regexp.MustCompile(`"Order total",.*"text":"\$49\.89"`).Match(stored) {
		t.Errorf("the cache holds a typed value, or the heal of a test that failed:\n%s", stored)
	}
}

// The suite is built in a module of its own, as a user's would be.
func TestGoSuite(t *testing.T) {
	browsertest.Need(t)
	address, did := serve(t)
	dir := suitetest.NewModule(t, "go")
	program := filepath.Join(dir, "shop.test")
	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-o", program)
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	cache := filepath.Join(dir, ".ai-playwright")
	run := func(design string) (out string, stored []byte) {
		cmd := exec.CommandContext(t.Context(), program, "-test.v")
		cmd.Dir, cmd.Env = dir, append(suitetest.Env(), "SHOP_URL="+address, "DESIGN="+design)
		printed, _ := cmd.CombinedOutput()
		stored, _ = os.ReadFile(filepath.Join(cache, "cache.json"))
		return string(printed), stored
	}

	out, learned := run("before")
	if strings.Contains(out, "FAIL") || !strings.Contains(out, "16  miss: cold") {
		t.Fatal(out)
	}
	if out, again := run("before"); !bytes.Equal(again, learned) || !strings.Contains(out, "16  hits") {
		t.Errorf("a run of hits changed the cache, or had misses:\n%s", out)
	}
	wantDone(t, did(), "apply", "archive 1002", "checkout", "note", "remove Green tea", "save address", "subscribe")
	logged(t, cache)

	out, _ = run("after")
	wantDone(t, did(), "apply", "archive 1002", "checkout", "note", "save address")
	lines := logged(t, cache)
	for _, name := range slices.Sorted(maps.Keys(byIntent)) {
		test := "TestShop/" + strings.ReplaceAll(name, " ", "_")
		if got := (ending{strings.Contains(out, "--- PASS: "+test+" "), lines[test]}); got != byIntent[name] {
			t.Errorf("%s: got %+v, want %+v", name, got, byIntent[name])
		}
	}
	if !strings.Contains(out, `the order total reads "$49.89", want "$47.89"`) || t.Failed() {
		t.Error(out)
	}
}
