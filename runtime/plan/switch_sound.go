package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/flat"
)

// markShownBy sets the ShownBy of each node that reaches the outputs only through inputs of Switches.
func markShownBy(c *compiler, outputs []flat.Output) {
	if !c.plan.HasSwitch() {
		return
	}
	direct := map[flat.Path]bool{}
	for _, out := range outputs {
		direct[out.From.Node] = true
	}
	for _, n := range slices.Backward(c.nodes) {
		if direct[n.Path] {
			n.planned.ShownBy = nil
		}
		for _, in := range n.Inputs {
			source := c.byPath[in.From.Node]
			if source == nil || n.Optional || in.Delay || n.Part == flat.PickPart {
				continue
			}
			through := n.planned.ShownBy
			if input, ok := effects.SwitchInputOf(in.Name); ok && n.planned.Switch != nil {
				through = []Launch{{Switch: n.index, Input: input}}
			}
			direct[source.Path] = direct[source.Path] || through == nil
			for _, l := range through {
				if !slices.Contains(source.planned.ShownBy, l) {
					source.planned.ShownBy = append(source.planned.ShownBy, l)
				}
			}
		}
	}
}

// shareOf returns how much of a node the Switches after it show at a time, from 0 to 1.
func (v *Values) shareOf(n *Node, clock Clock) float64 {
	if n.ShownBy == nil {
		return 1
	}
	total := 0.0
	for _, l := range n.ShownBy {
		s := &v.plan.Nodes[l.Switch]
		seconds := v.secondsOn(s.Timebase, clock.Seconds(), clock.FPS)
		state := v.launchesAt(s, seconds, clock.FPS)
		shown := state.selection(v.switchControls(s, seconds, clock.FPS), s.Timebase.Tempo.Beat(seconds))
		share := 0.0
		if shown.From == l.Input {
			share += 1 - shown.Progress
		}
		if shown.To == l.Input {
			share += shown.Progress
		}
		if share > 0 {
			total += share * v.shareOf(s, clock)
		}
	}
	return min(total, 1)
}
