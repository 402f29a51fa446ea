package store

import (
	"strings"
	"syscall"
	"testing"
)

// A limit on the size of files stands for the disk: an empty file can still be made.
func TestFullDiskIsNotWritable(t *testing.T) {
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
