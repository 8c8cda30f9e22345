package player

import (
	"testing"
	"time"

	"github.com/weft/weft/graph"
)

func TestThumbnailsFollowAMorphToItsEndWhilePaused(t *testing.T) {
	simulate(t, twoGains, func(s *sim) {
		s.request.Thumbnails.Nodes = []graph.NodeID{"gain1"}
		s.update()
		s.request.Doc = applyEdits(s.t, s.request.Doc, setAmount("gain1", 2))
		s.do(func() { s.player.Morph(s.request.Doc, Morph{Seconds: (10 * period).Seconds()}) })
		s.pass(time.Hour)
		if f := s.lastFrame(); f.values[amount].Num != 2 || len(thumbnailsOf(f)) != 1 {
			s.t.Errorf("the last frame has the value %v and the thumbnails %q", f.values[amount], thumbnailsOf(f))
		}
	})
}
