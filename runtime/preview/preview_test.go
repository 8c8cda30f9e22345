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
	"github.com/weft/weft/graph"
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

type fixture struct {
	*Renderer
	t *testing.T
}

func newFixture(t *testing.T, dir string, worker *engineProcess) fixture {
	s := start(cache(dir), worker, func() {})
	t.Cleanup(s.Close)
	return fixture{s, t}
}

// newProcess returns an engine process with timeouts that no test reaches.
func newProcess() *engineProcess {
	return &engineProcess{drawTimeout: 2 * time.Minute, idleTimeout: time.Hour}
}

func request(cat *effects.Catalog, effect effects.ID) Request {
	return Request{Catalog: cat, Effect: effect, Size: image.Pt(16, 9)}
}

func (r fixture) await(req Request) Result {
	r.t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); r.Result(req) == (Result{}); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.t.Fatalf("no result for %+v", req)
		}
	}
	return r.Result(req)
}

func (r fixture) color(req Request) color.RGBA {
	r.t.Helper()
	r.SetQueue([]Request{req})
	result := r.await(req)
	if result.Err != nil || result.Picture.Rect.Size() != req.Size {
		r.t.Fatalf("%+v gives %+v", req, result)
	}
	return result.Picture.RGBAAt(8, 4)
}

func TestPicturesAreKeptByContent(t *testing.T) {
	library := enginetest.Library(t, "")
	dir := t.TempDir()
	cat := enginetest.Catalog(t, library)
	if got := newFixture(t, dir, newProcess()).color(request(cat, "user.fill")); got != red {
		t.Fatalf("the preview is %v", got)
	}

	worker := newProcess()
	r := newFixture(t, dir, worker)
	if got := r.color(request(cat, "user.fill")); got != red || worker.process != nil {
		t.Errorf("a second renderer gives %v, and started the engine %v", got, worker.process)
	}
	enginetest.Write(t, library, `-- fill/main.wgsl --
@group(0) @binding(0) var<uniform> color: vec4f;
return color.grba;`)
	if got := r.color(request(enginetest.Catalog(t, library), "user.fill")); got != (color.RGBA{G: 0xff, A: 0xff}) {
		t.Errorf("after its shader changed the preview is %v", got)
	}

	files, _ := filepath.Glob(filepath.Join(dir, "*.png"))
	for _, file := range files {
		if err := os.Truncate(file, 20); err != nil {
			t.Fatal(err)
		}
	}
	if got := newFixture(t, dir, newProcess()).color(request(cat, "user.fill")); got != red || len(files) != 2 {
		t.Errorf("with %d damaged files the preview is %v", len(files), got)
	}
}

func TestSimulationStartsAfreshEachTime(t *testing.T) {
	cat := enginetest.Catalog(t, enginetest.Library(t, ""))
	r := newFixture(t, "", newProcess())
	program := Request{Catalog: cat, Program: "search user\ncounter().write(o0)", Size: image.Pt(16, 9)}
	for _, req := range []Request{request(cat, "user.counter"), program} {
		if got := r.color(req); got.R != warmUpFrames+1 {
			t.Errorf("%d frames were drawn, want %d", got.R, warmUpFrames+1)
		}
	}
}

func TestHarmfulEffectsCostOnlyTheirOwnPictures(t *testing.T) {
	cat := enginetest.Catalog(t, enginetest.Library(t, harmful))
	worker := newProcess()
	worker.drawTimeout = time.Second
	r := newFixture(t, "", worker)
	for _, effect := range []effects.ID{"user.stall", "user.fatal", "user.absent"} {
		r.SetQueue([]Request{request(cat, effect)})
		err := r.await(request(cat, effect)).Err
		if err == nil || effect == "user.stall" && !strings.Contains(err.Error(), "more than 1s") {
			t.Errorf("%s gives the error %v", effect, err)
		}
	}
	worker.drawTimeout = 2 * time.Minute // the renderer is idle
	if got := r.color(request(cat, "user.fill")); got != red {
		t.Errorf("the next preview is %v", got)
	}
}

func TestLatestRequestsComeFirstAndAnIdleEngineEnds(t *testing.T) {
	cat := enginetest.Catalog(t, enginetest.Library(t, ""))
	worker := newProcess()
	worker.idleTimeout = 0
	r := newFixture(t, "", worker)
	r.SetQueue([]Request{request(cat, "user.ramp"), request(cat, "user.clock"), request(cat, "user.variant")})
	r.color(request(cat, "user.fill"))
	if r.Result(request(cat, "user.variant")) != (Result{}) {
		t.Error("a request that was withdrawn was served before a later one")
	}
	for first := worker.process; ; time.Sleep(time.Millisecond) {
		if _, err := first.Open(); err != nil {
			break
		}
	}
	if got := r.color(request(cat, "user.variant")); got.R != 51 {
		t.Errorf("after the engine ended the preview is %v", got)
	}
}

func TestPicturesOfOldDocumentsAreForgotten(t *testing.T) {
	r := newFixture(t, "", newProcess())
	cat := effects.NewCatalog(nil, nil)
	effect := request(cat, "user.missing")
	r.SetQueue([]Request{effect})
	r.await(effect)
	var documents []Request
	for range maxDocuments + 2 {
		latest := Request{Catalog: cat, Doc: graph.New(), Size: effect.Size}
		documents = append(documents, latest)
		r.SetQueue([]Request{latest})
		r.await(latest)
	}
	if r.Result(documents[0]) != (Result{}) || r.Result(effect) == (Result{}) {
		t.Errorf("the first document has %v, and the effect has %v", r.Result(documents[0]), r.Result(effect))
	}
}
