package plan

import (
	"maps"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/media/text"
)

// The values of the uniform flow.
const (
	flowInBox  = 1
	flowOnPath = 2
)

// axisUniforms names the tag and the value of each axis of a variable font.
var axisUniforms = func() (names [text.MaxAxes]struct{ tag, value string }) {
	for i := range names {
		names[i].tag = "axis" + strconv.Itoa(i+1)
		names[i].value = names[i].tag + "Value"
	}
	return names
}()

// GlyphFeed is what a feed of text has if it fills a glyph table, and not a picture.
type GlyphFeed struct {
	Count SlotID // The engine puts the number of glyphs in it.
}

// declareText gives the node the texture for its text, which is a picture or a glyph table.
func (n *node) declareText() {
	c := n.compiler
	name := n.Def.ExternalTexture
	source := media.TextFeed(n.Size.X, n.Size.Y)
	n.textures[name] = n.newFeedTexture(name, source, 0)
	t := &c.textures[n.textures[name]]
	t.Feed.Controls = maps.Clone(n.scope.uniforms)
	t.Feed.Fonts = text.NewFontFiles(c.graph.Fonts)
	// An editor shows the cut, and must not make a new plan whenever a drag takes the text over the edge.
	t.Feed.NotesOverflow = !showsValues(c.opts)
	n.planned.Text = t.Feed
	if name == effects.GlyphTable {
		// The engine adds rows as the text needs them.
		t.TextureDesc = TextureDesc{Width: text.TableWidth, Height: 1, Format: "rgba32float", Levels: 1}
		t.linear = false
		t.Feed.Glyphs = &GlyphFeed{Count: c.newSlot(Slot{Name: "glyphCount", Value: effects.Number(1)})}
	}
}

// glyphCount returns the slot with the number of glyphs, for a pass that draws points or billboards, reads a glyph
// table and gives no count of its own. For any other pass it returns 0.
func (b *passBuilder) glyphCount() SlotID {
	feed := b.node.planned.Text
	if feed == nil || feed.Glyphs == nil || b.spec.Count != (effects.Count{}) {
		return 0
	}
	for _, input := range b.spec.Inputs {
		if input.Value == effects.GlyphTable {
			return feed.Glyphs.Count
		}
	}
	return 0
}

// Units returns how a glyph table's text is divided for animation, while get gives its node's values.
func (f *Feed) Units(get func(SlotID) effects.Value) text.Units {
	v := f.uniforms(get)
	return text.Units{
		Unit:  text.Unit(v.number("animate", 0)),
		Order: text.Order(v.number("order", 0)),
		Seed:  int64(v.number("seed", 0)),
	}
}

// typography adds to a block what only a glyph table has, on a picture of that size.
func (v textUniforms) typography(b *text.Block, width, height int, curves *CurveCache) {
	b.NoLigatures = v.number("ligatures", 1) == 0
	for i, names := range axisUniforms {
		if tag := v(names.tag).Text; tag != "" {
			b.Axes[i] = text.Axis{Tag: tag, Value: v.number(names.value, 0)}
		}
	}
	b.Justified = strings.EqualFold(v("justify").Text, "full")
	switch v.number("flow", 0) {
	case flowInBox:
		b.Box = text.Box{
			Wraps:  true,
			Width:  v.number("boxWidth", 1) * float64(width),
			Height: v.number("boxHeight", 1) * float64(height),
			Align:  v.number("boxAlign", 1) / 2,
		}
	case flowOnPath:
		b.Track = text.Track{
			Curve:    curves.curve(v("path"), width, height),
			Slide:    v.number("pathSlide", 0),
			Lift:     v.number("pathLift", 0),
			Reversed: v.number("pathReverse", 0) != 0,
		}
	}
}
