package plan

import (
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// NoteGridTexels returns the texels of the note grid. A note that is held has its velocity in red and 1 in green.
func NoteGridTexels(notes []expr.Note) []float32 {
	texels := make([]float32, expr.MIDIChannels*expr.MIDINotes*4)
	for _, n := range notes {
		i := ((n.Channel-1)*expr.MIDINotes + n.Key) * 4
		if n.Down && i >= 0 && i < len(texels) {
			texels[i] = float32(n.Velocity) / 127
			texels[i+1] = 1
		}
	}
	return texels
}

// noteGridDesc describes the note grid, which has a column for each note and a row for each channel.
var noteGridDesc = TextureDesc{Width: expr.MIDINotes, Height: expr.MIDIChannels, Format: "rgba32float", Levels: 1}

var noteGridKey = StateKey{Name: effects.MIDINoteGrid}

// noteGrid returns the texture that the engine fills with the MIDI notes.
func (c *compiler) noteGrid() TextureID {
	id := c.blank(noteGridDesc)
	c.textures[id].Key = noteGridKey
	c.textures[id].external = true
	return id
}

// NoteGrid returns the texture that holds the MIDI notes, if an effect reads it.
func (p *Plan) NoteGrid() (TextureID, bool) {
	i := slices.IndexFunc(p.Textures, func(t Texture) bool { return t.Key == noteGridKey })
	return TextureID(i), i >= 0
}

// ReadsMIDI reports whether an effect reads the note grid or the MIDI clock, or a linked value reads MIDI.
func (p *Plan) ReadsMIDI() bool {
	_, grid := p.NoteGrid()
	linked := p.Links != nil && p.Links.Reads.Has(expr.OnNotes|expr.OnKnobs)
	return grid || linked ||
		slices.ContainsFunc(p.Slots, func(s Slot) bool { return s.Builtin == effects.MIDIClockCount })
}
