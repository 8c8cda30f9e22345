package text

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"

	"github.com/weft/weft/internal/canvas"
)

const (
	// shapingSize is the size at which text is shaped. It is scaled afterwards, so it looks the same at any size.
	shapingSize = 1024
	// maxLayouts is how many layouts a typesetter remembers.
	maxLayouts = 64
	// maxTypesetters is how many sets of fonts are kept in memory.
	maxTypesetters = 6
)

// style is the part of a Block that decides its glyphs and their spacing.
type style struct {
	font             string
	weight, tracking float64
	italic           bool
}

// layout is shaped text. It does not depend on a Block's size, place or colour, and it is never modified.
type layout struct {
	lines                    []line
	missing                  []rune
	files                    []string // The font files that it uses.
	missingFont, damagedFont bool
}

// line is one line of a layout. Its lengths are in ems.
type line struct {
	glyphs   []placedGlyph
	width    float64
	baseline float64 // The distance down from the middle of the line.
}

type placedGlyph struct {
	*glyph
	at canvas.Point // The offset from the left end of the baseline, with y downward.
}

// placed yields each glyph that has ink, with the transform from its font's units to pixels and then through m.
func (l *layout) placed(b Block, m canvas.Matrix) iter.Seq2[*glyph, canvas.Matrix] {
	return func(yield func(*glyph, canvas.Matrix) bool) {
		m := m.Mul(b.transform())
		for i, line := range l.lines {
			middle := (float64(i) - float64(len(l.lines)-1)/2) * b.Leading
			start := m.Translate(-b.Align*line.width, middle+line.baseline)
			for _, g := range line.glyphs {
				if !yield(g.glyph, start.Translate(g.at.X, g.at.Y).Scale(1/g.unitsPerEm, -1/g.unitsPerEm)) {
					return
				}
			}
		}
	}
}

// typesetter shapes text in a set of fonts, and remembers the results.
type typesetter struct {
	mu        sync.Mutex
	fonts     *fontSet
	segmenter shaping.Segmenter
	shaper    shaping.HarfbuzzShaper
	layouts   map[layoutKey]*layout
}

type layoutKey struct {
	text string
	style
}

type typesetterKey struct {
	files  string // The Version of the project's fonts.
	system bool
}

// typesetters holds those that were used lately. Each function makes its typesetter when it is first called.
var typesetters struct {
	sync.Mutex
	byKey map[typesetterKey]func() *typesetter
}

// typesetterFor returns the typesetter for a project's fonts, with or without the computer's.
func typesetterFor(files *FontFiles, system bool) *typesetter {
	if files == nil {
		files = &FontFiles{}
	}
	key := typesetterKey{files.Version, system}
	typesetters.Lock()
	get, ok := typesetters.byKey[key]
	if !ok {
		if typesetters.byKey == nil || len(typesetters.byKey) >= maxTypesetters {
			typesetters.byKey = map[typesetterKey]func() *typesetter{}
		}
		get = sync.OnceValue(func() *typesetter { return &typesetter{fonts: newFontSet(files.Paths, system)} })
		typesetters.byKey[key] = get
	}
	typesetters.Unlock()
	return get()
}

// FindFonts reads a project's fonts and lists the computer's. That may take seconds the first time,
// and Block.Draw need not wait for it afterwards.
func FindFonts(files *FontFiles) { typesetterFor(files, true) }

func (ts *typesetter) layout(b Block) *layout {
	key := layoutKey{drawnPart(b.Text), style{font: b.Font, weight: b.Weight, tracking: b.Tracking, italic: b.Italic}}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if l, ok := ts.layouts[key]; ok {
		return l
	}
	if ts.layouts == nil || len(ts.layouts) >= maxLayouts {
		ts.layouts = map[layoutKey]*layout{}
	}
	l := ts.newLayout(key)
	ts.layouts[key] = l
	return l
}

// drawnPart returns the first MaxLength characters of text.
func drawnPart(text string) string {
	count := 0
	for i := range text {
		if count == MaxLength {
			return text[:i]
		}
		count++
	}
	return text
}

// layoutBuilder is the state of a typesetter while it makes one layout.
type layoutBuilder struct {
	*typesetter
	style
	result  layout
	glyphs  map[*font.Face]map[font.GID]*glyph // It has an entry for each face whose axes have been set.
	missing map[rune]bool
}

var whitespace = strings.NewReplacer("\r\n", "\n", "\t", "    ")

func (ts *typesetter) newLayout(key layoutKey) (l *layout) {
	// The font library panics on some damaged fonts, and the editor's own process checks text.
	defer func() {
		if recover() != nil {
			l = &layout{damagedFont: true}
		}
	}()
	ts.fonts.choose(key.style)
	b := layoutBuilder{
		typesetter: ts, style: key.style, result: layout{missingFont: !ts.fonts.hasAny(key.font)},
		glyphs: map[*font.Face]map[font.GID]*glyph{}, missing: map[rune]bool{},
	}
	for text := range strings.SplitSeq(whitespace.Replace(key.text), "\n") {
		b.result.lines = append(b.result.lines, b.line([]rune(text)))
	}
	result := b.result
	return &result
}

func ems(length fixed.Int26_6) float64 { return float64(length) / 64 / shapingSize }

func (b *layoutBuilder) line(text []rune) line {
	if len(text) == 0 {
		return line{}
	}
	emoji := b.fonts.emojiFaces(text)
	runs := b.shape(text, emoji)
	// The first run of letters sets the baseline, so that an emoji before it does not move the line.
	isLetters := func(run shaping.Output) bool { return emoji == nil || emoji[run.Runes.Offset] == nil }
	bounds := runs[max(slices.IndexFunc(runs, isLetters), 0)].LineBounds
	ascent, descent := ems(bounds.Ascent), ems(bounds.Descent)
	l := line{baseline: (ascent + descent) / 2 / max(ascent-descent, 1)}
	for _, run := range runs {
		for _, shaped := range run.Glyphs {
			g := b.glyph(run.Face, shaped.GlyphID)
			if shaped.GlyphID == 0 || g.unsupported {
				b.noteMissing(text[shaped.TextIndex():][:shaped.RunesCount()], run.Face, g.unsupported)
			}
			if g.hasInk() {
				at := canvas.Pt(l.width+ems(shaped.XOffset), -ems(shaped.YOffset))
				l.glyphs = append(l.glyphs, placedGlyph{g, at})
			}
			l.width += ems(shaped.Advance)
		}
	}
	return l
}

// shape returns the runs of one line from left to right.
func (b *layoutBuilder) shape(text []rune, emoji []*font.Face) shaping.Line {
	direction := directionOf(text)
	whole := shaping.Input{
		Text: withoutEmoji(text, emoji), RunEnd: len(text), Direction: direction, Size: fixed.I(shapingSize),
	}
	var runs []shaping.Output
	for _, run := range b.segmenter.Split(whole, b.fonts) {
		run.Text = text
		for _, piece := range splitAtEmoji(run, emoji) {
			b.prepare(piece.Face)
			runs = append(runs, b.shaper.Shape(piece))
		}
	}
	shaping.AddSpacing(runs, text, 0, fixed.Int26_6(b.tracking*shapingSize*64))
	orderVisually(runs, direction)
	if len(runs) > 1 {
		trimFinalSpace(runs, direction, text)
	}
	return runs
}

// orderVisually puts the runs of a line in order from left to right. The library's line wrapper does that too,
// but its time grows with the square of the number of runs.
func orderVisually(runs shaping.Line, direction di.Direction) {
	start := 0 // The start of a stretch of runs that go against the line's direction.
	for i := 0; i <= len(runs); i++ {
		if i == len(runs) || runs[i].Direction == direction {
			slices.Reverse(runs[start:i])
			start = i + 1
		}
	}
	if direction == di.DirectionRTL {
		slices.Reverse(runs)
	}
}

// trimFinalSpace takes away the width of a space that ends a line. The runs are in order from left to right.
func trimFinalSpace(runs shaping.Line, direction di.Direction, text []rune) {
	glyphs := runs[len(runs)-1].Glyphs
	final := len(glyphs) - 1
	if direction == di.DirectionRTL {
		glyphs, final = runs[0].Glyphs, 0
	}
	if len(glyphs) > 0 && unicode.IsSpace(text[glyphs[final].TextIndex()]) {
		glyphs[final].Advance = 0
	}
}

// prepare sets a face's axes, the first time that the layout uses it.
func (b *layoutBuilder) prepare(face *font.Face) {
	if b.glyphs[face] != nil {
		return
	}
	b.glyphs[face] = map[font.GID]*glyph{}
	if file := b.fonts.file(face); file != "" {
		b.result.files = append(b.result.files, file)
	}
	if vary(face, b.style) {
		// A shaper remembers a face's substitutions, although a variable font may change them along its axes.
		b.shaper = shaping.HarfbuzzShaper{}
	}
}

func (b *layoutBuilder) glyph(face *font.Face, id font.GID) *glyph {
	g, ok := b.glyphs[face][id]
	if !ok {
		g = loadGlyph(face, id)
		b.glyphs[face][id] = g
	}
	return g
}

// noteMissing records the characters of a cluster that a face lacks, or else all of them.
func (b *layoutBuilder) noteMissing(cluster []rune, face *font.Face, all bool) {
	for _, r := range cluster {
		if !b.missing[r] && !harfbuzz.IsDefaultIgnorable(r) && (all || !hasGlyph(face, r)) {
			b.missing[r] = true
			b.result.missing = append(b.result.missing, r)
		}
	}
}

// directionOf returns the direction of a line's first letter.
func directionOf(text []rune) di.Direction {
	for _, r := range text {
		properties, _ := bidi.LookupRune(r)
		switch properties.Class() {
		case bidi.L:
			return di.DirectionLTR
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		}
	}
	return di.DirectionLTR
}
