package player

import (
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

func TestRestingValuesAreTunedAndMovedOnesShowAtOnce(t *testing.T) {
	r := newRig(t, "", "counter().add(tex: fill(color: [0, 0.8, 0, 1])).gain().gain().write(o0)")
	r.scene.Thumbnails = r.scene.Doc.IDs()
	r.Show(r.scene)
	general := r.awaitRed(1, 0).Passes
	r.Play(true)
	r.await("a tuned plan", func(s Status) bool { return s.Passes < general })
	for _, tt := range []struct {
		node   graph.NodeID
		amount float64
		green  uint8
	}{{"gain1", 0.5, 102}, {"gain1", 0.25, 51}, {"gain2", 2, 102}} {
		r.edit(graph.SetValue{Node: tt.node, Param: "amount", Value: effects.Number(tt.amount)})
		// One frame may have been under way; every later one has the value.
		frame := r.await("a frame", func(Status) bool { return true }).Frame
		for range 2 {
			frame = r.await("the next frame", func(s Status) bool { return s.Frame > frame }).Frame
		}
		if green := r.Status().Picture.Pix[1]; green != tt.green {
			t.Errorf("%s at %v gives %d, want %d", tt.node, tt.amount, green, tt.green)
		}
		r.await("a tuned plan again", func(s Status) bool { return s.Passes < general && s.Picture.Pix[1] == tt.green })
	}
	s := r.await("fresh thumbnails", func(s Status) bool { return s.Thumbnails["gain1"] != nil && s.Thumbnails["gain1"].Pix[1] == 51 })
	if count := s.Thumbnails["counter1"].Pix[0]; count < 8 {
		t.Errorf("the simulation is at step %d, so it did not go on from plan to plan", count)
	}
}
