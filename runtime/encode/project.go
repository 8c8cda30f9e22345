package encode

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
)

// projectLabel starts the iTXt chunk that holds a project: its keyword, no compression and no language.
const projectLabel = "Weft project\x00\x00\x00\x00\x00"

// ProjectIn returns the project file that a PNG carries, or nil if it has none or is no PNG.
// It reads no further than the start of the pixels.
func ProjectIn(png io.Reader) ([]byte, error) {
	var head [8]byte
	if _, err := io.ReadFull(png, head[:]); err != nil || string(head[:]) != pngSignature {
		return nil, unlessCutShort(err)
	}
	for {
		if _, err := io.ReadFull(png, head[:]); err != nil || string(head[4:]) == "IDAT" {
			return nil, unlessCutShort(err)
		}
		length := int(binary.BigEndian.Uint32(head[:]))
		data, err := io.ReadAll(io.LimitReader(png, int64(length)+crc32.Size))
		if err != nil || len(data) < length {
			return nil, err
		}
		if string(head[4:]) == "iTXt" && length >= len(projectLabel) && string(data[:len(projectLabel)]) == projectLabel {
			return data[len(projectLabel):length], nil
		}
	}
}

func unlessCutShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil
	}
	return err
}
