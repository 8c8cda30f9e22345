// Package x11test starts an X server with no screen, for tests.
package x11test

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Start runs Xvfb with some more arguments until the test ends, and returns the name of its display.
func Start(t testing.TB, args ...string) string {
	t.Helper()
	number, tell, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer number.Close()
	// -r turns off auto-repeat, which would repeat a key whenever xdotool is held up between its press and release.
	args = append([]string{"-displayfd", "3", "-nolisten", "tcp", "-noreset", "-r"}, args...)
	server := exec.Command("Xvfb", args...)
	server.ExtraFiles = []*os.File{tell}
	err = server.Start()
	tell.Close()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt) // It fails only if the server has already ended.
		_ = server.Wait()
	})
	display, err := bufio.NewReader(number).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return ":" + strings.TrimSpace(display)
}
