package library

import (
	"strings"
	"testing"

	"github.com/weft/weft/effects"
)

func TestSearch(t *testing.T) {
	cat := effects.NewCatalog([]*effects.Definition{
		{ID: "filter.blur", Name: "Blur", Tags: []string{"blur"}},
		{ID: "filter.blurAlongLines", Name: "Blur Along Lines", Tags: []string{"blur"}},
		{ID: "filter.gaussianBlur", Name: "Gaussian Blur", Tags: []string{"blur"}},
		{ID: "filter.glow", Name: "Glow", Tags: []string{"blur", "lens"}, Keywords: []string{"bloom", "soft light"}},
		{ID: "filter.haze", Name: "Brume légère", Description: "Blurs the distance"},
		{ID: "synth.fractalNoise", Name: "Fractal Noise", Tags: []string{"noise"}},
		{ID: "synth3d.noiseVolume", Name: "Noise Volume", OutputVolume: "cloud"},
		{ID: "synth.lettering", Name: "Lettering", Keywords: []string{"text"}, Builtin: true},
		{ID: "filter.texture", Name: "Texture", Description: "Adds colour"},
		{ID: "filter.textureMap", Name: "Texture Map", Builtin: true},
		{ID: "filter.oldBlur", Name: "Old Blur", DeprecatedBy: "blur"},
		{ID: "filter.secretBlur", Name: "Secret Blur", Hidden: true},
	}, nil)
	for query, want := range map[string]string{
		"  ": "blur blurAlongLines gaussianBlur glow haze texture textureMap " +
			"fractalNoise lettering noiseVolume",
		"BLUR":         "blur gaussianBlur blurAlongLines glow haze",
		"blur lens":    "glow",
		"gaussianblur": "gaussianBlur",
		"filter.glow":  "glow",
		"gblr":         "gaussianBlur",
		"noise":        "fractalNoise noiseVolume",
		"niose":        "fractalNoise noiseVolume",
		"synth":        "lettering fractalNoise noiseVolume",
		"bloom":        "glow",
		"blooom":       "glow",
		"softlight":    "glow",
		"soft li":      "glow",
		"text":         "lettering textureMap texture",
		"texture":      "texture textureMap",
		"color":        "texture",
		"LÉG":          "haze",
		"distance":     "haze",
		"zebra":        "",
	} {
		var got []string
		for _, def := range Search(cat, query) {
			got = append(got, def.ID.Func())
		}
		wantText(t, query+": "+strings.Join(got, " "), query+": "+want)
	}
}
