package effects

// GlyphTable is the external texture that describes the effect's text, for its shaders to place and draw.
const GlyphTable = "glyphTable"

// The controls for type. Both edit a string.
const (
	// FontControl chooses a font family.
	FontControl Control = "font"
	// AxisControl chooses the tag of an axis of the effect's font. Its UI.Pair holds the value on that axis.
	AxisControl Control = "axis"
)

// The uniforms that choose a face within a font family.
const (
	FontWeight = "weight"
	FontItalic = "italic"
)

// DrawsText reports whether the host sets text from the effect's parameters.
func (d *Definition) DrawsText() bool {
	return d.ExternalTexture == TextTexture || d.ExternalTexture == GlyphTable || d.Adds(TextObject)
}

// FontParam returns the first parameter that has a FontControl.
func (d *Definition) FontParam() (*Param, bool) {
	return find(d.Params, func(p *Param) bool { return p.UI.Control == FontControl })
}

// AxisParam returns the parameter that chooses the axis whose value another parameter holds.
func (d *Definition) AxisParam(value string) (*Param, bool) {
	return find(d.Params, func(p *Param) bool { return p.UI.Control == AxisControl && p.UI.Pair == value })
}
