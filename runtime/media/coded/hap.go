package coded

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/klauspost/compress/s2"
)

// HAPKinds gives the kind of block for each of HAP's four-character codes that HAPReader can read.
var HAPKinds = map[string]Kind{"Hap1": BC1, "Hap5": BC3, "HapY": YCoCg}

// The type of a frame's section has its compressor in the upper four bits, and its kind of block in the lower.
const (
	uncompressed = 0xa
	snappy       = 0xb
	chunked      = 0xc
)

var sectionKinds = map[byte]Kind{0xb: BC1, 0xe: BC3, 0xf: YCoCg}

// These are the types of the sections that describe chunks.
const (
	instructionsSection = 1
	compressorsSection  = 2
	sizesSection        = 3
	offsetsSection      = 4
)

const longHeader = 8

var errBadFrame = errors.New("the frame is not sound HAP of the expected kind and size")

// HAPReader reads frames of HAP from a file.
type HAPReader struct {
	File   io.ReaderAt
	packet []byte
}

// Read fills blocks, which must be as long as a frame, from the packet at a position in the file.
func (r *HAPReader) Read(blocks []byte, kind Kind, position int64) error {
	var header [longHeader]byte
	if _, err := r.File.ReadAt(header[:], position); err != nil {
		return err
	}
	sectionType, start, length := parseHeader(header[:])
	// Snappy lengthens noise by far less than this.
	if sectionKinds[sectionType&0xf] != kind || length > 2*int64(len(blocks))+1024 {
		return errBadFrame
	}
	r.packet = slices.Grow(r.packet[:0], int(length))[:length]
	if _, err := r.File.ReadAt(r.packet, position+start); err != nil {
		return err
	}
	var rest []byte
	var err error
	if compressor := sectionType >> 4; compressor == chunked {
		rest, err = expandChunks(blocks, r.packet)
	} else {
		rest, err = expand(blocks, r.packet, compressor)
	}
	if err != nil || len(rest) > 0 {
		return errBadFrame
	}
	return nil
}

// parseHeader returns the type of a section, and the offset and the length of its data.
func parseHeader(section []byte) (sectionType byte, start, length int64) {
	var header [longHeader]byte
	copy(header[:], section)
	if short := binary.LittleEndian.Uint32(header[:]) & 0xffffff; short != 0 {
		return header[3], 4, int64(short)
	}
	return header[3], longHeader, int64(binary.LittleEndian.Uint32(header[4:]))
}

// cutSection splits off the section that data starts with.
func cutSection(data []byte) (sectionType byte, contents, rest []byte, err error) {
	sectionType, start, length := parseHeader(data)
	if start+length > int64(len(data)) {
		return 0, nil, nil, errBadFrame
	}
	return sectionType, data[start : start+length], data[start+length:], nil
}

// expand decompresses data into the start of blocks, and returns the part of blocks that is left.
func expand(blocks, data []byte, compressor byte) (rest []byte, err error) {
	length := len(data)
	if compressor == snappy {
		length, err = s2.DecodedLen(data)
	}
	switch {
	case err != nil || length > len(blocks):
		return nil, errBadFrame
	case compressor == snappy:
		_, err = s2.Decode(blocks[:length:length], data)
	case compressor == uncompressed:
		copy(blocks, data)
	default:
		err = errBadFrame
	}
	return blocks[length:], err
}

// expandChunks is expand for data that starts with the tables of its chunks.
func expandChunks(blocks, data []byte) (rest []byte, err error) {
	sectionType, instructions, chunks, err := cutSection(data)
	if err != nil || sectionType != instructionsSection {
		return nil, errBadFrame
	}
	tables := map[byte][]byte{}
	for len(instructions) > 0 {
		var table []byte
		sectionType, table, instructions, err = cutSection(instructions)
		if err != nil {
			return nil, err
		}
		tables[sectionType] = table
	}
	compressors, sizes, offsets := tables[compressorsSection], tables[sizesSection], tables[offsetsSection]
	if len(sizes) != 4*len(compressors) || offsets != nil && len(offsets) != len(sizes) {
		return nil, errBadFrame
	}
	var start int64
	for i, compressor := range compressors {
		if offsets != nil {
			start = int64(binary.LittleEndian.Uint32(offsets[4*i:]))
		}
		end := start + int64(binary.LittleEndian.Uint32(sizes[4*i:]))
		if end > int64(len(chunks)) {
			return nil, errBadFrame
		}
		blocks, err = expand(blocks, chunks[start:end], compressor)
		if err != nil {
			return nil, err
		}
		start = end
	}
	return blocks, nil
}
