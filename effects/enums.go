package effects

import (
	"maps"
	"slices"
)

// PaletteEnum names the enum that a library's share/palettes.json gives.
const PaletteEnum = "palette"

var standardEnums = map[string][]Choice{
	"interpolation": Numbered("nearest", "linear", "hermite", "cubic"),
	"wrapMode":      Numbered("clamp", "repeat", "mirror"),
	"channel":       Numbered("r", "g", "b", "a"),
	"color":         Numbered("mono", "rgb", "hsv"),
	"oscType":       Numbered("sine", "linear", "sawtooth", "sawtoothInv", "square", "noise1d", "noise2d"),
	"oscKind": append(Numbered("sine", "tri", "saw", "sawInv", "square", "noise", "noise2d"),
		Choice{Name: "noise1d", Value: Number(5)}),
	"midiMode": Numbered("noteChange", "gateNote", "gateVelocity", "triggerNote", "velocity",
		"cc", "cc14", "nrpn", "pitchBend", "pressure", "polyPressure"),
	"midiZone":  Numbered("lower", "upper"),
	"audioBand": Numbered("low", "mid", "high", "vol", "raw"),
}

// Numbered returns choices with the values 0, 1, 2 and so on.
func Numbered(names ...string) []Choice {
	choices := make([]Choice, len(names))
	for i, name := range names {
		choices[i] = Choice{Name: name, Value: Number(float64(i))}
	}
	return choices
}

// StandardEnum returns the members of an enum that needs no library. The caller must not modify them.
func StandardEnum(name string) ([]Choice, bool) {
	members, ok := standardEnums[name]
	return members, ok
}

// StandardEnumNames lists the enums that need no library, in alphabetical order.
func StandardEnumNames() []string { return slices.Sorted(maps.Keys(standardEnums)) }

// Enum returns the members of a standard enum, or of one that the catalog's effects bring, such as
// their library's palettes. The caller must not modify them.
func (c *Catalog) Enum(name string) ([]Choice, bool) {
	if members, ok := standardEnums[name]; ok {
		return members, true
	}
	members, ok := c.enums[name]
	return members, ok
}

// enumsOf collects the enums that parameters refer to. Where libraries disagree, the later one wins.
func enumsOf(defs []*Definition) map[string][]Choice {
	enums := map[string][]Choice{}
	for _, d := range defs {
		for i := range d.Params {
			if p := &d.Params[i]; p.Enum != "" {
				enums[p.Enum] = p.Choices
			}
		}
	}
	return enums
}
