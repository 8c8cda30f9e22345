package ui

import (
	"strconv"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui/widget"
)

// LoopScale is the range of the controls for the loop's length.
var LoopScale = widget.Scale{Min: 0.1, Max: graph.MaxLoop, Step: 0.1, Loose: true, Unit: " s"}

// Count gives "1 node" or "3 nodes".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
