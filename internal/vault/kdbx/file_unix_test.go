//go:build unix

package kdbx

import (
	"os"
	"syscall"
	"testing"
)

func TestOwnerStays(t *testing.T) {
	path := holding(t, two)
	if os.Chown(path, 1234, 5678) != nil {
		t.Skip("only root can give a file away")
	}
	rotate(t, open(t, path, master), id(1), "new")
	info, err := os.Stat(path)
	check(t, err)
	if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 1234 || owner.Gid != 5678 {
		t.Errorf("the owner is %d:%d", owner.Uid, owner.Gid)
	}
}
