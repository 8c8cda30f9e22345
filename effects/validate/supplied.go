package validate

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
)

// suppliedTexture reads the fields by which a texture holds the sound or a picture that comes with the effect.
func (c *checker) suppliedTexture(f field, t *effects.Texture) {
	sound := f.get("sound")
	picture := f.get("picture")
	if !sound.given() && !picture.given() {
		return
	}
	if t.Volume || effects.IsShared(t.Name) || sound.given() && picture.given() {
		c.fault(f, "misplaced-field", "remove sound or picture",
			"only a 2D texture of the effect's own can hold one of these")
		return
	}
	t.Sound = effects.SoundTexture(c.oneOf(sound, "a part of the sound",
		string(effects.WaveformTexture), string(effects.SpectrumTexture), string(effects.BothTexture)))
	if !c.hasKind(picture, tree.String) {
		return
	}
	var err error
	t.Picture, err = c.files.Picture(picture.Text)
	if errors.Is(err, fs.ErrNotExist) {
		c.fault(picture, "missing-file", "a path starts from the effect's folder", "%v", err)
	} else if err != nil {
		c.fault(picture, "unreadable-file", "", "%v", err)
	}
}

// textureSide reads the width or the height of a texture, which may also be a formula.
func (c *checker) textureSide(f field) effects.Dimension {
	if f.has("formula") {
		c.object(f, schema{"beside formula", []string{"formula"}})
		return effects.Dimension{Kind: effects.FormulaSize, Formula: c.formula(f.get("formula"))}
	}
	if !f.is(tree.String) || !strings.Contains(f.Text, "$") {
		return c.dimension(f)
	}
	formula := effects.Formula(f.Text)
	names, err := formula.Uniforms()
	if err != nil {
		c.fault(f, "bad-value", `write a formula such as "floor($WIDTH / 2)"`,
			"%s is not a size: %v", f.Describe(), err)
	}
	for _, name := range names {
		if c.paramForUniform(name) == nil {
			c.parameterCalled(f, name)
		}
	}
	return effects.Dimension{Kind: effects.FormulaSize, Formula: formula}
}

// refuseSupplied reports a pass that draws to a texture which Weft fills.
func (c *checker) refuseSupplied(f field, name string) {
	if t, ok := c.def.Texture(name); ok && (t.Sound != "" || t.Picture.Path != "") {
		c.fault(f, "bad-value", "draw to another texture",
			"%q holds the sound or a picture, so passes only read it", name)
	}
}
