package dsl

import (
	"slices"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/nilmap"
)

// surface is a picture surface, or a volume surface with the geometry surface of the same index.
type surface struct {
	solid   bool
	index   int
	pinned  bool     // its index is its own, since what it holds must outlast the frame
	lastUse int      // the position of the last step that reads it
	copy    *surface // holds its last frame for steps that come after its write
	live    bool     // of a copy or a blank: the output needs it
	blank   bool     // nothing writes it
}

// name returns what a program calls the part of s that carries the signal.
func (s *surface) name(signal effects.Signal) string {
	kind := "o"
	if s.solid {
		if kind = "vol"; signal == effects.Geometry {
			kind = "geo"
		}
	}
	return kind + strconv.Itoa(s.index)
}

// allocator gives surfaces to all that passes between statements.
type allocator struct {
	*exporter
	blanks map[bool]*surface // by solid
	pools  map[bool]*pool    // by solid
}

func (ex *exporter) allocate() {
	a := allocator{ex, map[bool]*surface{}, map[bool]*pool{false: {}, true: {}}}
	position := 0
	for _, st := range ex.statements {
		for _, s := range st.steps {
			position++
			s.position = position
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
				nilmap.Put(&s.reads, in.port, a.read(in, in.signal != effects.Picture, s, s.position))
			}
		}
	}
	for _, st := range ex.statements {
		st.finish()
	}
	a.number()
}

// surface returns the surface that n is written to.
func (n *item) surface(solid bool) *surface {
	s := &n.picture
	if solid {
		s = &n.volume
	}
	if *s == nil {
		*s = &surface{solid: solid}
	}
	return *s
}

// read returns the surface from which a step gets an input, which must hold until that position.
func (a *allocator) read(in *input, solid bool, reader *step, until int) *surface {
	if in == nil {
		if a.blanks[solid] == nil {
			a.blanks[solid] = &surface{solid: solid, pinned: true, blank: true}
		}
		a.blanks[solid].live = a.blanks[solid].live || reader.live
		return a.blanks[solid]
	}
	s := in.from.surface(solid)
	s.lastUse = max(s.lastUse, until)
	if !in.Delay {
		return s
	}
	if s.pinned = true; reader.position <= in.from.step.position {
		return s
	}
	if s.copy == nil {
		s.copy = &surface{solid: solid, pinned: true}
		a.copies = append(a.copies, s)
	}
	s.copy.live = s.copy.live || reader.live
	return s.copy
}

// readMain chooses the read that st begins with. Steps may hand its surface on untouched, so that is
// kept to the end of the statement.
func (a *allocator) readMain(st *statement) {
	first := st.steps[0]
	if first.begins() {
		return
	}
	geometry := first.side(effects.InputGeo)
	solid := first.before() == nil && (isSolid(first.wants) && first.main != nil || geometry != nil)
	st.source = a.read(first.main, solid, first, st.last().position)
	if !solid {
		return
	}
	if st.geometry = st.source; geometry != nil {
		st.geometry = a.read(geometry, true, first, st.last().position)
	}
	if first.wants.Has(effects.Picture) && first.main != nil && !first.isRepeat() {
		a.differs(first.item, "the chain of %s takes both a picture and a volume from %s; another host passes only the volume", first.ID, first.main.From)
	}
}

// finish makes sure that st ends in a write, and pins the surfaces that must not be shared.
func (st *statement) finish() {
	last := st.last()
	if slices.ContainsFunc(st.steps, func(s *step) bool { return s.readsSelf }) {
		last.surface(false).pinned = true
	}
	if last.picture == nil && last.volume == nil {
		last.surface(last.signature.Makes.Has(effects.Volume) && !last.signature.Makes.Has(effects.Picture))
	}
	// Writing nothing leaves a surface as it was, so such a surface must have been blank.
	hasPicture := st.source != nil && !st.source.solid
	for _, s := range st.steps {
		hasPicture = s.signature.Makes.Has(effects.Picture) || hasPicture && !s.signature.Makes.Has(effects.Volume)
		if s.picture != nil && !hasPicture && s.live {
			s.picture.pinned = true
		}
	}
}

// pool hands out the indices of one kind of surface.
type pool struct {
	reserved map[int]bool
	next     int
	free     []int // from the highest to the lowest
}

func (p *pool) take(pinned bool) int {
	if last := len(p.free) - 1; last >= 0 && !pinned {
		index := p.free[last]
		p.free = p.free[:last]
		return index
	}
	for p.next++; p.reserved[p.next-1]; {
		p.next++
	}
	return p.next - 1
}

func (p *pool) release(index int) {
	at, _ := slices.BinarySearchFunc(p.free, index, func(a, b int) int { return b - a })
	p.free = slices.Insert(p.free, at, index)
}

// number gives each surface the lowest index that is free while it is needed. What other hosts see
// goes first, so that unconnected nodes do not push it past the standard surfaces.
func (a *allocator) number() {
	a.reserveDefaults()
	if a.output != nil {
		a.give(a.output, true)
	}
	expiring := map[int][]*surface{}
	for _, live := range [...]bool{true, false} {
		for _, st := range a.statements {
			if st.last().live == live {
				a.numberWrites(st, expiring)
			}
		}
		for _, s := range a.copies {
			if s.copy.live == live {
				a.give(s.copy, live)
			}
		}
		for _, blank := range a.blanks {
			if blank.live == live {
				a.give(blank, live)
			}
		}
	}
}

// numberWrites numbers what st writes. expiring holds, by position, the surfaces that are free after it.
func (a *allocator) numberWrites(st *statement, expiring map[int][]*surface) {
	for _, s := range st.steps {
		for _, written := range [...]*surface{s.volume, s.picture} {
			if written == nil || written == a.output || s.isRepeat() {
				continue
			}
			if a.give(written, s.live); !written.pinned {
				until := max(written.lastUse, s.position)
				expiring[until] = append(expiring[until], written)
			}
		}
		for _, done := range expiring[s.position] {
			a.pools[done.solid].release(done.index)
		}
	}
}

func (a *allocator) give(s *surface, live bool) {
	if s.index = a.pools[s.solid].take(s.pinned); s.index >= surfaceCount && live {
		a.remark(surfaceRemark, s.name(effects.Volume))
	}
}

// reserveDefaults keeps free the surfaces that unwired ports read by default.
func (a *allocator) reserveDefaults() {
	for _, n := range a.items {
		if n.def == nil {
			continue
		}
		for i := range n.def.Params {
			p := &n.def.Params[i]
			if kind, digits, ok := splitSurface(p.Default.Text); ok && p.IsPort() && n.side(p.Name) == nil {
				index, _ := strconv.Atoi(digits)
				nilmap.Put(&a.pools[kind != "o"].reserved, index, true)
			}
		}
	}
}
