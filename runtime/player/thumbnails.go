package player

import (
	"image"
	"slices"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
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

// choose returns the views for a frame: while playing the stalest few, and while paused all that are stale.
func (t *thumbnails) choose(scene Scene, playing bool) []engine.View {
	drawn := make(map[graph.NodeID]int, len(scene.Thumbnails))
	var stale []graph.NodeID
	limit := thumbnailsPerFrame
	for _, id := range scene.Thumbnails {
		version, ok := t.drawn[id]
		if !ok || t.size != scene.ThumbnailSize {
			version = -1
		}
		if drawn[id] = version; version < t.version {
			stale = append(stale, id)
		}
		if !ok || !playing {
			limit++
		}
	}
	t.drawn, t.size = drawn, scene.ThumbnailSize
	slices.SortStableFunc(stale, func(a, b graph.NodeID) int { return drawn[a] - drawn[b] })
	var views []engine.View
	for _, id := range stale[:min(len(stale), limit)] {
		views, drawn[id] = append(views, engine.View{Node: id, Size: t.size, Backdrop: plan.Checkerboard}), t.version
	}
	return views
}
