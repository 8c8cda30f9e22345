package text

import (
	"errors"
	"image/color"
	"math"
	"slices"

	"github.com/weft/weft/internal/canvas"
)

// The size of a Table's texture, in texels of four floats. The <glyphs> include reads it.
const (
	TableWidth   = 2048
	maxTableRows = 8192
	rowFloats    = 4 * TableWidth
)

// instanceTexels is the size of the record of one use of a glyph.
const instanceTexels = 3

var errTooIntricate = errors.New("its glyphs are too many and too intricate to draw")

// texels is the contents of a texture, as four floats for each texel.
type texels []float32

func (t *texels) add(x, y, z, w float64) {
	*t = append(*t, float32(x), float32(y), float32(z), float32(w))
}

func (t *texels) addPoints(p, q canvas.Point) { t.add(p.X, p.Y, q.X, q.Y) }

// next returns the address of the next texel that will be added.
func (t texels) next() int { return len(t) / 4 }

// padded returns the texels with zeros after them, up to a number of floats that is rounded up to whole rows.
func (t texels) padded(floats int) texels {
	return append(t, make(texels, (floats+rowFloats-1)/rowFloats*rowFloats-len(t))...)
}

// Table describes a Block to a shader, which places and draws its glyphs. It holds a header, a record for each use of
// a glyph, and then the shape of each different glyph. It does not depend on the Block's anchor, rotation or colour,
// apart from its alpha. The zero Table is ready for use, by one goroutine at a time.
type Table struct {
	source  tableSource
	layout  *layout
	texels  texels
	shapes  map[*glyph]int // the address of each glyph's shape
	count   int
	colours bool // Some glyph has colours of its own.
	err     error

	// These keep their memory from one Update to the next.
	letters []letter
	keys    []unitKey
	turns   []turn
}

// tableSource is all that a Table depends on.
type tableSource struct {
	block      Block
	units      Units
	files      string  // the Version of the block's Files
	resolution float64 // the pixels to an em at which colour glyphs are stored
}

// Glyphs returns how many glyphs there are to draw.
func (t *Table) Glyphs() int { return t.count }

// Update makes the table describe a block. It returns whole rows of texels, from row 0, that hold all that has
// changed, or nil if nothing has. They are valid until the next call.
//
// Text is shaped only when its characters or its font change. Colour glyphs are drawn again when the size doubles or
// halves.
func (t *Table) Update(b Block, units Units) ([]float32, error) {
	b.Size = max(b.Size, minSize)
	next := sourceOf(b, units)
	before := t.source
	if t.layout != nil && next == before {
		return nil, t.err
	}
	t.source = next
	reshape := t.layout == nil || b.Text != before.block.Text || b.style() != before.block.style() ||
		next.files != before.files
	if reshape {
		t.layout = typesetterFor(b.Files, true).layout(b)
	}
	repack := reshape || t.colours && next.resolution != before.resolution
	if repack {
		t.err = t.packShapes(next.resolution)
	}
	if t.err != nil {
		return nil, t.err
	}
	changed := t.packInstances(b, units)
	if repack {
		return t.texels, nil
	}
	return changed, nil
}

func sourceOf(b Block, units Units) tableSource {
	// A pixel then spans from 1.5 to 3 stored ones, which a shader can average with four samples.
	s := tableSource{block: b, units: units, resolution: math.Exp2(math.Ceil(math.Log2(1.5 * b.Size)))}
	s.resolution = min(max(s.resolution, 8), 2048)
	if b.Files != nil {
		s.files = b.Files.Version
	}
	s.block.Files = nil
	s.block.X = 0
	s.block.Y = 0
	s.block.Rotation = 0
	s.block.Color = color.NRGBA{A: b.Color.A}
	if b.room() == 0 {
		s.block.Size = 0
	}
	return s
}

// packShapes makes the table anew, with empty records.
func (t *Table) packShapes(resolution float64) error {
	var distinct []*glyph
	t.shapes = map[*glyph]int{}
	t.count = 0
	for _, p := range t.layout.paragraphs {
		for _, c := range p.clusters {
			for _, g := range c.glyphs {
				t.count++
				if _, seen := t.shapes[g.glyph]; !seen {
					t.shapes[g.glyph] = 0
					distinct = append(distinct, g.glyph)
				}
			}
		}
	}
	t.colours = slices.ContainsFunc(distinct, func(g *glyph) bool { return g.colour != nil })
	resolution = affordableResolution(distinct, resolution)
	t.texels = t.texels[:0].padded(4 * (1 + instanceTexels*t.count))
	for _, g := range distinct {
		t.shapes[g] = t.texels.next()
		if g.colour != nil {
			t.texels.addPicture(g, resolution)
		} else {
			t.texels.addOutline(g)
		}
		if len(t.texels) > maxTableRows*rowFloats {
			t.texels = nil
			return errTooIntricate
		}
	}
	t.texels = t.texels.padded(len(t.texels))
	return nil
}

// packInstances writes the header and the records, and returns the rows that hold them.
func (t *Table) packInstances(b Block, units Units) texels {
	hasNoInk := func(l letter) bool { return len(l.glyphs) == 0 }
	t.letters = slices.DeleteFunc(t.layout.arrange(t.letters[:0], b), hasNoInk)
	t.keys = units.Unit.keys(t.keys[:0], t.letters)
	var lastRank int
	t.turns, lastRank = units.turns(t.turns[:0], len(t.keys))
	onTrack := 0.0
	if b.Track.Curve != nil {
		onTrack = 1
	}
	records := t.texels[:0]
	records.add(float64(t.count), float64(lastRank), onTrack, float64(b.Color.A)/255)
	for rest := t.letters; len(rest) > 0; {
		// The part of a unit that lies together on one line turns about its own middle.
		key := units.Unit.of(rest[0])
		end := 1
		for end < len(rest) && rest[end].line == rest[0].line && units.Unit.of(rest[end]) == key {
			end++
		}
		pivot := b.poseOf(rest[0].x, rest[end-1].x+rest[end-1].advance, rest[0].baseline)
		index, _ := slices.BinarySearchFunc(t.keys, key, compareUnits)
		turn := t.turns[index]
		for _, l := range rest[:end] {
			for g, origin := range b.origins(l) {
				records.addPoints(origin.at, origin.direction)
				records.addPoints(pivot.at, pivot.direction)
				records.add(float64(t.shapes[g]), float64(turn.rank), turn.random[0], turn.random[1])
			}
		}
		rest = rest[end:]
	}
	return records.padded(len(records))
}
