package validate

import (
	"cmp"
	"encoding/binary"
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
	declaredBufferSchema = schema{"in a buffer", []string{"size", "usage", "pool", "transient", "data", "type"}}
	bufferSizeSchema     = schema{"in a buffer's size", []string{"param", "multiply"}}
	bufferRefSchema      = schema{"in a pass's buffers", []string{"buffer", "poolOffset", "offset", "size"}}
	attributeSchema      = schema{"in a vertex attribute", []string{"shaderLocation", "offset", "format"}}
	writeSchema          = schema{"in a queue's write", []string{"buffer", "poolOffset", "offset", "data", "type"}}
	vertexBufferSchema   = schema{"in a vertex buffer", []string{
		"buffer", "poolOffset", "offset", "size", "stepMode", "arrayStride", "attributes",
	}}
)

// scalarNames are in the order of shaders.Scalar.
var scalarNames = []string{"f32", "i32", "u32"}

func (c *checker) buffers(f field) {
	for entry := range c.children(f, tree.Object, maxBuffers) {
		c.declare(entry, entry.Key, "buffer")
		// A malformed buffer keeps these values, which allow every use, so that its fault is reported only once.
		b := effects.Buffer{Name: entry.Key, Span: entry.at, Size: maxBufferSize, Usage: math.MaxUint8, Pool: maxPool}
		if c.object(entry, declaredBufferSchema) {
			c.buffer(entry, &b)
		}
		c.def.Buffers = append(c.def.Buffers, b)
	}
}

func (c *checker) buffer(f field, b *effects.Buffer) {
	b.Pool = c.integer(f.get("pool"), 1, maxPool)
	b.Transient = c.flag(f.get("transient"))
	b.Contents = c.contents(f)
	size := f.get("size")
	switch {
	case !size.given() && b.Contents != "":
		b.Size = len(b.Contents)
	case size.has("perPixel"):
		c.object(size, schema{"beside perPixel", []string{"perPixel"}})
		b.PerPixel = true
		b.Size = c.bytes(size.get("perPixel"), 4, maxStride)
	case size.is(tree.Object):
		c.object(size, bufferSizeSchema)
		c.requireKey(size.get("param"), `param: "count"`)
		b.Per = c.uniformNamed(size.get("param"))
		b.Size = c.bytes(size.get("multiply"), 4, maxBufferSize)
	case c.requireKey(size, "size: 1024"):
		b.Size = c.bytes(size, 4, maxBufferSize)
	}
	if b.IsFixed() && len(b.Contents) > b.Size {
		c.fault(f.get("data"), "buffer", "make the buffer larger, or leave its size out",
			"takes %d bytes, and the buffer has %d", len(b.Contents), b.Size)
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

// contents reads the numbers with which a buffer starts, and returns their bytes in whole words.
func (c *checker) contents(buffer field) string {
	kind := c.oneOf(buffer.get("type"), "a type of number", "f32", "i32", "u32", "u16")
	var data []byte
	for item := range c.children(buffer.get("data"), tree.Array, tree.MaxNodes) {
		switch {
		case !item.is(tree.Number):
			c.mismatch(item, "a number")
		case kind == "u16":
			data = binary.LittleEndian.AppendUint16(data, uint16(c.integer(item, 0, math.MaxUint16)))
		case kind == "u32":
			data = binary.LittleEndian.AppendUint32(data, uint32(c.integer(item, 0, math.MaxUint32)))
		case kind == "i32":
			data = binary.LittleEndian.AppendUint32(data, uint32(c.signed(item)))
		default:
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(item.Num)))
		}
	}
	return string(append(data, make([]byte, len(data)%4)...))
}

// bytes reads a size or an offset, which the GPU needs to be a multiple of 4.
func (c *checker) bytes(f field, least, limit int) int {
	n := c.integer(f, least, limit)
	if n%4 != 0 {
		c.mismatch(f, "a multiple of 4")
	}
	return n
}

// bufferNamed returns the declared buffer that a field names, or nil. Unless usage is "", the buffer must have it.
func (c *checker) bufferNamed(f field, usage string) *effects.Buffer {
	if !c.requireKey(f, `buffer: "particles"`) || !c.hasKind(f, tree.String) {
		return nil
	}
	b, ok := c.def.Buffer(f.Text)
	if !ok {
		c.fault(f, effects.NotCrossRef, suggest(f.Text, c.namesOf("buffer")), "there is no buffer %s", f.Describe())
	} else if i := slices.Index(effects.UsageNames(), usage); i >= 0 && b.Usage&(1<<i) == 0 {
		c.fault(f, "buffer", "add it to buffers."+b.Name+".usage",
			"the buffer %s lacks the usage %q", f.Describe(), usage)
	}
	return b
}

// bufferRef reads "name" or { buffer, poolOffset }. The schema s may allow more fields in the object.
func (c *checker) bufferRef(f field, s schema, usage string) effects.BufferRef {
	name := f
	if !f.is(tree.String) {
		name = f.get("buffer")
		if !c.object(f, s) {
			return effects.BufferRef{}
		}
	}
	b := c.bufferNamed(name, usage)
	if b == nil {
		return effects.BufferRef{}
	}
	offset := c.integer(f.get("poolOffset"), 0, math.MaxInt32)
	if offset >= b.Pool {
		c.fault(f.get("poolOffset"), "bad-value", "offsets count from 0",
			"%d is outside the pool of %q, which has %d", offset, b.Name, b.Pool)
	}
	ref := effects.BufferRef{Buffer: b.Name, PoolOffset: offset, Start: c.bytes(f.get("offset"), 0, maxBufferSize)}
	if f.has("size") {
		ref.Length = c.bytes(f.get("size"), 4, maxBufferSize)
	}
	return ref
}

// passBuffers reads the fields of a pass that concern buffers, instances and threads.
func (c *checker) passBuffers(f field, p *effects.Pass) {
	for entry := range c.fields(f.get("buffers")) {
		ref := c.bufferRef(entry, bufferRefSchema, "")
		p.Buffers = append(p.Buffers, effects.BufferBinding{Variable: entry.Key, BufferRef: ref})
	}
	instances := f.get("instances")
	if instances.is(tree.String) {
		p.Instances.Uniform = c.uniformNamed(instances)
	} else if instances.given() {
		p.Instances.Fixed = c.integer(instances, 1, maxCount)
	}
	for item := range c.children(f.get("vertexBuffers"), tree.Array, maxVertexBuffers) {
		p.VertexBuffers = append(p.VertexBuffers, effects.VertexBuffer{
			BufferRef: c.bufferRef(item, vertexBufferSchema, "vertex"),
			Layout:    c.vertexLayout(item, instances.given()),
		})
	}
	for item := range c.children(f.get("threads"), tree.Array, len(p.Workgroups)) {
		if item.is(tree.Number) {
			n := c.integer(item, 1, maxCount)
			p.Threads = append(p.Threads, effects.Pixels(float64(n)))
		} else {
			p.Threads = append(p.Threads, c.dimension(item))
		}
	}
	if p.Threads != nil && f.has("workgroups") {
		c.fault(f.get("threads"), "bad-value", "keep one of the two", "cannot stand beside workgroups")
	}
}

func (c *checker) vertexLayout(f field, instanced bool) shaders.VertexLayout {
	step := c.oneOf(f.get("stepMode"), "a step mode", "vertex", "instance")
	layout := shaders.VertexLayout{
		Stride:      c.bytes(f.get("arrayStride"), 0, maxStride),
		PerInstance: step == "instance" || step == "" && instanced,
	}
	for item := range c.children(f.get("attributes"), tree.Array, maxAttributes) {
		location := item.get("shaderLocation")
		format := item.get("format")
		complete := c.object(item, attributeSchema) &&
			c.requireKey(location, "shaderLocation: 0") &&
			c.requireKey(format, `format: "float32x2"`)
		if complete {
			layout.Attributes = append(layout.Attributes, shaders.Attribute{
				Location: c.integer(location, 0, maxAttributes-1),
				Offset:   c.integer(item.get("offset"), 0, maxStride),
				Format:   c.oneOf(format, "a vertex format", shaders.VertexFormats()...),
			})
		}
	}
	return layout
}

// queue reads a list of writes and copies, or a single one.
func (c *checker) queue(f field) effects.Queue {
	q := effects.Queue{Name: f.Key}
	writes := []field{f}
	if f.is(tree.Array) {
		writes = slices.Collect(c.children(f, tree.Array, maxBuffers))
	}
	for _, item := range writes {
		switch {
		case item.has("from") || item.has("to"):
			q.Copies = append(q.Copies, c.copy(item))
		case item.is(tree.Object) && q.Copies != nil:
			c.fault(item, "bad-value", "move it up, or to a later queue", "a queue's writes come before its copies")
		case item.is(tree.Object):
			q.Writes = append(q.Writes, c.write(item))
		default:
			c.mismatch(item, `a write, such as { buffer: "params", data: "inputs" }`)
		}
	}
	return q
}

func (c *checker) write(f field) effects.Write {
	ref := c.bufferRef(f, writeSchema, "copy-dst")
	w := effects.Write{
		Span:      f.at,
		BufferRef: effects.BufferRef{Buffer: ref.Buffer, PoolOffset: ref.PoolOffset},
		Offset:    ref.Start,
	}
	typeName := c.oneOf(f.get("type"), "a type of number", scalarNames...)
	w.Type = shaders.Scalar(max(slices.Index(scalarNames, typeName), 0))
	data := f.get("data")
	count := 1
	switch {
	case !c.requireKey(data, `data: "inputs"`):
	case data.is(tree.String):
		w.From = data.Text
		count = c.writeSource(data)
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
		c.fault(f, "buffer", "make the buffer larger",
			"writes up to byte %d of %q, which has %d", w.Offset+4*count, b.Name, b.Size)
	}
	return w
}

// writeSource checks the name of the value that a write takes its data from. It returns the least number of
// components that the value has.
func (c *checker) writeSource(f field) int {
	p := cmp.Or(c.param(f.Text), c.paramForUniform(f.Text))
	switch {
	case f.Text == effects.QueueInputs:
		return 4
	case p != nil:
		return max(len(p.Default.Vec), 1)
	case effects.BuiltinNamed(f.Text) == effects.NotBuiltin && !c.hasOnUpdate:
		c.fault(f, effects.NotCrossRef, suggest(f.Text, append(c.def.ParamNames(), effects.QueueInputs)),
			"%s is no parameter or built-in value, and there is no onUpdate to return it", f.Describe())
	}
	return 1
}
