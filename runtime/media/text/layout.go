package text

import (
	"strings"
	"sync"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/segmenter"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/bidi"
)

const (
	// shapingSize is the size at which text is shaped. It is scaled afterwards, so it looks the same at any size.
	shapingSize = 1024
	// maxLayouts is how many layouts a typesetter remembers.
	maxLayouts = 64
	// maxTypesetters is how many sets of fonts are kept in memory.
	maxTypesetters = 6
)

// style is the part of a Block that decides its glyphs.
type style struct {
	font        string
	weight      float64
	italic      bool
	noLigatures bool
	axes        [MaxAxes]Axis
}

// layout is shaped text. It does not depend on a Block's size, place, spacing or colour, and it is never modified.
type layout struct {
	paragraphs               []paragraph
	missing                  []rune
	files                    []string // The font files that it uses.
	missingFont, damagedFont bool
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

func (b Block) style() style {
	return style{font: b.Font, weight: b.Weight, italic: b.Italic, noLigatures: b.NoLigatures, axes: b.Axes}
}

func (ts *typesetter) layout(b Block) *layout {
	key := layoutKey{drawnPart(b.Text), b.style()}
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
	breaks  segmenter.Segmenter
	words   int // the number of words so far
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
		b.result.paragraphs = append(b.result.paragraphs, b.paragraph([]rune(text)))
	}
	result := b.result
	return &result
}

func ems(length fixed.Int26_6) float64 { return float64(length) / 64 / shapingSize }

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
