// Package suitetest sets up projects outside the checkout that use
// surefoot-playwright from its tarball, or surefoottest, for tests and benchmarks.
package suitetest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"github.com/surefoot/surefoot/internal/browser"
	"github.com/surefoot/surefoot/internal/flow/report"
	"github.com/surefoot/surefoot/internal/store"
)

// Root returns the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..", "..")
}

// Env is this process's environment without the settings that would overrule a project's, and with the browser named.
func Env() []string {
	path, _ := browser.Find(os.Getenv("SUREFOOT_BROWSER"), false)
	env := slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "SUREFOOT_") || strings.HasPrefix(v, "GITHUB_STEP_SUMMARY=")
	})
	return append(env, "SUREFOOT_BROWSER="+path, "FORCE_COLOR=0")
}

// A Project is a folder in which Playwright can run.
type Project struct {
	Dir string
}

// Install packs the package and installs it in dir. Playwright is linked from web/node_modules, so no registry is asked.
func Install(ctx context.Context, dir string) error {
	source := filepath.Join(Root(), "web", "playwright")
	// Packing builds in place, and two packages' tests may run at once.
	lock := flock.New(filepath.Join(source, ".pack.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	err := npm(ctx, source, "pack", "--pack-destination", dir)
	_ = lock.Unlock()
	if err != nil {
		return err
	}
	tarballs, _ := filepath.Glob(filepath.Join(dir, "*.tgz"))
	if err := os.WriteFile(filepath.Join(dir, "package.json"), []byte("{}"), 0o600); err != nil {
		return err
	}
	if err := npm(ctx, dir, append([]string{"install", "--offline", "--legacy-peer-deps", "--no-audit", "--no-fund"}, tarballs...)...); err != nil {
		return err
	}
	return os.Symlink(playwright(), filepath.Join(dir, "node_modules", "@playwright"))
}

func npm(ctx context.Context, dir string, args ...string) error {
	cmd := exec.CommandContext(ctx, "npm", args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("npm %s: %w\n%s", args[0], err, out)
	}
	return nil
}

// Copy makes a project of the files in source, inside a folder that Install has prepared.
func Copy(installed, source string) (*Project, error) {
	dir, err := os.MkdirTemp(installed, "project-")
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(source)
	for _, entry := range entries {
		if err == nil && entry.Type().IsRegular() {
			err = copyFile(filepath.Join(dir, entry.Name()), filepath.Join(source, entry.Name()))
		}
	}
	return &Project{dir}, err
}

func copyFile(to, from string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o600)
}

// NewProject is Install and Copy for a test, which it skips where Playwright is not installed.
func NewProject(t *testing.T, source string) *Project {
	t.Helper()
	if _, err := os.Stat(cli()); err != nil || testing.Short() {
		t.Skip("needs `npm ci` in web/, and is not short")
	}
	installed := t.TempDir()
	if err := Install(t.Context(), installed); err != nil {
		t.Fatal(err)
	}
	project, err := Copy(installed, source)
	if err != nil {
		t.Fatal(err)
	}
	return project
}

// NewModule returns a Go module of the files in source, which depends on the checkout.
func NewModule(t *testing.T, source string) string {
	t.Helper()
	const ours = "github.com/surefoot/surefoot"
	module, err := Copy(t.TempDir(), source)
	if err != nil {
		t.Fatal(err)
	}
	own, err := os.ReadFile(filepath.Join(Root(), "go.mod"))
	text := strings.Replace(string(own), ours, "example.com/shop", 1) + fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", ours, Root())
	if err == nil {
		err = os.WriteFile(filepath.Join(module.Dir, "go.mod"), []byte(text), 0o600)
	}
	if err == nil {
		err = copyFile(filepath.Join(module.Dir, "go.sum"), filepath.Join(Root(), "go.sum"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return module.Dir
}

// TakeLog returns the decisions in a cache's folder, and empties its log.
func TakeLog(t *testing.T, dir string) (decisions []report.Decision) {
	t.Helper()
	files, err := store.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	if skipped, err := files.ReadLog(t.Context(), func(d report.Decision) { decisions = append(decisions, d) }); err != nil || skipped > 0 {
		t.Fatalf("%d lines of the log cannot be read: %v", skipped, err)
	}
	_ = os.Remove(filepath.Join(dir, "cache.log"))
	return decisions
}
