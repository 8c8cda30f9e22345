// Package output is the output window, which shows the document's output and nothing else, as on a projector.
//
// The window belongs to the editor's process, so it keeps its picture while the engine restarts. Under X11 and Windows
// the engine draws to it directly. Elsewhere, or if that fails, it shows pictures that the player has read back.
package output

import (
	"fmt"

	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/runtime/engine"
)

// Window is an open output window.
type Window interface {
	ToggleFullScreen()
	FullScreen() bool
	// Close removes the window once the engine has let go of it. The player's request must no longer name it.
	Close()
}

// Controller opens and closes the output window, and knows what the player must draw for it.
// Its methods belong to the editor's frame loop.
type Controller struct {
	// Open makes a window that reports to c. With direct, the engine draws to it if the system allows.
	Open func(c *Controller, direct, fullScreen bool) Window
	User prompt.User
	// Changed must pass Target to the player at once, and make it draw a frame.
	Changed func()
	// SceneKey is called for a key pressed in the window that may recall a scene.
	SceneKey func(name string)
	// ReadBack keeps the engine from drawing to the window directly. It is set once that has failed.
	ReadBack bool

	window Window        // nil while it is closed
	target engine.Output // as the window last reported it, and the blackout
}

// Target returns what the player must draw for the window.
func (c *Controller) Target() engine.Output { return c.target }

// IsOpen reports whether the window is open.
func (c *Controller) IsOpen() bool { return c.window != nil }

// BlackedOut reports whether the window shows black in place of the picture.
func (c *Controller) BlackedOut() bool { return c.target.Blackout }

// ToggleBlackout turns the blackout on or off.
func (c *Controller) ToggleBlackout() { c.target.Blackout = !c.target.Blackout }

// Toggle opens or closes the window.
func (c *Controller) Toggle() {
	if c.IsOpen() {
		c.close()
	} else {
		c.open(false)
	}
}

// ToggleFullScreen switches the window to or from the full screen. If it is closed, it opens on the full screen.
func (c *Controller) ToggleFullScreen() {
	if c.IsOpen() {
		c.window.ToggleFullScreen()
	} else {
		c.open(true)
	}
}

func (c *Controller) open(fullScreen bool) { c.window = c.Open(c, !c.ReadBack, fullScreen) }

func (c *Controller) close() {
	window := c.window
	c.window = nil
	c.target = engine.Output{Blackout: c.target.Blackout}
	c.Changed()
	window.Close()
}

// Exposed takes a window's report that it needs a picture. A window that has been closed is ignored.
func (c *Controller) Exposed(window Window, target engine.Output) {
	if window == c.window {
		target.Blackout = c.target.Blackout
		c.target = target
		c.Changed()
	}
}

// FollowFault takes the player's reason for not drawing to the window, or "". If there is one, the window is replaced
// by one that shows read-back pictures.
func (c *Controller) FollowFault(fault string) {
	if fault == "" || c.target.Window == 0 {
		return
	}
	fullScreen := c.window.FullScreen()
	c.ReadBack = true
	c.close()
	c.open(fullScreen)
	c.User.Warn(fmt.Errorf("the output window takes the slower way, through the editor: %s", fault))
}
