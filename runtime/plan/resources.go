package plan

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"image"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/flat"
)

// StateKey identifies contents that outlast a frame, so that the engine can carry them from one plan to the next.
// The zero StateKey identifies nothing.
type StateKey struct {
	Node flat.Path // empty for what belongs to no node, such as a blank texture
	Name string
	// Version tells apart contents of the same name that must not be carried over, such as those of two files.
	Version string
	// Still is not 0 for a texture that is kept only because still passes draw it. It tells such textures apart.
	Still int
}

// versionOf returns a Version that differs for different contents.
func versionOf(contents []byte) string { return fmt.Sprintf("%08x", crc32.ChecksumIEEE(contents)) }

// IsZero reports whether k is the zero StateKey.
func (k StateKey) IsZero() bool { return k == StateKey{} }

// String returns the key as `weft plan` prints it.
func (k StateKey) String() string {
	text := k.Name
	if k.Node != "" {
		text = k.Node.String() + "/" + text
	}
	if k.Version != "" {
		text += " " + k.Version
	}
	if k.Still != 0 {
		text = "still " + text + " " + strconv.Itoa(k.Still)
	}
	return text
}

// TextureDesc describes a texture. Two textures with equal descriptions are interchangeable.
type TextureDesc struct {
	Width, Height int
	Depth         int // 0 for a 2D texture
	Format        string
	Levels        int  // the number of mip levels, at least 1
	Storage       bool // a shader may write it as a storage texture
	Layers        int  // 0 unless it is an array
	Samples       int  // 0 unless it is multisampled
	OwnLevels     bool // passes fill its mip levels themselves
}

// pictureDesc describes an ordinary picture of that size.
func pictureDesc(size image.Point) TextureDesc {
	return TextureDesc{Width: size.X, Height: size.Y, Format: effects.DefaultFormat, Levels: 1}
}

// Size returns the width and the height.
func (d TextureDesc) Size() image.Point { return image.Pt(d.Width, d.Height) }

// hasParts reports whether passes write the layers or the levels of the texture one at a time.
func (d TextureDesc) hasParts() bool { return d.Layers > 0 || d.OwnLevels }

// isPicture reports whether the texture is one picture, or one volume, of floats.
func (d TextureDesc) isPicture() bool {
	return !d.hasParts() && d.Samples == 0 && effects.IsFloatColor(d.Format)
}

// Extent returns the width, the height and the layers (or the depth) of a mip level.
func (d TextureDesc) Extent(level int) [3]int {
	return [3]int{max(d.Width>>level, 1), max(d.Height>>level, 1), max(d.Depth>>level, d.Layers, 1)}
}

// Clamp returns a view with its counts filled in, and with only such levels and layers as the texture has. A texture
// that follows a small picture may have fewer levels than its effect declares.
func (d TextureDesc) Clamp(v effects.View) effects.View {
	within := func(first, count, all int) (int, int) {
		first = min(first, all-1)
		return first, min(cmp.Or(count, all), all-first)
	}
	v.Level, v.Levels = within(v.Level, v.Levels, max(d.Levels, 1))
	v.Layer, v.Layers = within(v.Layer, v.Layers, max(d.Layers, 1))
	return v
}

// Bytes returns the memory that one such texture takes.
func (d TextureDesc) Bytes() int64 {
	var texels int64
	for level := range d.Levels {
		texels += int64(max(d.Width>>level, 1)) * int64(max(d.Height>>level, 1)) * int64(max(d.Depth, 1))
	}
	return texels * int64(max(d.Layers, 1)*max(d.Samples, 1)*TexelBytes(d.Format))
}

// TexelBytes returns the size of one texel of a WebGPU format, which the format's name spells out. For example,
// "rg16float" is two channels of 16 bits. Packed and depth formats all take four bytes.
func TexelBytes(format string) int {
	suffix := strings.TrimLeft(format, "rgba")
	channels := len(format) - len(suffix)
	for _, bits := range []int{8, 16, 32} {
		if strings.HasPrefix(suffix, strconv.Itoa(bits)) {
			return channels * bits / 8
		}
	}
	return 4
}

// Lifetime says how long a texture's contents last. A texture may be a pair, of which passes read the front and
// write the back. The lifetime then also says when the two swap.
type Lifetime uint8

// The lifetimes.
const (
	// Transient contents are overwritten before they are read in each frame, so textures can share their memory.
	Transient Lifetime = iota
	// Kept contents last from frame to frame.
	Kept
	// Carried is a pair that swaps after each write.
	Carried
	// Alternating is like Carried within a frame. It starts the next frame swapped from how it started this one,
	// or from how a repeated pass left it.
	Alternating
	// Delayed is a pair that swaps only between frames.
	Delayed
)

// IsPair reports whether a texture of this lifetime has a front and a back.
func (l Lifetime) IsPair() bool { return l >= Carried }

func (l Lifetime) String() string {
	return [...]string{"transient", "kept", "carried", "alternating", "delayed"}[l]
}

// Texture is one texture, or a pair of them, that the engine holds.
type Texture struct {
	TextureDesc
	Lifetime Lifetime
	Key      StateKey  // zero for a transient texture
	Written  bool      // passes change contents that outlast the frame
	Resample bool      // when its size changes, it starts with the old contents stretched, and not empty
	Texels   []float32 // if set, the fixed contents of a texture of 32-bit floats
	Feed     *Feed     // if set, the engine fills the texture from it
	// History is the number of earlier frames that are kept beside the one being written. See Binding.Age.
	History int
}

// IsGlyphTable reports whether the texture is a glyph table, to which the engine adds rows as its text needs them.
func (t Texture) IsGlyphTable() bool { return t.Feed != nil && t.Feed.Glyphs != nil }

// hasPlannedSize reports whether Width and Height give the whole size of the texture in every frame.
func (t Texture) hasPlannedSize() bool { return t.Depth == 0 && !t.IsGlyphTable() }

// Sides returns how many textures the engine needs for t.
func (t Texture) Sides() int {
	if t.Lifetime.IsPair() {
		return 2
	}
	return 1 + t.History
}

// Buffer is memory that passes use as storage, uniforms or vertices.
type Buffer struct {
	Size      int
	Key       StateKey // zero for scratch space that no later pass reads
	Pool      int      // the number of copies, which are used in turn; 0 if the effect does not declare the buffer
	Transient bool     // each frame writes all that it reads of the buffer
	Contents  string   // the bytes with which each copy starts
}

// Members returns how many copies of the buffer there are.
func (b Buffer) Members() int { return max(b.Pool, 1) }

// IsState reports whether a frame may see what an earlier frame left in the buffer.
func (b Buffer) IsState() bool { return !b.isScratch() && !b.Transient }

func (b Buffer) isScratch() bool { return b.Key.IsZero() }

// Memory returns the bytes of all the plan's textures and storage buffers.
func (p *Plan) Memory() int64 {
	var total int64
	for _, t := range p.Textures {
		total += t.Bytes() * int64(t.Sides())
	}
	for _, b := range p.Buffers {
		total += int64(b.Size) * int64(b.Members())
	}
	return total
}
