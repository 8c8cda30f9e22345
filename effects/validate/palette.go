package validate

import (
	"errors"
	"io/fs"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/internal/diag"
)

const (
	palettesFile = "share/palettes.json"
	paletteHint  = "add the folder that holds " + palettesFile + " as the library"
)

var paletteModes = map[string]float64{"hsv": 1, "oklab": 2, "rgb": 3}

// palettes is what a library's palettes.json gives. Both fields are nil if it has none.
type palettes struct {
	members []effects.Choice
	presets []effects.Preset
}

func (c *checker) palettePresets(f field, p *effects.Param) {
	found := c.libraryPalettes()
	p.Presets = found.presets
	if found.presets == nil {
		c.warn(f, "missing-file", paletteHint, "the library has no palettes, so choosing one changes nothing")
	} else if p.Choices == nil {
		p.Enum = effects.PaletteEnum
		p.Choices = found.members
	}
}

func (c *checker) libraryPalettes() *palettes {
	if c.palettes != nil {
		return c.palettes
	}
	c.palettes = &palettes{}
	found, text, err := c.files.Above(c.job.Dir(), palettesFile)
	if errors.Is(err, fs.ErrNotExist) {
		return c.palettes
	}
	root, diags := tree.ParseJSON(c.job.Name(found), text)
	if err != nil {
		diags = diag.List{diag.Errorf(c.def.Span, "unreadable-file", "%v", err)}
	}
	if diags != nil {
		c.diags.Add(diags...)
		c.broken = true
		return c.palettes
	}
	c.readPalettes(field{Node: root, path: "palettes", at: root.Span})
	return c.palettes
}

// readPalettes numbers the palettes in file order. The first stands for no palette and sets nothing.
func (c *checker) readPalettes(f field) {
	keys := []string{"amp", "freq", "offset", "phase"}
	presets := []effects.Preset{
		{Uniform: "paletteAmp"}, {Uniform: "paletteFreq"}, {Uniform: "paletteOffset"}, {Uniform: "palettePhase"},
		{Uniform: "paletteMode"},
	}
	var names []string
	for entry := range c.fields(f) {
		values := make([]effects.Value, len(presets))
		if len(names) > 0 {
			for i, key := range keys {
				if c.require(entry.get(key), "[0.5, 0.5, 0.5]") {
					values[i] = c.vector(entry.get(key), effects.TypeVec3)
				}
			}
			values[len(keys)] = effects.Number(paletteModes[c.text(entry.get("mode"))])
		}
		for i, v := range values {
			presets[i].Values = append(presets[i].Values, v)
		}
		names = append(names, entry.Key)
	}
	if names != nil {
		c.palettes.members = effects.Numbered(names...)
		c.palettes.presets = presets
	}
}
