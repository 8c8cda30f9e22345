package editor

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/graph"
)

func probe(tb testing.TB, path string) string {
	tb.Helper()
	out, err := exec.Command("ffprobe", "-v", "error", "-count_packets", "-of", "csv=p=0", "-show_entries",
		"stream=width,height,r_frame_rate,nb_read_packets", path).Output()
	check(tb, err)
	return strings.TrimSpace(string(out))
}

func (s *harness) choose(list, item string) {
	s.tb.Helper()
	s.press(list)
	s.press(item)
}

func (s *harness) set(slider, value string) {
	s.tb.Helper()
	s.press(slider)
	s.enter(value)
}

func TestChooseAndRelinkFiles(t *testing.T) {
	dir := workspace(t, "search user\nphoto().write(o0)\nrender(o0)\n")
	check(t, os.CopyFS(filepath.Join(dir, "effects/photo"), os.DirFS("testdata/photo")))
	s := openIn(t, dir)
	file := func() string { return s.e.state.Doc.Nodes["photo1"].Values["source"].Text }
	write(t, s.path("f01.png"), "")
	s.press("Choose a file…")
	s.enter("f%02d.png")
	s.until("the sequence", func() bool { return file() == s.path("f%02d.png") })
	s.press("source")
	s.enter("f01.png")
	s.until("the picture", func() bool { return file() == s.path("f01.png") })
	s.Key("P", shift)
	s.await("Defaults")
	s.press("Defaults")
	s.sync()
	s.e.program.apply(s.e.program.text)
	if file() != s.path("f01.png") || !strings.Contains(s.e.program.text, `"f01.png"`) {
		t.Errorf("after a preset and a trip through this text the file is %q:\n%s", file(), s.e.program.text)
	}

	check(t, os.Rename(s.path("f01.png"), s.path("effects/moved.png")))
	s.e.session.Edit(graph.SetLoop{Seconds: 2})
	s.await("Relink f01.png")
	s.press("1 file missing")
	s.enter("effects/moved.png")
	s.until("the new place", func() bool { return file() == s.path("effects/moved.png") && !s.Has("missing") })
}

const embedBox = "Embed it, so that Weft can open the picture"

func TestAnExportedPictureReopens(t *testing.T) {
	s := start(t)
	s.player.status.Frame = 100
	s.Key("E", ctrl|shift)
	s.choose("Export format", "PNG")
	s.set("Export frame rate", "30")
	s.press(embedBox)
	s.set("Export width", "33")
	s.set("Export height", "9")
	s.Key(key.NameReturn, 0)
	s.enter("still")
	s.await("Exported still.png")
	picture, err := png.Decode(strings.NewReader(read(s.path("still.png"))))
	check(t, err)
	if r, g, _, _ := picture.At(4, 4).RGBA(); picture.Bounds().Size() != image.Pt(33, 9) || r != 0 || g != 0xffff {
		t.Errorf("the picture is %v, and has %v", picture.Bounds(), picture.At(4, 4))
	}

	s.Key("N", ctrl)
	s.player.status.Playing = true
	s.Key("O", ctrl)
	s.enter(s.path("still.png"))
	s.until("the picture's project", func() bool { return len(s.e.state.Doc.Nodes) > 0 })
	s.wantNodes("paint1 turn1<paint1*")
	if status := s.player.status; status.Playing || status.Frame != 100 {
		t.Errorf("the player is at frame %d, and playing is %v", status.Frame, status.Playing)
	}
	s.Key("S", ctrl)
	if !s.Has("Save the project") {
		t.Error("saving did not ask for a project's name")
	}
}

func TestAPictureCarriesItsProjectOnlyWhenAsked(t *testing.T) {
	s := start(t)
	s.e.session.Edit(graph.SetSize{Width: 8, Height: 8})
	s.exportFrame("100%done")
	if _, err := project.Open(s.path("100%done.png"), nil); err == nil || !strings.Contains(err.Error(), "no project") {
		t.Errorf("opening the picture gives %v", err)
	}
}

func TestExportASequenceByKeyboard(t *testing.T) {
	s := start(t)
	s.e.session.Edit(graph.SetSize{Width: 8, Height: 8})
	s.e.session.Edit(graph.SetLoop{Seconds: 0.1})
	write(t, s.path("f-0002.exr"), "old")
	s.Key("E", ctrl|shift)
	s.tap(key.NameTab, key.NameLeftArrow, key.NameTab, key.NameTab, key.NameTab, key.NameTab, key.NameLeftArrow)
	s.press("Export…")
	s.enter("f")
	s.await("Replace the frames of f-%04d.exr?")
	s.Key(key.NameReturn, 0)
	s.await("Exported f-%04d.exr")
	if files, _ := filepath.Glob(s.path("f-*.exr")); len(files) != 6 || read(s.path("f-0002.exr")) == "old" {
		t.Errorf("the frames are %v", files)
	}
}

func TestEditWhileExportingAndCancel(t *testing.T) {
	s := start(t)
	s.e.session.Edit(graph.SetSize{Width: 16, Height: 16})
	s.e.session.Edit(graph.SetLoop{Seconds: graph.MaxLoop})
	s.Key("E", ctrl|shift)
	s.Key(key.NameReturn, 0)
	s.enter("long")
	s.await(" left")
	s.set("gain", "0.5")
	if s.e.state.Doc.Nodes["turn1"].Values["gain"].Num != 0.5 {
		t.Error("the window took no edit during the export")
	}
	s.Key("Q", ctrl)
	s.press("Keep exporting")
	s.press("Cancel")
	s.await("Stopped exporting long.mp4")
	if files, _ := filepath.Glob(s.path("*long*")); files != nil || s.e.quit {
		t.Errorf("it left %v", files)
	}
}

func encodePNG(tb testing.TB, picture image.Image) string {
	var file bytes.Buffer
	check(tb, png.Encode(&file, picture))
	return file.String()
}

func fill(picture draw.Image, r image.Rectangle, c color.Color) {
	draw.Draw(picture, r, image.NewUniform(c), image.Point{}, draw.Src)
}

func flatPNG(tb testing.TB, c color.Color) string {
	picture := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	fill(picture, picture.Rect, c)
	return encodePNG(tb, picture)
}

// awaitViewer waits until the middle of the viewer has a colour, and nothing is wrong.
func (s *harness) awaitViewer(what string, want color.NRGBA) {
	s.tb.Helper()
	s.until(what, func() bool {
		p := s.e.state.Status.Picture
		return p != nil && near(p.At(p.Rect.Dx()/2, p.Rect.Dy()/2), want) && len(s.e.state.Problems) == 0 &&
			len(s.e.state.Missing) == 0
	})
}

// near reports whether two colours are the same, allowing for what JPEG does to a flat colour.
func near(c color.Color, want color.NRGBA) bool {
	got := color.NRGBAModel.Convert(c).(color.NRGBA)
	within := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 6 }
	return within(got.R, want.R) && within(got.G, want.G) && within(got.B, want.B) && within(got.A, want.A)
}

func TestMediaFollowsItsFile(t *testing.T) {
	dir := workspace(t, "search synth\nimage(file: \"shots/a.png\").write(o0)\nrender(o0)\n")
	s := play(t, dir, "start.dsl")
	s.e.session.Edit(graph.SetSize{Width: 16, Height: 16})
	s.await("1 file missing")
	check(t, os.Mkdir(s.path("shots"), 0o755))
	file := s.path("shots/a.png")
	write(t, file, flatPNG(t, red))
	s.awaitViewer("the file that was missing", red)
	write(t, file, flatPNG(t, green))
	s.awaitViewer("the new picture", green)

	write(t, file, flatPNG(t, blue)[:50]) // The header is whole, so only drawing fails.
	s.await("cannot read")
	write(t, file, flatPNG(t, blue))
	s.awaitViewer("the mended file", blue)
}

func TestPastedModelFollowsItsMaterials(t *testing.T) {
	s := play(t, workspace(t, "search synth\nflatColor().write(o0)\n"), "start.dsl")
	s.e.session.Edit(graph.SetSize{Width: 16, Height: 16})
	write(t, s.path("a.obj"), "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 2 0 0\nv 1 2 0\nf 1 2 3")
	write(t, s.path("a.mtl"), "newmtl a\nKd 1 0 0")
	s.Clipboard = s.path("a.obj")
	s.Key("V", ctrl)
	shows := func(isRed bool) func() bool {
		return func() bool {
			p := s.e.state.Status.Picture
			if p == nil || s.e.state.Viewed != "model3d1" {
				return false
			}
			r, g, _, _ := p.At(p.Rect.Dx()/2, p.Rect.Dy()/2).RGBA()
			return isRed && r > 2*g || !isRed && g > 2*r
		}
	}
	s.until("a red model", shows(true))
	write(t, s.path("a.mtl"), "newmtl a\nKd 0 1.0 0")
	s.until("a green model", shows(false))
}

func TestDSLNamesFilesFromItsFolder(t *testing.T) {
	s := start(t)
	s.retype(`search synth
image(file: "shots/a.png").write(o0)`)
	if got := s.e.state.Doc.Files(); len(got) != 1 || got[0].Path != s.path("shots/a.png") ||
		!strings.Contains(s.e.program.text, `"shots/a.png"`) {
		t.Errorf("the files are %v, and the pane has:\n%s", got, s.e.program.text)
	}
	s.Clipboard = `image(file: "b.png")`
	s.Key("V", ctrl)
	if got := s.e.state.Doc.Files(); len(got) != 2 || got[1].Path != s.path("b.png") {
		t.Errorf("after a paste the files are %v", got)
	}
	s.Key("E", ctrl)
	s.enter("effects/out")
	s.await("Exported out.dsl")
	if got := read(s.path("effects/out.dsl")); !strings.Contains(got, `"../shots/a.png"`) {
		t.Errorf("exported:\n%s", got)
	}
}

// retype replaces the text of the DSL pane, and applies it.
func (s *harness) retype(program string) {
	s.sync()
	s.press("DSL text")
	s.Key("A", ctrl)
	s.Clipboard = program
	s.Key("V", ctrl)
	s.Key(key.NameReturn, ctrl)
}
