package flat

import (
	"maps"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
)

// ParamsChange holds the parameters of one node before and after an edit. They may be equal.
type ParamsChange struct{ Before, After Params }

// ParamsChanges compares the flat graphs of two documents without lowering them, which is quick enough for every step
// of a drag. visited is the Visited of before's graph. It returns the nodes whose parameters may differ. It reports
// false if the graphs may also differ in more than their parameters and their tone.
func ParamsChanges(before, after *graph.Document, visited []graph.NodeID) (map[Path]ParamsChange, bool) {
	if before.Output != after.Output || before.Width != after.Width || before.Height != after.Height ||
		before.Loop != after.Loop || before.Timeline.Tempo != after.Timeline.Tempo ||
		len(before.Nodes) != len(after.Nodes) || !slices.Equal(before.Fonts, after.Fonts) {
		return nil, false
	}
	var edits map[Path]ParamsChange
	for _, id := range visited {
		was := before.Nodes[id]
		is := after.Nodes[id]
		if was == is {
			continue
		}
		if is == nil || was.Effect != is.Effect || was.Bypass != is.Bypass || was.Active != is.Active ||
			was.Resolution != is.Resolution || was.UsesMask() != is.UsesMask() || !maps.Equal(was.Inputs, is.Inputs) {
			return nil, false
		}
		nilmap.Put(&edits, PathOf(id), ParamsChange{Before: ParamsOf(was), After: ParamsOf(is)})
	}
	return edits, true
}
