package effects

import (
	"slices"
	"testing"
)

func TestCatalogEnum(t *testing.T) {
	withPalettes := func(id ID, members ...string) *Definition {
		return &Definition{ID: id, Params: []Param{{Name: "look", Enum: PaletteEnum, Choices: Numbered(members...)}}}
	}
	cat := NewCatalog([]*Definition{
		withPalettes("z.early", "none", "old"),
		withPalettes("a.late", "none", "dawn", "dusk"),
	}, nil)
	for _, tt := range []struct {
		enum, member string
		want         float64
	}{
		{"interpolation", "cubic", 3}, {"wrapMode", "mirror", 2}, {"channel", "a", 3}, {"color", "hsv", 2},
		{"oscType", "noise2d", 6}, {"oscKind", "noise", 5}, {"oscKind", "noise1d", 5}, {"oscKind", "noise2d", 6},
		{"midiMode", "velocity", 4}, {"audioBand", "vol", 3}, {"palette", "dusk", 2},
	} {
		members, _ := cat.Enum(tt.enum)
		isWanted := func(c Choice) bool { return c.Name == tt.member && c.Value.Equal(Number(tt.want)) }
		if !slices.ContainsFunc(members, isWanted) {
			t.Errorf("%s.%s is not %v in %v", tt.enum, tt.member, tt.want, members)
		}
	}
	if _, ok := NewCatalog(nil, nil).Enum(PaletteEnum); ok {
		t.Error("an empty catalog has palettes")
	}
}
