package viewer

import (
	"image"
	"testing"

	"gioui.org/io/pointer"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/player"
)

func TestAHandleStaysUnderThePointerAcrossSizes(t *testing.T) {
	v := newViewerTest(t)
	// The spot's picture is twice as wide as the frame that it covers, so its x goes half as far.
	wide := plan.Layout{Size: image.Pt(80, 40), Covers: true}
	v.Status.Layouts = map[graph.NodeID]player.NodeLayout{"spot1": {Layout: wide}}
	v.Settle()
	from := v.Find("Handle Position")
	to := from.Add(image.Pt(30, -50))
	v.Drag(from, to, pointer.ButtonPrimary)
	v.wantSpot(0.25, -0.3)
	if got := v.Find("Handle Position"); got != to {
		t.Errorf("the handle is at %v, want %v", got, to)
	}
}
