package host

import (
	"bytes"
	"sync/atomic"

	"github.com/edsrzf/mmap-go"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/plan"
)

// This file carries the pictures of a frame's views through shared memory. Encoding, piping and decoding a large
// picture takes several times as long as copying it from there. The parent does copy it, because the editor keeps
// pictures for as long as it likes.

const (
	// minSharedBytes is the least that a frame's pictures must take to go through shared memory.
	minSharedBytes = 64 << 10
	// maxSharedBytes is the most. The engine refuses a view that is absurdly large, and says why.
	maxSharedBytes = 1 << 30
	// sharedStep is the least size of the memory, and the step in which it grows.
	sharedStep = 16 << 20
)

// PictureMemory names the shared memory for the pictures of a Run. The zero PictureMemory names none.
type PictureMemory struct {
	Path   string
	Serial int64 // tells it from earlier memory, which may have had the same path
}

var lastSerial atomic.Int64

// pictureArea is the parent's side of a PictureMemory. It serves one call at a time.
type pictureArea struct {
	memory *sharedMemory
	serial int64
}

// release does nothing to a nil area.
func (a *pictureArea) release() {
	if a != nil {
		a.memory.release()
	}
}

// Draw is engine.Engine.Draw, for one frame or several.
func (p *Process) Draw(run Run) (Reply, error) {
	size := readBackBytes(run.Views)
	if !sharesPictures || size < minSharedBytes || size > maxSharedBytes {
		return engineCall(p, "Draw", run)
	}
	area, err := p.takeArea(size)
	if err != nil {
		return Reply{}, err
	}
	defer p.putBack(area)
	run.Memory = PictureMemory{Path: area.memory.path, Serial: area.serial}
	reply, err := engineCall(p, "Draw", run)
	rest := []byte(area.memory.bytes)
	for i, length := range reply.SharedBytes {
		if length > 0 {
			reply.Pictures[i].Pix = bytes.Clone(rest[:length])
			rest = rest[length:]
		}
	}
	return reply, err
}

// readBackBytes returns the size of the pictures that some views give.
func readBackBytes(views []engine.View) (size int) {
	for _, v := range views {
		if !v.Empty() && v.Window == 0 {
			size += v.Size.X * v.Size.Y * plan.TexelBytes(v.Backdrop.Format())
		}
	}
	return size
}

// takeArea returns an area of at least a size, which no other call is using.
func (p *Process) takeArea(size int) (*pictureArea, error) {
	const mostWaste = 8 // An area that is more times too large is given up.
	size = (size + sharedStep - 1) / sharedStep * sharedStep
	area := p.area.Swap(nil)
	if area != nil && len(area.memory.bytes) >= size && len(area.memory.bytes) <= mostWaste*size {
		return area, nil
	}
	area.release()
	memory, err := newSharedMemory(size)
	if err != nil {
		return nil, err
	}
	return &pictureArea{memory, lastSerial.Add(1)}, nil
}

// putBack keeps an area for the next call. Kill releases it, unless Kill has already run.
func (p *Process) putBack(area *pictureArea) {
	p.area.Swap(area).release()
	if p.ended() {
		p.area.Swap(nil).release()
	}
}

// pictureWriter is the child's side of a PictureMemory.
type pictureWriter struct {
	serial int64
	memory mmap.MMap
}

// open returns the memory, or nil for the zero PictureMemory.
func (w *pictureWriter) open(m PictureMemory) ([]byte, error) {
	if m == (PictureMemory{}) {
		return nil, nil
	}
	if m.Serial != w.serial {
		memory, err := mapShared(m.Path)
		if err != nil {
			return nil, err
		}
		if w.memory != nil {
			_ = w.memory.Unmap() // This fails only for memory that is not mapped.
		}
		*w = pictureWriter{m.Serial, memory}
	}
	return w.memory, nil
}

// leaveInMemory takes out of the reply the pixels that the engine has put in shared memory.
func (r *Reply) leaveInMemory(memory []byte) {
	if memory == nil {
		return
	}
	r.SharedBytes = make([]int, len(r.Pictures))
	for i := range r.Pictures {
		picture := &r.Pictures[i]
		if len(picture.Pix) > 0 && len(memory) > 0 && &picture.Pix[0] == &memory[0] {
			r.SharedBytes[i] = len(picture.Pix)
			memory = memory[len(picture.Pix):]
			picture.Pix = nil
		}
	}
}
