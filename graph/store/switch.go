package store

import (
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// followsBeats reports whether a node is a Switch or a video that a reader of format 1 would play wrongly.
func followsBeats(n *graph.Node) bool {
	return n.LaunchesClips() || n.Effect == effects.SwitchID && n.Sets(effects.SwitchSpeed) ||
		n.Effect == "synth.video" && n.Sets("beats")
}

// upgradeSwitches keeps the pictures of a document in format 1. There, a Switch with a speed cuts halfway through each
// input's share of the loop, and not at its end. A fraction of an index makes up for that.
func upgradeSwitches(doc *graph.Document) {
	upgrade := func(values map[string]effects.Value) {
		speed := values[effects.SwitchSpeed].Num
		lead := (1 - min(max(values[effects.SwitchCrossfade].Num, 0), 1)) / 2
		if speed != 0 && lead != 0 {
			values[effects.SwitchIndex] = effects.Number(values[effects.SwitchIndex].Num + math.Copysign(lead, speed))
		}
	}
	for _, n := range doc.Nodes {
		if n.Effect == effects.SwitchID {
			upgrade(n.Values)
			for _, values := range n.Scenes {
				upgrade(values)
			}
		}
	}
}
