package coded

import (
	"bytes"
	"slices"
	"testing"

	"github.com/klauspost/compress/s2"
)

var testBlocks = bytes.Repeat([]byte("8 bytes."), 4)

func section(sectionType byte, parts ...[]byte) []byte {
	data := slices.Concat(parts...)
	return append([]byte{byte(len(data)), 0, 0, sectionType}, data...)
}

// reorderedChunks returns a packet of two chunks, of which the second is stored first.
func reorderedChunks(secondOffset byte) []byte {
	first, second := s2.EncodeSnappy(nil, testBlocks[:24]), testBlocks[24:]
	instructions := section(instructionsSection,
		section(offsetsSection, []byte{8, 0, 0, 0, secondOffset, 0, 0, 0}),
		section(9, []byte("of a later version")),
		section(compressorsSection, []byte{snappy, uncompressed}),
		section(sizesSection, []byte{byte(len(first)), 0, 0, 0, 8, 0, 0, 0}))
	return section(0xcb, instructions, second, first)
}

func TestHAPPackets(t *testing.T) {
	for _, tt := range []struct {
		name   string
		packet []byte
		sound  bool
	}{
		{"uncompressed", section(0xab, testBlocks), true},
		{"a long header", append([]byte{0, 0, 0, 0xab, 32, 0, 0, 0}, testBlocks...), true},
		{"Snappy", section(0xbb, s2.EncodeSnappy(nil, testBlocks)), true},
		{"chunks with offsets", reorderedChunks(0), true},
		{"a chunk beyond the packet", reorderedChunks(200), false},
		{"another kind of block", section(0xae, testBlocks), false},
		{"an unknown compressor", section(0xdb, testBlocks), false},
		{"too few blocks", section(0xab, testBlocks[8:]), false},
		{"too many blocks", section(0xbb, s2.EncodeSnappy(nil, bytes.Repeat(testBlocks, 2))), false},
		{"cut short", section(0xab, testBlocks)[:20], false},
		{"a length of 4 GB", []byte{0, 0, 0, 0xab, 255, 255, 255, 255}, false},
	} {
		reader := HAPReader{File: bytes.NewReader(append([]byte("before"), tt.packet...))}
		blocks := make([]byte, len(testBlocks))
		err := reader.Read(blocks, BC1, int64(len("before")))
		if (err == nil) != tt.sound || tt.sound && !bytes.Equal(blocks, testBlocks) {
			t.Errorf("%s gives %q (%v)", tt.name, blocks, err)
		}
	}
}

// FuzzHAP checks that no packet makes the reader panic.
func FuzzHAP(f *testing.F) {
	f.Add(reorderedChunks(0))
	f.Fuzz(func(_ *testing.T, packet []byte) {
		reader := HAPReader{File: bytes.NewReader(packet)}
		_ = reader.Read(make([]byte, len(testBlocks)), BC1, 0) // Most are refused.
	})
}
