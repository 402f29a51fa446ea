// Package surefoottest drives a browser from Go tests with intents in plain
// words, and proves each cached element before it acts. It shares its rules,
// its cache file and its summary with surefoot-playwright.
//
//	func TestMain(m *testing.M) { os.Exit(surefoottest.Main(m, surefoottest.Config{})) }
//
//	func TestCheckout(t *testing.T) {
//		page := surefoottest.Open(t, server.URL+"/cart")
//		page.Fill("the coupon field", "SPRING")
//		page.Click("the checkout button")
//		page.Locate("the order total").WantText("$47.89")
//	}
//
// A step that cannot be done ends its test with t.Fatal.
package surefoottest

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/front/suite"
)

// Config holds the settings of one package's tests. The zero value is ready for
// use. SUREFOOT_MODE, SUREFOOT_CACHE_DIR, SUREFOOT_MODEL and SUREFOOT_BROWSER overrule it.
type Config struct {
	// Dir is the folder of cache.json and cache.log. It is ".ai-playwright" by default.
	Dir string
	// Project tells these tests from others in the same cache. It is the package's path by default.
	Project string
	// Mode is "heal", "report" or "frozen". It is "heal" by default.
	Mode string
	// NameBand is the share of a name's letters that may change: 0.2 by default, 0.5 at most, and none if negative.
	NameBand float64
	// Fingerprint lists what counts besides role and name, of "heading", "row",
	// "placeholder", "nameAttribute" and "text". Nil means all.
	Fingerprint []string
	// Masks are regular expressions for text that changes from run to run.
	Masks []string
	// TestIDAttribute is read in the place of data-testid.
	TestIDAttribute string
	// TTL is how long an entry lasts: 24 hours by default, and 7 days at most.
	TTL time.Duration
	// BrokenAfter is how long the page has to show the learned element before a likeness will do: 2 seconds by default.
	BrokenAfter time.Duration
	// Timeout bounds each step. It is 10 seconds by default.
	Timeout time.Duration
	// Model resolves the intents that the rules cannot, and takes its key from SUREFOOT_MODEL_KEY. None is called by default.
	Model string
	// Browser is the path of a Chromium or the ws:// URL of a remote one. By default the installed ones are searched.
	Browser string
	// Headed shows the window.
	Headed bool
}

// A run is what the tests of one process share.
type run struct {
	config   Config
	settings suite.Settings
	folder   *suite.Folder
	browser  func() (*browser.Browser, error)

	mu       sync.Mutex
	started  *browser.Browser
	tests    map[testing.TB]*suite.Test
	outcomes []suite.Outcome
	steps    int
}

var current *run

// Main runs the tests, prints the summary and returns the exit status. Call it from TestMain.
func Main(m *testing.M, config Config) int {
	r, err := newRun(config)
	if err != nil {
		fmt.Fprintln(os.Stderr, "surefoot:", err)
		return 2
	}
	current = r
	status := m.Run()
	if r.started != nil {
		r.started.Close()
	}
	if len(r.outcomes) == 0 {
		return status
	}
	all := suite.Run{Tests: r.outcomes, Full: status == 0 && !filtered(), Exists: declared()}
	summary, err := r.folder.Finish(context.Background(), all, os.Getenv("GITHUB_STEP_SUMMARY"))
	if err != nil {
		fmt.Fprintln(os.Stderr, "surefoot:", err)
		return cmp.Or(status, 1)
	}
	fmt.Print(summary)
	return status
}

func newRun(c Config) (*run, error) {
	if info, ok := debug.ReadBuildInfo(); ok && c.Project == "" {
		c.Project = strings.TrimSuffix(info.Path, ".test")
	}
	if c.Timeout < 0 {
		return nil, errors.New("Config.Timeout cannot be negative")
	}
	c.Timeout = cmp.Or(c.Timeout, 10*time.Second)
	r := &run{config: c, tests: map[testing.TB]*suite.Test{}}
	r.settings = suite.Settings{
		Dir: c.Dir, Mode: suite.Mode(c.Mode), NameBand: c.NameBand, Fingerprint: c.Fingerprint, Masks: c.Masks,
		TestIDAttribute: c.TestIDAttribute, TTL: c.TTL, BrokenAfter: c.BrokenAfter, Model: c.Model,
	}.WithEnv(os.Getenv)
	r.browser = sync.OnceValues(func() (_ *browser.Browser, err error) {
		r.started, err = browser.Open(context.Background(), browser.Options{Location: cmp.Or(os.Getenv("SUREFOOT_BROWSER"), c.Browser), Headed: c.Headed})
		if err == nil && r.started.Fallback() != "" {
			fmt.Fprintln(os.Stderr, "surefoot:", r.started.Fallback())
		}
		return r.started, err
	})
	var err error
	r.folder, err = suite.OpenFolder(r.settings.Dir)
	return r, err
}

// begin returns the attempt at t, which all its pages share.
func (r *run) begin(t testing.TB) (*suite.Test, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if test := r.tests[t]; test != nil {
		return test, nil
	}
	test, err := r.folder.Begin(r.config.Project, t.Name(), r.settings, os.Getenv)
	if err != nil {
		return nil, err
	}
	r.tests[t] = test
	t.Cleanup(func() {
		outcome, err := test.End(context.Background(), !t.Failed() && !t.Skipped())
		if err != nil {
			t.Errorf("surefoot: %v", err)
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.tests, t)
		r.outcomes = append(r.outcomes, outcome)
	})
	return test, nil
}

func (r *run) nextStep() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.steps++
	return r.steps
}

func filtered() bool {
	set := func(name string) bool { return flag.Lookup(name).Value.String() != "" }
	return set("test.run") || set("test.skip") || testing.Short()
}

// declared knows the tests in the package's source. One that did not run may only
// have been skipped, or be behind a build tag. Without the source, none counts as gone.
func declared() func(test string) bool {
	var source strings.Builder
	names, _ := filepath.Glob("*_test.go")
	for _, name := range names {
		text, _ := os.ReadFile(name)
		source.Write(text)
	}
	return func(test string) bool {
		function, _, _ := strings.Cut(test, "/")
		return source.Len() == 0 || strings.Contains(source.String(), "func "+function+"(")
	}
}
