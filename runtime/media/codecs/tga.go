package codecs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/weft/weft/runtime/media/colour"
)

// TGAHeaderSize is the length of the header with which a TGA file starts.
const TGAHeaderSize = 18

// The kinds of picture in a TGA file. tgaRuns is added for one that is coded in runs.
const (
	tgaMapped = 1
	tgaColour = 2
	tgaGrey   = 3
	tgaRuns   = 8
)

// tgaHeader has the layout that the file gives it.
type tgaHeader struct {
	IDLength, HasMap, Kind uint8
	MapFirst, MapLength    uint16
	MapBits                uint8
	_                      [2]uint16
	Width, Height          uint16
	Bits, Descriptor       uint8
}

func parseTGAHeader(head []byte) (h tgaHeader, ok bool) {
	if _, err := binary.Decode(head, binary.LittleEndian, &h); err != nil {
		return h, false
	}
	isColour := func(bits uint8) bool { return bits == 15 || bits == 16 || bits == 24 || bits == 32 }
	switch h.Kind &^ tgaRuns {
	case tgaMapped:
		ok = h.HasMap == 1 && isColour(h.MapBits) && (h.Bits == 8 || h.Bits == 16)
	case tgaColour:
		ok = isColour(h.Bits)
	case tgaGrey:
		ok = h.Bits == 8 || h.Bits == 16
	}
	const interleaving = 0xc0
	return h, ok && h.HasMap <= 1 && h.Width > 0 && h.Height > 0 && h.Descriptor&interleaving == 0
}

// ReadTGAHeader reports whether head is the start of a TGA file. The format has no signature, so this holds only if
// every field has a value that the format allows.
func ReadTGAHeader(head []byte) (Header, bool) {
	h, ok := parseTGAHeader(head)
	corner := h.Descriptor >> 4 & 3 // of the first pixel: bottom left, bottom right, top left or top right
	return Header{
		Width: int(h.Width), Height: int(h.Height), Orientation: [...]int{4, 3, 1, 2}[corner],
		Opaque: !h.hasAlpha(), Model: colour.RGB,
	}, ok
}

func (h tgaHeader) alphaBits() uint8 { return h.Descriptor & 0xf }

func (h tgaHeader) hasAlpha() bool {
	bits := h.Bits
	if h.Kind&^tgaRuns == tgaMapped {
		bits = h.MapBits
	}
	return bits == 32 || bits == 16 && (h.alphaBits() > 0 || h.Kind&^tgaRuns == tgaGrey)
}

// DecodeTGA decodes a whole file. Check the size first.
func DecodeTGA(file []byte) (Raster, error) {
	h, ok := parseTGAHeader(file)
	if !ok {
		return Raster{}, errors.New("its header is not valid")
	}
	size, mapSize := int(h.Bits+7)/8, (int(h.MapBits)+7)/8
	mapAt := TGAHeaderSize + int(h.IDLength)
	dataAt := mapAt + int(h.HasMap)*int(h.MapLength)*mapSize
	length := int(h.Width) * int(h.Height) * size
	data := file[min(dataAt, len(file)):]
	if h.Kind&tgaRuns != 0 {
		data = expandRuns(data, size, length)
	}
	if len(data) < length {
		return Raster{}, errCutShort
	}
	data = data[:length]
	if h.Kind&^tgaRuns == tgaMapped {
		table := slices.Concat(make([]byte, int(h.MapFirst)*mapSize), file[mapAt:dataAt])
		data = lookUp(data, size, table, mapSize)
		if data == nil {
			return Raster{}, errors.New("a pixel is not in its colour map")
		}
		size = mapSize
	}
	if size == 2 && h.Kind&^tgaRuns != tgaGrey {
		data, size = widen555(data), 4
	}
	return h.raster(data, size, tgaAlphaKind(file)), nil
}

// What the extension area of a TGA file may say of its alpha. Many writers leave the field at 0, whatever they store.
const (
	tgaAlphaIgnored       = 1
	tgaAlphaUndefined     = 2
	tgaAlphaPremultiplied = 4
)

// raster describes pixels of grey or of blue, green and red, which alpha may follow.
func (h tgaHeader) raster(data []byte, size int, alphaKind byte) Raster {
	channels := Interleaved(data, int(h.Width)*size, size)
	r := Raster{Width: int(h.Width), Height: int(h.Height), Bits: 8, Colours: channels[:1]}
	if size >= 3 {
		r.Colours = []Channel{channels[2], channels[1], channels[0]}
	}
	// Some writers store alpha and do not declare it, and others store an unused byte of zero.
	used := h.hasAlpha() && h.alphaBits() > 0
	for at := size - 1; h.hasAlpha() && !used && at < len(data); at += size {
		used = data[at] != 0
	}
	if used && alphaKind != tgaAlphaIgnored && alphaKind != tgaAlphaUndefined {
		r.Alpha = channels[size-1]
		r.Premultiplied = alphaKind == tgaAlphaPremultiplied
	}
	return r
}

func tgaAlphaKind(file []byte) byte {
	const footerSize, kindAt = 26, 494
	if len(file) < footerSize || !bytes.HasSuffix(file, []byte("TRUEVISION-XFILE.\x00")) {
		return 0
	}
	extension := int(binary.LittleEndian.Uint32(file[len(file)-footerSize:]))
	if extension == 0 || extension+kindAt >= len(file) {
		return 0
	}
	return file[extension+kindAt]
}

// expandRuns returns about length bytes of pixels of that size, or fewer if the data stops short.
func expandRuns(data []byte, size, length int) []byte {
	const longestRun = 128
	pixels := make([]byte, 0, min(length, longestRun*len(data))+longestRun*size)
	for len(pixels) < length && len(data) > size {
		count, repeated := int(data[0]&0x7f)+1, data[0]&0x80 != 0
		data = data[1:]
		if repeated {
			for range count {
				pixels = append(pixels, data[:size]...)
			}
			data = data[size:]
		} else {
			stored := min(count*size, len(data))
			pixels = append(pixels, data[:stored]...)
			data = data[stored:]
		}
	}
	return pixels
}

// lookUp replaces indices with the entries of a table. It returns nil if one lies outside it.
func lookUp(indices []byte, indexSize int, table []byte, entrySize int) []byte {
	pixels := make([]byte, 0, len(indices)/indexSize*entrySize)
	for index := range slices.Chunk(indices, indexSize) {
		at := int(index[0])
		if indexSize == 2 {
			at = int(binary.LittleEndian.Uint16(index))
		}
		if (at+1)*entrySize > len(table) {
			return nil
		}
		pixels = append(pixels, table[at*entrySize:][:entrySize]...)
	}
	return pixels
}

// widen555 turns pixels with five bits for each colour and one for alpha into pixels with a byte for each.
func widen555(data []byte) []byte {
	widen := func(bits uint16) byte { return byte((bits&31*255 + 15) / 31) }
	pixels := make([]byte, 0, 2*len(data))
	for pair := range slices.Chunk(data, 2) {
		p := binary.LittleEndian.Uint16(pair)
		pixels = append(pixels, widen(p), widen(p>>5), widen(p>>10), byte(p>>15*255))
	}
	return pixels
}
