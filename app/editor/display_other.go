//go:build !linux && !windows

package editor

import (
	"gioui.org/app"

	"github.com/weft/weft/runtime/gpu"
)

// nativeHandle returns 0: here the output window is fed.
func nativeHandle(app.ViewEvent) gpu.Window { return 0 }

// moveToOtherDisplay leaves that to the user.
func moveToOtherDisplay(_, _ gpu.Window) bool { return false }
