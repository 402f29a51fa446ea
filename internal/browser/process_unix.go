//go:build unix

package browser

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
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

// createLog locks the log before it gives it its name, so that it is never seen free. The browser inherits the lock.
func createLog(profile string) (*os.File, error) {
	log, err := os.Create(filepath.Join(profile, "stderr"))
	// On a file system without locks the profile stays unmarked, and no other run removes it.
	if err == nil && unix.Flock(int(log.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil {
		_ = os.Rename(log.Name(), filepath.Join(profile, logName))
	}
	return log, err
}

// isAbandoned reports whether a folder is this user's, and has a log that no process holds.
func isAbandoned(profile string) bool {
	var stat unix.Stat_t
	if unix.Lstat(profile, &stat) != nil || int(stat.Uid) != os.Geteuid() {
		return false
	}
	log, err := os.OpenFile(filepath.Join(profile, logName), os.O_RDWR|unix.O_NOFOLLOW, 0)
	if err != nil {
		return false
	}
	defer log.Close()
	return unix.Flock(int(log.Fd()), unix.LOCK_EX|unix.LOCK_NB) == nil
}

const memory = "/dev/shm"

// profileFolders returns the folders that profileFolder may have chosen in earlier runs.
func profileFolders() []string {
	if os.Getenv("TMPDIR") == "" {
		return []string{memory, os.TempDir()}
	}
	return []string{cmp.Or(profileFolder(), os.TempDir())}
}

// profileFolder returns a folder in memory if the system has one, or "" for the usual one if that will do.
func profileFolder() string {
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
