package editor

import (
	"os"
	"os/exec"
	"strconv"

	"github.com/weft/weft/runtime/gpu"
)

// holdDisplay keeps the display awake until stop is closed, or this process ends. A hold that is refused is done without.
func holdDisplay(_ gpu.Window, stop <-chan struct{}) {
	hold := exec.Command("caffeinate", "-d", "-i", "-w", strconv.Itoa(os.Getpid()))
	if hold.Start() != nil {
		return
	}
	<-stop
	_ = hold.Process.Kill() // it fails only if the hold has already ended
	_ = hold.Wait()         // which reports the kill
}
