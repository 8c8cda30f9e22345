package gpu

import (
	"math/bits"

	"github.com/weft/weft/runtime/plan"
)

// pageSize is the smallest step by which staging memory grows.
const pageSize = 256 << 10

// page is a buffer and the bytes that it is to hold at the next submit.
type page struct {
	buffer *Buffer
	data   []byte
}

// Stage returns a buffer and an offset that will hold data when the recorded work runs, to bind as uniforms or
// to copy from. The same calls give the same results in each submit, and allocate only in the first.
func (e *Encoder) Stage(data []byte) (b *Buffer, offset int, err error) {
	size := (len(data) + plan.UniformAlignment - 1) &^ (plan.UniformAlignment - 1)
	for i := range e.pages {
		p := &e.pages[i]
		if len(p.data)+size <= cap(p.data) {
			offset = len(p.data)
			p.data = p.data[:offset+size]
			copy(p.data[offset:], data)
			return p.buffer, offset, nil
		}
	}
	if b, err = e.owner.NewUniformBuffer(max(pageSize, 1<<bits.Len(uint(size-1)))); err != nil {
		return nil, 0, err
	}
	e.pages = append(e.pages, page{b, make([]byte, 0, b.Size)})
	return e.Stage(data)
}

func (e *Encoder) uploadPages() error {
	for _, p := range e.pages {
		if len(p.data) > 0 {
			if err := p.buffer.Write(p.data); err != nil {
				return err
			}
		}
	}
	return nil
}

// Release frees the encoder's staging memory.
func (e *Encoder) Release() {
	for _, p := range e.pages {
		p.buffer.Release()
	}
	e.pages = nil
}

// Read waits for all that has been submitted, and fills dst from the start of a storage buffer.
// The length of dst is a multiple of 4, and not 0.
func (b *Buffer) Read(dst []byte) error {
	r, err := b.owner.newReadback(len(dst), 1)
	if err != nil {
		return err
	}
	defer r.Release()
	var e Encoder
	if err := b.owner.Begin(&e); err != nil {
		return err
	}
	defer e.Discard()
	if err := e.CopyRange(r.buffer, 0, b, 0, len(dst)); err != nil {
		return err
	}
	if err := e.Submit(); err != nil {
		return err
	}
	r.Start()
	return r.Read(dst)
}
