package handles

import (
	"testing"

	"github.com/weft/weft/effects"
)

func TestARectangleKeepsItsOppositeCorner(t *testing.T) {
	n := testNode{
		effects.Handle{
			Kind: effects.RectangleHandle, At: centre, Width: "w", Height: "h", Angle: "angle", Clockwise: true,
		},
		numbers(map[string]float64{"x": 0.1, "y": -0.2, "w": 0.5, "h": 0.4, "angle": 30}),
	}
	held, opposite := n.grip(t, "Top right"), n.grip(t, "Bottom left")
	to := held.At.Add(Point{0.2, 0.1})
	after := n.after(held.Drag(Drag{From: held.At, To: to}))
	if got := after.grip(t, "Top right").At; got.Sub(to).Length() > 1e-3 {
		t.Errorf("the corner is at %v, and the pointer at %v", got, to)
	}
	if got := after.grip(t, "Bottom left").At; got.Sub(opposite.At).Length() > 1e-3 {
		t.Errorf("the opposite corner has moved from %v to %v", opposite.At, got)
	}
	side := n.grip(t, "Left")
	after = n.after(side.Drag(Drag{From: side.At, To: Point{5, -3}}))
	if w, h := after.values["w"].Num, after.values["h"].Num; w != 0 || h != 0.4 {
		t.Errorf("a side that passes the other leaves a size of %v by %v", w, h)
	}
}
