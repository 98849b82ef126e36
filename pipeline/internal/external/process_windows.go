package external

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// isolate keeps Ctrl-C from reaching cmd, where it would pass for a crash.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killAll kills a process and its children, which Windows can find only while it is running.
func killAll(p *os.Process, running bool) {
	if running {
		// Either fails only if there is nothing left to kill.
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
		_ = p.Kill()
	}
}
