package canvas

import (
	"image"
	"testing"

	"gioui.org/layout"
	"gioui.org/op"

	"github.com/weft/weft/ui/widget"
)

func TestWiresShareAShapeThatIsKept(t *testing.T) {
	var s wireBatcher
	c := &widget.Context{Context: layout.Context{Ops: new(op.Ops)}}
	draw := func(end int) *wireBatch {
		for row := range 100 {
			s.add(pen{width: 2}, newCurve(image.Pt(0, 50), image.Pt(end, row*1000), 1))
		}
		s.flush(c, image.Rect(0, 0, 800, 600))
		if len(s.batches) != 1 {
			t.Fatalf("one pen made %d shapes", len(s.batches))
		}
		return s.batches[0]
	}
	if first := draw(500).shape; draw(500).shape != first || draw(501).shape == first {
		t.Error("the shape is not made anew just when a wire moves")
	}
}
