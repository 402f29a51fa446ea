//go:build linux

package browser

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// install writes a script below the home folder.
func install(t *testing.T, name, script string) string {
	t.Helper()
	path := filepath.Join(os.Getenv("HOME"), name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("#!/bin/sh\n"+script), 0o700)); err != nil {
		t.Fatal(err)
	}
	return path
}

func emptyMachine(t *testing.T) (home string) {
	for _, path := range []string{"/usr/lib64/chromium-browser/headless_shell", "/snap/bin/chromium", "/snap/bin/brave"} {
		if _, err := os.Stat(path); err == nil {
			t.Skip("a test cannot hide " + path)
		}
	}
	home = t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PATH", filepath.Join(home, "bin"))
	t.Setenv("PLAYWRIGHT_BROWSERS_PATH", "")
	return home
}

func TestWhenNoBrowserStartsEachIsNamedOnce(t *testing.T) {
	home := emptyMachine(t)
	shell := install(t, "bin/chrome-headless-shell", `echo "[1:1:FATAL:zygote_host_impl_linux.cc:129] No usable sandbox! If you are" >&2; echo "$@" >>"$HOME/starts"`)
	full := install(t, "bin/chromium", `echo "libnss3.so is missing" >&2`)
	if err := os.Symlink(full, filepath.Join(home, "bin/chromium-browser")); err != nil {
		t.Fatal(err)
	}
	_, err := Open(t.Context(), Options{})
	if !errors.Is(err, errNoSandbox) || !strings.Contains(err.Error(), shell+": the system") || strings.Count(err.Error(), "libnss3") != 1 {
		t.Errorf("got %v", err)
	}
	// A second start would be one without the sandbox.
	if starts, _ := os.ReadFile(filepath.Join(home, "starts")); strings.Count(string(starts), "\n") != 1 || strings.Contains(string(starts), "--no-sandbox") == Sandboxed() {
		t.Errorf("the shell was started with %s", starts)
	}
	if _, err := Open(t.Context(), Options{Location: shell}); err == nil || strings.Contains(err.Error(), full) {
		t.Errorf("a browser that was named was passed over: %v", err)
	}
}

func TestASnapGetsAProfileThatItCanReach(t *testing.T) {
	home := emptyMachine(t)
	snap := install(t, "usr/bin/snap", `echo "$TMPDIR $@" >"$HOME/start"`)
	for link, target := range map[string]string{"chromium": snap, "brave.beta": "../usr/bin/snap", "alias": "chromium"} {
		if err := errors.Join(os.MkdirAll(filepath.Join(home, "bin"), 0o700), os.Symlink(target, filepath.Join(home, "bin", link))); err != nil {
			t.Fatal(err)
		}
	}
	install(t, "bin/wrapper", "if ! [ -x /snap/bin/chromium ]; then exit 1; fi\nexec /snap/bin/chromium \"$@\"\n")
	install(t, "bin/plain", "# Not /snap/bin/chromium.\nexec /usr/lib/chromium/chromium\n")
	for name, want := range map[string]string{"chromium": "chromium", "brave.beta": "brave", "alias": "chromium", "wrapper": "chromium", "plain": ""} {
		if got := snapName(filepath.Join(home, "bin", name)); got != want {
			t.Errorf("%s is of the snap %q", name, got)
		}
	}

	_, _ = Open(t.Context(), Options{}) // the stand-in never answers
	common := filepath.Join(home, "snap/chromium/common")
	if start, _ := os.ReadFile(filepath.Join(home, "start")); !strings.HasPrefix(string(start), "/tmp ") || !strings.Contains(string(start), "--user-data-dir="+common+"/surefoot-") {
		t.Errorf("it was started with %s", start)
	}
	if left, err := os.ReadDir(common); err != nil || len(left) > 0 {
		t.Errorf("%v is left, %v", left, err)
	}
}
