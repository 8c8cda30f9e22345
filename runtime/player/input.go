package player

import "cmp"

// input is all that has happened since the loop's last turn.
type input struct {
	// These three last until they are replaced.
	request Request
	playing bool
	caching bool

	// The rest are taken once.
	commands
	restart  bool
	finished []*job // background work that has ended
	morph    *Morph // nil unless a morph to the request's document is to begin
}

// commands are orders that take effect in a frame. They wait until one is drawn.
type commands struct {
	seek   bool
	frame  int // to seek to
	steps  int // after any seek
	reset  bool
	pulses []Param
	redraw bool
	nudge  float64 // in beats
	align  alignment
}

// add appends commands that were given later.
func (c *commands) add(later commands) {
	if later.seek {
		c.seek = true
		c.frame = later.frame
		c.steps = 0
	}
	c.steps += later.steps
	c.reset = c.reset || later.reset
	c.pulses = append(c.pulses, later.pulses...)
	c.redraw = c.redraw || later.redraw
	c.nudge += later.nudge
	c.align = cmp.Or(later.align, c.align)
}

// changeState reports whether the commands move the playhead or change a simulation.
func (c *commands) changeState() bool { return c.seek || c.steps != 0 || c.reset || len(c.pulses) > 0 }

// repeatable returns the commands that do no harm if they are carried out twice.
func (c *commands) repeatable() commands {
	return commands{seek: c.seek, frame: c.frame, reset: c.reset, redraw: c.redraw}
}
