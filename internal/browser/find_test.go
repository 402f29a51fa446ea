package browser

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestFindPrefersAShellUnlessAWindowIsWanted(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems have places outside the home folder")
	}
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("PATH", filepath.Join(home, "bin"))
	t.Setenv("PLAYWRIGHT_BROWSERS_PATH", "")
	if _, err := Find("", true); !errors.Is(err, errMissing) {
		t.Fatalf("with none installed: %v", err)
	}
	full, shell := "bin/brave-browser", ".cache/ms-playwright/chromium_headless_shell-1201/chrome-linux/headless_shell"
	for _, name := range []string{full, shell, strings.Replace(shell, "1201", "1200", 1)} {
		path := filepath.Join(home, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, nil, 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	for headed, want := range map[bool]string{false: shell, true: full} {
		if got, err := Find("", headed); got != filepath.Join(home, want) {
			t.Errorf("headed %v: %s, %v", headed, got, err)
		}
	}
	if _, err := Find(filepath.Join(home, shell), true); err == nil {
		t.Error("a shell was taken for a window")
	}
}

func TestPlacesOnOtherSystems(t *testing.T) {
	env := func(name string) string {
		return map[string]string{"PROGRAMFILES(X86)": "P", "LOCALAPPDATA": "L"}[name]
	}
	for system, want := range map[string]string{
		"darwin":  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"windows": "P/Microsoft/Edge/Application/msedge.exe",
	} {
		if all := places(system, "home", env, true); !slices.Contains(all, filepath.FromSlash(want)) {
			t.Errorf("%s: %q", system, all)
		}
	}
}
