package text

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"

	"github.com/weft/weft/internal/canvas"
)

// paragraph is the shaped text between two line breaks that were typed. Its lengths are in ems.
type paragraph struct {
	clusters    []cluster // in reading order
	rightToLeft bool
	baseline    float64 // The distance down from the middle of a line.
}

// cluster is the smallest piece of text that can be moved alone: a letter with its marks, a ligature or an emoji.
type cluster struct {
	glyphs  []placedGlyph // those that have ink
	advance float64
	start   int // the index of its first character in the paragraph
	word    int // the number of its word in the whole text

	reversed bool // It runs against the direction of its paragraph.
	space    bool
	canBreak bool // A wrapped line may start with it.
	// These say which sides get half of the tracking, in a line that is neither wrapped nor on a track.
	trackedLeft, trackedRight bool
}

type placedGlyph struct {
	*glyph
	at canvas.Point // The offset from the left end of the cluster's baseline, with y downward.
}

const softHyphen = '\u00ad'

// withoutLigatures turns off the ligatures that are a matter of taste. Those that a script needs stay.
var withoutLigatures = []shaping.FontFeature{{Tag: opentype.MustNewTag("liga")}, {Tag: opentype.MustNewTag("clig")}}

func (b *layoutBuilder) paragraph(text []rune) paragraph {
	if len(text) == 0 {
		return paragraph{}
	}
	emoji := b.fonts.emojiFaces(text)
	direction := directionOf(text)
	runs := b.shape(text, emoji, direction)
	p := paragraph{rightToLeft: direction == di.DirectionRTL, baseline: baselineOf(runs, emoji, direction)}
	for i, run := range runs {
		clusters := b.clusters(text, run)
		if len(clusters) == 0 {
			continue
		}
		clusters[0].trackedLeft = i > 0
		clusters[len(clusters)-1].trackedRight = i < len(runs)-1
		for j := range clusters {
			clusters[j].reversed = run.Direction != direction
		}
		if run.Direction == di.DirectionRTL {
			slices.Reverse(clusters)
		}
		p.clusters = append(p.clusters, clusters...)
	}
	b.markWords(p.clusters, text)
	if len(runs) > 1 {
		p.trimFinalSpace()
	}
	return p
}

// shape returns the runs of a paragraph in reading order.
func (b *layoutBuilder) shape(text []rune, emoji []*font.Face, direction di.Direction) (runs []shaping.Output) {
	whole := shaping.Input{
		Text: withoutEmoji(text, emoji), RunEnd: len(text), Direction: direction, Size: fixed.I(shapingSize),
	}
	for _, run := range b.segmenter.Split(whole, b.fonts) {
		run.Text = text
		if b.noLigatures {
			run.FontFeatures = withoutLigatures
		}
		for _, piece := range splitAtEmoji(run, emoji) {
			b.prepare(piece.Face)
			runs = append(runs, b.shaper.Shape(piece))
		}
	}
	return runs
}

// baselineOf returns a paragraph's baseline. The leftmost run of letters sets it, so that an emoji before that run
// does not move the line.
func baselineOf(runs []shaping.Output, emoji []*font.Face, direction di.Direction) float64 {
	runs = slices.Clone(runs)
	isReversed := func(run shaping.Output) bool { return run.Direction != direction }
	orderVisually(runs, isReversed, direction == di.DirectionRTL)
	isLetters := func(run shaping.Output) bool { return emoji == nil || emoji[run.Runes.Offset] == nil }
	bounds := runs[max(slices.IndexFunc(runs, isLetters), 0)].LineBounds
	ascent, descent := ems(bounds.Ascent), ems(bounds.Descent)
	return (ascent + descent) / 2 / max(ascent-descent, 1)
}

// orderVisually takes the pieces of a line from reading order to their order from left to right. The library's line
// wrapper does that too, but its time grows with the square of the number of runs.
func orderVisually[T any](pieces []T, isReversed func(T) bool, rightToLeft bool) {
	start := 0 // The start of a stretch of pieces that go against the line's direction.
	for i := 0; i <= len(pieces); i++ {
		if i == len(pieces) || !isReversed(pieces[i]) {
			slices.Reverse(pieces[start:i])
			start = i + 1
		}
	}
	if rightToLeft {
		slices.Reverse(pieces)
	}
}

// clusters returns the clusters of a run from left to right.
func (b *layoutBuilder) clusters(text []rune, run shaping.Output) (all []cluster) {
	for _, shaped := range run.Glyphs {
		start := shaped.TextIndex()
		if len(all) == 0 || all[len(all)-1].start != start {
			isSpace := unicode.IsSpace(text[start])
			all = append(all, cluster{start: start, space: isSpace, trackedLeft: true, trackedRight: true})
		}
		c := &all[len(all)-1]
		g := b.glyph(run.Face, shaped.GlyphID)
		if shaped.GlyphID == 0 || g.unsupported {
			b.noteMissing(text[start:][:shaped.RunesCount()], run.Face, g.unsupported)
		}
		if g.hasInk() {
			c.glyphs = append(c.glyphs, placedGlyph{g, canvas.Pt(c.advance+ems(shaped.XOffset), -ems(shaped.YOffset))})
			c.space = false
		}
		c.advance += ems(shaped.Advance)
	}
	return all
}

// markWords finds where lines may break, and numbers the words. A word starts after a space or, in a script that is
// written without spaces, wherever a line may break.
func (b *layoutBuilder) markWords(clusters []cluster, text []rune) {
	canBreak := make([]bool, len(text))
	b.breaks.Init(text)
	for each := b.breaks.LineIterator(); each.Next(); {
		// No hyphen is drawn at the end of a line, so a soft hyphen must not break its word.
		start := each.Line().Offset
		canBreak[start] = start > 0 && text[start-1] != softHyphen
	}
	for i := range clusters {
		c := &clusters[i]
		c.canBreak = canBreak[c.start]
		if i == 0 || clusters[i-1].space || c.canBreak && !unicode.Is(unicode.Dash, text[c.start-1]) {
			b.words++
		}
		c.word = b.words
	}
}

// trimFinalSpace takes away the width of a space that ends the paragraph.
func (p *paragraph) trimFinalSpace() {
	if len(p.clusters) == 0 {
		return
	}
	if last := &p.clusters[len(p.clusters)-1]; last.space && !last.reversed {
		last.advance = 0
		last.trackedLeft = false
		last.trackedRight = false
	}
}
