//go:build unix

package browser

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// startChild starts a browser in a process group of its own, so that Ctrl-C
// reaches only us and one signal ends all its processes. If we are killed, the
// browser sees its pipe close and leaves by itself.
func startChild(cmd *exec.Cmd, commands, replies *os.File) (kill func(), _ error) {
	cmd.ExtraFiles = []*os.File{commands, replies}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	}, nil
}

// profileFolder returns a folder in memory if the system has one, or "" for the usual one if that will do.
func profileFolder() string {
	const memory = "/dev/shm"
	if os.Getenv("TMPDIR") == "" && unix.Access(memory, unix.W_OK) == nil {
		// A container's is too small to share with the browser's own use of it.
		var stat unix.Statfs_t
		if unix.Statfs(memory, &stat) == nil && stat.Bavail*uint64(stat.Bsize) > 512<<20 {
			return memory
		}
	}
	// A full browser puts a socket 65 bytes below it, and a socket's path holds little over 100.
	if len(os.TempDir()) > 38 && unix.Access("/tmp", unix.W_OK) == nil {
		return "/tmp"
	}
	return ""
}
