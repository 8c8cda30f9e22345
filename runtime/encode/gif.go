package encode

import (
	"bufio"
	"cmp"
	"io"
	"os"
)

// The bytes that start a GIF's blocks.
const (
	gifExtension = 0x21
	gifImage     = 0x2c
	gifControl   = 0xf9 // It follows gifExtension in a graphic control extension.
)

// clearBetweenFrames makes a GIF clear its canvas after every frame, each of which must be a whole picture.
// ffmpeg leaves an opaque frame in place, where it would show through the transparent parts of the next.
func clearBetweenFrames(path string) (err error) {
	const (
		screenSize    = 13 // the bytes of the header and the logical screen descriptor
		screenFlagsAt = 10
		imageSize     = 9 // the bytes of an image descriptor, of which the last holds its flags
		disposalBits  = 7 << 2
		toBackground  = 2 << 2
	)
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	r := gifReader{from: bufio.NewReaderSize(file, 1<<16)}
	r.skipPalette(r.read(screenSize)[screenFlagsAt])
	for r.err == nil {
		switch r.read(1)[0] {
		case gifExtension:
			if r.read(1)[0] == gifControl {
				at := r.offset + 1 // The extension's flags follow its length.
				flags := r.read(int(r.read(1)[0]))[0]
				if _, err := file.WriteAt([]byte{flags&^disposalBits | toBackground}, at); err != nil {
					return err
				}
			}
		case gifImage:
			r.skipPalette(r.read(imageSize)[imageSize-1])
			r.read(1) // This is the minimum size of the LZW codes.
		default:
			return r.err
		}
		r.skipData()
	}
	return r.err
}

// gifReader keeps its first error, and gives zeros after it.
type gifReader struct {
	from   io.Reader
	offset int64
	err    error
	buffer [3 * 256]byte
}

// read returns a buffer that starts with the next n bytes.
func (r *gifReader) read(n int) []byte {
	if r.err == nil {
		_, r.err = io.ReadFull(r.from, r.buffer[:n])
	}
	if r.err != nil {
		clear(r.buffer[:])
	}
	r.offset += int64(n)
	return r.buffer[:]
}

func (r *gifReader) skipPalette(flags byte) {
	if flags&0x80 != 0 {
		r.read(3 << (flags&7 + 1))
	}
}

// skipData skips data sub-blocks, each of which starts with its length. An empty one ends them.
func (r *gifReader) skipData() {
	for length := r.read(1)[0]; length > 0; length = r.read(1)[0] {
		r.read(int(length))
	}
}
