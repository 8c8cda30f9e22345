package engine

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/stream"
)

// liveFeed is the camera or the stream of a feed.
type liveFeed struct {
	device liveDevice    // It is nil while the feed is off.
	choice effects.Value // the camera's number, or the stream's address
}

// liveDevice is a media.Camera or a stream.Receiver.
type liveDevice interface {
	Frame() media.ClipFrame
	Close()
}

func (l *liveFeed) close() {
	if l.device != nil {
		l.device.Close()
		l.device = nil
	}
}

// isPressed reports whether a frame's changes press a button. A value that is saved in a document never counts.
func isPressed(p *plan.Plan, button plan.SlotID, frame Frame) bool {
	isPress := func(change plan.Change) bool { return change.Slot == button && change.Value.Num != 0 }
	return p.Slots[button].Value.Num == 0 && slices.ContainsFunc(frame.Changes, isPress)
}

// updateLive shows the latest frame of a camera or a stream. A press of its switch turns it on or off.
func (f *feed) updateLive(source *plan.Feed, values *plan.Values, pressed bool) error {
	choice := values.Get(source.Controls[effects.CameraNumber])
	if source.Kind == media.StreamSource {
		choice = values.Get(source.Controls[effects.StreamAddress])
	}
	on := (f.live.device != nil) != pressed
	if f.live.device != nil && (!on || !choice.Equal(f.live.choice)) {
		f.live.close()
		f.shown = media.NoFrame
		f.pending = false
		return f.loadStill(source) // If another source was chosen, it stays off until its switch is pressed.
	}
	if !on {
		return nil
	}
	if f.live.device == nil {
		if err := f.switchOn(source, choice); err != nil {
			return err
		}
	}
	return f.show(f.live.device.Frame())
}

func (f *feed) switchOn(source *plan.Feed, choice effects.Value) error {
	f.pending = true
	if source.Kind == media.CameraSource {
		f.live = liveFeed{media.OpenCamera(int(choice.Or(0))), choice}
		return nil
	}
	// The first frame may be long in coming, and an audience must not see the placeholder meanwhile.
	to := f.texture.read()
	f.live = liveFeed{stream.Receive(choice.Text, to.Size()), choice}
	return f.engine.uploadTexels(to, make([]byte, to.Width*to.Height*plan.TexelBytes(to.Format)))
}

// warnings says why a stream that is on has no new frames.
func (l *liveFeed) warnings(source *plan.Feed) diag.List {
	receiver, isStream := l.device.(*stream.Receiver)
	if !isStream {
		return nil
	}
	fault := receiver.Fault()
	if fault == nil {
		return nil
	}
	warning := diag.Warningf(source.Span, "stream", "%s is not receiving: %v", source.Node, fault)
	warning.Node = string(source.Node.Canvas())
	return diag.List{warning}
}

// switchedOn returns the name of the switch of each node whose camera or stream is on.
func (m *memory) switchedOn() (switches map[graph.NodeID]string) {
	for i, t := range m.textures {
		if t.feed != nil && t.feed.live.device != nil {
			source := m.plan.Textures[i].Feed
			button := &m.plan.Slots[source.Controls[effects.CameraSwitch]]
			nilmap.Put(&switches, source.Node.Canvas(), button.Name)
		}
	}
	return switches
}
