package encode

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// Each label starts an iTXt chunk: its keyword, then the fields that say "no compression" and "no language".
const (
	projectLabel = "Weft project\x00\x00\x00\x00\x00"
	frameLabel   = "Weft frame\x00\x00\x00\x00\x00"
)

// Embedded is what a PNG may carry so that Weft can draw it again.
type Embedded struct {
	Project []byte // a project file; nil if the PNG has none
	Frame   *Frame // nil if the PNG does not say which frame it is
}

// Frame says which frame of its project a picture is, and how that frame was drawn.
type Frame struct {
	Number   int     `json:"frame"`
	FPS      float64 `json:"fps"`
	Samples  int     `json:"samples,omitempty"`
	Opaque   bool    `json:"opaque,omitempty"`
	Shutter  float64 `json:"shutter,omitempty"` // in degrees
	Seamless bool    `json:"seamless,omitempty"`
}

// Seconds returns the frame's time.
func (f Frame) Seconds() float64 { return float64(f.Number) / f.FPS }

// appendChunks appends the chunks that hold e to the start of a PNG.
func (e Embedded) appendChunks(png []byte) []byte {
	if e.Project != nil {
		png = appendChunk(png, "iTXt", append([]byte(projectLabel), e.Project...))
	}
	if e.Frame != nil {
		text, _ := json.Marshal(e.Frame) // The frame rate of an export is finite.
		png = appendChunk(png, "iTXt", append([]byte(frameLabel), text...))
	}
	return png
}

// ReadEmbedded returns what a PNG carries. If the file is not a PNG, the result is empty.
// It reads no further than the start of the pixels.
func ReadEmbedded(png io.Reader) (Embedded, error) {
	var found Embedded
	var head [8]byte
	if _, err := io.ReadFull(png, head[:]); err != nil || string(head[:]) != pngSignature {
		return found, ignoreEOF(err)
	}
	for {
		if _, err := io.ReadFull(png, head[:]); err != nil || string(head[4:]) == "IDAT" {
			return found, ignoreEOF(err)
		}
		length := int(binary.BigEndian.Uint32(head[:]))
		data, err := io.ReadAll(io.LimitReader(png, int64(length)+crc32.Size))
		if err != nil || len(data) < length {
			return found, err
		}
		if string(head[4:]) != "iTXt" {
			continue
		}
		if project, ok := bytes.CutPrefix(data[:length], []byte(projectLabel)); ok {
			found.Project = project
		}
		if text, ok := bytes.CutPrefix(data[:length], []byte(frameLabel)); ok {
			if err := json.Unmarshal(text, &found.Frame); err != nil || !found.Frame.isValid() {
				return found, fmt.Errorf("its record of the frame, %.80q, is damaged", text)
			}
		}
	}
}

func (f *Frame) isValid() bool { return f != nil && f.Number >= 0 && f.FPS > 0 }

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return err
}
