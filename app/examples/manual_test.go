// Package examples holds programs that use Weft from Go, and tests the code that the manual shows.
package examples

import (
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// blocks returns a page's code blocks in one language. It fails the test if there are none.
func blocks(t *testing.T, page, language string) (found []string) {
	t.Helper()
	block := regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```$")
	for _, match := range block.FindAllStringSubmatch(read(t, "../../docs/"+page), -1) {
		found = append(found, match[1])
	}
	if found == nil {
		t.Fatalf("%s has no block of %s", page, language)
	}
	return found
}

// colours returns the number of different colours in a picture.
func colours(picture *image.NRGBA) int {
	seen := map[[4]byte]bool{}
	for pixel := range slices.Chunk(picture.Pix, 4) {
		seen[[4]byte(pixel)] = true
	}
	return len(seen)
}

func TestTheGoOfTheManualIsCodeThatRuns(t *testing.T) {
	files, _ := filepath.Glob("*/*.go")
	for _, block := range blocks(t, "authors/go-api.md", "go") {
		hasBlock := func(file string) bool {
			rest := read(t, file)
			for line := range strings.Lines(block) {
				_, after, found := strings.Cut(rest, strings.TrimSpace(line))
				if !found {
					return false
				}
				rest = after
			}
			return true
		}
		if !slices.ContainsFunc(files, hasBlock) {
			t.Errorf("no example has these lines in this order:\n%s", block)
		}
	}
}

func TestTheProgramsOfTheManualDraw(t *testing.T) {
	r := enginetest.New(t, enginetest.Catalog(t), engine.Options{})
	for _, program := range append(blocks(t, "guide/dsl.md", "dsl"), blocks(t, "guide/beat.md", "dsl")...) {
		if _, findings := dsl.Import("dsl.md", program, r.Catalog); len(findings) > 0 {
			t.Errorf("%s%v", program, findings)
		} else if n := colours(r.Render(program, 32, 18, 1)); n < 10 {
			t.Errorf("%sdraws %d colours", program, n)
		}
	}
}

// effectRig draws with the effect whose definition and shader are the first blocks of their languages on a page.
func effectRig(t *testing.T, page string, id effects.ID) *enginetest.Rig {
	t.Helper()
	library := t.TempDir()
	enginetest.Write(t, library, "-- effect/definition.js --\n"+blocks(t, page, "js")[0]+
		"-- effect/main.wgsl --\n"+blocks(t, page, "wgsl")[0])
	r := enginetest.New(t, enginetest.Catalog(t, library), engine.Options{})
	def, _ := r.Catalog.Lookup(id)
	if findings := validate.Shaders(def); findings != nil {
		t.Error(findings)
	}
	return r
}

// referenceRig draws with the effects that the shader reference lists, and with those of an archive.
func referenceRig(t *testing.T, archive string) *enginetest.Rig {
	t.Helper()
	library := t.TempDir()
	enginetest.Write(t, library, archive)
	cat := enginetest.Catalog(t, library, "../../docs/authors/examples")
	for _, id := range []effects.ID{"user.soften", "user.fountain"} {
		def, _ := cat.Lookup(id)
		if findings := validate.Shaders(def); findings != nil {
			t.Error(findings)
		}
	}
	return enginetest.New(t, cat, engine.Options{})
}

func TestTheEffectsOfTheReferenceDraw(t *testing.T) {
	r := referenceRig(t, `-- corner/definition.js --
export default { name: 'Corner', passes: [{ program: 'main', outputs: { color: 'outputTex' } }] }
-- corner/main.wgsl --
return select(vec4f(0, 0, 0, 1), vec4f(1), all(at.xy < vec2f(16)));
`)
	const side = 32
	soft := r.Render("search user\ncorner().soften(radius: 4).write(o0)", side, side, 0)
	for _, tt := range []struct {
		x, y        int
		least, most uint8
	}{{2, 29, 255, 255}, {2, 2, 0, 0}, {29, 29, 0, 0}, {16, 29, 80, 127}, {2, 16, 128, 175}} {
		if red := soft.NRGBAAt(tt.x, tt.y).R; red < tt.least || red > tt.most {
			t.Errorf("a soft square at the bottom left has %d at %d, %d", red, tt.x, tt.y)
		}
	}

	// After a quarter of a second, the first drops have risen from the bottom to below the middle.
	water := r.Render("search user\nfountain().write(o0)", side, side, enginetest.FPS/4)
	var wet image.Rectangle
	for i := range side * side {
		if at := image.Pt(i%side, i/side); water.NRGBAAt(at.X, at.Y).A > 0 {
			wet = wet.Union(image.Rectangle{Min: at, Max: at.Add(image.Pt(1, 1))})
		}
	}
	if !wet.In(image.Rect(12, 20, 20, side-2)) || wet.Empty() {
		t.Errorf("the fountain covers %v", wet)
	}
}

func TestTheExampleOfAPipelineCastsAShadow(t *testing.T) {
	r := effectRig(t, "authors/pipelines.md", "user.shadowedCube")
	picture := r.Render("search user\nshadowedCube().write(o0)", 64, 64, 0)
	for _, tt := range []struct {
		name string
		x, y int
		red  uint8
	}{{"the top of the cube", 32, 25, 229}, {"the floor", 18, 48, 204}, {"the shadow", 43, 44, 71}} {
		if got := picture.NRGBAAt(tt.x, tt.y).R; got < tt.red-1 || got > tt.red+1 {
			t.Errorf("%s has a red of %d, want %d", tt.name, got, tt.red)
		}
	}
}

func TestThePNGineFilesOfTheManualDraw(t *testing.T) {
	library := t.TempDir()
	for _, file := range blocks(t, "authors/pngine.md", "sjon") {
		enginetest.Write(t, library, "-- example.sjon --\n"+file)
		r := enginetest.New(t, enginetest.Catalog(t, library), engine.Options{})
		if n := colours(r.Render("search pngine\nexample().write(o0)", 64, 64, 1)); n < 2 {
			t.Errorf("%sdraws one colour", file)
		}
	}
}
