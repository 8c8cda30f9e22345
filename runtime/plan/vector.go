package plan

import (
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/runtime/media"
)

// These are values of the parameter that the Fit of a box names. The others cover the frame.
const (
	fitsInFrame = 0
	keepsPixels = 3
)

// maxVectorZoom is the most that an SVG picture is enlarged beyond its frame when it is drawn.
const maxVectorZoom = 64

// fileRequest returns the request for a file that a node of a graph reads. It asks for an SVG picture at the size at
// which it is seen. A zoom counts in powers of two, so that a small change to it does not draw the file again.
func fileRequest(g *flat.Graph, n *flat.Node, p *effects.Param, path string) media.Request {
	r := media.Request{Path: path, Accept: p.File.Accept[len(p.File.Accept)-1], Plain: p.File.Added}
	fit, hasFit := fitParam(n.Def)
	if !media.IsVector(path) || hasFit && n.Value(fit).Num == keepsPixels {
		return r
	}
	r.Covers = !hasFit || n.Value(fit).Num != fitsInFrame
	frame, zoom := n.Size, greatestZoom(n)
	if n.Resolution.Mode == graph.FileSize {
		frame = g.Outputs[0].Size
		zoom *= laterZoom(g, n)
	}
	r.Frame = frame.Mul(int(math.Exp2(math.Ceil(math.Log2(min(max(zoom, 1), maxVectorZoom))))))
	return r
}

// fitParam returns the parameter that says how an effect fits its file in the frame, and reports whether it has one.
func fitParam(def *effects.Definition) (*effects.Param, bool) {
	if i := slices.IndexFunc(def.Handles, effects.Handle.PlacesFile); i >= 0 {
		return def.Param(def.Handles[i].Fit)
	}
	return nil, false
}

// greatestZoom returns the most that a node's boxes enlarge its file or its input, at any key.
func greatestZoom(n *flat.Node) float64 {
	zoom := 1.0
	for _, h := range n.Def.Handles {
		p, ok := n.Def.Param(h.Size)
		if !ok || h.Kind != effects.BoxHandle || !h.PlacesFile() && !h.Warps {
			continue
		}
		most := math.Abs(n.Value(p).Num)
		keys := expr.AsCurve(expr.Base(n.Drivers[graph.Whole(p.Name)]), 1)
		for i := range keys.Len() {
			most = max(most, math.Abs(keys.Value(i, nil).Num))
		}
		zoom *= most
	}
	return zoom
}

// laterZoom returns the most that the nodes after one enlarge its picture.
func laterZoom(g *flat.Graph, first *flat.Node) float64 {
	most := 1.0
	zooms := map[flat.Path]float64{first.Path: 1}
	for _, n := range g.Nodes {
		main, wired := n.Input(effects.MainPort)
		zoom, follows := zooms[main.From.Node]
		if !wired || !follows {
			continue
		}
		if n.Def != nil {
			zoom *= greatestZoom(n)
		}
		zooms[n.Path] = zoom
		most = max(most, zoom)
	}
	return most
}
