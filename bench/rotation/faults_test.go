//go:build linux

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
	"github.com/surefoot/surefoot/internal/front/cli"
)

// The test's own program stands in for bin/surefoot.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "rotate" {
		os.Exit(cli.Main())
	}
	m.Run()
}

// Six kills have each aim, and one for each way as the site gets the password.
func TestFaults(t *testing.T) {
	browsertest.Need(t)
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	keePassXC, _ := exec.LookPath("keepassxc-cli")
	var out strings.Builder
	err = plan{program: self, count: 6, parallel: 2, seed: 1, keePassXC: keePassXC, scratch: t.TempDir(), out: &out}.runFaults()
	if t.Log("\n", &out); err != nil {
		t.Fatal(err)
	}
}
