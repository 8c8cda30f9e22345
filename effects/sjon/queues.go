package sjon

import (
	"github.com/weft/weft/internal/diag"
)

// The values that the runtime can write to a buffer.
const (
	timeInputs      = "pngine-inputs"     // the seconds, the width, the height and the aspect ratio
	shortTimeInputs = "scene-time-inputs" // the first three of those
	pointerInputs   = "pointer-inputs"    // see pointer.wgsl
)

// inputSizes gives the bytes of each of those values.
var inputSizes = map[string]int{timeInputs: 16, shortTimeInputs: 12, pointerInputs: 48}

// Limits on frames.
const (
	maxSteps  = 2048 // in one list
	maxFrames = 64
)

// action is one entry of a queue. It has either a buffer or a texture as its destination, and one source.
type action struct {
	at diag.Span

	toBuffer     *buffer
	offset, size int // the bytes that it changes
	inputs       string
	data         *data
	fromBuffer   *buffer
	fromOffset   int
	fromQueries  bool

	toTexture   *texture
	level       int
	origin      [3]int
	fromTexture *texture
	fromPicture *picture
}

type frame struct {
	name        string
	at          diag.Span
	init, steps []step
}

// step is one entry of a frame's list.
type step struct {
	*task
	named diag.Span
}

func (r *reader) readQueue(f *form) {
	t := &task{name: f.name(), at: f.Span}
	const heads = "write-buffer copy-buffer-to-buffer resolve-query-set copy-texture-to-texture " +
		"copy-external-image-to-texture"
	f.each(anyNumber, heads, func(f *form) {
		a := action{at: f.Span}
		switch f.Text {
		case "write-buffer":
			a.readWrite(f)
		case "copy-buffer-to-buffer":
			a.readBufferCopy(f)
		case "resolve-query-set":
			a.readResolve(f)
		case "copy-texture-to-texture":
			a.readTextureCopy(f)
		default:
			a.readUpload(f)
		}
		if b := a.toBuffer; b != nil {
			f.rule(a.offset+a.size <= b.size,
				"%d bytes from the offset %d pass the end of %s, which has %d", a.size, a.offset, b.name, b.size)
		}
		t.actions = append(t.actions, a)
	})
	r.tasks.add(f, t)
}

func (a *action) readWrite(f *form) {
	a.offset = f.get("offset").whole(aligned, 0)
	a.toBuffer = f.need("buffer").buffer("copy-dst")
	source := f.need("data")
	if size, ok := inputSizes[source.symbol()]; ok {
		a.inputs = source.Text
		a.size = size
		return
	}
	a.data = f.r.data.find(source, "data", "wasm-call")
	a.size = len(a.data.bytes)
	source.rule(a.size%4 == 0, "has %d bytes, and a write takes a multiple of 4", a.size)
}

func (a *action) readBufferCopy(f *form) {
	a.fromOffset = f.get("source-offset").whole(aligned, 0)
	a.offset = f.get("destination-offset").whole(aligned, 0)
	a.size = f.need("size").whole(aligned, 0)
	a.fromBuffer = f.need("source").buffer("copy-src")
	a.toBuffer = f.need("destination").buffer("copy-dst")
	f.rule(a.fromBuffer != a.toBuffer, "a buffer cannot be copied to itself")
	f.rule(a.fromOffset+a.size <= a.fromBuffer.size, "%d bytes from the offset %d pass the end of %s, which has %d",
		a.size, a.fromOffset, a.fromBuffer.name, a.fromBuffer.size)
}

func (a *action) readResolve(f *form) {
	const resultSize = 8
	set := f.r.querySets.find(f.need("query-set"), "query-set")
	first := f.get("first-query").whole(set.index(), 0)
	a.size = resultSize * f.need("query-count").whole(bounds{0, float64(set.count - first), 1}, 0)
	a.offset = f.get("destination-offset").whole(bounds{0, unsigned.most, bindingAlignment}, 0)
	a.toBuffer = f.need("destination").buffer("query-resolve")
	a.fromQueries = true
}

func (a *action) readTextureCopy(f *form) {
	f.each(exactlyOne, "source", func(f *form) { a.fromTexture = f.need("texture").texture("copy-src") })
	f.each(exactlyOne, "destination", func(f *form) { a.toTexture = f.need("texture").texture("copy-dst") })
	from, to := a.fromTexture, a.toTexture
	f.rule(from != to, "a texture cannot be copied to itself")
	f.rule(sameFormat(from.format, to.format), "the source is %s, and the destination is %s", from.format, to.format)
}

func (a *action) readUpload(f *form) {
	f.each(exactlyOne, "source", func(f *form) { a.fromPicture = f.r.images.find(f.need("image"), "image-bitmap") })
	f.each(exactlyOne, "destination", func(f *form) {
		t := f.need("texture").texture("copy-dst")
		a.toTexture = t
		a.level = f.get("mip-level").whole(bounds{0, float64(t.levels - 1), 1}, 0)
		a.origin = f.get("origin").triple(bounds{0, maxTextureSide, 1}, 0)
		size := a.fromPicture.size
		fits := func(axis, length int) bool {
			return t.size[axis] == 0 || a.origin[axis]+length <= max(t.size[axis]>>a.level, 1)
		}
		f.rule(fits(0, size.X) && fits(1, size.Y) && a.origin[2] < t.size[2],
			"the picture has %d by %d pixels, and does not fit in %s at %v", size.X, size.Y, t.name, a.origin)
	})
}

func (r *reader) readFrame(f *form) {
	if len(r.frames) == maxFrames {
		r.fail(f.Span, codeLimit, "there are more frames than the limit of %d", maxFrames)
	}
	steps := func(list field, heads ...string) (found []step) {
		for _, name := range list.list(0, maxSteps) {
			found = append(found, step{r.tasks.find(name, heads...), name.Span})
		}
		return found
	}
	next := frame{name: f.name(), at: f.Span}
	perform := steps(f.need("perform"), "render-pass", "compute-pass", "queue")
	next.steps = append(steps(f.get("before"), "queue"), perform...)
	next.init = steps(f.get("init"), "compute-pass")
	once := map[*task]diag.Span{}
	for _, s := range next.init {
		if _, isRepeated := once[s.task]; isRepeated {
			const message = "frame '%s': ':init' names '%s' more than once, " +
				"but a one-shot pass runs once per loaded payload"
			r.fail(s.named, "repeated-init", message, next.name, s.name)
		}
		once[s.task] = s.named
	}
	for _, s := range perform {
		if at, ok := once[s.task]; ok {
			const message = "frame '%s': '%s' runs as a one-shot :init AND every frame via :perform, " +
				"so it runs twice on the first frame"
			r.report(diag.Warningf(at, "init-and-perform", message, next.name, s.name))
			delete(once, s.task)
		}
	}
	r.frames = append(r.frames, next)
}
