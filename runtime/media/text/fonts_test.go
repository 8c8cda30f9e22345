package text

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unicode/utf16"

	"github.com/go-text/typesetting/font/opentype"
)

// The fonts in this file have 1000 units to the em, and reach from the baseline to the top of the em.

type (
	u8  uint8
	u24 uint32
	u32 uint32
)

// pack writes big-endian data. An int takes two bytes, and a string or a slice is copied.
func pack(fields ...any) (data []byte) {
	for _, field := range fields {
		switch v := field.(type) {
		case u8:
			data = append(data, byte(v))
		case int:
			data = binary.BigEndian.AppendUint16(data, uint16(v))
		case u24:
			data = append(data, byte(v>>16), byte(v>>8), byte(v))
		case u32:
			data = binary.BigEndian.AppendUint32(data, uint32(v))
		case string:
			data = append(data, v...)
		case []byte:
			data = append(data, v...)
		}
	}
	return data
}

func zeros(count int) []byte { return make([]byte, count) }

// The glyphs of every test font. Each is one em wide, and its outline is a rectangle.
const (
	barGlyph    = 1 + iota // The first tenth of the em.
	squareGlyph            // The whole em.
	leftGlyph              // The left half of the em.
	joinerGlyph            // Nothing.
	glyphCount
)

var glyphWidths = [glyphCount]int{barGlyph: 100, squareGlyph: 1000, leftGlyph: 500}

// testFont is a TrueType font with those glyphs, and any further tables.
type testFont struct {
	family string
	glyphs map[rune]int
	tables map[string][]byte
}

// write puts the font in a folder and returns its path.
func (f testFont) write(dir string) string {
	var glyf, loca, hmtx []byte
	for _, w := range glyphWidths {
		loca = pack(loca, u32(len(glyf)))
		hmtx = pack(hmtx, 1000, 0)
		if w > 0 {
			glyf = pack(glyf, 1, 0, 0, w, 1000, 3, 0, "\x01\x01\x01\x01", 0, 0, w, 0, 0, 1000, 0, -1000)
		}
	}
	var groups, name []byte
	for _, r := range slices.Sorted(maps.Keys(f.glyphs)) {
		groups = pack(groups, u32(r), u32(r), u32(f.glyphs[r]))
	}
	for _, unit := range utf16.Encode([]rune(f.family)) {
		name = pack(name, int(unit))
	}
	all := map[string][]byte{
		"head": pack(1, 0, zeros(8), u32(0x5f0f3cf5), 0, 1000, zeros(16), 0, 0, 1000, 1000, 0, 8, 2, 1, 0),
		"hhea": pack(1, 0, 1000, 0, 0, 1000, zeros(22), glyphCount),
		"maxp": pack(0, 0x5000, glyphCount),
		"cmap": pack(0, 1, 3, 10, u32(12), 12, 0, u32(16+len(groups)), u32(0), u32(len(f.glyphs)), groups),
		"name": pack(0, 1, 18, 3, 1, 0x409, 1, len(name), 0, name),
		"loca": pack(loca, u32(len(glyf))),
		"glyf": glyf,
		"hmtx": hmtx,
	}
	maps.Copy(all, f.tables)
	var tables []opentype.Table
	for _, tag := range slices.Sorted(maps.Keys(all)) {
		tables = append(tables, opentype.Table{Tag: opentype.MustNewTag(tag), Content: all[tag]})
	}
	path := filepath.Join(dir, f.family+".ttf")
	if err := os.WriteFile(path, opentype.WriteTTF(tables), 0o666); err != nil {
		panic(err)
	}
	return path
}

// project returns the fonts as a project's own.
func project(t *testing.T, fonts ...testFont) *FontFiles {
	t.Helper()
	var paths []string
	for _, f := range fonts {
		paths = append(paths, f.write(t.TempDir()))
	}
	return NewFontFiles(paths)
}

// variableFont has one axis. At one end of it, which is 1 or -1, the bar of an I is four times as wide.
func variableFont(axis string, low, normal, high, end int) testFont {
	deltas := pack(u8(0x47), 0, 0, 300, 300, 0, 0, 0, 0, u8(0x87)) // Four corners and four points for the metrics.
	variation := pack(1, 10, len(deltas)+1, 0xa000, end<<14, u8(0), deltas, u8(0))
	size := u32(len(variation))
	return testFont{family: "Test Variable", glyphs: map[rune]int{'I': barGlyph}, tables: map[string][]byte{
		"fvar": pack(1, 0, 16, 2, 1, 20, 0, 8, axis, low, 0, normal, 0, high, 0, 0, 256),
		"gvar": pack(1, 0, 1, 0, u32(44), glyphCount, 1, u32(44), u32(0), u32(0), size, size, size, size, variation),
	}}
}

var (
	red   = color.NRGBA{R: 255, A: 255}
	green = color.NRGBA{G: 255, A: 255}
	blue  = color.NRGBA{B: 255, A: 255}
)

// palette is a CPAL table of red and blue.
var palette = pack(0, 2, 1, 2, u32(14), 0, "\x00\x00\xff\xff", "\xff\x00\x00\xff")

// emojiFont draws each of its emoji as a square with tables. The sequence 👩‍🚀 becomes one square.
func emojiFont(family string, tables map[string][]byte) testFont {
	ligature := pack(1, 8, 1, 14, 1, 1, squareGlyph, 1, 4, squareGlyph, 3, joinerGlyph, squareGlyph)
	tables["GSUB"] = pack(1, 0, 10, 30, 44,
		1, "DFLT", 8, 4, 0, 0, 0xffff, 1, 0,
		1, "ccmp", 8, 0, 1, 0,
		1, 4, 4, 0, 1, 8, ligature)
	glyphs := map[rune]int{'\u200d': joinerGlyph}
	for _, r := range "😀👩🚀©\U000f0001" {
		glyphs[r] = squareGlyph
	}
	return testFont{family: family, glyphs: glyphs, tables: tables}
}

// layeredTables give the square a blue ground, with red over its left half, in version 0 of COLR.
func layeredTables() map[string][]byte {
	colr := pack(0, 1, u32(14), u32(20), 2, squareGlyph, 0, 2, squareGlyph, 1, leftGlyph, 0)
	return map[string][]byte{"CPAL": palette, "COLR": colr}
}

// paintedTables give the square a paint of version 1 of COLR.
func paintedTables(paint []byte) map[string][]byte {
	colr := pack(1, 0, zeros(10), u32(34), zeros(16), u32(1), squareGlyph, u32(10), paint)
	return map[string][]byte{"CPAL": palette, "COLR": colr}
}

func solidPaint(index int) []byte { return pack(u8(2), index, 1<<14) }

func glyphPaint(glyph int, fill []byte) []byte { return pack(u8(10), u24(6), glyph, fill) }

// gradientPaint fills the square from red to blue. The numbers are those of the gradient's format.
func gradientPaint(format, extend u8, numbers ...any) []byte {
	line := pack(extend, 2, 0, 0, 1<<14, 1<<14, 1, 1<<14)
	return glyphPaint(squareGlyph, pack(format, u24(4+2*len(numbers)), pack(numbers...), line))
}

// transformPaint transforms a red left half. The numbers are those of the transform's format.
func transformPaint(format u8, numbers ...any) []byte {
	return pack(format, u24(4+2*len(numbers)), pack(numbers...), glyphPaint(leftGlyph, solidPaint(0)))
}

// compositePaint puts a red left half and a blue square together.
func compositePaint(mode u8) []byte {
	source := glyphPaint(leftGlyph, solidPaint(0))
	return pack(u8(32), u24(8), mode, u24(8+len(source)), source, glyphPaint(squareGlyph, solidPaint(1)))
}

// squarePNG is 20 pixels a side. It is blue, with a red left half whose lowest quarter is green.
func squarePNG() []byte {
	picture := image.NewNRGBA(image.Rect(0, 0, 20, 20))
	draw.Draw(picture, picture.Rect, image.NewUniform(blue), image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 0, 10, 15), image.NewUniform(red), image.Point{}, draw.Src)
	draw.Draw(picture, image.Rect(0, 15, 10, 20), image.NewUniform(green), image.Point{}, draw.Src)
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return file.Bytes()
}

func sbixTables() map[string][]byte {
	glyph := pack(0, 0, "png ", squarePNG())
	start, end := u32(28), u32(28+len(glyph))
	return map[string][]byte{"sbix": pack(1, 1, u32(1), u32(12), 20, 72, start, start, start, end, end, end, glyph)}
}

func cbdtTables() map[string][]byte {
	file := squarePNG()
	glyph := pack(u8(20), u8(20), u8(0), u8(20), u8(20), u32(len(file)), file)
	strike := pack(u32(56), u32(24), u32(1), zeros(28), squareGlyph, squareGlyph, u8(20), u8(20), u8(32), u8(1))
	index := pack(squareGlyph, squareGlyph, u32(8), 1, 17, u32(4), u32(0), u32(len(glyph)))
	return map[string][]byte{"CBDT": pack(3, 0, glyph), "CBLC": pack(3, 0, u32(1), strike, index)}
}
