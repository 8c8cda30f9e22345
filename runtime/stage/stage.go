// Package stage describes the output stage, which lies between the graph and the room: the windows and the senders
// that show a project's pictures, and the mapping of each. It is plain data.
//
// A Setup is no part of a document and has a file of its own, so scenes, exports and components cannot touch it.
// Like a document, it is never changed once it is shared.
package stage

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/weft/weft/graph"
)

// The limits of a set-up.
const (
	MaxOutputs    = 16
	MaxSlices     = 64 // in one output
	MaxMasks      = 32 // in one output
	MaxMaskPoints = 64
	MaxMeshCells  = 16   // along each side
	MaxSize       = 8192 // in pixels, on each side of a sender's picture
	MaxBitrate    = 200_000
)

// OutputID identifies an output, such as "output1". It never changes.
type OutputID string

// Setup is all the outputs of a room.
type Setup struct {
	Outputs []Output
}

// Output is one picture that leaves Weft. Its destination is a sender if it has an address, and otherwise a window.
type Output struct {
	ID   OutputID `json:"id"`
	Name string   `json:"name,omitzero"`
	// Node is the node to show. The project's output is shown if this is "", or if the project has no such node.
	Node graph.NodeID `json:"node,omitzero"`
	Destination
	// Mapping is nil if the picture is only fitted to the destination.
	Mapping *Mapping `json:"mapping,omitzero"`
}

// Destination says where an output goes.
type Destination struct {
	// Display names the display that the window fills. With "" it fills a spare display, if there is one.
	Display string `json:"display,omitzero"`
	// Windowed asks for an ordinary window, which fills no display.
	Windowed bool `json:"windowed,omitzero"`

	// Send is the address of a sender, such as "pipewire:Weft".
	Send string `json:"send,omitzero"`
	// Width and Height are the size of a sender's picture. If they are 0, it has the project's size.
	Width  int `json:"width,omitzero"`
	Height int `json:"height,omitzero"`
	// Bitrate limits a stream or a recording, in kbit/s. With 0, the sender chooses.
	Bitrate int `json:"bitrate,omitzero"`
}

// IsSender reports whether the destination is a sender, and not a window.
func (d Destination) IsSender() bool { return d.Send != "" }

// Display is a monitor or a projector that is plugged in.
type Display struct {
	Name   string          // the system's name for its socket, such as "HDMI-1"
	Bounds image.Rectangle // its place on the desktop, in pixels
	Main   bool            // It holds the editor. Where there is no editor, it is the primary display.
}

// Default returns the set-up of a new user, which has one window.
func Default() *Setup {
	s := &Setup{}
	return s.With(s.NewOutput())
}

// NewOutput returns a window whose ID the set-up does not have yet.
func (s *Setup) NewOutput() Output {
	for n := 1; ; n++ {
		number := strconv.Itoa(n)
		o := Output{ID: OutputID("output" + number), Name: "Output " + number}
		if s.index(o.ID) < 0 {
			return o
		}
	}
}

func (s *Setup) index(id OutputID) int {
	return slices.IndexFunc(s.Outputs, func(o Output) bool { return o.ID == id })
}

// Output returns the output that has an ID.
func (s *Setup) Output(id OutputID) (Output, bool) {
	if i := s.index(id); i >= 0 {
		return s.Outputs[i], true
	}
	return Output{}, false
}

// Windows lists the outputs whose destination is a window.
func (s *Setup) Windows() []Output {
	return slices.DeleteFunc(slices.Clone(s.Outputs), Output.IsSender)
}

// With returns a set-up in which o replaces the output that has its ID, or else comes last.
func (s *Setup) With(o Output) *Setup {
	outputs := slices.Clone(s.Outputs)
	if i := s.index(o.ID); i >= 0 {
		outputs[i] = o
		return &Setup{outputs}
	}
	return &Setup{append(outputs, o)}
}

// Without returns a set-up that lacks an output.
func (s *Setup) Without(id OutputID) *Setup {
	return &Setup{slices.DeleteFunc(slices.Clone(s.Outputs), func(o Output) bool { return o.ID == id })}
}

// Check returns the first reason why a set-up cannot be used, or nil.
func (s *Setup) Check() error {
	if len(s.Outputs) > MaxOutputs {
		return fmt.Errorf("a set-up can have at most %d outputs", MaxOutputs)
	}
	for i, o := range s.Outputs {
		if s.index(o.ID) != i {
			return fmt.Errorf("two outputs have the ID %q", o.ID)
		}
		if err := o.check(); err != nil {
			return err
		}
	}
	return nil
}

func (o Output) check() error {
	sized := o.Width != 0 || o.Height != 0
	switch {
	case o.ID == "":
		return errors.New("an output needs an ID")
	case sized && (min(o.Width, o.Height) < 1 || max(o.Width, o.Height) > MaxSize):
		return fmt.Errorf("the size is %dx%d, but each side must be from 1 to %d pixels", o.Width, o.Height, MaxSize)
	case o.Bitrate < 0 || o.Bitrate > MaxBitrate:
		return fmt.Errorf("the bit rate is %d, but it must be from 0 to %d kbit/s", o.Bitrate, MaxBitrate)
	case o.Mapping != nil:
		return o.Mapping.Check()
	}
	return nil
}

// Title returns the name that an output has on screen.
func (o Output) Title() string {
	if o.Name == "" {
		return string(o.ID)
	}
	return o.Name
}

// Status is what an output is doing. None of it is saved.
type Status struct {
	On      bool
	Size    image.Point // of its destination, in pixels, as far as that is known
	Pattern Pattern
	Text    string // a few words on where its pictures go
	Fault   error  // why they go nowhere
}
