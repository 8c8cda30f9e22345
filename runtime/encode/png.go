package encode

import (
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"slices"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// PNG's numbers for its colour types and its filters.
const (
	pngRGB  = 2
	pngRGBA = 6

	filterSub = 1
	filterUp  = 2
)

// NewPNGWriter writes sRGB with straight alpha. Channels of 16 bits are given high byte first.
func NewPNGWriter(to Destination, s Still) *StillWriter {
	return &StillWriter{to: to, still: s, codec: &pngCodec{Still: s, sum: 1}}
}

type pngCodec struct {
	Still
	sum uint32 // the Adler-32 of the strips written so far
}

// compress stores each row as its difference from the one above. Trying every filter on each row, as
// is usual, takes several times as long.
func (c *pngCodec) compress(s *strip) error {
	rowBytes := c.rowBytes()
	pixel := c.Depth / 2
	s.plain = slices.Grow(s.plain[:0], len(s.pix)+StripRows)
	for at := 0; at < len(s.pix); at += rowBytes {
		row := s.pix[at : at+rowBytes]
		line := s.plain[len(s.plain):][:1+rowBytes]
		if at == 0 {
			line[0] = filterSub
			copy(line[1:], row[:pixel])
			subtract(line[1+pixel:], row[pixel:], row)
		} else {
			line[0] = filterUp
			subtract(line[1:], row, s.pix[at-rowBytes:])
		}
		kept := rowBytes
		if c.Opaque {
			kept = dropAlpha(line[1:], pixel)
		}
		s.plain = s.plain[:len(s.plain)+1+kept]
	}
	s.sum = adler32.Checksum(s.plain)
	if s.top == 0 {
		s.data.WriteString(zlibHeader)
	}
	return s.deflate(s.plain, s.top+StripRows >= c.Size.Y)
}

// subtract sets dst[i] to a[i] - b[i] for each byte. It works on eight bytes at a time.
func subtract(dst, a, b []byte) {
	const high = 0x8080808080808080
	i := 0
	for ; i+8 <= len(dst); i += 8 {
		x, y := binary.LittleEndian.Uint64(a[i:]), binary.LittleEndian.Uint64(b[i:])
		binary.LittleEndian.PutUint64(dst[i:], ((x|high)-(y&^high))^((x^^y)&high))
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i] - b[i]
	}
}

// dropAlpha removes the alpha channel from a row of RGBA pixels in place, and returns the row's new length.
// pixel is the number of bytes in one RGBA pixel.
func dropAlpha(row []byte, pixel int) (kept int) {
	for from := 0; from < len(row); from += pixel {
		if pixel == 4 {
			*(*[4]byte)(row[kept:]) = [4]byte(row[from:])
		} else {
			*(*[8]byte)(row[kept:]) = [8]byte(row[from:])
		}
		kept += pixel / 4 * 3
	}
	return kept
}

func (c *pngCodec) write(w Destination, s *strip) error {
	if s.top == 0 {
		if _, err := w.Write(c.header()); err != nil {
			return err
		}
	}
	c.sum = joinAdler(c.sum, s.sum, len(s.plain))
	s.plain = appendChunk(s.plain[:0], "IDAT", s.data.Bytes())
	_, err := w.Write(s.plain)
	return err
}

func (c *pngCodec) header() []byte {
	colour := byte(pngRGBA)
	if c.Opaque {
		colour = pngRGB
	}
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(c.Size.X)), uint32(c.Size.Y))
	header := appendChunk([]byte(pngSignature), "IHDR", append(size, byte(c.Depth), colour, 0, 0, 0))
	header = appendChunk(header, "sRGB", []byte{0})
	return c.Embedded.appendChunks(header)
}

func (c *pngCodec) finish(w Destination) error {
	_, err := w.Write(appendChunk(appendChunk(nil, "IDAT", binary.BigEndian.AppendUint32(nil, c.sum)), "IEND", nil))
	return err
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// joinAdler returns the Adler-32 of two byte strings joined together, given that of each and the second one's length.
func joinAdler(first, second uint32, length int) uint32 {
	const modulus = 65521
	gained := uint64(first&0xffff) + modulus - 1 // what the first string added to the low sum, which starts at 1
	low := (uint64(second&0xffff) + gained) % modulus
	high := (uint64(first>>16) + uint64(second>>16) + gained*uint64(length)) % modulus
	return uint32(high<<16 | low)
}
