package player

import (
	"image"
	"slices"
	"time"

	"github.com/weft/weft/graph"
)

// A playing frame refreshes one thumbnail for each period since the last frame, up to maxThumbnails,
// beyond those that have no picture yet. That keeps their share of the frame's time small.
const maxThumbnails = 3

// thumbnails spreads the refreshing of nodes' pictures over frames.
type thumbnails struct {
	chosen  time.Time
	size    image.Point
	version int                  // counts the changes that outdate a picture
	drawn   map[graph.NodeID]int // the version that each node in view was last drawn at
}

func (t *thumbnails) outdate() { t.version++ }

// choose returns the nodes to draw in a frame: while playing the stalest few, and while paused all that are stale.
func (t *thumbnails) choose(scene Scene, playing bool, planned func(graph.NodeID) bool) []graph.NodeID {
	drawn := make(map[graph.NodeID]int, len(scene.Thumbnails))
	var stale []graph.NodeID
	limit := min(max(int(time.Since(t.chosen)/period), 1), maxThumbnails)
	t.chosen = time.Now()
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
