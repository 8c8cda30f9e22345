package media

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"log"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"

	"github.com/weft/weft/assets"
)

// MaxTextLength is the most characters that are drawn.
const MaxTextLength = 20_000

// Text is lettering on a picture.
type Text struct {
	Text     string
	Font     string // families with commas between them, as in CSS
	Weight   float64
	Italic   bool
	Size     float64 // of the font, in pixels
	Leading  float64 // from one line to the next, in units of Size
	Tracking float64 // extra space between letters, likewise
	X, Y     float64 // the anchor, in pixels from the top left; the lines are centred on its height
	Align    float64 // the share of a line that lies left of the anchor
	Rotation float64 // about the anchor, in degrees clockwise
	Color    color.NRGBA
}

// TextFeed describes the texture for text on a picture of that size.
func TextFeed(width, height int) Source {
	return Source{Kind: TextSource, Width: width, Height: height, Format: byteFormat}
}

// shapingSize is the size at which text is shaped. It is scaled afterwards, so it looks the same at any size.
const shapingSize = 1024

// typesetter holds what is costly to make. It is for one goroutine at a time.
type typesetter struct {
	sync.Mutex
	fonts     *fontscan.FontMap
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	wrapper   shaping.LineWrapper
}

const fallbackFamily = "Roboto"

var sharedTypesetter = sync.OnceValue(func() *typesetter {
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	_ = fonts.UseSystemFonts("") // without any, the embedded fonts serve
	_ = fonts.AddFont(bytes.NewReader(assets.RegularFont), "regular", fallbackFamily)
	_ = fonts.AddFont(bytes.NewReader(assets.MediumFont), "medium", fallbackFamily)
	return &typesetter{fonts: fonts}
})

// FindFonts lists the system's fonts, which may take seconds the first time, so that DrawText need not.
func FindFonts() { sharedTypesetter() }

// HasFont reports whether this computer has one of the families in a Text's Font, or that asks for any of a kind.
func HasFont(list string) bool {
	return slices.ContainsFunc(families(list), func(family string) bool {
		always := []string{"", strings.ToLower(fallbackFamily), fontscan.Serif, fontscan.SansSerif, fontscan.Monospace, fontscan.Cursive, fontscan.Fantasy}
		if slices.Contains(always, strings.ToLower(family)) {
			return true
		}
		ts := sharedTypesetter()
		ts.Lock()
		defer ts.Unlock()
		_, found := ts.fonts.FindSystemFont(family)
		return found
	})
}

func families(list string) (names []string) {
	for family := range strings.SplitSeq(list, ",") {
		names = append(names, strings.Trim(family, ` "'`))
	}
	return names
}

// DrawText returns the texels of a TextFeed: with straight alpha, and the bottom row first.
func (s Source) DrawText(t Text) []byte {
	ts := sharedTypesetter()
	ts.Lock()
	defer ts.Unlock()
	query := fontscan.Query{Families: append(families(t.Font), fallbackFamily), Aspect: font.Aspect{Weight: font.Weight(t.Weight)}}
	if t.Italic {
		query.Aspect.Style = font.StyleItalic
	}
	ts.fonts.SetQuery(query)

	p := pen{Text: t, bounds: image.Rect(0, 0, s.Width, s.Height)}
	p.sin, p.cos = math.Sincos(t.Rotation * math.Pi / 180)
	p.texels = bytes.Repeat([]byte{t.Color.R, t.Color.G, t.Color.B, 0}, s.Width*s.Height)
	runes := []rune(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(t.Text))
	lines := strings.Split(string(runes[:min(len(runes), MaxTextLength)]), "\n")
	for i, line := range lines {
		p.line(ts.shape([]rune(line), t.Tracking), (float64(i)-float64(len(lines)-1)/2)*t.Leading)
	}
	return p.texels
}

// shape returns the runs of one line from left to right. They are valid until the next call.
func (ts *typesetter) shape(text []rune, tracking float64) shaping.Line {
	if len(text) == 0 {
		return nil
	}
	direction := directionOf(text)
	var runs []shaping.Output
	for _, input := range ts.segmenter.Split(shaping.Input{Text: text, RunEnd: len(text), Direction: direction, Size: fixed.I(shapingSize)}, ts.fonts) {
		runs = append(runs, ts.shaper.Shape(input))
	}
	shaping.AddSpacing(runs, text, 0, fixed.Int26_6(tracking*shapingSize*64))
	wrapped, _ := ts.wrapper.WrapParagraphF(shaping.WrapConfig{Direction: direction}, math.MaxInt32, text, shaping.NewSliceIterator(runs))
	for _, line := range wrapped {
		slices.SortFunc(line, func(a, b shaping.Output) int { return int(a.VisualIndex - b.VisualIndex) })
	}
	return slices.Concat(wrapped...)
}

// directionOf returns the direction of a line's first letter.
func directionOf(text []rune) di.Direction {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}
