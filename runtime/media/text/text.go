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

	NoLigatures bool
	Axes        [MaxAxes]Axis // These overrule Weight and Italic.
	Justified   bool          // Lines are stretched to fill the Box or the Track.
	Box         Box
	Track       Track
}

// MaxAxes is how many axes of a variable font a Block can set.
const MaxAxes = 6

// Axis is a setting of a variable font. One whose Tag the font lacks has no effect.
type Axis struct {
	Tag   string // four characters, such as "wdth"
	Value float64
}

// Box is a rectangle, centred on a Block's anchor, in which its lines wrap. Text that is too long runs out of it.
type Box struct {
	Wraps         bool    // Without this there is no box.
	Width, Height float64 // in pixels
	Align         float64 // The share of the spare height that lies above the text.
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
	faults, l := b.check()
	faults.Overflows = b.overflows(l, width, height)
	return faults
}

// CheckFonts is Check without the test for Overflows, which takes time in proportion to the text.
func (b Block) CheckFonts() Faults {
	faults, _ := b.check()
	return faults
}

func (b Block) check() (Faults, *layout) {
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
	}, l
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
// The anchor of text on a track is the top left corner of the picture.
func (b Block) transform() canvas.Matrix {
	if b.Track.Curve != nil {
		return canvas.Identity().Scale(b.Size, b.Size)
	}
	return canvas.Identity().Translate(b.X, b.Y).Rotate(b.Rotation*math.Pi/180).Scale(b.Size, b.Size)
}
