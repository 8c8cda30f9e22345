package media

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"image"
	"io"

	"github.com/weft/weft/runtime/media/colour"
)

// The bytes that begin a GIF's blocks, and the label of the extension that controls the next frame.
const (
	gifExtension      = 0x21
	gifImage          = 0x2c
	gifGraphicControl = 0xf9
)

// gifScanner reads a GIF's blocks in order. Past the end of the file it gives zeros.
type gifScanner struct {
	*bufio.Reader
	at    int64
	ended bool
}

func (g *gifScanner) take(count int) []byte {
	data := make([]byte, count)
	if _, err := io.ReadFull(g, data); err != nil {
		g.ended = true
	}
	g.at += int64(count)
	return data
}

// palette reads the colour table that a descriptor's flags announce, or returns nil if there is none.
func (g *gifScanner) palette(flags byte) []byte {
	if flags&0x80 == 0 {
		return nil
	}
	return g.take(3 * 2 << (flags & 7))
}

// subBlocks copies the data of a chain of sub-blocks.
func (g *gifScanner) subBlocks(to io.Writer) {
	for {
		length, err := g.ReadByte()
		data, short := g.Peek(int(length))
		_, _ = to.Write(data)       // Neither a buffer nor io.Discard fails.
		_, _ = g.Discard(len(data)) // These bytes are in the buffer.
		g.at += 1 + int64(length)
		g.ended = g.ended || err != nil || short != nil
		if length == 0 || g.ended {
			return
		}
	}
}

// gifPatch is the picture of one frame.
type gifPatch struct {
	at          int64 // of its compressed data
	size        image.Point
	palette     []byte
	transparent int // the index that is, or -1
	interlaced  bool
}

func readGIFAnimation(file *io.SectionReader, limit int) animation {
	g := &gifScanner{Reader: bufio.NewReaderSize(io.NewSectionReader(file, 0, file.Size()), 1<<16)}
	header := g.take(13)
	a := animation{format: "gif", size: gifPoint(header[6:])}
	globalPalette := g.palette(header[10])
	var control bytes.Buffer
	for len(a.frames) < limit {
		switch g.take(1)[0] {
		case gifExtension:
			if g.take(1)[0] == gifGraphicControl {
				control.Reset()
				g.subBlocks(&control)
			} else {
				g.subBlocks(io.Discard)
			}
		case gifImage:
			frame := g.frame(control.Bytes(), globalPalette)
			control.Reset()
			if a.frames == nil {
				a.size = frame.bounds.Union(image.Rectangle{Max: a.size}).Max // Browsers make room for the first frame.
			}
			if !g.ended {
				a.frames = append(a.frames, frame)
			}
		default:
			return a // This is the trailer, or the end of a file that leaves it out.
		}
		if g.ended {
			a.truncated = true
			break
		}
	}
	return a
}

func gifPoint(data []byte) image.Point {
	return image.Pt(int(binary.LittleEndian.Uint16(data)), int(binary.LittleEndian.Uint16(data[2:])))
}

// frame reads an image descriptor, and passes over its data. control is the extension before it, which may be empty.
func (g *gifScanner) frame(control, globalPalette []byte) animationFrame {
	descriptor := g.take(9)
	flags := descriptor[8]
	patch := gifPatch{size: gifPoint(descriptor[4:]), transparent: -1, interlaced: flags&0x40 != 0}
	patch.palette = g.palette(flags)
	if patch.palette == nil {
		patch.palette = globalPalette
	}
	patch.at = g.at
	g.take(1)
	g.subBlocks(io.Discard)
	frame := animationFrame{bounds: image.Rectangle{Max: patch.size}.Add(gifPoint(descriptor))}
	if len(control) >= 4 {
		frame.delay = float64(binary.LittleEndian.Uint16(control[1:])) / 100
		// The standard has no method 4, but old programs wrote it for 3.
		frame.disposal = [8]disposal{2: clearFrame, 3: restorePrevious, 4: restorePrevious}[control[0]>>2&7]
		if control[0]&1 != 0 {
			patch.transparent = int(control[3])
			frame.blends = true
		}
	}
	frame.decode = patch.decode
	return frame
}

func (p gifPatch) decode(file *io.SectionReader) (rows, error) {
	g := &gifScanner{Reader: bufio.NewReader(io.NewSectionReader(file, p.at, file.Size()))}
	codeWidth := int(g.take(1)[0])
	var packed bytes.Buffer
	g.subBlocks(&packed)
	indexes := make([]byte, p.size.X*p.size.Y)
	if _, err := io.ReadFull(lzw.NewReader(&packed, lzw.LSB, codeWidth), indexes); err != nil {
		return nil, err
	}
	var palette [256]colour.Pixel
	for i := range len(p.palette) / 3 {
		readBytes(palette[i:i+1], []byte{p.palette[3*i], p.palette[3*i+1], p.palette[3*i+2], 0xff})
	}
	if p.transparent >= 0 {
		palette[p.transparent] = colour.Pixel{}
	}
	return func(y int, pixels []colour.Pixel, _ []byte) {
		for x, index := range indexes[p.storedRow(y)*p.size.X:][:p.size.X] {
			pixels[x] = palette[index]
		}
	}, nil
}

// storedRow returns where a row is among the stored ones. An interlaced picture has every eighth row first,
// and then, three times over, the rows halfway between those so far.
func (p gifPatch) storedRow(y int) int {
	if !p.interlaced {
		return y
	}
	for step := 2; step <= 8; step *= 2 {
		if y%step != 0 {
			return (p.size.Y+step-1)/step + y/step
		}
	}
	return y / 8
}
