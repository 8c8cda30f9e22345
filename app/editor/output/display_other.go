//go:build !linux && !windows

package output

import (
	"gioui.org/app"

	"github.com/weft/weft/runtime/gpu"
)

// nativeHandle returns 0: on this system the output window shows pictures that the player has read back.
func nativeHandle(app.ViewEvent) gpu.Window { return 0 }

// moveToOtherDisplay does nothing: on this system the user moves the window.
func moveToOtherDisplay(_, _ gpu.Window) bool { return false }
