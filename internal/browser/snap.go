package browser

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
)

// Ubuntu's chromium-browser is a script of a few kB that ends in this line.
var startsSnap = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*exec +"?/snap/bin/([a-z0-9_-]+)`) })

const longestScript = 16 << 10

// snapName returns the snap that a program starts, or "". A snap's command is a link to the
// program snap, named NAME or NAME.APP. Other links and scripts may lead to it.
func snapName(path string) string {
	if runtime.GOOS != "linux" {
		return ""
	}
	// Linux follows no more links than this.
	for range 40 {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if filepath.Base(target) == "snap" {
			name, _, _ := strings.Cut(filepath.Base(path), ".")
			return name
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	script, _ := io.ReadAll(io.LimitReader(file, longestScript))
	if bytes.HasPrefix(script, []byte("#!")) && bytes.Contains(script, []byte("/snap/bin/")) {
		if match := startsSnap().FindSubmatch(script); match != nil {
			return string(match[1])
		}
	}
	return ""
}

// snapFolder returns a folder that both we and the snap can write. A snap has a /tmp of its own,
// and may use neither our names in /dev/shm nor a hidden folder of the home.
func snapFolder(name string) (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(home, "snap", name, "common")
	return folder, os.MkdirAll(folder, 0o700)
}
