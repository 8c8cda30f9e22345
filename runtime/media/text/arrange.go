package text

import (
	"iter"
	"math"

	"github.com/weft/weft/internal/canvas"
)

// This file breaks shaped text into lines, and gives each cluster its place. It shapes nothing.

// letter is a cluster that has a place. Its lengths are in ems from the block's anchor, with y downward. On a track,
// x runs along the curve and baseline is the distance from it.
type letter struct {
	*cluster
	x, baseline float64 // x is its left edge.
	line        int
}

// line is a part of a paragraph.
type line struct {
	*paragraph
	from, to int  // the range of its clusters
	last     bool // It ends its paragraph.
}

// arrange appends the clusters of a block, line by line and from left to right.
func (l *layout) arrange(letters []letter, b Block) []letter {
	var lines []line
	for i := range l.paragraphs {
		lines = l.paragraphs[i].appendLines(lines, b)
	}
	first := -float64(len(lines)-1) / 2 * b.Leading // the middle of the first line
	if b.Box.Wraps {
		// The first line and the last each take one em, whatever the leading.
		spare := b.Box.Height/b.Size - (1 - 2*first)
		first += (b.Box.Align - 0.5) * spare
	}
	for i, ln := range lines {
		baseline := first + float64(i)*b.Leading + ln.baseline
		if b.Track.Curve != nil {
			baseline = float64(i)*b.Leading - b.Track.Lift
		}
		start := len(letters)
		for j := ln.from; j < ln.to; j++ {
			letters = append(letters, letter{cluster: &ln.clusters[j], baseline: baseline, line: i})
		}
		orderVisually(letters[start:], func(l letter) bool { return l.reversed }, ln.rightToLeft)
		ln.space(letters[start:], b)
	}
	return letters
}

// room returns the length in ems within which a block's lines are aligned. It is 0 for text at a point.
func (b Block) room() float64 {
	switch {
	case b.Track.Curve != nil:
		return b.Track.Curve.length() / b.Size
	case b.Box.Wraps:
		return b.Box.Width / b.Size
	}
	return 0
}

// appendLines breaks a paragraph into lines, each as long as will fit. A word that is too long for a line is broken
// between letters.
func (p *paragraph) appendLines(lines []line, b Block) []line {
	if !b.Box.Wraps {
		return append(lines, line{paragraph: p, to: len(p.clusters), last: true})
	}
	room := b.room() + 1e-9
	for from := 0; ; {
		end := p.lineEnd(from, room, b.Tracking)
		ln := line{paragraph: p, from: from, to: end, last: end == len(p.clusters)}
		for ln.to > from && p.clusters[ln.to-1].space {
			ln.to--
		}
		lines = append(lines, ln)
		if ln.last {
			return lines
		}
		from = end
	}
}

// lineEnd returns the index of the cluster that starts the next line. Spaces may hang past the end of a line.
func (p *paragraph) lineEnd(from int, room, tracking float64) int {
	width := -tracking
	lastBreak := 0
	for i := from; i < len(p.clusters); i++ {
		c := &p.clusters[i]
		if c.canBreak {
			lastBreak = i
		}
		width += c.advance + tracking
		switch {
		case width <= room || c.space || i == from:
		case lastBreak > from:
			return lastBreak
		default:
			return i
		}
	}
	return len(p.clusters)
}

// space sets the x of the line's letters, which are in order from left to right.
func (ln line) space(letters []letter, b Block) {
	room := b.room()
	half := b.Tracking / 2
	atPoint := b.Track.Curve == nil && !b.Box.Wraps
	width := 0.0
	for i := range letters {
		l := &letters[i]
		if atPoint && l.trackedLeft || !atPoint && i > 0 {
			width += half
		}
		l.x = width
		width += l.advance
		if atPoint && l.trackedRight || !atPoint && i < len(letters)-1 {
			width += half
		}
	}
	align := b.Align
	switch {
	case !b.Justified || atPoint:
	case b.Track.Curve != nil:
		gaps := len(letters) - 1
		if b.Track.Curve.closed {
			gaps++ // The last letter is as far from the first as from its other neighbour.
			width += b.Tracking
		}
		widen(letters, (room-width)/float64(max(gaps, 1)), func(letter) bool { return true })
		align = 0
	case !ln.last && len(letters) > 1:
		justify(letters, room-width)
		align = 0
	case ln.rightToLeft:
		align = 1
	default:
		align = 0
	}
	for i := range letters {
		letters[i].x += align*(room-width) - room/2
	}
}

// justify shares spare width among the spaces of a line or, if it has none, among its letters.
func justify(letters []letter, spare float64) {
	spaces := 0
	for _, l := range letters[:len(letters)-1] {
		if l.space {
			spaces++
		}
	}
	if spaces > 0 {
		widen(letters, spare/float64(spaces), func(l letter) bool { return l.space })
		return
	}
	// A single word keeps its own spacing, unless its script allows a break between any two letters.
	gaps := 0
	for _, l := range letters[1:] {
		if l.canBreak {
			gaps++
		}
	}
	if 2*gaps >= len(letters) {
		widen(letters, spare/float64(len(letters)-1), func(letter) bool { return true })
	}
}

// widen adds a gap after each letter that is chosen.
func widen(letters []letter, gap float64, chosen func(letter) bool) {
	shift := 0.0
	for i := range letters {
		letters[i].x += shift
		if chosen(letters[i]) {
			shift += gap
		}
	}
}

// pose is a point on a baseline, in ems from the block's anchor, with the unit vector along that baseline.
type pose struct{ at, direction canvas.Point }

// offset returns the point at an offset in the pose's own axes.
func (p pose) offset(by canvas.Point) canvas.Point {
	return p.at.Add(p.direction.Mul(by.X)).Add(canvas.Pt(-p.direction.Y, p.direction.X).Mul(by.Y))
}

// poseOf returns the pose of the middle of a stretch of baseline.
func (b *Block) poseOf(left, right, baseline float64) pose {
	if b.Track.Curve == nil {
		return pose{canvas.Pt((left+right)/2, baseline), canvas.Pt(1, 0)}
	}
	p := b.Track.poseOf(left*b.Size, right*b.Size, b.Size/8)
	p.at = p.at.Mul(1 / b.Size)
	p.at = p.offset(canvas.Pt(0, baseline))
	return p
}

// origins yields each of a letter's glyphs with the pose of its origin.
func (b *Block) origins(l letter) iter.Seq2[*glyph, pose] {
	return func(yield func(*glyph, pose) bool) {
		middle := b.poseOf(l.x, l.x+l.advance, l.baseline)
		for _, g := range l.glyphs {
			if !yield(g.glyph, pose{middle.offset(canvas.Pt(g.at.X-l.advance/2, g.at.Y)), middle.direction}) {
				return
			}
		}
	}
}

// placed yields each glyph that has ink, with the transform from its font's units to pixels and then through m.
func (l *layout) placed(b Block, m canvas.Matrix) iter.Seq2[*glyph, canvas.Matrix] {
	return func(yield func(*glyph, canvas.Matrix) bool) {
		if math.Abs(b.Size) < minSize {
			return
		}
		m := m.Mul(b.transform())
		for _, each := range l.arrange(nil, b) {
			for g, p := range b.origins(each) {
				d := p.direction
				local := canvas.Matrix{XX: d.X, YX: d.Y, XY: -d.Y, YY: d.X, DX: p.at.X, DY: p.at.Y}
				if !yield(g, m.Mul(local).Mul(g.toEms())) {
					return
				}
			}
		}
	}
}

// toEms returns the transform from the glyph's units to ems with y downward.
func (g *glyph) toEms() canvas.Matrix {
	return canvas.Identity().Scale(1/g.unitsPerEm, -1/g.unitsPerEm)
}
