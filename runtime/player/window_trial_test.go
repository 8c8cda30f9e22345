package player

import (
	"testing"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/host"
)

func TestOnlyAnAbortAtAWindowsFirstFrameRefusesIt(t *testing.T) {
	const old, fresh = 1, 2
	abort := host.Crash{Reason: "no surface"}
	for _, tt := range []struct {
		name   string
		window gpu.Window
		crash  host.Crash
		fault  string
	}{
		{"a new window", fresh, abort, "no surface"},
		{"a window that has worked", old, abort, ""},
		{"no window", 0, abort, ""},
		{"a kill", fresh, host.Crash{Reason: "killed", Killed: true}, ""},
		{"an effect at work", fresh, host.Crash{Reason: "SIGSEGV", Activity: engine.Activity{What: "compiling"}}, ""},
	} {
		trial := windowTrial{drawn: old}
		refused := trial.refuse(tt.window, &tt.crash)
		if fault := trial.fault(tt.window); fault != tt.fault || refused != (fault != "") || trial.refuse(tt.window, &tt.crash) {
			t.Errorf("%s: refused = %v, with the fault %q", tt.name, refused, fault)
		}
	}
}
