package codecs

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"iter"
)

// Markers of a JPEG, each of which follows a byte of 0xff.
const (
	MarkerScan = 0xda
	markerEnd  = 0xd9
)

// JPEGSegment is a marker and the data that belongs to it, apart from the coded data after a scan's header.
type JPEGSegment struct {
	Marker byte
	Offset int64 // of the marker in the file
	Data   []byte
}

// IsFrame reports whether the segment holds the picture's precision, height, width and number of components.
func (s JPEGSegment) IsFrame() bool {
	const huffmanTables, reserved, arithmeticTables = 0xc4, 0xc8, 0xcc
	other := s.Marker == huffmanTables || s.Marker == reserved || s.Marker == arithmeticTables
	return s.Marker&0xf0 == 0xc0 && !other && len(s.Data) >= 6
}

// JPEGSegments yields a JPEG's segments up to its end marker, or as far as the file goes. It passes over the bytes
// between them, as decoders do.
func JPEGSegments(file io.Reader) iter.Seq[JPEGSegment] {
	return func(yield func(JPEGSegment) bool) {
		r := bufio.NewReader(file)
		for offset := int64(0); ; {
			skipped, err := r.ReadSlice(0xff)
			offset += int64(len(skipped))
			if errors.Is(err, bufio.ErrBufferFull) {
				continue
			}
			head, _ := r.Peek(3) // it is short at the end of the file
			if len(head) > 0 && head[0] == markerEnd {
				yield(JPEGSegment{Marker: markerEnd, Offset: offset - 1})
				return
			}
			if len(head) < 3 {
				return
			}
			if !hasLength(head[0]) {
				continue
			}
			whole := make([]byte, 1+max(int(binary.BigEndian.Uint16(head[1:])), 2))
			_, err = io.ReadFull(r, whole)
			if err != nil || !yield(JPEGSegment{Marker: whole[0], Offset: offset - 1, Data: whole[3:]}) {
				return
			}
			offset += int64(len(whole))
		}
	}
}

// hasLength is false for an escaped 0xff in coded data, for padding, for a restart and for the start of the file.
func hasLength(marker byte) bool {
	return marker >= 0xc0 && marker != 0xff && (marker < 0xd0 || marker > markerEnd)
}
