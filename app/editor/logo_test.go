package editor

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/weft/weft/graph"
)

// phonePhoto returns a JPEG that is stored on its side.
// Upright it is half as wide as it is high, and red above blue.
func phonePhoto(tb testing.TB) string {
	const quarterTurn = "\xff\xd8\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08" +
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	// JPEG stores colour at half size, which tints the row on each side of the middle. The photo is larger than it is
	// ever drawn, so that this is not taken for a fringe.
	picture := image.NewNRGBA(image.Rect(0, 0, 1024, 512))
	fill(picture, picture.Rect, blue)
	fill(picture, image.Rect(0, 0, 512, 512), red)
	var file bytes.Buffer
	check(tb, jpeg.Encode(&file, picture, &jpeg.Options{Quality: 100}))
	return quarterTurn + file.String()[2:]
}

// roundLogo returns a PNG of a green disc with a soft edge, half as wide as its picture. Its transparent pixels are
// magenta, which shows if they are ever mixed in.
func roundLogo(tb testing.TB) string {
	picture := image.NewNRGBA(image.Rect(0, 0, 100, 100))
	for y := range 100 {
		for x := range 100 {
			c := color.NRGBA{R: 255, B: 255}
			if cover := min(25.5-math.Hypot(float64(x)-49.5, float64(y)-49.5), 1); cover > 0.01 {
				c = color.NRGBA{G: 255, A: uint8(255 * cover)}
			}
			picture.SetNRGBA(x, y, c)
		}
	}
	return encodePNG(tb, picture)
}

// exportFrame exports the frame that the viewer shows as a PNG, and decodes it.
func (s *harness) exportFrame(name string) *image.NRGBA {
	s.tb.Helper()
	s.Key("E", ctrl|shift)
	if !s.Has("This frame") {
		s.choose("Export format", "PNG")
	}
	s.press("Export…")
	s.enter(name)
	s.await("Exported " + name + ".png")
	picture, err := png.Decode(strings.NewReader(read(s.path(name + ".png"))))
	withAlpha, ok := picture.(*image.NRGBA)
	if !ok {
		s.tb.Fatalf("%s is a %T: %v", name, picture, err)
	}
	return withAlpha
}

// covered returns the bounds of what is at least half opaque.
func covered(picture *image.NRGBA) (r image.Rectangle) {
	for i := 0; i < len(picture.Pix); i += 4 {
		if x, y := i%picture.Stride/4, i/picture.Stride; picture.Pix[i+3] >= 128 {
			r = r.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return r
}

// wantCleanEdges checks that the picture has soft pixels, and that they are of its three colours or between
// them. A dark fringe has less light than those, and a pale or magenta one more.
func wantCleanEdges(tb testing.TB, name string, picture *image.NRGBA) {
	tb.Helper()
	soft := 0
	for i := 0; i < len(picture.Pix); i += 4 {
		p := picture.Pix[i : i+4]
		if p[3] < 16 || p[3] > 240 {
			continue
		}
		soft++
		if light := int(p[0]) + int(p[1]) + int(p[2]); light < 235 || light > 275 {
			tb.Fatalf("%s has a fringe of %v at %d, %d", name, p, i%picture.Stride/4, i/picture.Stride)
		}
	}
	if soft < 20 {
		tb.Errorf("%s has only %d soft pixels", name, soft)
	}
}

func TestLogoAndPhotoJob(t *testing.T) {
	home := workspace(t, chain)
	job := filepath.Join(home, "job")
	check(t, os.MkdirAll(filepath.Join(job, "media"), 0o755))
	write(t, filepath.Join(job, "media/IMG 1.JPG"), phonePhoto(t))
	write(t, filepath.Join(job, "media/logo.png"), roundLogo(t))
	write(t, filepath.Join(job, "start.dsl"), "search synth\nimage().write(o0)\nrender(o0)\n")
	s := play(t, job, "start.dsl")
	s.e.session.Edit(graph.Batch{Edits: []graph.Edit{graph.SetSize{Width: 128, Height: 64}, graph.SetLoop{Seconds: 1}}})
	s.press("Choose a file…")
	s.enter("media/IMG 1.JPG")
	s.until("the photo", func() bool { return len(s.e.state.Doc.Files()) == 1 })
	photo := s.exportFrame("photo")
	if got := covered(photo); got != image.Rect(48, 0, 80, 64) || !near(photo.At(64, 8), red) ||
		!near(photo.At(64, 56), blue) {
		t.Errorf("the photo covers %v, with %v above %v", got, photo.At(64, 8), photo.At(64, 56))
	}

	s.retype(`search synth, mixer
image(file: "media/logo.png").write(o1)
image(file: "media/logo.png", zoom: 0.4, moveX: -70).write(o2)
image(file: "media/IMG 1.JPG", fit: fill).mask(tex: read(o1), channel: alpha).blend(tex: read(o2)).write(o0)
render(o0)`)
	masked := s.exportFrame("masked")
	disc := covered(masked)
	if disc != image.Rect(13, 16, 80, 48) || !near(masked.At(64, 20), red) || !near(masked.At(64, 44), blue) ||
		!near(masked.At(19, 32), green) {
		t.Errorf("the masked photo and the logo cover %v, with %v above %v, and %v",
			disc, masked.At(64, 20), masked.At(64, 44), masked.At(19, 32))
	}
	wantCleanEdges(t, "the masked photo", masked)

	s.e.nodes.selectNodes(s.e.state.Doc.Output)
	s.Key("A", 0)
	s.enter("trails")
	s.choose("mode", "Behind")
	s.set("driftX", "60")
	s.e.player.Seek(20)
	s.until("a later frame", func() bool { return s.e.state.Status.Frame == 20 })
	trailed := s.exportFrame("trailed")
	if a := trailed.NRGBAAt(84, 28).A; a == 0 || a == 255 || masked.NRGBAAt(84, 28).A != 0 ||
		trailed.NRGBAAt(0, 0).A != 0 {
		t.Errorf("the trail is %v, and the corner %v", trailed.At(84, 28), trailed.At(0, 0))
	}
	wantCleanEdges(t, "the trail", trailed)

	s.Key(key.NameEscape, 0)
	s.e.nodes.selectNodes("trails1")
	s.Key("W", 0)
	differs := func(want bool) func() bool {
		return func() bool {
			st := s.e.state.Status
			return st.Compared != nil && bytes.Equal(st.Picture.Pix, st.Compared.Pix) != want
		}
	}
	s.e.player.Step(4)
	s.until("trails on one side of the wipe", differs(true))
	s.Key("M", 0)
	s.until("the same on both sides", differs(false))
	if !bytes.Equal(s.exportFrame("bypassed").Pix, masked.Pix) {
		t.Error("bypassed trails change the picture")
	}
	s.Key("M", 0)
	s.saveAs("job")

	laptop := filepath.Join(workspace(t, chain), "Mes projets")
	check(t, os.Rename(job, laptop))
	s = play(t, laptop, "job.weft")
	s.e.player.Seek(20)
	s.until("the same frame", func() bool { return s.e.state.Status.Frame == 20 && s.e.state.Missing != nil })
	if again := s.exportFrame("again"); !bytes.Equal(again.Pix, trailed.Pix) || len(s.e.state.Missing) > 0 ||
		len(s.e.state.Problems) > 0 {
		t.Errorf("the moved project differs: it lacks %v, and has the problems %v",
			s.e.state.Missing, s.e.state.Problems)
	}
}
