//go:build linux

package main

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/surefoot/surefoot/internal/browser/browsertest"
)

func TestMain(m *testing.M) {
	impersonate()
	m.Run()
}

// Five faults are one of each kind.
func TestFaults(t *testing.T) {
	browsertest.Need(t)
	var out strings.Builder
	err := onRig(plan{jobs: 32, sites: 4, workers: 3, faults: 5, seed: 1, lease: 3 * time.Second, out: &out}.runFaults)
	if t.Log(out.String()); err != nil || !regexp.MustCompile(`jobs: .* success`).MatchString(out.String()) {
		t.Fatal(err)
	}
}
