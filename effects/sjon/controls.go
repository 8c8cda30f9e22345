package sjon

import (
	"encoding/binary"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// Limits on controls.
const (
	maxControls = 256
	maxElements = 16 // of an array that gets controls
)

// padding matches the names of members that only fill a gap.
var padding = regexp.MustCompile(`(?i)^_*(pad|padding|unused|reserved)_*[0-9]*$`)

// byteRange is a part of a buffer.
type byteRange struct{ start, end int }

// controls makes a parameter for each uniform that nothing writes.
type controls struct {
	*lowering
	taken  map[*buffer][]byteRange // what the file writes, and what has a control
	writes []effects.Write
}

// uniform is a uniform variable, or a part of it.
type uniform struct {
	binding
	name, label string
	typ         *ir.Type
	offset      int // in its buffer
	at          diag.Span
	seedsState  bool // a frame's :init reads it
}

// addControls adds the parameters, and the queue that writes them to their buffers.
func (l *lowering) addControls() []effects.Step {
	c := controls{lowering: l, taken: map[*buffer][]byteRange{}}
	isInit := map[*task]bool{}
	for _, f := range l.frames {
		for _, s := range f.init {
			isInit[s.task] = true
		}
	}
	var uniforms []uniform
	for t := range l.allTasks() {
		for _, a := range t.actions {
			c.take(a.toBuffer, a.offset, a.size)
		}
		for _, command := range t.commands {
			for _, b := range command.bindings {
				v := b.variable
				if v.Space == ir.Uniform {
					uniforms = append(uniforms, uniform{b, v.Name, v.Name, v.Type, b.start, v.Pos.Span(), isInit[t]})
				} else if b.buffer != nil && v.Writable {
					c.take(b.buffer, 0, b.buffer.size)
				}
			}
		}
	}
	for _, u := range uniforms {
		if u.typ.Kind == ir.Struct {
			u.name, u.label = "", "" // PNGine knows a member by its own name.
		}
		c.add(u)
	}
	if c.writes == nil {
		return nil
	}
	return l.addQueue(effects.Queue{Name: "controls", Writes: c.writes})
}

func (c *controls) take(b *buffer, start, size int) {
	if part := (byteRange{start, start + size}); !slices.Contains(c.taken[b], part) {
		c.taken[b] = append(c.taken[b], part)
	}
}

// add adds the controls of a uniform's scalars and vectors.
func (c *controls) add(u uniform) {
	covers := func(r byteRange) bool { return r.start <= u.offset && u.offset+u.typ.Size <= r.end }
	switch {
	case slices.ContainsFunc(c.taken[u.buffer], covers) || len(c.def.Params) >= maxControls:
	case u.typ.Kind == ir.Struct:
		for _, m := range u.typ.Members {
			if !padding.MatchString(m.Name) {
				member := u.part(m.Name, m.Type, m.Offset)
				member.at = m.Pos.Span()
				c.add(member)
			}
		}
	case u.typ.Width() > 0:
		c.addParam(u)
	case u.typ.Count <= maxElements:
		for i := range u.typ.Count {
			c.add(u.part(fmt.Sprint(i), u.typ.Elem, i*u.typ.Stride()))
		}
	}
}

// part returns a member, an element or a column of a uniform.
func (u uniform) part(name string, t *ir.Type, offset int) uniform {
	u.name = effects.ToName(u.name + " " + name)
	if u.label != "" {
		name = u.label + "." + name
	}
	u.label = name
	u.typ = t
	u.offset += offset
	return u
}

func (c *controls) addParam(u uniform) {
	overlaps := func(r byteRange) bool { return r.start < u.offset+u.typ.Size && u.offset < r.end }
	scalar := map[ir.Kind]shaders.Scalar{ir.I32: shaders.I32, ir.U32: shaders.U32}[u.typ.Leaf()]
	initial := u.initial(scalar)
	isNotFinite := func(n float64) bool { return math.IsNaN(n) || math.IsInf(n, 0) }
	if slices.ContainsFunc(initial, isNotFinite) || slices.ContainsFunc(c.taken[u.buffer], overlaps) {
		return
	}
	c.take(u.buffer, u.offset, u.typ.Size)
	p := effects.NewUniformParam(c.freeName(u), initial, scalar, u.at)
	p.UI.Label = u.label
	if p.Name != u.name {
		p.UI.Label = u.buffer.name + "." + u.label
	}
	p.UI.ResetOnChange = u.seedsState
	c.def.Params = append(c.def.Params, p)
	for member := range u.buffer.pool {
		write := effects.Write{Span: u.at, Offset: u.offset, Type: scalar, From: p.Name}
		write.BufferRef = c.buffer(u.buffer, member)
		write.Length = u.typ.Size
		c.writes = append(c.writes, write)
	}
}

// initial returns the components with which a scalar or a vector starts. Past its buffer's data they are zeros.
func (u uniform) initial(scalar shaders.Scalar) []float64 {
	components := make([]float64, u.typ.Width())
	for i := range components {
		var word [4]byte
		copy(word[:], u.buffer.contents[min(u.offset+len(word)*i, len(u.buffer.contents)):])
		bits := binary.LittleEndian.Uint32(word[:])
		switch scalar {
		case shaders.U32:
			components[i] = float64(bits)
		case shaders.I32:
			components[i] = float64(int32(bits))
		default: // The shortest decimal gives the same float, and is what the author wrote.
			components[i], _ = strconv.ParseFloat(fmt.Sprint(math.Float32frombits(bits)), 64)
		}
	}
	return components
}

// freeName returns the name of a uniform, or else one that starts with the name of its buffer.
func (c *controls) freeName(u uniform) string {
	name := u.name
	for number := 1; ; number++ {
		_, isTaken := c.def.Param(name)
		if !isTaken && name != effects.QueueInputs && name != effects.SceneParam {
			return name
		}
		name = effects.ToName(u.buffer.name + " " + u.name)
		if number > 1 {
			name += fmt.Sprint(number)
		}
	}
}
