package dsl

import (
	"slices"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/nilmap"
)

// surface is a picture surface, or a volume surface with the geometry surface of the same index.
type surface struct {
	isVolume  bool
	index     int
	pinned    bool     // no other surface may have the same index, because the contents must outlast the frame
	lastUse   int      // the program point of the last step that reads the surface
	copy      *surface // a surface that keeps this one's last frame, for the steps that come after this one is written
	reachable bool     // the output needs the surface; this is set only for a copy or a blank surface
	blank     bool     // nothing writes the surface
}

// name returns what a program calls the part of s that carries the signal.
func (s *surface) name(signal effects.Signal) string {
	kind := "o"
	if s.isVolume {
		kind = "vol"
		if signal == effects.Geometry {
			kind = "geo"
		}
	}
	return kind + strconv.Itoa(s.index)
}

// allocator gives a surface to each result that passes from one statement to another.
type allocator struct {
	*exporter
	blanks map[bool]*surface // the surfaces that unwired inputs read, by isVolume
	pools  map[bool]*pool    // by isVolume
}

func (ex *exporter) allocate() {
	a := allocator{exporter: ex, blanks: map[bool]*surface{}, pools: map[bool]*pool{false: {}, true: {}}}
	point := 0
	for _, st := range ex.statements {
		for _, s := range st.steps {
			point++
			s.point = point
		}
	}
	if out := ex.byID[ex.doc.Output]; out != nil {
		ex.output = out.surface(false)
		ex.output.pinned = true
	}
	for _, st := range ex.statements {
		a.readMain(st)
		for _, s := range st.steps {
			for _, in := range s.sides {
				nilmap.Put(&s.reads, in.port, a.read(in, in.signal != effects.Picture, s, s.point))
			}
		}
	}
	for _, st := range ex.statements {
		st.finish()
	}
	a.assignIndices()
}

// surface returns the picture or volume surface that n is written to. It makes the surface on first use.
func (n *nodeInfo) surface(isVolume bool) *surface {
	s := &n.picture
	if isVolume {
		s = &n.volume
	}
	if *s == nil {
		*s = &surface{isVolume: isVolume}
	}
	return *s
}

// read returns the surface from which reader gets an input, and keeps its contents until the program point until.
// If in is nil, it returns a blank surface.
func (a *allocator) read(in *input, isVolume bool, reader *step, until int) *surface {
	if in == nil {
		if a.blanks[isVolume] == nil {
			a.blanks[isVolume] = &surface{isVolume: isVolume, pinned: true, blank: true}
		}
		a.blanks[isVolume].reachable = a.blanks[isVolume].reachable || reader.reachable
		return a.blanks[isVolume]
	}
	s := in.from.surface(isVolume)
	s.lastUse = max(s.lastUse, until)
	if !in.Delay {
		return s
	}
	s.pinned = true
	if reader.point <= in.from.step.point {
		return s
	}
	if s.copy == nil {
		s.copy = &surface{isVolume: isVolume, pinned: true}
		a.copied = append(a.copied, s)
	}
	s.copy.reachable = s.copy.reachable || reader.reachable
	return s.copy
}

// readMain chooses the read that st begins with. Its surface is kept until the end of the statement, because the
// steps may pass it on unchanged.
func (a *allocator) readMain(st *statement) {
	first := st.steps[0]
	if first.startsChain() {
		return
	}
	geometry := first.side(effects.InputGeo)
	isVolume := first.predecessor() == nil && (needsRead3D(first.demand) && first.main != nil || geometry != nil)
	st.source = a.read(first.main, isVolume, first, st.last().point)
	if !isVolume {
		return
	}
	st.geometry = st.source
	if geometry != nil {
		st.geometry = a.read(geometry, true, first, st.last().point)
	}
	if first.demand.Has(effects.Picture) && first.main != nil && !first.isRepeat() {
		const message = "the chain of %s takes both a picture and a volume from %s; another host passes only the volume"
		a.warnDiffers(first.nodeInfo, message, first.ID, first.main.From)
	}
}

// finish makes sure that st ends in a write if it draws, and pins the surfaces that must not be shared.
func (st *statement) finish() {
	last := st.last()
	if slices.ContainsFunc(st.steps, func(s *step) bool { return s.readsSelf }) {
		last.surface(false).pinned = true
	}
	if last.picture == nil && last.volume == nil && !drawsNothing(last.def) {
		last.surface(last.signature.Makes.Has(effects.Volume) && !last.signature.Makes.Has(effects.Picture))
	}
	// If the chain has no picture, a write leaves the surface as it was. Such a surface is pinned, so that it stays
	// blank and never shows another statement's picture.
	hasPicture := st.source != nil && !st.source.isVolume
	for _, s := range st.steps {
		hasPicture = s.signature.Makes.Has(effects.Picture) || hasPicture && !s.signature.Makes.Has(effects.Volume)
		if s.picture != nil && !hasPicture && s.reachable {
			s.picture.pinned = true
		}
	}
}
