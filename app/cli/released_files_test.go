package cli

import (
	"image"
	"os"
	"slices"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
)

// inReleasedFiles moves to a copy of testdata/released. Weft 0.1.0 made those files from show.dsl, so do not edit them.
// frame6.png is what it drew with --fps 4 --frame 6.
func inReleasedFiles(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("testdata/released")))
	t.Chdir(dir)
}

// meanDifference returns how far the channels of two pictures of one size are apart, in levels of 255.
func meanDifference(a, b image.Image) float64 {
	var sum uint32
	size := a.Bounds().Size()
	for i := range size.X * size.Y {
		var p, q [4]uint32
		p[0], p[1], p[2], p[3] = a.At(i%size.X, i/size.X).RGBA()
		q[0], q[1], q[2], q[3] = b.At(i%size.X, i/size.X).RGBA()
		for c := range p {
			sum += max(p[c], q[c]) - min(p[c], q[c])
		}
	}
	return float64(sum) / 257 / float64(4*size.X*size.Y)
}

func expectReleasedPicture(t *testing.T, file string) {
	t.Helper()
	succeed(t, "render "+file+" --fps 4 --frame 6 -o out.png")
	got, want := readPNG(t, "out.png"), readPNG(t, "frame6.png")
	if got.Bounds() != want.Bounds() {
		t.Fatalf("%s has the size %v, want %v", file, got.Bounds(), want.Bounds())
	}
	if mean := meanDifference(got, want); mean > 0.5 {
		t.Errorf("%s differs from the released picture by %.2f levels", file, mean)
	}
}

// expectReleasedSettings checks the parts of show.dsl that its picture does not show.
func expectReleasedSettings(t *testing.T, doc *graph.Document) {
	t.Helper()
	blur := doc.Nodes["gaussianBlur1"]
	scene := graph.Scene{Name: "Calm", Morph: 2, Key: "1", Channel: 10, Note: 36}
	if doc.Scenes["scene1"] != scene || blur.Scenes["scene1"]["radius"].Num != 4 {
		t.Errorf("the scene is %v, with the values %v", doc.Scenes, blur.Scenes)
	}
	got := []string{doc.Notes["note1"].Text, doc.Groups[blur.Group].Name, doc.Nodes["transform1"].Name}
	if want := []string{"Key 1 calms it.", "Grade", "Turn"}; !slices.Equal(got, want) {
		t.Errorf("the note and the names are %q, want %q", got, want)
	}
}

func TestReleasedProjectsAndPicturesOpenWhole(t *testing.T) {
	inReleasedFiles(t)
	for _, file := range []string{"show.weft", "frame6.png"} {
		expectReleasedPicture(t, file)
		succeed(t, "convert "+file+" -o "+file+".weft")
		doc, diags := store.Load(file + ".weft")
		must(t, diags.Err())
		expectReleasedSettings(t, doc)
	}
	expectReleasedPicture(t, "show.weft.weft")
}

func TestAReleasedDraftIsRecoveredWhole(t *testing.T) {
	inReleasedFiles(t)
	drafts, err := store.Recover(".")
	if err != nil || len(drafts) != 1 {
		t.Fatalf("%d drafts were recovered: %v", len(drafts), err)
	}
	draft := drafts[0]
	must(t, draft.Discard())
	code := []store.UnsavedFile{{
		Effect: "user.turn", Name: "turn/wgsl/turn.wgsl", Disk: "/art/effects/turn/wgsl/turn.wgsl",
		Before: "let a = 1;\n", After: "let a = 2;\n",
	}}
	if draft.Path != "/art/show.weft" || draft.Program != "search synth\nchecker(" || !slices.Equal(draft.Code, code) {
		t.Errorf("the draft holds %+v", draft.UnsavedWork)
	}
	expectReleasedSettings(t, draft.Doc)
	must(t, store.Save("recovered.weft", draft.Doc))
	expectReleasedPicture(t, "recovered.weft")
}
