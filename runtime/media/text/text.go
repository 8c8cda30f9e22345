// Package text shapes and draws lettering in the computer's fonts, and finds what would go wrong in doing so.
// Its functions may be called from any goroutine.
package text

import (
	"image/color"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/weft/weft/internal/canvas"
)

// MaxLength is the most characters of a Block that are drawn.
const MaxLength = 20_000

// Block is some lines of text, and their place on a picture.
type Block struct {
	Text     string
	Font     string // Families with commas between them, as in CSS.
	Files    *FontFiles
	Weight   float64
	Italic   bool
	Size     float64 // The size of the font, in pixels.
	Leading  float64 // The distance from one line to the next, in ems.
	Tracking float64 // Extra space between letters, in ems.
	X, Y     float64 // The anchor, in pixels from the top left. The lines are centred on its height.
	Align    float64 // The share of each line that lies left of the anchor.
	Rotation float64 // The turn about the anchor, in degrees clockwise.
	Color    color.NRGBA
}

// Faults are the ways in which a Block's picture differs from what was asked for.
// Their slices must not be modified.
type Faults struct {
	MissingFont   bool        // The computer has none of the families, so another is used.
	DamagedFont   bool        // A font cannot be read, so nothing is drawn.
	BadFiles      []FileFault // Those of its Files that cannot be used.
	MissingGlyphs []rune      // The characters that no font can draw, each once.
	TooLong       bool        // The text has more than MaxLength characters.
	Overflows     bool        // Part of the text lies outside the picture.
}

// Check returns the faults of the block on a picture of that size. It is cheap to repeat, and it looks for the
// computer's fonts only if the built-in font will not do.
func (b Block) Check(width, height int) Faults {
	ts := typesetterFor(b.Files, false)
	if !isBuiltin(b.Font) || ts.layout(b).missing != nil {
		ts = typesetterFor(b.Files, true)
	}
	l := ts.layout(b)
	return Faults{
		MissingFont:   l.missingFont,
		DamagedFont:   l.damagedFont,
		BadFiles:      ts.fonts.badFiles,
		MissingGlyphs: l.missing,
		TooLong:       utf8.RuneCountInString(b.Text) > MaxLength,
		Overflows:     b.overflows(l, width, height),
	}
}

// UsedFiles returns the paths of the font files that the block is drawn with. The built-in font has none.
func (b Block) UsedFiles() []string {
	return slices.Clone(typesetterFor(b.Files, true).layout(b).files)
}

// overflows reports whether some glyph reaches more than half a pixel beyond the picture.
func (b Block) overflows(l *layout, width, height int) bool {
	const margin = 0.5
	outside := func(path canvas.Path) bool {
		low, high := path.Extent()
		return min(low.X, low.Y) < -margin || high.X > float64(width)+margin || high.Y > float64(height)+margin
	}
	var path canvas.Path
	for g, m := range l.placed(b, canvas.Identity()) {
		path = g.appendBox(path[:0], m)
		if outside(path) && (g.colour != nil || outside(appendOutline(path[:0], g.outline, m))) {
			return true
		}
	}
	return false
}

// transform returns the transform from ems, measured from the anchor with y downward, to pixels.
func (b Block) transform() canvas.Matrix {
	return canvas.Identity().Translate(b.X, b.Y).Rotate(b.Rotation*math.Pi/180).Scale(b.Size, b.Size)
}
