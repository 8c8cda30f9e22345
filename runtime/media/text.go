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
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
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

// DrawText returns the texels of a TextFeed: with straight alpha, and the bottom row first.
func (s Source) DrawText(t Text) []byte {
	ts := sharedTypesetter()
	ts.Lock()
	defer ts.Unlock()
	query := fontscan.Query{Aspect: font.Aspect{Weight: font.Weight(t.Weight)}}
	for family := range strings.SplitSeq(t.Font+","+fallbackFamily, ",") {
		query.Families = append(query.Families, strings.Trim(family, ` "'`))
	}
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

// pen draws glyphs. It measures from the anchor, in units of the font's size, with y downward.
type pen struct {
	Text
	sin, cos float64
	bounds   image.Rectangle
	texels   []byte
	raster   vector.Rasterizer
}

func ems(length fixed.Int26_6) float64 { return float64(length) / 64 / shapingSize }

// line draws runs with their middle at a height.
func (p *pen) line(runs shaping.Line, middle float64) {
	x := 0.0
	for _, run := range runs {
		x -= p.Align * ems(run.Advance)
	}
	for _, run := range runs {
		ascent, descent := ems(runs[0].LineBounds.Ascent), ems(runs[0].LineBounds.Descent)
		baseline := middle + (ascent+descent)/2/max(ascent-descent, 1)
		for _, g := range run.Glyphs {
			if outline, ok := run.Face.GlyphDataOutline(g.GlyphID); ok {
				p.glyph(outline.Segments, x+ems(g.XOffset), baseline-ems(g.YOffset), float64(run.Face.Upem()))
			}
			x += ems(g.Advance)
		}
	}
}

// glyph adds one outline to the coverage so far. unit is the size of the font in the outline's measure.
func (p *pen) glyph(outline []font.Segment, x, y, unit float64) {
	var box image.Rectangle
	outline = slices.Clone(outline)
	for i := range outline {
		points := outline[i].ArgsSlice()
		for j, point := range points {
			u, v := p.Size*(x+float64(point.X)/unit), p.Size*(y-float64(point.Y)/unit)
			u, v = p.X+u*p.cos-v*p.sin, float64(p.bounds.Dy())-(p.Y+u*p.sin+v*p.cos)
			if !(math.Abs(u)+math.Abs(v) < 1<<20) {
				return // far beyond any picture
			}
			points[j] = font.SegmentPoint{X: float32(u), Y: float32(v)}
			box = box.Union(image.Rect(int(u)-1, int(v)-1, int(u)+2, int(v)+2))
		}
	}
	if box = box.Intersect(p.bounds); box.Empty() {
		return
	}
	mask := p.fill(outline, box)
	for i, cover := range mask.Pix {
		if cover > 0 {
			alpha := &p.texels[4*((box.Min.Y+i/mask.Stride)*p.bounds.Dx()+box.Min.X+i%mask.Stride)+3]
			*alpha = uint8(min(int(*alpha)+int(cover)*int(p.Color.A)/255, int(p.Color.A))) // so that joined letters show no seam
		}
	}
}

// fill returns how much of each pixel of a box an outline covers.
func (p *pen) fill(outline []font.Segment, box image.Rectangle) *image.Alpha {
	r, left, top := &p.raster, float32(box.Min.X), float32(box.Min.Y)
	r.Reset(box.Dx(), box.Dy())
	for _, segment := range outline {
		switch a := segment.Args; segment.Op {
		case opentype.SegmentOpMoveTo:
			r.ClosePath()
			r.MoveTo(a[0].X-left, a[0].Y-top)
		case opentype.SegmentOpLineTo:
			r.LineTo(a[0].X-left, a[0].Y-top)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(a[0].X-left, a[0].Y-top, a[1].X-left, a[1].Y-top)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(a[0].X-left, a[0].Y-top, a[1].X-left, a[1].Y-top, a[2].X-left, a[2].Y-top)
		}
	}
	r.ClosePath()
	mask := image.NewAlpha(r.Bounds())
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}
