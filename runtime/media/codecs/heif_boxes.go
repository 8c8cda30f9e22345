//go:build !windows || imagelibs

package codecs

import (
	"bytes"
	"encoding/binary"
)

// metaBox returns the box that describes a HEIF file's pictures, or nil.
func metaBox(file []byte) []byte {
	for len(file) >= 8 {
		size := int(binary.BigEndian.Uint32(file))
		if size < 8 || size > len(file) {
			break
		}
		if string(file[4:8]) == "meta" {
			return file[:size]
		}
		file = file[size:]
	}
	return nil
}

// hasHalvedChroma reports whether the first decoder configuration in a file, which writers give to the main picture,
// is for 4:2:0. Versions of the library that do not upsample smoothly have no call that tells this.
func hasHalvedChroma(file []byte) bool {
	meta := metaBox(file)
	if _, config, ok := bytes.Cut(meta, []byte("av1C\x81")); ok && len(config) > 1 {
		const monochromeAndHalved, halved = 0x1c, 0x0c
		return config[1]&monochromeAndHalved == halved
	}
	const chromaFormatAt, halved = 15, 1
	_, config, _ := bytes.Cut(meta, []byte("hvcC\x01"))
	return len(config) > chromaFormatAt && config[chromaFormatAt]&3 == halved
}

// takeOrientation returns the orientation of an AVIF, as Exif numbers it, and erases it from the file. Versions of
// libavif give it to each tile as well as to the whole, or to the colours and not to alpha, and libheif would follow
// them to the letter. For other files it returns 0, and leaves the turning to the library.
func takeOrientation(file []byte) int {
	const (
		rotationBox = "\x00\x00\x00\x09irot"
		mirrorBox   = "\x00\x00\x00\x09imir"
		neutralBox  = "\x00\x00\x00\x09a1op" // as long as those, and with a value of 0 it states a default
	)
	meta := metaBox(file)
	count := func(text string) int { return bytes.Count(meta, []byte(text)) }
	_, afterRotation, _ := bytes.Cut(meta, []byte(rotationBox))
	cropsLater := bytes.Contains(afterRotation, []byte("clap"))
	if count("av1C") == 0 || count(rotationBox) > 1 || count(mirrorBox) > 1 || cropsLater {
		return 0
	}
	take := func(box, replacement string) (value byte, found bool) {
		at := bytes.Index(meta, []byte(box))
		if at < 0 || at+len(box) == len(meta) {
			return 0, false
		}
		value = meta[at+len(box)]
		copy(meta[at:], replacement+"\x00")
		return value, true
	}
	quarters, _ := take(rotationBox, rotationBox) // anticlockwise, and before any mirroring
	switch axis, mirrored := take(mirrorBox, neutralBox); {
	case !mirrored:
		return [...]int{1, 8, 3, 6}[quarters&3]
	case axis&1 == 0: // the top and the bottom change places
		return [...]int{4, 5, 2, 7}[quarters&3]
	}
	return [...]int{2, 7, 4, 5}[quarters&3]
}
