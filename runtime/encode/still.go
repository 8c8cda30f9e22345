// Package encode writes rows of pixels as files: PNG, JPEG and OpenEXR itself, and video through ffmpeg.
// It knows nothing of graphs or of the engine.
package encode

import (
	"bytes"
	"image"
	"io"
	"runtime"
	"sync"

	"github.com/klauspost/compress/flate"
	"golang.org/x/sync/errgroup"
)

// StripRows is how many rows of a still are compressed together. Strips are compressed on every core, and
// their height is fixed so that a file's bytes do not depend on the machine.
const StripRows = 64

// Still describes a picture to be written.
type Still struct {
	Size     image.Point
	Depth    int      // bits in a channel: 8 or 16
	Opaque   bool     // leave alpha out
	Quality  int      // of a JPEG, from 1 to 100
	Embedded Embedded // what a PNG carries
}

func (s Still) rowBytes() int { return s.Size.X * s.Depth / 2 }

// Destination is a file being written from its start.
type Destination interface {
	io.Writer
	io.WriterAt
}

// stillCodec is a file format whose strips can be compressed independently of each other.
type stillCodec interface {
	// compress appends to s.data. It is called from several goroutines.
	compress(s *strip) error
	// write is called for each strip in turn, and finish after the last.
	write(w Destination, s *strip) error
	finish(w Destination) error
}

// strip holds up to StripRows rows of a picture while they are compressed and written.
type strip struct {
	top    int
	pix    []byte
	data   bytes.Buffer
	plain  []byte // scratch space for the bytes to deflate
	sum    uint32 // the Adler-32 of plain, in a PNG
	blocks []int  // where each block starts in data, in an OpenEXR file
}

var strips = sync.Pool{New: func() any { return new(strip) }}

var deflaters = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // It fails only for an unknown level.
	return w
}}

// deflate compresses plain and appends it to s.data. The result ends on a byte boundary, so another strip can follow.
// If last is set, it also ends the stream.
func (s *strip) deflate(plain []byte, last bool) error {
	w := deflaters.Get().(*flate.Writer)
	defer deflaters.Put(w)
	w.Reset(&s.data)
	if _, err := w.Write(plain); err != nil {
		return err
	}
	if last {
		return w.Close()
	}
	return w.Flush()
}

// zlibHeader starts a stream that was deflated for speed.
const zlibHeader = "\x78\x01"

// StillWriter writes a picture that is given in bands, so that a large one is never in memory whole.
type StillWriter struct {
	to    Destination
	still Still
	codec stillCodec
	top   int // the next row
}

// WriteRows adds RGBA rows from the top down. Their number must be a multiple of StripRows, except in the last call.
// The file is complete after the last row.
func (w *StillWriter) WriteRows(pix []byte) error {
	var made []*strip
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for rowBytes := w.still.rowBytes(); len(pix) > 0; {
		s := strips.Get().(*strip)
		size := min(len(pix), StripRows*rowBytes)
		s.top = w.top
		s.pix, pix = pix[:size], pix[size:]
		s.data.Reset()
		w.top += size / rowBytes
		made = append(made, s)
		group.Go(func() error { return w.codec.compress(s) })
	}
	err := group.Wait()
	for _, s := range made {
		if err == nil {
			err = w.codec.write(w.to, s)
		}
		s.pix = nil
		strips.Put(s)
	}
	if err != nil || w.top < w.still.Size.Y {
		return err
	}
	return w.codec.finish(w.to)
}
