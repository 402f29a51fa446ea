//go:build unix

package bitwarden

import (
	"os/exec"
	"syscall"
)

// ignoreInterrupts keeps the terminal's Ctrl-C from bw, so that a write can finish.
func ignoreInterrupts(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }
