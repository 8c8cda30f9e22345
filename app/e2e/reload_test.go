//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/player"
)

const tintShader = "fx/tint/wgsl/main.wgsl"

func (l *liveSession) announced() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.catalogs
}

func TestEveryWayOfSavingShows(t *testing.T) {
	t.Parallel()
	l := newWorkspace(t, filter("tint", ""), "red(level: 0.4).tint()").play(small, false)
	green := 0
	for _, save := range []func(text string){
		func(text string) { l.write(tintShader, text) },
		func(text string) {
			l.write(tintShader+".tmp", text)
			must(t, os.Rename(l.path(tintShader+".tmp"), l.path(tintShader)))
		},
		func(text string) {
			must(t, os.Rename(l.path(tintShader), l.path(tintShader+"~")))
			l.write(tintShader, text)
		},
	} {
		for range 5 {
			green++
			l.write("fx/tint/wgsl/.main.wgsl.swp", "not a shader")
			save(greenShader(green))
			l.awaitColor(102, uint8(green), 0)
		}
	}
	l.save(filter("newcomer", ""))
	eventually(t, func() bool {
		_, listed := l.library.Catalog().Lookup("user.newcomer")
		return listed && l.library.Findings() == nil
	}, func() string { return "the new effect is not listed: " + l.library.Findings().Error() })
}

func TestStormOfSaves(t *testing.T) {
	t.Parallel()
	l := newWorkspace(t, filter("tint", ""), "red().tint()").play(small, true)
	l.awaitColor(255, 51, 0)
	// await also checks every picture that it sees on the way. Only the good versions draw a multiple of 3.
	await := func(what string, holds func(player.Status) bool) {
		t.Helper()
		l.await(what, func(s player.Status) bool {
			if green := s.Picture.Pix[1]; green == 0 || green%3 != 0 {
				t.Fatalf("while waiting for %s the green is %d, which no good version draws", what, green)
			}
			return holds(s)
		})
	}
	for green := 3; green <= 30; green += 3 {
		l.write(tintShader, "")
		l.write(tintShader, greenShader(green - 1)[:100])
		await("the fault", func(s player.Status) bool { return len(s.Problems) > 0 })
		l.awaitMotion()
		l.write(tintShader, greenShader(green))
		await("the good version", func(s player.Status) bool {
			return int(s.Picture.Pix[1]) == green && len(s.Problems) == 0
		})
	}
}

func TestSavingTheSameBytesReloadsNothing(t *testing.T) {
	t.Parallel()
	l := newWorkspace(t, filter("tint", ""), "red().tint()").play(small, false)
	l.awaitColor(255, 51, 0)
	replace := func(file, text string) { // With a rename, the watcher never sees a half-written file.
		l.write(".next", text)
		must(t, os.Rename(l.path(".next"), l.path(file)))
	}
	tint, _ := l.library.Catalog().Lookup("user.tint")
	before := l.announced()
	for _, file := range []string{tintShader, "fx/tint/definition.js"} {
		replace(file, l.read(file))
	}

	// The watcher handles changes in order. Once a later change to another effect shows, it has handled those saves.
	const redShader = "fx/red/wgsl/main.wgsl"
	replace(redShader, strings.Replace(l.read(redShader), "vec4f(level,", "vec4f(level * 0.4,", 1))
	l.awaitColor(102, 51, 0)
	if now, _ := l.library.Catalog().Lookup("user.tint"); now != tint || l.announced() != before+1 {
		t.Errorf("the effect was reloaded: %v; there were %d new catalogs, want 1", now != tint, l.announced()-before)
	}
}

const (
	twoPasses = `
-- tint.js --
globals: { mode: { type: "int", default: 1, define: "MODE" } },
textures: { half: {} },
passes: [
  { program: "first", inputs: { inputTex: "inputTex" }, outputs: { color: "half" } },
  { program: "main", inputs: { inputTex: "half" }, outputs: { color: "outputTex" } },
],



// line 11
description: "amount".trim(),
-- tint/first.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
return textureLoad(inputTex, vec2i(at.xy), 0);
-- tint/main.wgsl --
#include <noise>
#include "../../common/wgsl/share.wgsl"

@group(0) @binding(0) var inputTex: texture_2d<f32>;

@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
    const steps = array(0.0, 1.0);
    var pixel = textureLoad(inputTex, vec2i(at.xy), 0);
    let amount = steps[i32(pixel.a)];
    if MODE == 1 {
        pixel.g = share(amount);
    }
    return pixel;
}
`
	shared = "#include <color>\n\n\n\n\n\n\n\n\n\nfn share(amount: f32) -> f32 {\n    return 0.2 * amount;\n}\n"
)

func TestTypoIsLocatedAndClears(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, twoPasses, "red().tint()")
	w.write("fx/common/wgsl/share.wgsl", shared)
	l := w.play(small, false)
	for _, tt := range []struct{ file, word, typo, lineEnd, excerpt string }{
		{tintShader, "share(amount)", "share(amuont)", "\n", "pixel.g = share(amuont);\n                ^"},
		{tintShader, "share(amount)", "share(amuont)", "\r\n", "pixel.g = share(amuont);\n                ^"},
		{"fx/common/wgsl/share.wgsl", "* amount", "* amuont", "\r\n", "return 0.2 * amuont;\n             ^"},
		{"fx/tint/definition.js", `"amount".trim()`, "amuont", "\n", "description: amuont,\n             ^"},
		{"fx/tint/definition.js", `"amount".trim()`, "a muont", "\r\n", "description: a muont,\n               ^"},
	} {
		l.awaitColor(255, 51, 0)
		good := l.read(tt.file)
		l.write(tt.file, strings.ReplaceAll(strings.Replace(good, tt.word, tt.typo, 1), "\n", tt.lineEnd))
		isLocated := func(s player.Status) bool { return len(s.Problems) == 1 && s.Problems[0].Span.Line > 1 }
		d := l.await("the typo", isLocated).Problems[0]
		l.awaitColor(255, 51, 1)
		excerpt := d.Excerpt.Text + "\n" + d.Excerpt.Caret()
		if d.Span.File != l.path(tt.file) || d.Span.Line != 12 || d.Node != "tint1" || excerpt != tt.excerpt {
			t.Errorf("%s in %s gave %q on %q, over\n%s", tt.typo, tt.file, d, d.Node, excerpt)
		}
		check := w.start("check fx")
		text, caret, _ := strings.Cut(tt.excerpt, "\n")
		if err := check.Wait(); err == nil || !strings.HasPrefix(check.stderr(), tt.file+":12:") ||
			!strings.HasSuffix(check.stderr(), "]\n     12 | "+text+"\n        | "+caret+"\n") {
			t.Errorf("check gave %v and said:\n%s", err, check.stderr())
		}
		l.write(tt.file, good)
	}
	l.write("fx/common/wgsl/share.wgsl", strings.Replace(shared, "0.2", "0.4", 1))
	l.awaitColor(255, 102, 0)
}

func TestIncludeThatComesLater(t *testing.T) {
	t.Parallel()
	l := newWorkspace(t, filter("tint", ""), "red().tint()").play(small, false)
	l.awaitColor(255, 51, 0)
	l.write(tintShader, "#include \"../../new/green.wgsl\"\n"+strings.Replace(greenShader(0), " 0.0 /", " GREEN /", 1))
	l.await("a report of the missing file", func(s player.Status) bool {
		return strings.Contains(s.Problems.Error(), "main.wgsl:1:11: error: there is no file") && s.Picture.Pix[1] == 51
	})
	l.write("fx/new/green.wgsl", "const GREEN = 7.0;")
	l.awaitColor(255, 7, 0)
}

func TestValuesAndStateOutliveANewDefinition(t *testing.T) {
	t.Parallel()
	counter := func(globals string) string {
		return `-- counter.js --
globals: { ` + globals + `, green: { type: "float" } },
textures: { global_state: {} },
passes: [
  { program: "count", inputs: { state: "global_state" }, outputs: { color: "global_state" } },
  { program: "show", inputs: { state: "global_state" }, outputs: { color: "outputTex" } },
],
-- counter/count.wgsl --
@group(0) @binding(0) var state: texture_2d<f32>;
return textureLoad(state, vec2i(0), 0) + 1.0;
-- counter/show.wgsl --
@group(0) @binding(0) var state: texture_2d<f32>;
@group(0) @binding(1) var<uniform> green: f32;
@group(0) @binding(2) var<uniform> gained: f32;
return vec4f(textureLoad(state, vec2i(0), 0).r / 255.0, green + gained, 0.0, 1.0);
`
	}
	w := newWorkspace(t, counter(`first: { type: "float" }, lost: { type: "float" }`), "counter(lost: 1, green: 0.2)")
	l := w.play(small, false)
	shows := func(red, green uint8) func(player.Status) bool {
		return func(s player.Status) bool { return s.Picture.Pix[0] == red && s.Picture.Pix[1] == green }
	}
	l.awaitColor(1, 51, 0)
	l.Step(9)
	l.awaitColor(10, 51, 0)
	closed := filepath.Join(t.TempDir(), "a.weft")
	l.start("convert a.dsl --library fx -o " + closed).succeeds()

	l.save(counter(`first: { type: "float" }, gained: { type: "float", default: 0.2 }`))
	l.await("the new parameter", shows(10, 102))
	l.edit(graph.SetValue{Node: "counter1", Param: "gained", Value: effects.Number(0.4)})
	l.await("its new value", shows(10, 153))
	l.change(func(s *player.Request) {
		if _, findings := store.Reconcile(s.Doc, s.Catalog); !strings.Contains(findings.Error(), `"lost"`) {
			t.Errorf("the open project reports %q", findings)
		}
	})
	c := l.start("render " + closed + " --size 4x4 -o out.png")
	if err := c.Wait(); err != nil || !strings.Contains(c.stderr(), `"lost"`) || l.pixel().G != 102 {
		t.Errorf("the closed project gave %v and %v:\n%s", err, l.pixel(), c.stderr())
	}
}
