package encode

import (
	"encoding/binary"
	"image"
	"image/jpeg"
	"slices"
)

// JPEG's markers, each of which follows a byte of 0xff.
const (
	markerFrame    = 0xc0
	markerRestart  = 0xd0 // the first of eight restart markers, which are used in turn
	markerEnd      = 0xd9
	markerScan     = 0xda
	markerInterval = 0xdd
)

// jpegUnit is the side of a minimum coded unit (MCU) in a JPEG with 4:2:0 chroma, in pixels.
const jpegUnit = 16

// jfif says that the colours are sRGB and the pixels square.
const jfif = "\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"

// NewJPEGWriter writes rows of 8 bits, and ignores their alpha.
func NewJPEGWriter(to Destination, s Still) *StillWriter {
	return &StillWriter{to: to, still: s, codec: jpegCodec{s}}
}

// jpegCodec codes each strip as a JPEG of its own. All have the same tables, so their scans make one
// picture when restart markers stand between them.
type jpegCodec struct{ Still }

func (c jpegCodec) compress(s *strip) error {
	rows := &image.RGBA{Pix: s.pix, Stride: c.rowBytes(), Rect: image.Rect(0, 0, c.Size.X, len(s.pix)/c.rowBytes())}
	return jpeg.Encode(&s.data, rows, &jpeg.Options{Quality: c.Quality})
}

func (c jpegCodec) write(w Destination, s *strip) error {
	file := s.data.Bytes()
	scan, coded := segment(file, markerScan)
	before := []byte{0xff, markerRestart + byte(s.top/StripRows-1)%8}
	if s.top == 0 {
		frame, _ := segment(file, markerFrame)
		binary.BigEndian.PutUint16(file[frame+5:], uint16(c.Size.Y))
		units := (c.Size.X + jpegUnit - 1) / jpegUnit * (StripRows / jpegUnit)
		interval := binary.BigEndian.AppendUint16([]byte{0xff, markerInterval, 0, 4}, uint16(units))
		before = slices.Concat(file[:2], []byte(jfif), file[2:scan], interval, file[scan:coded])
	}
	_, err := w.Write(append(before, file[coded:len(file)-2]...))
	return err
}

// segment returns the bounds of the segment with that marker, which the file must have.
func segment(file []byte, marker byte) (start, end int) {
	for start = 2; ; start = end {
		end = start + 2 + int(binary.BigEndian.Uint16(file[start+2:]))
		if file[start+1] == marker {
			return start, end
		}
	}
}

func (jpegCodec) finish(w Destination) error {
	_, err := w.Write([]byte{0xff, markerEnd})
	return err
}
