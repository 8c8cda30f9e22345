package stream

import (
	"os/exec"
	"syscall"
)

// setLifetime keeps a terminal's Ctrl+C from a program, so that Weft ends it in good order.
//
// Unless the program is to outlive a crash, it is killed when the thread that starts it ends. An ffmpeg that waits for
// a connection reads none of its pipes, so it would otherwise keep its port for ever.
func setLifetime(cmd *exec.Cmd, outlivesCrash bool) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if !outlivesCrash {
		cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	}
}
