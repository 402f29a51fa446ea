package bitwarden

import (
	"os/exec"
	"syscall"
)

// ignoreInterrupts keeps the console's Ctrl-C from bw, so that a write can finish.
func ignoreInterrupts(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
