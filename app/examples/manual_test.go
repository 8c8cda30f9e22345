// Package examples holds two programs that use Weft from Go, and tests the code that the manual shows.
package examples

import (
	"image"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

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
	for _, program := range blocks(t, "guide/dsl.md", "dsl") {
		if _, findings := dsl.Import("dsl.md", program, r.Catalog); len(findings) > 0 {
			t.Errorf("%s%v", program, findings)
		} else if n := colours(r.Render(program, 32, 18, 1)); n < 10 {
			t.Errorf("%sdraws %d colours", program, n)
		}
	}
}

func TestTheScheduleOfTheManualRuns(t *testing.T) {
	library := t.TempDir()
	enginetest.Write(t, library, "-- dust/definition.js --\n"+blocks(t, "authors/schedules.md", "js")[0]+`
-- dust/seed.wgsl --
@group(0) @binding(0) var<storage, read_write> particles: array<vec4f>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) { particles[id.x] = vec4f(0.2); }
-- dust/simulate.wgsl --
@group(0) @binding(0) var<storage> now: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> next: array<vec4f>;
@group(0) @binding(2) var<uniform> params: vec4f;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  next[id.x] = now[id.x] + params.y / 255;
}
-- dust/draw.wgsl --
struct Corner { @builtin(position) at: vec4f, @location(0) level: f32 }
@vertex fn place(@builtin(vertex_index) i: u32, @location(0) particle: vec4f) -> Corner {
  return Corner(vec4f(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, 0, 1), particle.x);
}
@fragment fn main(c: Corner) -> @location(0) vec4f { return vec4f(c.level, 0, 0, 1); }
`)
	r := enginetest.New(t, enginetest.Catalog(t, library), engine.Options{})
	const seeded, width, frames = 51, 4, 3
	got := r.Render("search user\ndust().write(o0)", width, 2, frames-1).NRGBAAt(0, 0).R
	if got != seeded+frames*width {
		t.Errorf("the particles have reached %d, want %d", got, seeded+frames*width)
	}
}
