package media

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"slices"
	"strings"

	"github.com/weft/weft/runtime/media/codecs"
	"github.com/weft/weft/runtime/media/colour"
)

// maxMetadataBytes bounds one item of metadata. The largest profiles for printing have about 4 MiB.
const maxMetadataBytes = 16 << 20

// metadata is what a picture's file says about how to show its pixels. What is damaged is left out.
type metadata struct {
	orientation
	declared colourSpace
	opaque   bool // it is known to have no transparency
}

// colourSpace is a file's declaration of its colours. Of the codes, the profile, and the chromaticities
// with the gamma, the first that it has counts. With none it is sRGB.
type colourSpace struct {
	codes          colour.Codes
	profile        string
	model          colour.Model
	chromaticities colour.Chromaticities
	gamma          float64
}

var conversions = cache[colourSpace, colour.Conversion]{budget: 8, cost: func(colour.Conversion) int { return 1 }}

// toSRGB returns nil if there is nothing to convert.
func (c colourSpace) toSRGB() colour.Conversion {
	convert, _ := conversions.get(c, func() (colour.Conversion, error) {
		switch {
		case c.codes != colour.Codes{}:
			return colour.FromCodes(c.codes), nil
		case c.profile != "":
			return colour.FromProfile([]byte(c.profile), c.model), nil
		}
		return colour.FromChromaticities(c.chromaticities, c.gamma), nil
	})
	return convert
}

func readMetadata(f *io.SectionReader, format string) metadata {
	m := metadata{declared: colourSpace{model: colour.RGB, chromaticities: colour.SRGB}}
	switch format {
	case "jpeg":
		m.readJPEG(f)
	case "png":
		m.readPNG(f)
	case "webp":
		m.readWebP(f)
	case "bmp":
		m.readBMP(f)
	case "tiff":
		m.orientation, m.declared.profile = readTIFF(f)
	}
	return m
}

func (m *metadata) readJPEG(f *io.SectionReader) {
	const app1, app2, maxPieces = 0xe1, 0xe2, 255
	var pieces []string // of the profile, each after its number and their count
	for segment := range codecs.JPEGSegments(io.NewSectionReader(f, 0, f.Size())) {
		if segment.Marker == codecs.MarkerScan {
			break
		}
		data := string(segment.Data)
		if segment.Marker == app1 && strings.HasPrefix(data, exifLabel) && m.orientation == 0 {
			m.readExif(data)
		}
		piece, isProfile := strings.CutPrefix(data, "ICC_PROFILE\x00")
		if segment.Marker == app2 && isProfile && len(piece) > 2 && len(pieces) < maxPieces {
			pieces = append(pieces, piece)
		}
	}
	slices.Sort(pieces)
	for i := range pieces {
		pieces[i] = pieces[i][2:]
	}
	m.opaque = true
	m.declared.profile = strings.Join(pieces, "")
}

// noChunk is the name that is read past the end of a file, or where a download stopped.
const noChunk = "\x00\x00\x00\x00"

func (m *metadata) readPNG(f *io.SectionReader) {
	const hasColour, hasAlpha, unit = 2, 4, 100_000
	number := func(at int64) int64 { return int64(binary.BigEndian.Uint32(bytesAt(f, at, 4))) }
	declared := &m.declared
	saysSRGB := false
	for at, name := int64(16), ""; name != "IDAT" && name != noChunk; at += number(at-8) + 12 {
		name = textAt(f, at-4, 4)
		switch name {
		case "IHDR":
			kind := bytesAt(f, at+9, 1)[0]
			m.opaque = kind&hasAlpha == 0
			if kind&hasColour == 0 {
				declared.model = colour.Grey
			}
		case "tRNS":
			m.opaque = false
		case "eXIf":
			m.readExif(textAt(f, at, number(at-8)))
		case "cICP":
			codes := bytesAt(f, at, 2)
			declared.codes = colour.Codes{Primaries: codes[0], Transfer: codes[1]}
		case "iCCP":
			_, packed, _ := strings.Cut(textAt(f, at, number(at-8)), "\x00\x00") // after its name and its method
			declared.profile = inflate(packed)
		case "sRGB":
			saysSRGB = true
		case "gAMA":
			if inverse := number(at); inverse > 0 {
				declared.gamma = unit / float64(inverse)
			}
		case "cHRM":
			for i := range int64(8) {
				declared.chromaticities[i/2][i%2] = float64(number(at+4*i)) / unit
			}
		}
	}
	if saysSRGB {
		declared.chromaticities, declared.gamma = colour.SRGB, 0
	}
}

func inflate(packed string) string {
	r, err := zlib.NewReader(strings.NewReader(packed))
	if err != nil {
		return ""
	}
	plain, _ := io.ReadAll(io.LimitReader(r, maxMetadataBytes)) // a profile that is cut short is refused later
	return string(plain)
}

func (m *metadata) readWebP(f *io.SectionReader) {
	for at, name := int64(12), ""; name != noChunk; {
		length := int64(binary.LittleEndian.Uint32(bytesAt(f, at+4, 4)))
		name = textAt(f, at, 4)
		switch name {
		case "ICCP":
			m.declared.profile = textAt(f, at+8, length)
		case "EXIF":
			m.readExif(textAt(f, at+8, length))
		}
		at += 8 + length + length&1
	}
}

func (m *metadata) readBMP(f *io.SectionReader) {
	const start, version5 = 14, 124
	header := bytesAt(f, start, version5)
	number := func(at int) int64 { return int64(binary.LittleEndian.Uint32(header[at:])) }
	if number(0) == version5 && bytes.HasPrefix(header[56:], []byte("DEBM")) {
		m.declared.profile = textAt(f, start+number(112), number(116))
	}
}

const exifLabel = "Exif\x00\x00"

func (m *metadata) readExif(exif string) {
	m.orientation, _ = readTIFF(strings.NewReader(strings.TrimPrefix(exif, exifLabel)))
}

// readTIFF looks in the first directory of a TIFF structure.
func readTIFF(f io.ReaderAt) (o orientation, profile string) {
	const orientationTag, profileTag, entrySize = 274, 34675, 12
	head := bytesAt(f, 0, 8)
	var order binary.ByteOrder = binary.BigEndian
	if head[0] == 'I' {
		order = binary.LittleEndian
	}
	at := int64(order.Uint32(head[4:]))
	count := int64(order.Uint16(bytesAt(f, at, 2)))
	for entry := range slices.Chunk(bytesAt(f, at+2, entrySize*count), entrySize) {
		switch tag := order.Uint16(entry); {
		case tag == orientationTag && order.Uint16(entry[8:]) <= 8:
			o = orientation(order.Uint16(entry[8:]))
		case tag == profileTag && profile == "":
			profile = textAt(f, int64(order.Uint32(entry[8:])), int64(order.Uint32(entry[4:])))
		}
	}
	return o, profile
}

func bytesAt(f io.ReaderAt, at, n int64) []byte {
	b := make([]byte, n)
	_, _ = f.ReadAt(b, at) // what cannot be read stays zero, which is no marker and no tag
	return b
}

// textAt is bytesAt for a length that the file gives.
func textAt(f io.ReaderAt, at, n int64) string {
	if n < 0 || n > maxMetadataBytes {
		return ""
	}
	return string(bytesAt(f, at, n))
}
