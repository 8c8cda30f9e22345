package player

import (
	"image"
	"slices"

	"github.com/weft/weft/graph"
)

// thumbnailsPerFrame is how many thumbnails a playing frame refreshes, beyond those that have no picture yet.
const thumbnailsPerFrame = 4

// thumbnails spreads the refreshing of nodes' pictures over frames.
type thumbnails struct {
	size    image.Point
	version int                  // counts the changes that outdate a picture
	drawn   map[graph.NodeID]int // the version that each node in view was last drawn at
}

func (t *thumbnails) outdate() { t.version++ }

// choose returns the nodes to draw in a frame: while playing the stalest few, and while paused all that are stale.
func (t *thumbnails) choose(scene Scene, playing bool, planned func(graph.NodeID) bool) []graph.NodeID {
	drawn := make(map[graph.NodeID]int, len(scene.Thumbnails))
	var stale []graph.NodeID
	limit := thumbnailsPerFrame
	for _, id := range scene.Thumbnails {
		version, ok := t.drawn[id]
		if !ok || t.size != scene.ThumbnailSize {
			version = -1
		}
		if drawn[id] = version; planned(id) && version < t.version {
			stale = append(stale, id)
		}
		if !ok || !playing {
			limit++
		}
	}
	t.drawn, t.size = drawn, scene.ThumbnailSize
	slices.SortStableFunc(stale, func(a, b graph.NodeID) int { return drawn[a] - drawn[b] })
	stale = stale[:min(len(stale), limit)]
	for _, id := range stale {
		drawn[id] = t.version
	}
	return stale
}

// inView reports whether the last scene had the node on its canvas.
func (t *thumbnails) inView(id graph.NodeID) bool {
	_, ok := t.drawn[id]
	return ok
}
