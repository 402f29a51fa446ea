package store

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

// A limit on the size of files stands for the disk: an empty file can still be made.
func TestFullDiskIsNotWritable(t *testing.T) {
	// The limit holds for a whole process, and `go test` has this one write a log.
	if os.Getenv("OWN_PROCESS") == "" {
		cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "OWN_PROCESS=1")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, out)
		}
		return
	}
	s := empty(t)
	var usual syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Max: usual.Max}))
	err := s.Writable(t.Context())
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if err == nil || !strings.Contains(err.Error(), "free some space") {
		t.Errorf("got %v", err)
	}
	check(t, s.Writable(t.Context()))
}
