// Package streamtest runs the programs at the other end of a stream, for tests.
package streamtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// StartPipeWire starts a PipeWire of the test's own, and makes it the one that this process and its children use.
func StartPipeWire(t testing.TB) {
	t.Helper()
	dir, err := os.MkdirTemp("", "pw") //nolint:usetesting // The path of t.TempDir may be too long for a socket.
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { os.RemoveAll(dir) })
	t.Setenv("PIPEWIRE_RUNTIME_DIR", dir)
	t.Setenv("PIPEWIRE_REMOTE", "pipewire-0")
	private := []string{"XDG_RUNTIME_DIR=" + dir, "XDG_STATE_HOME=" + dir, "DBUS_SESSION_BUS_ADDRESS=disabled:"}
	Start(t, append([]string{"env"}, append(private, "pipewire")...)...)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		if _, err := os.Stat(filepath.Join(dir, "pipewire-0")); err == nil {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("PipeWire has not started")
		}
	}
	Start(t, append([]string{"env"}, append(private, "wireplumber", "-c", "policy.conf")...)...)
}

// Start runs a program until the test ends. It returns the other ends of its standard input and output.
func Start(t testing.TB, args ...string) (cmd *exec.Cmd, input, output *os.File) {
	t.Helper()
	cmd = exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	in, _ := cmd.StdinPipe() // Start fails too, if the process has no files to spare.
	out, _ := cmd.StdoutPipe()
	results := make(chan error)
	go func() {
		// The program is killed when this thread ends, so no other goroutine may take the thread and end it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		results <- cmd.Start()
		<-t.Context().Done()
		results <- cmd.Wait()
	}()
	err := <-results
	t.Cleanup(func() { <-results })
	if err != nil {
		t.Fatal(err)
	}
	return cmd, in.(*os.File), out.(*os.File)
}
