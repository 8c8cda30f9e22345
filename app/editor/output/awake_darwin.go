package output

import (
	"os"
	"os/exec"
	"strconv"

	"github.com/weft/weft/runtime/gpu"
)

// keepDisplayAwake keeps the display awake until stop is closed, or this process ends.
// If the system refuses, the display may sleep.
func keepDisplayAwake(_ gpu.Window, stop <-chan struct{}) {
	caffeinate := exec.Command("caffeinate", "-d", "-i", "-w", strconv.Itoa(os.Getpid()))
	if caffeinate.Start() != nil {
		return
	}
	<-stop
	_ = caffeinate.Process.Kill() // This fails only if it has already ended.
	_ = caffeinate.Wait()         // This reports the kill.
}
