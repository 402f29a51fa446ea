package browser

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// startChild starts a browser in a job that Windows ends when we do.
func startChild(cmd *exec.Cmd, commands, replies *os.File) (kill func(), _ error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	for _, end := range []*os.File{commands, replies} {
		if err := windows.SetHandleInformation(windows.Handle(end.Fd()), windows.HANDLE_FLAG_INHERIT, windows.HANDLE_FLAG_INHERIT); err != nil {
			return nil, err
		}
		cmd.SysProcAttr.AdditionalInheritedHandles = append(cmd.SysProcAttr.AdditionalInheritedHandles, syscall.Handle(end.Fd()))
	}
	cmd.Args = append(cmd.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", commands.Fd(), replies.Fd()))
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return nil, err
	}
	kill = func() {
		_ = windows.CloseHandle(job)
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	if err := join(job, cmd.Process); err != nil {
		kill()
		return nil, err
	}
	return kill, nil
}

func join(job windows.Handle, process *os.Process) error {
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		return err
	}
	if held := process.WithHandle(func(handle uintptr) { err = windows.AssignProcessToJobObject(job, windows.Handle(handle)) }); held != nil {
		return held
	}
	return err
}

func createLog(profile string) (*os.File, error) { return os.Create(filepath.Join(profile, logName)) }

// isAbandoned removes the log, which Windows refuses while a process has it open.
func isAbandoned(profile string) bool { return os.Remove(filepath.Join(profile, logName)) == nil }

func profileFolders() []string { return []string{os.TempDir()} }

func profileFolder() string { return "" }
