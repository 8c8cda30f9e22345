package validate

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/shaders"
)

const (
	maxBuffers       = 256
	maxPool          = 8
	maxVertexBuffers = 8
	maxAttributes    = 16
	maxStride        = 2048
)

var (
	declaredBufferShape = shape{"in a buffer", []string{"size", "usage", "pool", "transient"}}
	bufferSizeShape     = shape{"in a buffer's size", []string{"param", "multiply"}}
	bufferRefShape      = shape{"in a pass's buffers", []string{"buffer", "poolOffset"}}
	vertexBufferShape   = shape{"in a vertex buffer", []string{"buffer", "poolOffset", "stepMode", "arrayStride", "attributes"}}
	attributeShape      = shape{"in a vertex attribute", []string{"shaderLocation", "offset", "format"}}
	writeShape          = shape{"in a queue's write", []string{"buffer", "poolOffset", "offset", "data", "type"}}
)

// scalarNames are in the order of shaders.Scalar.
var scalarNames = []string{"f32", "i32", "u32"}

func (c *checker) buffers(f field) {
	for entry := range c.children(f, tree.Object, maxBuffers) {
		c.declare(entry, entry.Key, "buffer")
		b := effects.Buffer{Name: entry.Key, Span: entry.at, Size: maxBufferSize, Usage: math.MaxUint8, Pool: maxPool}
		if c.object(entry, declaredBufferShape) { // if not, it suits every use, so that one fault is reported once
			c.buffer(entry, &b)
		}
		c.def.Buffers = append(c.def.Buffers, b)
	}
}

func (c *checker) buffer(f field, b *effects.Buffer) {
	b.Pool, b.Transient = c.whole(f.get("pool"), 1, maxPool), c.flag(f.get("transient"))
	if size := f.get("size"); size.get("perPixel").given() {
		c.object(size, shape{"beside perPixel", []string{"perPixel"}})
		b.PerPixel, b.Size = true, c.bytes(size.get("perPixel"), 4, maxStride)
	} else if size.is(tree.Object) {
		c.object(size, bufferSizeShape)
		c.requireKey(size.get("param"), `param: "count"`)
		b.Per, b.Size = c.uniformNamed(size.get("param")), c.bytes(size.get("multiply"), 4, maxBufferSize)
	} else if c.requireKey(size, "size: 1024") {
		b.Size = c.bytes(size, 4, maxBufferSize)
	}
	if !c.requireKey(f.get("usage"), `usage: ["storage"]`) {
		return
	}
	b.Usage = 0
	for item := range c.items(f.get("usage")) {
		if i := slices.Index(effects.UsageNames(), c.oneOf(item, "a usage", effects.UsageNames()...)); i >= 0 {
			b.Usage |= 1 << i
		}
	}
}

// bytes reads a size or an offset, which the GPU needs to be a multiple of 4.
func (c *checker) bytes(f field, least, limit int) int {
	n := c.whole(f, least, limit)
	if n%4 != 0 {
		c.mismatch(f, "a multiple of 4")
	}
	return n
}

// bufferNamed returns the declared buffer that a field names, or nil. usage, unless it is "", is one that it must have.
func (c *checker) bufferNamed(f field, usage string) *effects.Buffer {
	if !c.requireKey(f, `buffer: "particles"`) || !c.holds(f, tree.String) {
		return nil
	}
	b, ok := c.def.Buffer(f.Text)
	if !ok {
		c.fault(f, effects.NotCrossRef, suggest(f.Text, c.namesOf("buffer")), "there is no buffer %s", f.Describe())
	} else if i := slices.Index(effects.UsageNames(), usage); i >= 0 && b.Usage&(1<<i) == 0 {
		c.fault(f, "buffer", "add it to buffers."+b.Name+".usage", "the buffer %s lacks the usage %q", f.Describe(), usage)
	}
	return b
}

// bufferRef reads "name" or { buffer, poolOffset }, of which s may allow more fields.
func (c *checker) bufferRef(f field, s shape, usage string) effects.BufferRef {
	name := f
	if !f.is(tree.String) {
		if name = f.get("buffer"); !c.object(f, s) {
			return effects.BufferRef{}
		}
	}
	b := c.bufferNamed(name, usage)
	if b == nil {
		return effects.BufferRef{}
	}
	offset := c.whole(f.get("poolOffset"), 0, math.MaxInt32)
	if offset >= b.Pool {
		c.fault(f.get("poolOffset"), "bad-value", "offsets count from 0", "%d is outside the pool of %q, which has %d", offset, b.Name, b.Pool)
	}
	return effects.BufferRef{Buffer: b.Name, PoolOffset: offset}
}

// passBuffers reads the fields of a pass that concern buffers, instances and threads.
func (c *checker) passBuffers(f field, p *effects.Pass) {
	for entry := range c.fields(f.get("buffers")) {
		p.Buffers = append(p.Buffers, effects.BufferBinding{Variable: entry.Key, BufferRef: c.bufferRef(entry, bufferRefShape, "")})
	}
	instances := f.get("instances")
	if instances.is(tree.String) {
		p.Instances.Uniform = c.uniformNamed(instances)
	} else if instances.given() {
		p.Instances.Fixed = c.whole(instances, 1, maxCount)
	}
	for item := range c.children(f.get("vertexBuffers"), tree.Array, maxVertexBuffers) {
		p.VertexBuffers = append(p.VertexBuffers, effects.VertexBuffer{
			BufferRef: c.bufferRef(item, vertexBufferShape, "vertex"), Layout: c.vertexLayout(item, instances.given()),
		})
	}
	for item := range c.children(f.get("threads"), tree.Array, len(p.Workgroups)) {
		if item.is(tree.Number) {
			p.Threads = append(p.Threads, effects.Dimension{Kind: effects.FixedSize, N: float64(c.whole(item, 1, maxCount))})
		} else {
			p.Threads = append(p.Threads, c.dimension(item))
		}
	}
	if p.Threads != nil && f.get("workgroups").given() {
		c.fault(f.get("threads"), "bad-value", "keep one of the two", "cannot stand beside workgroups")
	}
}

func (c *checker) vertexLayout(f field, instanced bool) shaders.VertexLayout {
	step := c.oneOf(f.get("stepMode"), "a step mode", "vertex", "instance")
	layout := shaders.VertexLayout{Stride: c.bytes(f.get("arrayStride"), 0, maxStride), PerInstance: step == "instance" || step == "" && instanced}
	for item := range c.children(f.get("attributes"), tree.Array, maxAttributes) {
		location, format := item.get("shaderLocation"), item.get("format")
		if c.object(item, attributeShape) && c.requireKey(location, "shaderLocation: 0") && c.requireKey(format, `format: "float32x2"`) {
			layout.Attributes = append(layout.Attributes, shaders.Attribute{
				Location: c.whole(location, 0, maxAttributes-1), Offset: c.whole(item.get("offset"), 0, maxStride),
				Format: c.oneOf(format, "a vertex format", shaders.VertexFormats()...),
			})
		}
	}
	return layout
}

// queue reads a list of writes, or one alone.
func (c *checker) queue(f field) effects.Queue {
	q, writes := effects.Queue{Name: f.Key}, []field{f}
	if f.is(tree.Array) {
		writes = slices.Collect(c.children(f, tree.Array, maxBuffers))
	}
	for _, item := range writes {
		if item.is(tree.Object) {
			q.Writes = append(q.Writes, c.write(item))
		} else {
			c.mismatch(item, `a write, such as { buffer: "params", data: "inputs" }`)
		}
	}
	return q
}

func (c *checker) write(f field) effects.Write {
	w := effects.Write{Span: f.at, BufferRef: c.bufferRef(f, writeShape, "copy-dst"), Offset: c.bytes(f.get("offset"), 0, maxBufferSize)}
	w.Type = shaders.Scalar(max(slices.Index(scalarNames, c.oneOf(f.get("type"), "a type of number", scalarNames...)), 0))
	data, count := f.get("data"), 1
	switch {
	case !c.requireKey(data, `data: "inputs"`):
	case data.is(tree.String):
		w.From, count = data.Text, c.source(data)
	case data.is(tree.Number):
		w.Data = []float64{data.Num}
	case data.is(tree.Array) && len(data.Children) > 0:
		for item := range c.items(data) {
			if !item.is(tree.Number) {
				c.mismatch(item, "a number")
			}
			w.Data = append(w.Data, item.Num)
		}
		count = len(w.Data)
	default:
		c.mismatch(data, `"inputs", one or more numbers, or the name of a value`)
	}
	if b, ok := c.def.Buffer(w.Buffer); ok && b.IsFixed() && w.Offset+4*count > b.Size {
		c.fault(f, "buffer", "make the buffer larger", "writes up to byte %d of %q, which has %d", w.Offset+4*count, b.Name, b.Size)
	}
	return w
}

// source checks the name of a queue's data, and returns how many numbers it gives at least.
func (c *checker) source(f field) int {
	p := cmp.Or(c.param(f.Text), c.setter(f.Text))
	switch {
	case f.Text == effects.QueueInputs:
		return 4
	case p != nil:
		return max(len(p.Default.Vec), 1)
	case effects.BuiltinNamed(f.Text) == effects.NotBuiltin && !c.updates:
		c.fault(f, effects.NotCrossRef, suggest(f.Text, append(c.def.ParamNames(), effects.QueueInputs)),
			"%s is no parameter or built-in value, and there is no onUpdate to return it", f.Describe())
	}
	return 1
}
