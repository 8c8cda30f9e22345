//go:build linux

package x11

import (
	"bufio"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/screensaver"
)

func TestEnableTouchesNothingThatConnectionsShare(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	server := exec.Command("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "16x16x24")
	output, err := server.StdoutPipe()
	must(err)
	must(server.Start())
	t.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM) // It may have ended already.
		_ = server.Wait()
	})
	number, err := bufio.NewReader(output).ReadString('\n')
	must(err)
	conn, err := Connect(":" + strings.TrimSpace(number))
	must(err)
	defer conn.Close()

	before := len(xgb.NewEventFuncs) + len(xgb.NewErrorFuncs)
	for _, extension := range []string{RandR, ScreenSaver, Xinerama} {
		must(Enable(conn, extension))
	}
	must(screensaver.SuspendChecked(conn, 1).Check())
	if added := len(xgb.NewEventFuncs) + len(xgb.NewErrorFuncs) - before; added != 0 {
		t.Errorf("%d entries were added to the shared maps", added)
	}
	if Enable(conn, "NO-SUCH-EXTENSION") == nil {
		t.Error("an extension that the server lacks was enabled")
	}
}
