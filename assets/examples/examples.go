// Package examples holds the example programs that come with Weft. They use built-in effects only.
package examples

import (
	"embed"
	"image"
	"image/draw"
	"image/jpeg"
	"strings"
)

const defaultFile = "welcome.dsl"

//go:embed *.dsl pictures
var files embed.FS

// fields lists the examples by their kind of work, in the order of the gallery. The default example is the first.
var fields = []struct {
	name  string
	files []string
}{
	{"Generative loops", []string{
		defaultFile, "ember-silk.dsl", "jasperware.dsl", "contour-map.dsl", "neon-tunnel.dsl", "enamel.dsl",
	}},
	{"Motion design", []string{"opening-title.dsl", "seal.dsl", "paper-cut.dsl", "riso.dsl"}},
	{"Compositing", []string{"dawn-flight.dsl", "deep-water.dsl", "night-lights.dsl", "night-drive.dsl"}},
	{"3D", []string{"glazed-gyroid.dsl", "pin-field.dsl", "copper-leaves.dsl", "solid-type.dsl", "marble-ring.dsl"}},
	{"Live performance", []string{"club-set.dsl", "sound-halo.dsl", "succulent.dsl"}},
	{"Shaders", []string{"soap-film.dsl", "terminal-julia.dsl"}},
}

// Example is a program whose first line is a comment of the form "// Title: what it shows".
type Example struct{ File, Field, Title, Shows, Text string }

// Default returns the DSL program that the editor opens when it is given no file, and its file name.
func Default() (name, text string) { return defaultFile, read(defaultFile) }

// All lists the examples, with the default one first.
func All() []Example {
	var all []Example
	for _, field := range fields {
		for _, name := range field.files {
			text := read(name)
			first, _, _ := strings.Cut(text, "\n")
			title, shows, _ := strings.Cut(strings.TrimPrefix(first, "//"), ":")
			all = append(all, Example{name, field.name, strings.TrimSpace(title), strings.TrimSpace(shows), text})
		}
	}
	return all
}

// PictureFile is the path of the example's picture within this package.
func (e Example) PictureFile() string {
	return "pictures/" + strings.TrimSuffix(e.File, ".dsl") + ".jpg"
}

// Picture returns a small still of the example. It is stored, so that the gallery is complete as soon as it opens.
// The test that draws the contact sheets writes these pictures too.
func (e Example) Picture() (*image.RGBA, error) {
	decoded, err := jpeg.Decode(strings.NewReader(read(e.PictureFile())))
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture, nil
}

func read(name string) string {
	data, _ := files.ReadFile(name) // It is compiled in.
	return string(data)
}
