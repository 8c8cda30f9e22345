package preview

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
)

func TestMain(m *testing.M) {
	host.ServeIfChild()
	os.Exit(enginetest.Main(m))
}

const harmful = `
-- stall.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
onUpdate() { Array(2**32 - 1).indexOf(1) },
-- stall/main.wgsl --
return vec4f(1.0);
-- fatal.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
onUpdate() { const a = []; a[0] = a; a.flat(Infinity) },
-- fatal/main.wgsl --
return vec4f(1.0);
`

var red = color.RGBA{R: 0xff, A: 0xff}

type rig struct {
	*Studio
	t *testing.T
}

func newRig(t *testing.T, dir string, cam *camera) rig {
	s := start(cache(dir), cam, func() {})
	t.Cleanup(s.Close)
	return rig{s, t}
}

func patient() *camera { return &camera{patience: 2 * time.Minute, linger: time.Hour} }

func wish(cat *effects.Catalog, effect effects.ID) Wish {
	return Wish{Catalog: cat, Effect: effect, Size: image.Pt(16, 9)}
}

func (r rig) await(w Wish) Result {
	r.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); r.Result(w) == (Result{}); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("no result for %+v", w)
		}
	}
	return r.Result(w)
}

func (r rig) color(w Wish) color.RGBA {
	r.t.Helper()
	r.Want([]Wish{w})
	result := r.await(w)
	if result.Err != nil || result.Picture.Rect.Size() != w.Size {
		r.t.Fatalf("%+v gives %+v", w, result)
	}
	return result.Picture.RGBAAt(8, 4)
}

func TestPicturesAreKeptByContent(t *testing.T) {
	library, dir := enginetest.Library(t, ""), t.TempDir()
	cat := enginetest.Catalog(t, library)
	if got := newRig(t, dir, patient()).color(wish(cat, "user.fill")); got != red {
		t.Fatalf("the preview is %v", got)
	}

	cam := patient()
	r := newRig(t, dir, cam)
	if got := r.color(wish(cat, "user.fill")); got != red || cam.process != nil {
		t.Errorf("a second studio gives %v, and started the engine %v", got, cam.process)
	}
	enginetest.Write(t, library, "-- fill/main.wgsl --\n@group(0) @binding(0) var<uniform> color: vec4f;\nreturn color.grba;")
	if got := r.color(wish(enginetest.Catalog(t, library), "user.fill")); got != (color.RGBA{G: 0xff, A: 0xff}) {
		t.Errorf("after its shader changed the preview is %v", got)
	}

	files, _ := filepath.Glob(filepath.Join(dir, "*.png"))
	for _, file := range files {
		if err := os.Truncate(file, 20); err != nil {
			t.Fatal(err)
		}
	}
	if got := newRig(t, dir, patient()).color(wish(cat, "user.fill")); got != red || len(files) != 2 {
		t.Errorf("with %d damaged files the preview is %v", len(files), got)
	}
}

func TestSimulationStartsAfreshEachTime(t *testing.T) {
	cat, r := enginetest.Catalog(t, enginetest.Library(t, "")), newRig(t, "", patient())
	for _, w := range []Wish{wish(cat, "user.counter"), {Catalog: cat, Program: "search user\ncounter().write(o0)", Size: image.Pt(16, 9)}} {
		if got := r.color(w); got.R != lead+1 {
			t.Errorf("%d frames were drawn, want %d", got.R, lead+1)
		}
	}
}

func TestHarmfulEffectsCostOnlyTheirOwnPictures(t *testing.T) {
	cat, cam := enginetest.Catalog(t, enginetest.Library(t, harmful)), patient()
	cam.patience = time.Second
	r := newRig(t, "", cam)
	for _, effect := range []effects.ID{"user.stall", "user.fatal", "user.absent"} {
		r.Want([]Wish{wish(cat, effect)})
		if err := r.await(wish(cat, effect)).Err; err == nil || effect == "user.stall" && !strings.Contains(err.Error(), "more than 1s") {
			t.Errorf("%s gives the error %v", effect, err)
		}
	}
	cam.patience = 2 * time.Minute // the studio is idle
	if got := r.color(wish(cat, "user.fill")); got != red {
		t.Errorf("the next preview is %v", got)
	}
}

func TestLatestWishesComeFirstAndAnIdleEngineEnds(t *testing.T) {
	cat, cam := enginetest.Catalog(t, enginetest.Library(t, "")), patient()
	cam.linger = 0
	r := newRig(t, "", cam)
	r.Want([]Wish{wish(cat, "user.ramp"), wish(cat, "user.clock"), wish(cat, "user.variant")})
	if r.color(wish(cat, "user.fill")); r.Result(wish(cat, "user.variant")) != (Result{}) {
		t.Error("a wish that was withdrawn was served before a later one")
	}
	for first := cam.process; ; time.Sleep(time.Millisecond) {
		if _, err := first.Open(); err != nil {
			break
		}
	}
	if got := r.color(wish(cat, "user.variant")); got.R != 51 {
		t.Errorf("after the engine ended the preview is %v", got)
	}
}
