// Package output runs the outputs of a stage.Setup: their windows and their senders. The editor and `weft play` both
// use it.
//
// The windows belong to this process, so they keep their pictures while the engine restarts. Under X11 and Windows
// the engine draws to them directly. Elsewhere, or if that fails, they show pictures that the player has read back.
package output

import (
	"errors"
	"image"

	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/stage"
)

// Config connects a Controller to the program around it.
type Config struct {
	System System
	// OpenSender starts the sender at an output's address. It must not wait for a receiver.
	OpenSender func(stage.Destination) (stage.Sender, error)
	Tasks      *task.Queue
	Warn       func(error)
	// Changed must pass Requests to the player at once, and make it draw a frame.
	Changed func()
	// Key is called for a key that is pressed in a window and means nothing there. It may recall a scene.
	Key func(name string)
	// Quit, unless it is nil, is called for Ctrl+Q in a window.
	Quit func()
	// Unattended says that there is no editor. Windows then fill the screen, and may take the main display.
	Unattended bool
	// ReadBack keeps the engine from drawing to windows directly. It is set once that has failed.
	ReadBack bool
}

// Controller switches outputs on and off, and knows what the player must draw for them. An output is off until it is
// switched on, so no file can open a window or a stream by itself. The methods belong to the loop that runs the Tasks.
type Controller struct {
	Config

	setup    *stage.Setup
	running  map[stage.OutputID]*destination // the outputs that are on
	patterns map[stage.OutputID]stage.Pattern
	blackout bool

	displays []stage.Display
	watching bool // The System reports each change of the displays.
}

// destination is the window or the sender of an output that is on.
type destination struct {
	stage.Destination // as it was when it was opened

	sender stage.Sender
	fault  error // why there is no sender

	window  Window        // nil while its display is unplugged
	display stage.Display // that the window fills, or waits for; it has no name if there is none
	handle  gpu.Window    // of the window, once it has said that the engine may draw there
	size    image.Point   // of the window
}

// New returns a controller whose outputs are all off.
func New(config Config, setup *stage.Setup) *Controller {
	return &Controller{Config: config, setup: setup}
}

// Setup returns the set-up that is in use.
func (c *Controller) Setup() *stage.Setup { return c.setup }

// Use replaces the set-up. An output whose destination stays the same is not disturbed. A window that has another
// moves there. A sender that has another stops, because only the user may start a stream.
func (c *Controller) Use(setup *stage.Setup) {
	c.setup = setup
	for id, d := range c.running {
		o, kept := setup.Output(id)
		if kept && o.Destination == d.Destination {
			continue
		}
		c.Switch(id, false)
		if kept && !o.IsSender() && !d.IsSender() {
			c.Switch(id, true)
		}
	}
}

// IsOn reports whether an output is switched on.
func (c *Controller) IsOn(id stage.OutputID) bool { return c.running[id] != nil }

// AnyOn reports whether any output is switched on.
func (c *Controller) AnyOn() bool { return len(c.running) > 0 }

// Switch turns an output on or off.
func (c *Controller) Switch(id stage.OutputID, on bool) {
	o, exists := c.setup.Output(id)
	switch d := c.running[id]; {
	case on && exists && d == nil:
		c.start(o, false)
	case !on && d != nil:
		delete(c.running, id)
		c.closeWindow(d)
		c.closeSender(d)
	}
}

// Start switches an output on, and returns why its sender cannot be opened, if it cannot.
func (c *Controller) Start(id stage.OutputID) error {
	c.Switch(id, true)
	return c.running[id].fault
}

func (c *Controller) start(o stage.Output, fullScreen bool) {
	d := &destination{Destination: o.Destination}
	nilmap.Put(&c.running, o.ID, d)
	if o.IsSender() {
		d.sender, d.fault = c.OpenSender(o.Destination)
		c.Changed()
		return
	}
	d.display.Name = c.chooseDisplay(o)
	if d.display.Name == "" {
		c.openWindow(o, d, fullScreen || c.Unattended && !o.Windowed)
	} else {
		c.followDisplay(o, d)
	}
}

// closeSender stops a sender in the background.
func (c *Controller) closeSender(d *destination) {
	if d.sender == nil {
		return
	}
	c.Changed()
	c.Tasks.Start(func() func() {
		err := d.sender.Close()
		return func() {
			if err != nil {
				c.Warn(err)
			}
		}
	})
}

// Close stops every sender, and waits for them. It leaves the windows to the end of the process.
func (c *Controller) Close() (err error) {
	for id, d := range c.running {
		if d.sender != nil {
			delete(c.running, id)
			err = errors.Join(err, d.sender.Close())
		}
	}
	return err
}

// BlackedOut reports whether every output shows black in place of its picture.
func (c *Controller) BlackedOut() bool { return c.blackout }

// ToggleBlackout turns the blackout on or off.
func (c *Controller) ToggleBlackout() { c.blackout = !c.blackout }

// SetPattern has an output show a test pattern, or its picture again.
func (c *Controller) SetPattern(id stage.OutputID, p stage.Pattern) { nilmap.Put(&c.patterns, id, p) }

// Requests returns what the player must draw for the outputs that are on. project is the size of the project.
func (c *Controller) Requests(project image.Point) (requests []player.Output) {
	for _, o := range c.setup.Outputs {
		d := c.running[o.ID]
		if d == nil || d.window == nil && d.sender == nil {
			continue
		}
		r := c.Request(o, d.size)
		r.Blackout = c.blackout
		r.Window = d.handle
		r.Sender = d.sender
		if o.IsSender() {
			r.Size = c.Status(o, project).Size
		}
		requests = append(requests, r)
	}
	return requests
}

// Request returns the request for a picture of an output at some size, whether or not it is on.
func (c *Controller) Request(o stage.Output, size image.Point) player.Output {
	return player.Output{ID: o.ID, Node: o.Node, Size: size, Mapping: o.Mapping, Pattern: c.patterns[o.ID]}
}

// Status returns what an output is doing. project is the size of the project.
func (c *Controller) Status(o stage.Output, project image.Point) stage.Status {
	d := c.running[o.ID]
	s := stage.Status{On: d != nil, Pattern: c.patterns[o.ID], Size: project}
	if !o.IsSender() {
		c.describeWindow(&s, o, d)
		return s
	}
	if o.Width > 0 {
		s.Size = image.Pt(o.Width, o.Height)
	}
	if d != nil {
		s.Fault = d.fault
	}
	if d != nil && d.sender != nil {
		s.Text, s.Fault = d.sender.Status()
	}
	return s
}
