//go:build linux

package e2e

import (
	"image"
	"image/png"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/weft/weft/library/author"
)

// Each template must pass weft check and draw a picture. Its zip and its copy must draw the same picture.
func TestTemplates(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "", "red()")
	w.env = []string{"XDG_CONFIG_HOME=" + t.TempDir()}
	must(t, os.Mkdir(w.path("packed"), 0o755))
	warnings := map[string]string{
		"compute": "only on WebGPU", "isf": "Noisemaker cannot run", "shadertoy": "Noisemaker cannot run",
	}
	for _, kind := range author.Kinds() {
		w.start("new ./" + kind + " --kind " + kind).succeeds()
		pack := w.start("pack " + kind + " -o packed/" + kind + ".zip")
		if warning := warnings[kind]; warning == "" {
			pack.succeeds()
		} else if err := pack.Wait(); err != nil || !strings.Contains(pack.stderr(), warning) {
			t.Errorf("packing the template %s must warn %q: %v: %s", kind, warning, err, pack.stderr())
		}
		w.start("new copies/" + kind + " --from " + kind).succeeds()
	}
	w.start("check " + strings.Join(author.Kinds(), " ")).succeeds()
	w.write("a.dsl", program("generator().filter().compute().mixer(tex: simulation())"))
	draw := func(libraries string) image.Image {
		w.start("render a.dsl --size 96x64 --frame 3 -o out.png --library " + libraries).succeeds()
		picture, err := png.Decode(strings.NewReader(w.read("out.png")))
		must(t, err)
		return picture
	}
	picture := draw(strings.Join(author.Kinds(), " --library "))
	if !reflect.DeepEqual(draw("packed"), picture) || !reflect.DeepEqual(draw("copies"), picture) {
		t.Error("the zips or the copies draw another picture")
	}
	colors := map[[3]uint32]bool{}
	for i := range 96 * 64 {
		r, g, b, _ := picture.At(i%96, i/96).RGBA()
		colors[[3]uint32{r, g, b}] = true
	}
	if len(colors) < 1000 {
		t.Errorf("the picture has only %d colours", len(colors))
	}
}

func TestNewAndPackRefuse(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, filter("hooked", "onInit() {},"), "red()")
	w.start("new fx/red").fails("fx/red already exists")
	w.start("new ./mine --from filter.levles").fails(`did you mean "filter.levels"`)
	w.start("pack fx").fails("any of 2 effects", "user.hooked, user.red")
	w.start("pack fx/hooked").fails("fx/hooked/definition.js:3:1", "onInit cannot be packed")
}
