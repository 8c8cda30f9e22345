//go:build linux

package editor

import (
	"image"
	"image/color"
	"sync/atomic"
	"syscall"

	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/runtime/stream"
	"github.com/weft/weft/runtime/stream/streamtest"
)

// This file gives the show its outputs: a projector with two slices, a side wall with a keystone, and a sender.

var senderSize = image.Pt(160, 90)

// otherOutputs counts what the side wall and the sender have shown.
type otherOutputs struct {
	received, black atomic.Int64
	unmapped        atomic.Int64 // the samples in which the side wall had lost its keystone
}

func showSetup() *stage.Setup {
	half := func(x float64) stage.Slice {
		return stage.Slice{
			Source:  stage.Rect{X: x, Width: 0.5, Height: 1},
			Corners: stage.Rect{X: x, Y: 0.125, Width: 0.5, Height: 0.75}.Corners(),
		}
	}
	keystone := stage.Slice{
		Source:  stage.Rect{X: 0.27, Y: 0.3, Width: 0.1, Height: 0.4}, // This is showPatch.
		Corners: [4]stage.Point{{X: 0.25}, {X: 0.75}, {X: 1, Y: 1}, {Y: 1}},
		Edges:   stage.SoftEdges{Right: 0.2},
	}
	sender := stage.Destination{Send: "pipewire:Show", Width: senderSize.X, Height: senderSize.Y}
	return &stage.Setup{Outputs: []stage.Output{
		{ID: "output1", Mapping: &stage.Mapping{Slices: []stage.Slice{half(0), half(0.5)}}},
		{ID: "wall", Mapping: &stage.Mapping{Slices: []stage.Slice{keystone}}},
		{ID: "sender", Destination: sender},
	}}
}

// addOutputs maps the projector, and starts the other outputs. It watches those until the test ends.
func (s *show) addOutputs() {
	streamtest.StartPipeWire(s.t)
	s.with(func(e *editor) {
		e.output.Edit("Set up the room", showSetup(), false)
		e.output.Switch("wall", true)
		e.output.Switch("sender", true)
	})
	isLit := func(c color.NRGBA) bool { return max(c.R, c.G) >= lit }
	middle := sideWall.Min.Add(sideWall.Size().Div(2))
	eventually(s.t, "a picture on the side wall", func() bool { return isLit(s.at(middle)) })
	receiver := stream.Receive("pipewire:Show", senderSize)
	s.t.Cleanup(receiver.Close)
	background(s.t, sampleInterval, func() {
		if !isLit(s.at(middle)) {
			s.others.black.Add(1)
		}
		if isLit(s.at(sideWall.Min.Add(image.Pt(20, 20)))) {
			s.others.unmapped.Add(1)
		}
		if frame := receiver.Frame(); frame.Number != media.NoFrame {
			s.others.received.Add(1)
			if pixel := frame.Texels[4*(senderSize.X*senderSize.Y/2+senderSize.X/3):]; max(pixel[0], pixel[1]) < lit {
				s.others.black.Add(1)
			}
		}
	})
}

// killEngine waits for the show to come back after a crash, at the sender too.
func (s *show) killEngine() {
	victim := s.enginePID()
	check(s.t, syscall.Kill(victim, syscall.SIGKILL))
	s.until("another engine to draw", func(e *editor) bool {
		return e.state.Status.EnginePID != victim && e.state.Status.Err == nil
	})
	received := s.others.received.Load()
	s.toggleBass()
	eventually(s.t, "more frames from the sender", func() bool { return s.others.received.Load() > received })
	s.engine = s.enginePID()
}

func (s *show) checkOtherOutputs() {
	s.t.Logf("the sender gave %d frames", s.others.received.Load())
	if black, unmapped := s.others.black.Load(), s.others.unmapped.Load(); black+unmapped > 0 {
		s.t.Errorf("the other outputs were black in %d samples, and unmapped in %d", black, unmapped)
	}
}
