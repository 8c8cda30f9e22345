package player

import (
	"image"
	"slices"
	"time"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/view"
)

// maxThumbnails is the most thumbnails that a playing frame refreshes, beyond those that have just come into view.
// Below that, a frame refreshes one for each period since the last frame. This keeps their share of the time small.
const maxThumbnails = 3

// thumbnails spreads the refreshing of nodes' pictures over frames.
type thumbnails struct {
	chosenAt time.Time
	size     image.Point
	version  int                  // counts the changes that make pictures stale
	drawn    map[graph.NodeID]int // for each node in view, the version at which it was last drawn
}

// neverDrawn is the version of a node that has no picture of the right size.
const neverDrawn = -1

// outdate makes every picture stale.
func (t *thumbnails) outdate() { t.version++ }

// choose returns the nodes to draw in a frame: the stalest few while playing, and all that are stale while paused.
// It leaves out nodes that have no watchpoints.
func (t *thumbnails) choose(
	wanted view.Thumbnails, watchpoints map[graph.NodeID][]plan.Watchpoint, playing bool, now time.Time,
) []graph.NodeID {
	limit := min(max(int(now.Sub(t.chosenAt)/period), 1), maxThumbnails)
	drawn := make(map[graph.NodeID]int, len(wanted.Nodes))
	var stale []graph.NodeID
	for _, id := range wanted.Nodes {
		version, wasInView := t.drawn[id]
		if !wasInView || t.size != wanted.Size {
			version = neverDrawn
		}
		drawn[id] = version
		if watchpoints[id] != nil && version < t.version {
			stale = append(stale, id)
		}
		if !wasInView || !playing {
			limit++
		}
	}
	slices.SortStableFunc(stale, func(a, b graph.NodeID) int { return drawn[a] - drawn[b] })
	stale = stale[:min(len(stale), limit)]
	for _, id := range stale {
		drawn[id] = t.version
	}
	t.chosenAt = now
	t.size = wanted.Size
	t.drawn = drawn
	return stale
}
