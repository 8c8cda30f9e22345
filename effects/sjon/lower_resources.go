package sjon

import (
	"fmt"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders/ir"
)

// Each name in the definition starts with its kind. Some plain names mean something to the planner, and a buffer
// would be bound to any variable that had its name.
const (
	bufferPrefix  = "buffer:"
	texturePrefix = "texture:"
	dataPrefix    = "data:"
	picturePrefix = "picture:"
)

// byteFormat stands for the formats that a canvas can have. A shader cannot tell them apart.
const byteFormat = "rgba8unorm"

// buffer declares a buffer if it is new, and returns a member of its pool.
func (l *lowering) buffer(b *buffer, poolOffset int) effects.BufferRef {
	declared := effects.Buffer{
		Name: bufferPrefix + b.name, Span: b.at, Size: b.size, Pool: b.pool, Contents: b.contents,
		Usage: effects.CopyDstUsage, // for controls
	}
	for bit, usage := range effects.UsageNames() {
		if b.allows(usage) {
			declared.Usage |= 1 << bit
		}
	}
	if b.pool > 1 && !b.rotates {
		declared.Name += fmt.Sprint(" ", poolOffset%b.pool)
		declared.Pool = 1
		return l.addBuffer(declared)
	}
	ref := l.addBuffer(declared)
	ref.PoolOffset = poolOffset % b.pool
	return ref
}

func (l *lowering) addBuffer(b effects.Buffer) effects.BufferRef {
	if _, exists := l.bufferIndex[b.Name]; !exists {
		b.Size = ir.RoundUp(max(b.Size, 1), 4)
		l.bufferIndex[b.Name] = len(l.def.Buffers)
		l.def.Buffers = append(l.def.Buffers, b)
	}
	return effects.BufferRef{Buffer: b.Name}
}

// texture returns the name of a member of a texture's pool, and declares it if it is new.
func (l *lowering) texture(t *texture, poolOffset int) string {
	if t.rotates && !slices.Contains(l.texturePools, t) {
		l.texturePools = append(l.texturePools, t)
	}
	return l.member(t, poolOffset%t.pool)
}

// member is like texture, for one of the textures that stand for a pool.
func (l *lowering) member(t *texture, index int) string {
	declared := effects.Texture{
		Name: texturePrefix + t.name, Span: t.at, Format: t.format, Samples: sampleCount(t.samples),
	}
	if t.pool > 1 {
		declared.Name += fmt.Sprint(" ", index)
	}
	if sameFormat(t.format, canvasFormat) {
		declared.Format = byteFormat
	}
	if t.size[0] > 0 {
		declared.Width = effects.Pixels(float64(t.size[0]))
		declared.Height = effects.Pixels(float64(t.size[1]))
	}
	if t.dimension == "3d" {
		declared.Volume = true
		declared.Depth = effects.Pixels(float64(t.size[2]))
	}
	if t.layers() > 1 {
		declared.Layers = t.layers()
	}
	if t.levels > 1 {
		declared.Levels = t.levels
	}
	return l.addTexture(declared)
}

func (l *lowering) addTexture(t effects.Texture) string {
	if _, exists := l.textureIndex[t.Name]; !exists {
		l.textureIndex[t.Name] = len(l.def.Textures)
		l.def.Textures = append(l.def.Textures, t)
	}
	return t.Name
}

// addPoolRotations adds the copies that end each frame, after which every member of a pool of textures holds what
// the next one held.
func (l *lowering) addPoolRotations() []effects.Step {
	q := effects.Queue{Name: "rotate pools"}
	for _, t := range l.texturePools {
		members := t.pool + 1 // The last is a spare.
		for i := range members {
			q.Copies = append(q.Copies, effects.Copy{
				Span: t.at,
				From: effects.CopyEnd{Texture: l.member(t, i)},
				To:   effects.CopyEnd{Texture: l.member(t, (i+t.pool)%members)},
			})
		}
	}
	if q.Copies == nil {
		return nil
	}
	return l.addQueue(q)
}

// lowerQueue keeps the order of a queue's actions. In an effects.Queue, all the writes come before the copies, so
// a write after a copy starts another.
func (l *lowering) lowerQueue(t *task) (steps []effects.Step) {
	q := effects.Queue{Name: t.name}
	for _, a := range t.actions {
		switch {
		case a.fromQueries || a.toBuffer != nil && a.size == 0:
		case a.inputs == timeInputs || a.inputs == shortTimeInputs:
			if q.Copies != nil {
				steps = append(steps, l.addQueue(q)...)
				q = effects.Queue{Name: t.name}
			}
			for i, name := range []string{"seconds", "width", "height", "aspect"}[:a.size/4] {
				write := effects.Write{Span: a.at, BufferRef: l.buffer(a.toBuffer, 0), Offset: a.offset + 4*i}
				write.From = builtin(name)
				write.Length = 4
				q.Writes = append(q.Writes, write)
			}
		case a.toBuffer != nil:
			q.Copies = append(q.Copies, l.bufferCopy(a))
		default:
			q.Copies = append(q.Copies, l.textureCopy(a))
		}
	}
	if q.Writes == nil && q.Copies == nil {
		return steps
	}
	return append(steps, l.addQueue(q)...)
}

func (l *lowering) bufferCopy(a action) effects.Copy {
	c := effects.Copy{Span: a.at, Size: [3]int{a.size}}
	c.To.BufferRef = l.buffer(a.toBuffer, 0)
	c.To.Start = a.offset
	source := effects.Buffer{Span: a.at, Size: a.size, Pool: 1, Usage: effects.CopySrcUsage}
	switch {
	case a.fromBuffer != nil:
		c.From.BufferRef = l.buffer(a.fromBuffer, 0)
		c.From.Start = a.fromOffset
	case a.data != nil:
		source.Name = dataPrefix + a.data.name
		source.Contents = a.data.bytes
		source.Transient = true
		c.From.BufferRef = l.addBuffer(source)
	default:
		source.Name = pointerInputs
		source.Usage |= effects.StorageUsage
		c.From.BufferRef = l.addBuffer(source)
	}
	return c
}

func (l *lowering) textureCopy(a action) effects.Copy {
	c := effects.Copy{Span: a.at}
	c.To = effects.CopyEnd{Texture: l.texture(a.toTexture, 0), Level: a.level, Origin: a.origin}
	if p := a.fromPicture; p != nil {
		c.From.Texture = l.addTexture(effects.Texture{
			Name: picturePrefix + p.name, Span: p.at, Format: byteFormat, Picture: p.file,
		})
		c.FlipY = true
	} else {
		c.From.Texture = l.texture(a.fromTexture, 0)
	}
	return c
}
