package plan

import (
	"image"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/media"
)

// Layout says how large a node's picture is, and where that picture lies in the project's frame. Unless Covers or
// PlacedBy is set, it is the frame itself.
type Layout struct {
	Size image.Point // in pixels, whether or not this is a draft
	// Covers is set for a picture of another shape than the frame. It lies in the middle, and just covers the frame.
	Covers bool
	// PlacedBy is the node whose file the picture has the size of. It lies where that node places its file.
	PlacedBy flat.Path
}

// IsFrame reports whether the picture has the place and the shape of the project's frame.
func (l Layout) IsFrame() bool { return !l.Covers && l.PlacedBy == "" }

// sizes holds the layouts of a graph's nodes.
type sizes struct {
	graph   *flat.Graph
	project Layout
	layouts map[flat.Path]Layout      // It is nil if every node has the project's.
	files   map[flat.Path]image.Point // the size of the file of each node that places one
}

func (s *sizes) of(path flat.Path) Layout {
	if l, ok := s.layouts[path]; ok {
		return l
	}
	return s.project
}

// resolveSizes works out each node's layout. It returns a graph whose nodes and outputs have the sizes at which they
// are drawn, which is g itself if those are the sizes that g has.
func resolveSizes(g *flat.Graph, draft int) (*flat.Graph, sizes) {
	s := sizes{graph: g, project: Layout{Size: g.Outputs[0].Size}}
	for _, n := range g.Nodes {
		if n.Def != nil && slices.ContainsFunc(n.Def.Handles, effects.Handle.PlacesFile) {
			nilmap.Put(&s.files, n.Path, fileSize(g, n))
		}
	}
	isSet := func(n *flat.Node) bool { return n.Resolution.Mode != graph.AutomaticSize }
	if draft < 2 && !slices.ContainsFunc(g.Nodes, isSet) {
		return g, s
	}
	sized := *g
	sized.Nodes = make([]*flat.Node, len(g.Nodes))
	sized.Outputs = slices.Clone(g.Outputs)
	s.layouts = make(map[flat.Path]Layout, len(g.Nodes))
	for i, n := range g.Nodes {
		s.layouts[n.Path] = s.layoutFor(n)
		sized.Nodes[i] = new(*n)
		sized.Nodes[i].Size = scaled(s.layouts[n.Path].Size, 1/float64(max(draft, 1)))
	}
	for i := range sized.Outputs {
		sized.Outputs[i].Size = scaled(g.Outputs[i].Size, 1/float64(max(draft, 1)))
	}
	return &sized, s
}

func scaled(size image.Point, factor float64) image.Point {
	side := func(pixels int) int { return max(int(math.Round(float64(pixels)*factor)), 1) }
	return image.Pt(side(size.X), side(size.Y))
}

// layoutFor returns the layout of a node. Those of the sources of its undelayed inputs must be known.
func (s *sizes) layoutFor(n *flat.Node) Layout {
	input := s.project
	if main, wired := n.Input(effects.MainPort); wired && !main.Delay {
		input = s.of(main.From.Node)
	}
	if n.Def == nil {
		return input
	}
	r := n.Resolution
	switch r.Mode {
	case graph.ProjectSize:
		return s.project
	case graph.InputSize:
		if !input.IsFrame() && n.Def.OnlyWarps() {
			return s.project // A transform places its input in the frame.
		}
		return input
	case graph.FractionSize:
		return Layout{Size: scaled(s.project.Size, r.Fraction)}
	case graph.OwnSize:
		return s.ownLayout(image.Pt(r.Width, r.Height))
	case graph.FileSize:
		if size := fileSize(s.graph, n); size != (image.Point{}) && n.Def.OnlyPlaces() {
			return Layout{Size: size, PlacedBy: n.Path}
		} else if size != (image.Point{}) {
			return s.ownLayout(size)
		}
	}
	if input.PlacedBy != "" && len(n.Inputs) == 1 && keepsShape(n.Def) {
		return input
	}
	return s.project
}

func (s *sizes) ownLayout(size image.Point) Layout {
	return Layout{Size: size, Covers: size.X*s.project.Size.Y != size.Y*s.project.Size.X}
}

// keepsShape reports whether an effect changes only the colours or the time of its input, so that it may as well work
// on a file before that is placed.
func keepsShape(def *effects.Definition) bool {
	hasTag := func(tag string) bool { return slices.Contains(def.Tags, tag) }
	return !def.IsStarter() && (hasTag("color") && !hasTag("sim") || def.Retimes())
}

// pictureParam returns an effect's first parameter for a picture or a video, or nil.
func pictureParam(def *effects.Definition) *effects.Param {
	for i := range def.Params {
		if p := &def.Params[i]; p.File.Takes(effects.PictureMedia) || p.File.Takes(effects.VideoMedia) {
			return p
		}
	}
	return nil
}

// fileSize returns the size of the picture or the video that a node reads. It is zero if there is none to read.
func fileSize(g *flat.Graph, n *flat.Node) image.Point {
	p := pictureParam(n.Def)
	if p == nil || n.Placeholder || n.Value(p).Text == "" {
		return image.Point{}
	}
	source, err := media.Probe(fileRequest(g, n, p, n.Value(p).Text))
	if err != nil {
		return image.Point{} // Declaring the node reports the same fault.
	}
	return image.Pt(source.Width, source.Height)
}
