package canvas

import (
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
)

func TestAnInsertUsesTheRoomThatThereIs(t *testing.T) {
	doc := uitest.Chains(1, 3)
	doc.Nodes["filter2"].Pos.X += columnPitch
	moves := MakeRoom(doc, "new", graph.Point{X: 2.7 * columnPitch}, ui.Input{Node: "filter2", Port: "in"})
	if len(moves.To) != 1 || moves.To["new"].X != 2*columnPitch {
		t.Errorf("the moves are %v", moves.To)
	}
}
