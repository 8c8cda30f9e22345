package media

import (
	"encoding/binary"
	"io"
)

// orientation is Exif's number for how a picture is turned and mirrored in its file; 0 and 1 are upright.
type orientation uint16

// upright returns the size at which a stored picture is shown.
func (o orientation) upright(width, height int) (int, int) {
	if o >= 5 {
		return height, width
	}
	return width, height
}

// walk returns, for stored pixels of that size, the offset of the one shown at the top left, and the
// steps to the ones shown right of it and below it.
func (o orientation) walk(width, height, stride, pixel int) (start, right, down int) {
	right, down = pixel, stride
	if o == 2 || o == 3 || o == 7 || o == 8 {
		start, right = (width-1)*pixel, -pixel
	}
	if o == 3 || o == 4 || o == 6 || o == 7 {
		start, down = start+(height-1)*stride, -stride
	}
	if o >= 5 {
		return start, down, right
	}
	return start, right, down
}

func readOrientation(f io.ReaderAt, format string) orientation {
	if format == "tiff" {
		return tiffOrientation(f, 0)
	}
	const exifSegment, startOfScan = 0xe1, 0xda
	for at := int64(2); format == "jpeg"; {
		head := bytesAt(f, at, 10)
		if head[0] != 0xff || head[1] == startOfScan {
			break
		}
		if head[1] == exifSegment && string(head[4:]) == "Exif\x00\x00" {
			return tiffOrientation(f, at+10)
		}
		at += 2 + int64(binary.BigEndian.Uint16(head[2:]))
	}
	return 0
}

// tiffOrientation looks in the first directory of the TIFF structure at base.
func tiffOrientation(f io.ReaderAt, base int64) orientation {
	const tag, entrySize = 0x112, 12
	head, order := bytesAt(f, base, 8), binary.ByteOrder(binary.BigEndian)
	if head[0] == 'I' {
		order = binary.LittleEndian
	}
	at := base + int64(order.Uint32(head[4:]))
	entries := bytesAt(f, at+2, entrySize*int(order.Uint16(bytesAt(f, at, 2))))
	for ; len(entries) > 0; entries = entries[entrySize:] {
		if value := order.Uint16(entries[8:]); order.Uint16(entries) == tag && value <= 8 {
			return orientation(value)
		}
	}
	return 0
}

func bytesAt(f io.ReaderAt, at int64, n int) []byte {
	b := make([]byte, n)
	_, _ = f.ReadAt(b, at) // what cannot be read stays zero, which is no marker and no tag
	return b
}
