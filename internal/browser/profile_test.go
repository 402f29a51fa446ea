//go:build unix

package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestOnlyAbandonedProfilesAreRemoved(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	folder, elsewhere := t.TempDir(), t.TempDir()
	profile := func(path string) *os.File {
		must(os.MkdirAll(path, 0o700))
		log, err := createLog(path)
		must(err)
		return log
	}
	profile(filepath.Join(folder, "surefoot-killed")).Close()
	profile(filepath.Join(folder, "a-copy")).Close()
	profile(elsewhere).Close()
	defer profile(filepath.Join(folder, "surefoot-starting")).Close()
	must(os.Symlink(elsewhere, filepath.Join(folder, "surefoot-link")))
	must(os.Mkdir(filepath.Join(folder, "surefoot-123"), 0o700))

	// This stands for a browser that has outlived the process which started it.
	orphan, log := exec.Command("cat"), profile(filepath.Join(folder, "surefoot-orphan"))
	orphan.Stderr = log
	input, err := orphan.StdinPipe()
	must(err)
	must(orphan.Start())
	log.Close()
	defer func() { input.Close(); _ = orphan.Wait() }()

	removeAbandonedProfiles(folder)
	for name, stays := range map[string]bool{
		"surefoot-killed": false, "a-copy": true, "surefoot-starting": true, "surefoot-link/" + logName: true, "surefoot-123": true, "surefoot-orphan": true,
	} {
		if _, err := os.Stat(filepath.Join(folder, name)); (err == nil) != stays {
			t.Errorf("%s: stays is %v, got %v", name, stays, err)
		}
	}
}
