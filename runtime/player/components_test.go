package player

import (
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// nestFirstGain puts gain1 in a component whose control "amount" drives it, with the use look1.
func (s *sim) nestFirstGain() {
	cat := s.request.Catalog
	expose := graph.Expose{Catalog: cat, Node: "gain1", Param: "amount"}
	s.edit(
		graph.MakeComponent{Catalog: cat, Nodes: []graph.NodeID{"gain1", "gain2"}, Name: "look"},
		graph.Inside{Catalog: cat, Component: "user.look", Edit: expose})
	s.forget()
}

func TestValuesInComponentsNeedNoNewPlan(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.nestFirstGain()
		s.request.Viewer.Node = "look1/gain1"
		s.request.Thumbnails.Nodes = []graph.NodeID{"look1", "look1/input1", "look1/gain2"}
		inner := graph.SetValue{Node: "gain2", Param: "amount", Value: effects.Number(0.25)}
		s.edit(setAmount("look1", 0.5), graph.Inside{Catalog: s.request.Catalog, Component: "user.look", Edit: inner})
		values := s.lastFrame().values
		if values[Param{"look1/gain1", "amount"}].Num != 0.5 || values[Param{"look1/gain2", "amount"}].Num != 0.25 {
			s.t.Errorf("the frame has the values %v", values)
		}
		if calls := s.engine.takeCalls(); slices.Contains(calls, callPrepare) || slices.Contains(calls, callLoad) {
			s.t.Errorf("the engine's calls are %q", calls)
		}
		if shown := s.player.Status().Thumbnails; len(shown) != 3 {
			s.t.Errorf("the thumbnails are %v", shown)
		}
	})
}

func TestAFaultLeadsToTheInnerNode(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.nestFirstGain()
		s.engine.failNext(callDraw, crashIn("look1/gain1"))
		s.do(s.player.Redraw)
		s.expectProblems("engine-crash:look1/gain1")
		if f := s.lastFrame(); f.runs("look1/gain1") || !f.runs("look1/gain2") {
			s.t.Error("the wrong node is disabled")
		}
		s.edit(setAmount("look1", 0.5))
		s.expectProblems()
	})
}
