//go:build !linux && !windows

package output

import (
	"image"

	"gioui.org/app"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/stage"
)

// hasNativeHandles reports false: on this system the output windows show pictures that the player has read back.
func hasNativeHandles() bool { return false }

func nativeHandle(app.ViewEvent) gpu.Window { return 0 }

// displayLister returns nil: on this system the user moves the windows.
func displayLister() func(editor gpu.Window) []stage.Display { return nil }

func coverDisplay(gpu.Window, image.Rectangle) {}
