package player

import (
	"image"
	"slices"
	"testing"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/stage"
)

// frameLog is a sender that keeps the number of each frame.
type frameLog struct {
	stage.Sender
	numbers []int
}

func (l *frameLog) Send(f stage.Frame) { l.numbers = append(l.numbers, f.Number) }

func (s *sim) outputView(size image.Point) engine.View {
	views := s.lastFrame().Views
	return views[slices.IndexFunc(views, func(v engine.View) bool { return v.Size == size })]
}

func TestAnOutputShowsItsNodeAndIsMappedWithoutAPlan(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		size := image.Pt(9, 5)
		for node, want := range map[graph.NodeID]graph.NodeID{"gain1": "gain1", "gone1": s.request.Doc.Output} {
			s.forget()
			mapping := &stage.Mapping{}
			s.request.Outputs = []Output{{ID: "wall", Node: node, Size: size, Mapping: mapping}}
			s.update()
			if v := s.outputView(size); v.Watchpoint.Node.Canvas() != want || v.Mapping != mapping {
				s.t.Errorf("for %s the view is %+v", node, v)
			}
			s.expectApartFromFrames()
		}
	})
}

func TestASenderGetsEveryFrame(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		sender := &frameLog{}
		s.request.Outputs = []Output{{ID: "stream", Size: image.Pt(9, 5), Sender: sender}}
		s.update()
		for range 3 {
			s.do(func() { s.player.Step(1) })
		}
		if !slices.Equal(sender.numbers, []int{0, 1, 2, 3}) {
			s.t.Errorf("the sender got the frames %v", sender.numbers)
		}
	})
}

func TestOnlyTheOutputsKeepThePictureOfTheProjectBefore(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.request.Outputs = []Output{{ID: "wall", Size: image.Pt(9, 5)}}
		s.request.Thumbnails.Nodes = []graph.NodeID{"gain1"}
		s.update()
		s.play()
		before := s.player.Status()
		if before.Picture == nil || before.Thumbnails["gain1"] == nil || before.Outputs["wall"] == nil {
			s.t.Fatalf("the first project shows %+v", before)
		}

		s.engine.block(callLoad)
		s.request.Project++
		s.update()
		s.pass(time.Second)
		s.expect(callLoad)
		if during := s.player.Status(); during.Picture != nil || len(during.Thumbnails) > 0 ||
			during.Outputs["wall"] != before.Outputs["wall"] {
			s.t.Errorf("while the next project loads, the status is %+v", during)
		}

		s.unblock(callLoad)
		if s.player.Status().Picture == nil {
			s.t.Error("the next project has no picture")
		}
	})
}
