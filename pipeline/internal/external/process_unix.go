//go:build unix

package external

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives cmd a process group of its own, which its children inherit.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// killAll kills the group of an isolated process, which outlives the process
// for as long as it has members.
func killAll(p *os.Process, running bool) {
	// Either fails only if there is nothing left to kill.
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
	if running {
		_ = p.Kill() // in case it has left its group
	}
}
