package builtins

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/handles"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// handleNode returns the first node of an effect in a document, as handles see it.
func handleNode(doc *graph.Document, def *effects.Definition) (*graph.Node, handles.Node) {
	for _, id := range doc.IDs() {
		if n := doc.Nodes[id]; n.Effect == def.ID {
			return n, handles.Node{Def: def, Value: n.Value, Size: image.Pt(doc.Width, doc.Height)}
		}
	}
	return nil, handles.Node{}
}

func TestDraggingAHandleNeedsNoNewPlan(t *testing.T) {
	f := newFixture(t)
	grips := 0
	for _, def := range builtins(f.Catalog) {
		if len(def.Handles) == 0 {
			continue
		}
		doc := enginetest.Import(t, f.Catalog, dsl.Example(def, f.Catalog), 64, 36)
		p := f.Compile(doc)
		n, node := handleNode(doc, def)
		for _, g := range node.Overlay(0.2).Grips {
			grips++
			var drag graph.Batch
			to := g.At.Add(handles.Point{X: 0.07, Y: 0.03})
			for _, change := range g.Drag(handles.Drag{From: g.At, To: to}).Changes {
				set := graph.SetValue{Node: n.ID, Param: change.Param.Name, Value: change.Value}
				drag.Edits = append(drag.Edits, set)
			}
			after, err := drag.Apply(doc)
			if err != nil {
				t.Fatal(err)
			}
			if changes, ok := p.Changes(doc, after); !ok || len(changes) == 0 {
				t.Errorf("%s, %s: %d slots change, and the plan is kept: %v", def.ID, g.Name, len(changes), ok)
			}
		}
	}
	if grips < 100 {
		t.Errorf("only %d grips were dragged", grips)
	}
}

// brightSpot returns the centre of a picture's light, in picture space.
func (p testImage) brightSpot() handles.Point {
	var sum handles.Point
	total := 0.0
	size := p.Rect.Size()
	for y := range size.Y {
		for x := range size.X {
			rgb, alpha := p.straight(x, y)
			sum = sum.Add(handles.Point{X: float64(2*x + 1 - size.X), Y: float64(size.Y - 2*y - 1)}.Mul(rgb[0] * alpha))
			total += rgb[0] * alpha
		}
	}
	return sum.Mul(0.5 / total / float64(min(size.X, size.Y)))
}

func TestHandlesFollowThePictureThroughTransforms(t *testing.T) {
	f := newFixture(t)
	random := rand.New(rand.NewPCG(1, 2))
	near := func(centre, reach float64) float64 { return centre + reach*(2*random.Float64()-1) }
	corner := func(x, y float64) string { return fmt.Sprintf("[%.3f, %.3f]", near(x, 0.3), near(y, 0.3)) }
	for range 4 {
		for id, call := range map[effects.ID]string{
			"filter.transform": fmt.Sprintf("transform(moveX: %.1f, moveY: %.1f, zoom: %.2f, angle: %.0f, skew: %.0f, "+
				"stretch: %.2f, flipX: %t, centerX: %.2f)", near(0, 9), near(0, 9), near(1, 0.2), near(0, 180),
				near(0, 20), near(1, 0.2), random.IntN(2) == 0, near(0, 0.05)),
			"filter.cornerPin": fmt.Sprintf("cornerPin(bottomLeft: %s, bottomRight: %s, topRight: %s, topLeft: %s)",
				corner(-0.8, -0.8), corner(0.8, -0.8), corner(0.8, 0.8), corner(-0.8, 0.8)),
			"filter.crop": fmt.Sprintf("crop(left: %.0f, top: %.0f, fit: %d)",
				near(15, 15), near(15, 15), random.IntN(3)),
		} {
			const dot = "sdfShape(shape: circle, size: 0.08, outline: 0, color: #fff, centerX: 0.15, centerY: -0.2)."
			doc := f.document(dot+call, 96, 64)
			def, _ := f.Catalog.Lookup(id)
			_, node := handleNode(doc, def)
			want, _ := node.Warp().Apply(handles.Point{X: 0.15 * 0.75, Y: -0.2 * 0.5})
			if got := (testImage{f.Play(doc, 0)}).brightSpot(); !(got.Sub(want).Length() < 0.5/64) {
				t.Errorf("%s draws the dot at %v, but its handle is at %v", call, got, want)
			}
		}
	}
}
