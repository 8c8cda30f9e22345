package media

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"slices"

	"golang.org/x/image/webp"
)

// webpPatch is the picture of one frame of an animated WebP.
type webpPatch struct {
	size   image.Point
	chunks byteRange // its ALPH, if it has one, and its VP8 or VP8L
}

func readWebPAnimation(file *io.SectionReader, limit int) animation {
	const frameHeaderBytes, clears, replaces = 16, 1, 2
	a := animation{format: "webp"}
	end := 8 + int64(binary.LittleEndian.Uint32(bytesAt(file, 4, 4)))
	for at := int64(12); at < end && len(a.frames) < limit; {
		head := bytesAt(file, at, 8+frameHeaderBytes)
		name, length, data := string(head[:4]), int64(binary.LittleEndian.Uint32(head[4:])), head[8:]
		switch {
		case at+8+length > file.Size() || name == noChunk:
			a.truncated = true
			return a
		case name == "VP8X":
			a.size = webpPoint(data[4:]).Add(image.Pt(1, 1))
		case name == "ANMF" && length > frameHeaderBytes:
			patch := webpPatch{
				size:   webpPoint(data[6:]).Add(image.Pt(1, 1)),
				chunks: byteRange{at + 8 + frameHeaderBytes, at + 8 + length},
			}
			frame := animationFrame{
				bounds: image.Rectangle{Max: patch.size}.Add(webpPoint(data).Mul(2)),
				delay:  float64(uint24(data[12:])) / 1000,
				blends: data[15]&replaces == 0,
				decode: patch.decode,
			}
			if data[15]&clears != 0 {
				frame.disposal = clearFrame
			}
			a.frames = append(a.frames, frame)
		}
		at += 8 + length + length&1
	}
	return a
}

func uint24(data []byte) int { return int(data[0]) | int(data[1])<<8 | int(data[2])<<16 }

func webpPoint(data []byte) image.Point { return image.Pt(uint24(data), uint24(data[3:])) }

// decode makes a still WebP of the patch.
func (p webpPatch) decode(file *io.SectionReader) (rows, error) {
	const hasAlpha = 0x10
	chunks := bytesAt(file, p.chunks.Start, p.chunks.End-p.chunks.Start)
	if bytes.HasPrefix(chunks, []byte("ALPH")) {
		x, y := p.size.X-1, p.size.Y-1
		header := []byte{hasAlpha, 0, 0, 0, byte(x), byte(x >> 8), byte(x >> 16), byte(y), byte(y >> 8), byte(y >> 16)}
		chunks = append(riffChunk("VP8X", header), chunks...)
	}
	picture, err := webp.Decode(bytes.NewReader(riffChunk("RIFF", append([]byte("WEBP"), chunks...))))
	if err != nil {
		return nil, err
	}
	if picture.Bounds().Size() != p.size {
		return nil, errors.New("a frame's header gives another size")
	}
	return webpRows(picture), nil
}

func riffChunk(name string, data []byte) []byte {
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(data)))
	return slices.Concat([]byte(name), length, data, make([]byte, len(data)&1))
}
