package media

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"slices"
)

const (
	pngMagic = "\x89PNG\r\n\x1a\n"
	// pngChunkFrame is the bytes of a chunk that are not its data: a length, a name and a checksum.
	pngChunkFrame = 12
)

// pngPatch is the picture of one frame of an animated PNG.
type pngPatch struct {
	header []byte // the data of an IHDR with the frame's size
	tables []byte // the file's PLTE and tRNS chunks
	data   []byteRange
}

func readPNGAnimation(file *io.SectionReader, limit int) animation {
	const headerBytes, controlBytes, sequenceBytes, maxTableBytes = 13, 26, 4, 3 * 256
	header := bytesAt(file, int64(len(pngMagic))+8, headerBytes)
	a := animation{format: "png", size: pngPoint(header), deep: header[8] == 16}
	var tables []byte
	var patch *pngPatch // of the last frame
	animated := false
	for at := int64(len(pngMagic)); ; {
		head := bytesAt(file, at, 8)
		length, name := int64(binary.BigEndian.Uint32(head)), string(head[4:])
		data := byteRange{at + 8, at + 8 + length}
		at += length + pngChunkFrame
		switch {
		case name == "IEND", name == "IDAT" && !animated, name == "fcTL" && len(a.frames) == limit:
			return a
		case at > file.Size() || name == noChunk:
			a.truncated = true
			if patch != nil && (name == "IDAT" || name == "fdAT" || patch.data == nil) {
				a.frames = a.frames[:len(a.frames)-1]
			}
			return a
		case name == "acTL":
			animated = true
		case (name == "PLTE" || name == "tRNS") && length <= maxTableBytes && patch.isEmpty():
			tables = appendPNGChunk(tables, name, bytesAt(file, data.Start, length))
		case name == "fcTL" && animated:
			control := bytesAt(file, data.Start, controlBytes)
			patch = &pngPatch{header: slices.Concat(control[4:12], header[8:])}
			a.frames = append(a.frames, pngFrame(control, patch))
		case (name == "IDAT" || name == "fdAT") && patch != nil: // An IDAT before any fcTL is no frame.
			if name == "fdAT" {
				data.Start = min(data.Start+sequenceBytes, data.End)
			}
			patch.tables = tables
			patch.data = append(patch.data, data)
		}
	}
}

// isEmpty reports whether no data has been found for the patch, which may be nil.
func (p *pngPatch) isEmpty() bool { return p == nil || p.data == nil }

func pngPoint(data []byte) image.Point {
	return image.Pt(int(binary.BigEndian.Uint32(data)), int(binary.BigEndian.Uint32(data[4:])))
}

// pngFrame reads an fcTL chunk.
func pngFrame(control []byte, patch *pngPatch) animationFrame {
	const usualDenominator = 100
	numerator, denominator := binary.BigEndian.Uint16(control[20:]), binary.BigEndian.Uint16(control[22:])
	return animationFrame{
		bounds:   image.Rectangle{Max: pngPoint(control[4:])}.Add(pngPoint(control[12:])),
		delay:    float64(numerator) / float64(cmp.Or(denominator, usualDenominator)),
		disposal: map[byte]disposal{1: clearFrame, 2: restorePrevious}[control[24]],
		blends:   control[25] == 1,
		decode:   patch.decode,
	}
}

// decode makes a still PNG of the patch.
func (p *pngPatch) decode(file *io.SectionReader) (rows, error) {
	still := append(appendPNGChunk([]byte(pngMagic), "IHDR", p.header), p.tables...)
	for _, part := range p.data {
		still = appendPNGChunk(still, "IDAT", bytesAt(file, part.Start, part.End-part.Start))
	}
	picture, err := png.Decode(bytes.NewReader(appendPNGChunk(still, "IEND", nil)))
	if err != nil {
		return nil, err
	}
	return rowsOf(picture, false), nil
}

func appendPNGChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(append(file, name...), data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
