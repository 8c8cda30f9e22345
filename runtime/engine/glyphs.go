package engine

import (
	"math/bits"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media/text"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/plan"
)

// textFeed is the state of a feed of text.
type textFeed struct {
	block  text.Block // what a picture of text shows
	table  text.Table
	curves plan.CurveCache
}

// updateText brings a picture of text, or a glyph table, up to date.
func (l *loadedPlan) updateText(id plan.TextureID) error {
	if l.isUnread(id) {
		return nil
	}
	source := l.plan.Textures[id].Feed
	t := l.memory.textures[id]
	state := &t.feed.text
	block := source.Text(l.values.Get, &state.curves)
	if source.Glyphs == nil {
		if block == state.block {
			return nil
		}
		state.block = block
		return t.read().Write(block.Draw(source.Width, source.Height))
	}
	changed, err := state.table.Update(block, source.Units(l.values.Get))
	// A count of 0 would ask for the draw mode's default.
	l.values.SetResult(source.Glyphs.Count, effects.Number(float64(max(state.table.Glyphs(), 1))))
	if changed == nil {
		return err
	}
	if err := l.engine.growTexture(t, len(changed)/4/text.TableWidth); err != nil {
		state.table = text.Table{}
		return err
	}
	return t.read().Write(pass.Bytes(changed))
}

// growTexture replaces a texture with an empty one, if it has fewer rows than that.
func (e *Engine) growTexture(t *texture, rows int) error {
	desc := t.read().TextureDesc
	if rows <= desc.Height {
		return nil
	}
	desc.Height = 1 << bits.Len(uint(rows-1))
	larger, err := e.device.NewTexture(desc)
	if err != nil {
		return err
	}
	t.read().Release()
	t.sides[0] = larger
	t.growths++
	return nil
}
