package editor

import (
	"fmt"

	"github.com/weft/weft/runtime/engine"
)

// screen is the window that the audience sees.
type screen interface {
	ToggleFullScreen()
	FullScreen() bool
	// Close takes the window away once the engine has let go of it. The scene must no longer name it.
	Close()
}

// audience is the editor's side of the output window.
type audience struct {
	// open makes the window. With direct, the engine draws to it if the system allows; otherwise it is
	// fed read-back pictures.
	open func(direct, fullScreen bool) screen

	window   screen        // nil while it is closed
	target   engine.Output // as the window last reported it
	blackout bool
	fed      bool // drawing directly has failed
}

func (e *editor) outputOpen() bool { return e.audience.window != nil }

func (e *editor) toggleOutput() {
	a := &e.audience
	window := a.window
	if window == nil {
		a.window = a.open(!a.fed, false)
		return
	}
	a.window, a.target = nil, engine.Output{}
	e.show()
	window.Close()
}

func (e *editor) toggleFullScreen() {
	if a := &e.audience; a.window == nil {
		a.window = a.open(!a.fed, true)
	} else {
		a.window.ToggleFullScreen()
	}
}

func (e *editor) toggleBlackout() { e.audience.blackout = !e.audience.blackout }

// outputExposed takes a window's report that it needs a picture.
func (e *editor) outputExposed(window screen, target engine.Output) {
	if e.audience.window == window {
		e.audience.target = target
		e.show()
		e.redraw()
	}
}

// redraw makes the player draw a frame, even if it is paused.
func (e *editor) redraw() { e.player.Play(e.player.Status().Playing) }

// followOutput swaps a window that the engine cannot draw to for one that is fed.
func (e *editor) followOutput() {
	if fault := e.Status.OutputFault; fault != "" && e.audience.target.Window != 0 {
		full := e.audience.window.FullScreen()
		e.audience.fed = true
		e.toggleOutput()
		e.audience.window = e.audience.open(false, full)
		e.toast.refuse(fmt.Errorf("the output window takes the slower way, through the editor: %s", fault))
	}
}
