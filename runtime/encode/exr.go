package encode

import (
	"encoding/binary"
	"hash/adler32"
	"math"
	"slices"
)

const (
	exrMagic     = "\x76\x2f\x31\x01\x02\x00\x00\x00" // version 2, with scan lines and not tiles
	exrZip       = 3
	exrHalf      = 1
	exrBlockRows = 16 // the rows in a block with ZIP compression
)

// NewEXRWriter writes OpenEXR. It is given linear, premultiplied half floats, low byte first.
func NewEXRWriter(to Destination, s Still) *StillWriter {
	c := &exrCodec{Still: s, channels: []int{3, 2, 1, 0}}
	if s.Opaque {
		c.channels = c.channels[1:]
	}
	return &StillWriter{to: to, still: s, codec: c}
}

type exrCodec struct {
	Still
	channels []int  // the positions of the channels in an RGBA pixel, in the alphabetical order of their names
	tableAt  int    // where the offset table starts in the file
	table    []byte // the offset table, which says where each block is in the file
	written  int    // the number of bytes written so far
}

func (c *exrCodec) compress(s *strip) error {
	s.blocks = s.blocks[:0]
	for rows := range slices.Chunk(s.pix, exrBlockRows*c.rowBytes()) {
		start := s.data.Len()
		s.data.Write(appendInts(nil, s.top+len(s.blocks)*exrBlockRows, 0))
		s.blocks = append(s.blocks, start)
		if err := c.compressBlock(s, rows); err != nil {
			return err
		}
		binary.LittleEndian.PutUint32(s.data.Bytes()[start+4:], uint32(s.data.Len()-start-8))
	}
	return nil
}

// compressBlock deflates the differences between bytes, with all the low bytes before the high ones.
func (c *exrCodec) compressBlock(s *strip, rows []byte) error {
	start := s.data.Len()
	count := len(rows) / 8 * len(c.channels)
	s.plain = slices.Grow(s.plain[:0], 4*count)[:4*count]
	split, differences := s.plain[:2*count], s.plain[2*count:]
	low, high := split[:count], split[count:]
	next := 0
	for row := range slices.Chunk(rows, c.rowBytes()) {
		for _, channel := range c.channels {
			for at := 2 * channel; at < len(row); at += 8 {
				low[next], high[next] = row[at], row[at+1]
				next++
			}
		}
	}
	differences[0] = split[0]
	for i := 1; i < len(split); i++ {
		differences[i] = split[i] - split[i-1] + 128
	}
	s.data.WriteString(zlibHeader)
	if err := s.deflate(differences, true); err != nil {
		return err
	}
	s.data.Write(binary.BigEndian.AppendUint32(nil, adler32.Checksum(differences)))
	if s.data.Len()-start >= len(split) { // Readers assume that a block which did not shrink is uncompressed.
		s.data.Truncate(start)
		for i := range count {
			s.data.Write([]byte{low[i], high[i]})
		}
	}
	return nil
}

func (c *exrCodec) write(w Destination, s *strip) error {
	if s.top == 0 {
		header := c.header()
		c.tableAt = len(header)
		header = append(header, make([]byte, (c.Size.Y+exrBlockRows-1)/exrBlockRows*8)...)
		if _, err := w.Write(header); err != nil {
			return err
		}
		c.written = len(header)
	}
	for _, start := range s.blocks {
		c.table = binary.LittleEndian.AppendUint64(c.table, uint64(c.written+start))
	}
	c.written += s.data.Len()
	_, err := w.Write(s.data.Bytes())
	return err
}

func (c *exrCodec) header() []byte {
	var channels []byte
	for _, channel := range c.channels {
		channels = appendInts(append(channels, "RGBA"[channel], 0), exrHalf, 0, 1, 1)
	}
	window := appendInts(nil, 0, 0, c.Size.X-1, c.Size.Y-1)
	one := appendInts(nil, int(math.Float32bits(1)))
	header := []byte(exrMagic)
	add := func(name, kind string, value []byte) {
		header = append(appendInts(append(header, name+"\x00"+kind+"\x00"...), len(value)), value...)
	}
	add("channels", "chlist", append(channels, 0))
	add("compression", "compression", []byte{exrZip})
	add("dataWindow", "box2i", window)
	add("displayWindow", "box2i", window)
	add("lineOrder", "lineOrder", []byte{0})
	add("pixelAspectRatio", "float", one)
	add("screenWindowCenter", "v2f", appendInts(nil, 0, 0))
	add("screenWindowWidth", "float", one)
	return append(header, 0)
}

func (c *exrCodec) finish(w Destination) error {
	_, err := w.WriteAt(c.table, int64(c.tableAt))
	return err
}

func appendInts(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, uint32(v))
	}
	return b
}
