package child_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/flow/cachefile"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/front/suite/suitetest"
)

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The specs make their own assertions. Those here are about the files and the report.
func TestPackage(t *testing.T) {
	project := suitetest.NewProject(t, "../../../../web/playwright/test")
	installed := filepath.Dir(project.Dir)
	t.Run("specs", func(t *testing.T) { specs(t, project) })
	t.Run("shards", func(t *testing.T) { shards(t, installed) })
	t.Run("same as plain", func(t *testing.T) { sameAsPlain(t, installed) })
	t.Run("patch", func(t *testing.T) { patch(t, installed) })
	t.Run("no program", func(t *testing.T) { noProgram(t, installed) })
}

func specs(t *testing.T, project *suitetest.Project) {
	dir := filepath.Join(project.Dir, ".ai-playwright")
	if run := project.MustRun(t, nil); len(run.Failed()) > 0 {
		t.Fatal(run.Output)
	}
	learned := read(t, dir, "cache.json")
	if both := slices.Concat(learned, read(t, dir, "cache.log")); bytes.Contains(both, []byte("secret-")) || !bytes.Contains(learned, []byte("Remove for __TYPED_")) {
		t.Errorf("a typed value is not masked:\n%s", both)
	}
	suitetest.TakeLog(t, dir)

	// An entry of a test that is gone must go too, and leave the rest to the byte.
	cache, err := cachefile.Parse(learned)
	if err != nil {
		t.Fatal(err)
	}
	gone := cache.Entries[0]
	gone.Test = "deleted.spec.ts › gone"
	cache.Put(gone)
	stale, _ := cache.Marshal()
	if err := os.WriteFile(filepath.Join(dir, "cache.json"), stale, 0o600); err != nil {
		t.Fatal(err)
	}
	if run := project.MustRun(t, nil); len(run.Failed()) > 0 || !strings.Contains(run.Output, "1  entries pruned") {
		t.Fatal(run.Output)
	}
	if !bytes.Equal(read(t, dir, "cache.json"), learned) {
		t.Error("a run of hits changed the cache")
	}
	for _, d := range suitetest.TakeLog(t, dir) {
		meantToFail := slices.Contains([]string{"Delete", "Save within locator('form')", "getByText('Nowhere')", "getByRole('button', { name: 'Delete' })"}, d.Intent)
		if (d.Decision == report.Hit) == meantToFail {
			t.Errorf("%s of %q: %s %s", d.Intent, d.Test, d.Decision, d.Reason)
		}
	}

	run := project.MustRun(t, []string{"CHANGED=1"})
	const dies = "death.spec.ts › the program dies"
	if !slices.Equal(run.Failed(), []string{dies}) || !strings.Contains(run.Tests[dies].Error, "was ended by SIGKILL") || strings.Contains(run.Tests[dies].Error, "ms exceeded") {
		t.Error(run.Output)
	}
	if reported := run.Tests["locators.spec.ts › by default › a miss is only reported"]; !slices.Equal(reported.Annotations, []string{"surefoot miss"}) {
		t.Errorf("the report has %q", reported.Annotations)
	}
}

// sameAsPlain runs the differential test: cold and then warm in the mode report, and with a program that is missing or dies.
func sameAsPlain(t *testing.T, installed string) {
	project, err := suitetest.Copy(installed, "../../../../web/playwright/test/differential")
	if err != nil {
		t.Fatal(err)
	}
	if run := project.MustRun(t, nil); len(run.Failed()) > 0 || !strings.Contains(run.Output, "miss: cold") {
		t.Error(run.Output)
	}
	if run := project.MustRun(t, nil, "--grep=wrapped"); len(run.Failed()) > 0 || strings.Contains(run.Output, " 0  hits") {
		t.Error(run.Output)
	}
	dying := filepath.Join(t.TempDir(), "dying")
	if err := os.WriteFile(dying, []byte("#!/bin/sh\necho '{\"id\":0,\"result\":{\"protocol\":4}}'\nread begin\nread step\nexit 1\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	for program, cause := range map[string]string{dying + "-not": "could not be started", dying: "exited with status 1"} {
		run := project.MustRun(t, []string{"SUREFOOT_BIN=" + program, "SEEDS=1"}, "--grep=wrapped")
		if len(run.Failed()) > 0 || !strings.Contains(run.Output, cause) || !strings.Contains(run.Output, "the tests go on, unwatched") {
			t.Error(run.Output)
		}
	}
}

func shards(t *testing.T, installed string) {
	project, err := suitetest.Copy(installed, "testdata/shards")
	if err != nil {
		t.Fatal(err)
	}
	attempts := map[string]int{}
	for _, n := range []string{"1", "2"} {
		run := project.MustRun(t, []string{"SUREFOOT_CACHE_DIR=shard-" + n}, "--shard="+n+"/2")
		if len(run.Failed()) > 0 || len(run.Tests) != 1 {
			t.Fatal(run.Output)
		}
		for name, test := range run.Tests {
			attempts[name] = test.Attempts
		}
	}
	if attempts["esm.spec.mjs › passes when retried"] != 2 || attempts["cjs.spec.cjs › passes at once"] != 1 {
		t.Errorf("the attempts were %v", attempts)
	}
	merge := exec.CommandContext(t.Context(), filepath.Join(installed, "node_modules", ".bin", "surefoot"), "cache", "merge", "shard-1", "shard-2")
	merge.Dir, merge.Env = project.Dir, suitetest.Env()
	if out, err := merge.CombinedOutput(); err != nil || string(out) != "2 entries, 0 conflicts\n" {
		t.Fatalf("%v: %s", err, out)
	}
	if merged := read(t, project.Dir, ".ai-playwright", "cache.json"); bytes.Contains(merged, []byte("draft")) {
		t.Errorf("the attempt that failed was kept:\n%s", merged)
	}
}

func noProgram(t *testing.T, installed string) {
	other := filepath.Join(t.TempDir(), "surefoot")
	start := `require('./node_modules/surefoot-playwright/dist/child').Child.start().catch((e) => console.log(e.message))`
	for _, c := range []struct{ script, below, want string }{
		{"", "", "could not be started"},
		{`echo 'surefoot: unknown command' >&2; exit 2`, "", "does not fit this package"},
		{`echo '{"id":0,"result":{"protocol":99,"version":"v9.0.0"}}'`, "", "is version v9.0.0"},
		// For a path through a file, Node throws at once.
		{"", "/surefoot", "could not be started"},
	} {
		if c.script != "" {
			if err := os.WriteFile(other, []byte("#!/bin/sh\n"+c.script), 0o700); err != nil {
				t.Fatal(err)
			}
		}
		cmd := exec.CommandContext(t.Context(), "node", "-e", start)
		cmd.Dir, cmd.Env = installed, append(suitetest.Env(), "SUREFOOT_BIN="+other+c.below)
		if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), c.want) || !strings.Contains(string(out), "go build") {
			t.Errorf("want %q and the way to get the program, got %s", c.want, out)
		}
	}
}
