package browser

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/surefoot/surefoot/internal/flow/advice"
)

var errMissing = errors.New("no Chrome, Chromium, Edge or Brave was found")

// Find returns the program that Open tries first: the one named, or else the best one installed.
func Find(named string, headed bool) (string, error) {
	for path, err := range programs(named, headed) {
		return path, err
	}
	panic("programs yields a path or an error")
}

// programs yields the one named, or else each that is installed, or one error. It searches only as far as it is read.
// A headless shell comes first unless a window is wanted, as it is two to four times as fast.
func programs(named string, headed bool) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if named != "" {
			yield(findNamed(named, headed))
			return
		}
		home, _ := os.UserHomeDir()
		seen := map[string]bool{}
		for _, pattern := range places(runtime.GOOS, home, os.Getenv, headed) {
			matches := []string{pattern}
			if strings.Contains(pattern, "*") {
				matches, _ = filepath.Glob(pattern)
			}
			// Of Playwright's numbered downloads, the last is the newest.
			for _, match := range slices.Backward(matches) {
				if path, err := exec.LookPath(match); err == nil && !seen[identity(path)] {
					if seen[identity(path)] = true; !yield(path, nil) {
						return
					}
				}
			}
		}
		if len(seen) == 0 {
			yield("", fmt.Errorf("%w; install one (%s), or "+advice.NameBrowser, errMissing, installHint(runtime.GOOS, headed)))
		}
	}
}

func findNamed(name string, headed bool) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", fmt.Errorf("the browser %q cannot be run: %w; give the path of a Chromium, or a ws:// URL", name, errors.Unwrap(err))
	}
	if headed && strings.Contains(strings.ReplaceAll(filepath.Base(path), "_", "-"), "headless-shell") {
		return "", fmt.Errorf("the browser %q has no window; "+advice.NameBrowser+" that has one", name)
	}
	return path, nil
}

// identity is the same for all names of one program.
func identity(path string) string {
	resolved, _ := filepath.EvalSymlinks(path)
	return cmp.Or(snapName(path), resolved, path)
}

// places returns names on the path and patterns of files, best first.
func places(system, home string, env func(string) string, headed bool) []string {
	shells := []string{"chromium-headless-shell", "chrome-headless-shell"}
	full := []string{
		"google-chrome-stable", "google-chrome", "chromium", "chromium-browser",
		"microsoft-edge-stable", "microsoft-edge", "brave-browser", "brave",
	}
	cache, downloaded := filepath.Join(home, ".cache"), []string{"chrome"}
	switch system {
	case "darwin":
		cache = filepath.Join(home, "Library", "Caches")
		downloaded = []string{app("Google Chrome for Testing"), app("Chromium")}
		for _, name := range []string{"Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser"} {
			full = append(full, filepath.Join("/Applications", app(name)), filepath.Join(home, "Applications", app(name)))
		}
	case "windows":
		cache, downloaded = env("LOCALAPPDATA"), []string{"chrome.exe"}
		for _, program := range []string{
			"Google/Chrome/Application/chrome.exe", "Chromium/Application/chrome.exe",
			"Microsoft/Edge/Application/msedge.exe", "BraveSoftware/Brave-Browser/Application/brave.exe",
		} {
			for _, root := range []string{env("PROGRAMFILES"), env("PROGRAMFILES(X86)"), cache} {
				if root != "" {
					full = append(full, filepath.Join(root, program))
				}
			}
		}
	default:
		shells = append(shells, "/usr/lib64/chromium-browser/headless_shell")
		// A service's PATH often lacks this folder.
		full = append(full, "/snap/bin/chromium", "/snap/bin/brave")
	}
	playwright := env("PLAYWRIGHT_BROWSERS_PATH")
	if !filepath.IsAbs(playwright) {
		playwright = filepath.Join(cache, "ms-playwright")
	}
	shells = append(shells, filepath.Join(playwright, "chromium_headless_shell-*", "chrome-*", "*headless?shell*"))
	for _, program := range downloaded {
		full = append(full, filepath.Join(playwright, "chromium-*", "chrome-*", program))
	}
	if headed {
		return full
	}
	return append(shells, full...)
}

func app(name string) string {
	return filepath.Join(name+".app", "Contents", "MacOS", name)
}

func installHint(system string, headed bool) string {
	switch {
	case system == "darwin":
		return "brew install --cask google-chrome"
	case system == "windows":
		return "winget install Google.Chrome"
	case headed:
		return "on Debian: apt install chromium"
	}
	return "on Debian: apt install chromium-headless-shell"
}
