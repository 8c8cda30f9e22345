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
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

var drawSheets = flag.Bool("sheets", false, "redraw the contact sheets in docs/images, and the gallery's pictures")

const examplesDir = "../../../assets/examples/"

// sheet is a contact sheet, which has rows of pictures with a caption under each.
type sheet struct {
	file    string
	cell    image.Point
	columns int
	// stateSamples is how many pixels a document with state draws along each side of one pixel of the sheet.
	stateSamples int
	// frames is how long an effect with state is played.
	frames  int
	entries []sheetEntry
}

type sheetEntry struct {
	caption string
	doc     *graph.Document
	before  *graph.Document // If it is not nil, it is shown in the left half.
	file    string          // If it is not empty, the picture is also saved there.
}

// TestContactSheets checks that every picture of the sheets can be planned. With -sheets, it draws them.
func TestContactSheets(t *testing.T) {
	f := newFixture(t)
	library := sheet{file: "effects.jpg", cell: image.Pt(224, 126), columns: 9, stateSamples: 2, frames: 160}
	for _, def := range builtins(f.Catalog) {
		library.entries = append(library.entries, f.tileOf(def))
	}
	programs := sheet{file: "effects-examples.jpg", cell: image.Pt(448, 252), columns: 4, stateSamples: 1, frames: 290}
	for _, example := range examples.All() {
		doc := enginetest.Import(t, f.Catalog, example.Text, 1, 1)
		entry := sheetEntry{caption: example.Title, doc: doc, file: examplesDir + example.PictureFile()}
		programs.entries = append(programs.entries, entry)
	}
	// The examples come first, because effects are shown on their pictures.
	for _, s := range []sheet{programs, library} {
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
		cell := image.Rectangle{Max: s.cell}.Add(corner)
		draw.Draw(page, cell, f.drawCell(entry.doc, s), image.Point{}, draw.Over)
		if entry.before != nil {
			left := cell
			left.Max.X -= s.cell.X / 2
			draw.Draw(page, left, image.White, image.Point{}, draw.Src)
			left.Max.X-- // This leaves a white line between the halves.
			draw.Draw(page, left, f.drawCell(entry.before, s), image.Point{}, draw.Over)
		}
		if entry.file != "" {
			f.saveJPEG(entry.file, page.SubImage(cell))
		}
		pen.Dot = fixed.P(corner.X+2, corner.Y+s.cell.Y+14)
		pen.DrawString(entry.caption)
	}
	f.saveJPEG("../../../docs/images/"+s.file, page)
}

func (f fixture) saveJPEG(path string, picture image.Image) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 84}); err != nil {
		f.t.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o644); err != nil {
		f.t.Fatal(err)
	}
}

// drawCell draws a document at the size of a cell, as if it were played at 60 frames a second.
func (f fixture) drawCell(doc *graph.Document, s sheet) image.Image {
	f.Options.Tune = &plan.Tuning{}
	defer func() { f.Options.Tune = nil }()
	samples := 2
	// The rig has a low frame rate. A document with state needs every frame, so its loop is stretched to match.
	frame := s.frames * enginetest.FPS / 60
	if f.Compile(doc).Stateful {
		doc.Loop *= 60 / enginetest.FPS
		frame = s.frames
		samples = s.stateSamples
	}
	doc.Width, doc.Height = samples*s.cell.X, samples*s.cell.Y
	return testImage{f.Play(doc, frame)}.shrunk(samples)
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
