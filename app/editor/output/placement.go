package output

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/stage"
)

// System is the window system.
type System interface {
	// Open makes a window that reports to c.
	Open(c *Controller, options WindowOptions) Window
	// WatchDisplays returns the displays, and from then on calls changed on the controller's loop with each new list.
	// The list is empty where the system does not let a program choose a display.
	WatchDisplays(changed func([]stage.Display)) []stage.Display
}

// WindowOptions describe a new window.
type WindowOptions struct {
	Output     stage.OutputID
	Title      string
	Bounds     image.Rectangle // of the display to cover; empty for wherever the system puts it
	FullScreen bool
	Direct     bool // The engine is to draw to it, if the system allows.
}

// Window is an open output window.
type Window interface {
	ToggleFullScreen()
	FullScreen() bool
	// Close removes the window once the engine has let go of it. The player's request must no longer name it.
	Close()
}

// Displays returns the displays that are plugged in.
func (c *Controller) Displays() []stage.Display {
	if !c.watching {
		c.watching = true
		c.displays = c.System.WatchDisplays(c.displaysChanged)
	}
	return c.displays
}

func (c *Controller) displaysChanged(displays []stage.Display) {
	c.displays = displays
	for _, o := range c.setup.Outputs {
		if d := c.running[o.ID]; d != nil && d.display.Name != "" {
			c.followDisplay(o, d)
		}
	}
}

func (c *Controller) displayNamed(name string) (stage.Display, bool) {
	displays := c.Displays()
	if i := slices.IndexFunc(displays, func(d stage.Display) bool { return d.Name == name }); i >= 0 {
		return displays[i], true
	}
	return stage.Display{Name: name}, false
}

// chooseDisplay returns the name of the display that an output is to fill, or "" for none.
func (c *Controller) chooseDisplay(o stage.Output) (name string) {
	if o.Windowed || len(c.Displays()) == 0 {
		return ""
	}
	if o.Display != "" {
		return o.Display
	}
	for _, display := range c.Displays() {
		switch {
		case c.isTaken(display.Name):
		case !display.Main:
			return display.Name
		case c.Unattended:
			name = display.Name
		}
	}
	return name
}

// isTaken reports whether an output fills a display, or is meant to.
func (c *Controller) isTaken(display string) bool {
	return slices.ContainsFunc(c.setup.Windows(), func(o stage.Output) bool {
		d := c.running[o.ID]
		return o.Display == display && !o.Windowed || d != nil && d.display.Name == display
	})
}

// followDisplay keeps a window on its display. While that is unplugged there is no window, because the system would
// move it to another display, where it would cover the editor or another output.
func (c *Controller) followDisplay(o stage.Output, d *destination) {
	display, present := c.displayNamed(d.display.Name)
	if display.Bounds == d.display.Bounds {
		return
	}
	d.display = display
	c.closeWindow(d)
	if present {
		c.openWindow(o, d, true)
	}
}

func (c *Controller) openWindow(o stage.Output, d *destination, fullScreen bool) {
	d.window = c.System.Open(c, WindowOptions{
		Output: o.ID, Title: o.Title() + " - Weft", Bounds: d.display.Bounds,
		FullScreen: fullScreen, Direct: !c.ReadBack,
	})
}

func (c *Controller) closeWindow(d *destination) {
	window := d.window
	if window == nil {
		return
	}
	d.window = nil
	d.handle = 0
	d.size = image.Point{}
	c.Changed()
	window.Close()
}

// describeWindow completes the status of an output that is a window. d is nil if it is off.
func (c *Controller) describeWindow(s *stage.Status, o stage.Output, d *destination) {
	if d == nil {
		d = &destination{}
		d.display, _ = c.displayNamed(c.chooseDisplay(o))
	}
	s.Size = cmp.Or(d.size, d.display.Bounds.Size(), s.Size)
	switch {
	case d.display.Name != "" && d.display.Bounds.Empty():
		s.Fault = fmt.Errorf("the display %s is not plugged in", d.display.Name)
	case s.On && d.display.Name != "":
		s.Text = "Showing on " + d.display.Name
	case s.On:
		s.Text = "Showing in a window"
	}
}

// IsOpen reports whether any output that is a window is on.
func (c *Controller) IsOpen() bool {
	return slices.ContainsFunc(c.setup.Windows(), func(o stage.Output) bool { return c.IsOn(o.ID) })
}

// Toggle switches all the windows off if any is on, and otherwise switches them all on.
func (c *Controller) Toggle() {
	if !c.IsOpen() {
		c.openAll(false)
		return
	}
	for _, o := range c.setup.Windows() {
		c.Switch(o.ID, false)
	}
}

// ToggleFullScreen switches the windows to or from the full screen. If all are off, they open on the full screen.
func (c *Controller) ToggleFullScreen() {
	if !c.IsOpen() {
		c.openAll(true)
		return
	}
	for _, d := range c.running {
		if d.window != nil {
			d.window.ToggleFullScreen()
		}
	}
}

func (c *Controller) openAll(fullScreen bool) {
	outputs := c.setup.Windows()
	if len(outputs) == 0 {
		c.Warn(errors.New("the set-up of the outputs has no window"))
	}
	for _, o := range outputs {
		c.start(o, fullScreen)
	}
}

// owns reports whether a window is the present one of an output.
func (c *Controller) owns(id stage.OutputID, window Window) bool {
	return c.IsOn(id) && c.running[id].window == window
}

// Exposed takes the report of an output's window that it needs a picture. handle is 0 if that is to be read back.
func (c *Controller) Exposed(id stage.OutputID, handle gpu.Window, size image.Point) {
	c.running[id].handle = handle
	c.running[id].size = size
	c.Changed()
}

// FollowFaults takes the player's reasons for not drawing to windows, and replaces each of those windows.
func (c *Controller) FollowFaults(faults map[gpu.Window]string) {
	for id, d := range c.running {
		if fault, failed := faults[d.handle]; failed {
			c.readBack(id)
			c.Warn(fmt.Errorf("an output window takes the slower way, through memory: %s", fault))
		}
	}
}

// readBack replaces an output's window by one that shows read-back pictures.
func (c *Controller) readBack(id stage.OutputID) {
	o, _ := c.setup.Output(id)
	d := c.running[id]
	fullScreen := d.window.FullScreen()
	c.ReadBack = true
	c.closeWindow(d)
	c.openWindow(o, d, fullScreen)
}
