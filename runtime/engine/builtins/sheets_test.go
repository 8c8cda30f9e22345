package builtins

import (
	"bytes"
	"flag"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"os"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

var drawSheets = flag.Bool("sheets", false, "redraw the contact sheets in docs/images")

// subjectChain is the picture that filters and mixers are shown on.
const subjectChain = "colorRamp().blend(tex: checker(scale: 3), mode: softLight, opacity: 0.5)" +
	".blend(tex: shapeVolume(speed: 0).volumeSurface(color: #35d6c0, speed: 0, groundOpacity: 0))"

// portChains feed the other ports, in turn.
var portChains = []string{"hexTiles(scale: 4)", "stripes(scale: 4)", "dots(scale: 5)", "flatColor()"}

// sheetArguments holds arguments for the effects that do little or nothing at their defaults.
var sheetArguments = map[effects.ID]string{
	"filter.channelMix":    "red: [0, 1, 0], green: [0, 0, 1], blue: [1, 0, 0]",
	"filter.chromaKey":     "keyColor: #35d6c0",
	"filter.crispen":       "amount: 2.5, radius: 1.5",
	"filter.curves":        "shadows: 0.08, highlights: 0.95",
	"filter.exposure":      "stops: 1.2",
	"filter.filmGrain":     "amount: 0.7, size: 0.7",
	"filter.hueSaturation": "hue: 120",
	"filter.levels":        "inBlack: 0.25, inWhite: 0.8",
	"filter.liftGammaGain": "gamma: 1.3, gainColor: #ffb060, liftColor: #4060ff",
	"filter.lumaKey":       "level: 0.4",
	"filter.medianBlur":    "radius: 2",
	"filter.trails":        "zoom: 3, turn: 1",
	"filter.transform":     "zoom: 0.7, angle: 20",
	"filter.whiteBalance":  "temperature: -110",
	"filter.asciiArt":      "scale: 14, backing: 0.3",
	"filter.bokehBlur":     "radius: 5, highlights: 0.9",
	"filter.colorFringe":   "amount: 6",
	"filter.distanceField": "style: rings, range: 25",
	"filter.kuwahara":      "radius: 5",
	"filter.orderedDither": "size: 1.6",
	"filter.ripple":        "amount: 3, shading: 0.6",
	"synth.image":          `file: "weft:green-screen.jpg"`,
	"mixer.blend":          "mode: overlay",
	"mixer.porterDuff":     "opacity: 0.5",
	"mixer.switcher":       "index: 0.5, crossfade: 1",
}

// sheet is a contact sheet, which has rows of pictures with a caption under each.
type sheet struct {
	file    string
	cell    image.Point
	columns int
	// samples is how many pixels are drawn along each side of one pixel of the sheet.
	samples int
	// frames is how long an effect with state is played.
	frames  int
	entries []sheetEntry
}

type sheetEntry struct {
	caption string
	doc     *graph.Document
}

// TestContactSheets checks that every picture of the sheets can be planned. With -sheets, it draws them.
func TestContactSheets(t *testing.T) {
	f := newFixture(t)
	library := sheet{file: "effects.jpg", cell: image.Pt(224, 126), columns: 9, samples: 2, frames: 160}
	for _, def := range builtins(f.Catalog) {
		library.entries = append(library.entries, sheetEntry{def.ID.Func(), f.sheetDocument(def)})
	}
	programs := sheet{file: "effects-examples.jpg", cell: image.Pt(512, 288), columns: 4, samples: 1, frames: 290}
	for _, example := range examples.All() {
		doc := enginetest.Import(t, f.Catalog, example.Text, 1, 1)
		programs.entries = append(programs.entries, sheetEntry{example.Title, doc})
	}
	for _, s := range []sheet{library, programs} {
		t.Run(s.file, func(t *testing.T) {
			f := newFixture(t)
			for _, entry := range s.entries {
				f.Compile(entry.doc)
			}
			if *drawSheets {
				f.saveSheet(s)
			}
		})
	}
}

// sheetDocument returns the document that shows an effect on the contact sheet.
func (f fixture) sheetDocument(def *effects.Definition) *graph.Document {
	if !onPictures(def) || def.DefaultProgram != "" {
		return enginetest.Import(f.t, f.Catalog, dsl.Example(def, f.Catalog), 1, 1)
	}
	return f.document(fedChain(def, sheetArguments[def.ID], func(port int) string {
		if port == 0 {
			return subjectChain
		}
		return unlessStarter(def, portChains[(port-1)%len(portChains)])
	}), 1, 1)
}

// unlessStarter returns a source for an effect's ports, or none for a generator, whose ports are optional.
func unlessStarter(def *effects.Definition, source string) string {
	if def.IsStarter() {
		return ""
	}
	return source
}

func (f fixture) saveSheet(s sheet) {
	const gap = 4
	const captionHeight = 20
	pitch := s.cell.Add(image.Pt(gap, captionHeight))
	rows := (len(s.entries) + s.columns - 1) / s.columns
	page := image.NewRGBA(image.Rect(0, 0, s.columns*pitch.X+gap, rows*pitch.Y+gap))
	draw.Draw(page, page.Rect, image.NewUniform(color.Gray{Y: 32}), image.Point{}, draw.Src)
	pen := font.Drawer{Dst: page, Src: image.White, Face: f.captionFace()}
	for i, entry := range s.entries {
		corner := image.Pt(i%s.columns*pitch.X+gap, i/s.columns*pitch.Y+gap)
		draw.Draw(page, image.Rectangle{Max: s.cell}.Add(corner), f.drawCell(entry.doc, s), image.Point{}, draw.Over)
		pen.Dot = fixed.P(corner.X+2, corner.Y+s.cell.Y+14)
		pen.DrawString(entry.caption)
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, page, &jpeg.Options{Quality: 84}); err != nil {
		f.t.Fatal(err)
	}
	if err := os.WriteFile("../../../docs/images/"+s.file, file.Bytes(), 0o644); err != nil {
		f.t.Fatal(err)
	}
}

// drawCell draws a document at the size of a cell, as if it were played at 60 frames a second.
func (f fixture) drawCell(doc *graph.Document, s sheet) image.Image {
	doc.Width, doc.Height = s.samples*s.cell.X, s.samples*s.cell.Y
	doc.Loop *= 60 / enginetest.FPS
	f.Options.Tune = &plan.Tuning{}
	defer func() { f.Options.Tune = nil }()
	return testImage{f.Play(doc, s.frames)}.shrunk(s.samples)
}

func (f fixture) captionFace() font.Face {
	typeface, err := opentype.Parse(assets.RegularFont)
	if err != nil {
		f.t.Fatal(err)
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 13, DPI: 72})
	if err != nil {
		f.t.Fatal(err)
	}
	return face
}
