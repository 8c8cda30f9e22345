package engine

import (
	"errors"

	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// BufferRead asks for a part of a buffer, as it is at one place in the frame.
type BufferRead struct {
	plan.Binding     // the member of the buffer's pool
	At           int // the number of passes that run before it is read
	Offset, Size int // in bytes; both are multiples of 4
}

// bufferReader gathers the parts of buffers that a frame asks for in one buffer, so that they are read back together.
type bufferReader struct {
	reads    []BufferRead
	gathered *gpu.Buffer // nil if there is nothing to read
}

func newBufferReader(device *gpu.Device, reads []BufferRead) (r bufferReader, err error) {
	size := 0
	for _, read := range reads {
		size += read.Size
	}
	r.reads = reads
	if size > 0 {
		r.gathered, err = device.NewStorageBuffer(size)
	}
	return r, err
}

// record records the copies that are due when a number of passes have run.
func (r bufferReader) record(l *loadedPlan, passes int) (err error) {
	to := 0
	for _, read := range r.reads {
		if read.At == passes {
			from := l.memory.member(read.Binding)
			err = errors.Join(err, l.engine.encoder.CopyRange(r.gathered, to, from, read.Offset, read.Size))
		}
		to += read.Size
	}
	return err
}

// results waits for the frame, and returns the bytes of each read.
func (r bufferReader) results() ([][]byte, error) {
	if r.gathered == nil {
		return nil, nil
	}
	data := make([]byte, r.gathered.Size)
	err := r.gathered.Read(data)
	parts := make([][]byte, len(r.reads))
	for i, read := range r.reads {
		parts[i] = data[:read.Size]
		data = data[read.Size:]
	}
	return parts, err
}

func (r bufferReader) release() {
	if r.gathered != nil {
		r.gathered.Release()
	}
}
