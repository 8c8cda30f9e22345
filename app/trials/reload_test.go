//go:build linux

package trials

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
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

func (l *live) announced() int {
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
	replace := func(file, text string) { // A rename lets the watcher see no half-written file.
		l.write(".next", text)
		must(t, os.Rename(l.path(".next"), l.path(file)))
	}
	tint, _ := l.library.Catalog().Lookup("user.tint")
	before := l.announced()
	for _, file := range []string{tintShader, "fx/tint/definition.js"} {
		replace(file, l.read(file))
	}

	// The watcher takes changes in order. So once a later change to another effect shows, it has dealt with those.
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
		d := l.await("the typo", func(s player.Status) bool { return len(s.Problems) == 1 && s.Problems[0].Span.Line > 1 }).Problems[0]
		l.awaitColor(255, 51, 1)
		if excerpt := d.Excerpt.Text + "\n" + d.Excerpt.Caret(); d.Span.File != l.path(tt.file) || d.Span.Line != 12 || d.Node != "tint1" || excerpt != tt.excerpt {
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
	l.await("word of the missing file", func(s player.Status) bool {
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
	l := newWorkspace(t, counter(`first: { type: "float" }, lost: { type: "float" }`), "counter(lost: 1, green: 0.2)").play(small, false)
	l.awaitColor(1, 51, 0)
	l.Step(9)
	l.awaitColor(10, 51, 0)
	closed := filepath.Join(t.TempDir(), "a.weft")
	l.start("convert a.dsl --library fx -o " + closed).succeeds()

	l.save(counter(`first: { type: "float" }, gained: { type: "float", default: 0.2 }`))
	l.await("the new parameter", func(s player.Status) bool { return s.Picture.Pix[0] == 10 && s.Picture.Pix[1] == 102 })
	l.edit(graph.SetValue{Node: "counter1", Param: "gained", Value: effects.Number(0.4)})
	l.await("its new value", func(s player.Status) bool { return s.Picture.Pix[0] == 10 && s.Picture.Pix[1] == 153 })
	l.change(func(s *player.Request) {
		if _, misfits := store.Reconcile(s.Doc, s.Catalog); !strings.Contains(misfits.Error(), `"lost"`) {
			t.Errorf("the open project reports %q", misfits)
		}
	})
	c := l.start("render " + closed + " --size 4x4 -o out.png")
	if err := c.Wait(); err != nil || !strings.Contains(c.stderr(), `"lost"`) || l.pixel().G != 102 {
		t.Errorf("the closed project gave %v and %v:\n%s", err, l.pixel(), c.stderr())
	}
}

const waiting = "watching for changes"

func TestRenderWatch(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, filter("tint", ""), "red().tint()")
	w.env = []string{"XDG_CONFIG_HOME=" + t.TempDir()}
	c := w.start(render + " --watch")
	shows := func(red, green uint8) {
		t.Helper()
		eventually(t, func() bool { return w.pixel() == color.NRGBA{red, green, 0, 255} }, c.stderr)
	}
	shows(255, 51)
	w.write(tintShader, greenShader(9))
	shows(255, 9)
	w.write("a.dsl", program("red(level: 0.4).mine()"))
	c.awaitSaid("a.dsl:2:17: error", 1)
	shows(255, 9)
	w.start("new mine --from tint --library fx").succeeds() // into a folder that did not exist when the watch began
	shows(102, 9)
}

func TestRenderWatchFollowsMedia(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, "", "red()")
	paint := func(file string, green uint8) {
		var data bytes.Buffer
		must(t, png.Encode(&data, &image.NRGBA{Pix: []uint8{0, green, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}))
		w.write(file, data.String())
	}
	use := func(call string) { w.write("a.dsl", "search synth\n"+call+".write(o0)") }
	paint("shots/a.png", 10)
	paint("frames/1.png", 30)
	use(`image(file: "shots/a.png", fit: fill)`)
	c := w.start(render + " --watch")
	shows := func(green uint8) {
		t.Helper()
		eventually(t, func() bool { return w.pixel() == color.NRGBA{0, green, 0, 255} }, c.stderr)
	}
	shows(10)
	paint("shots/a.png", 20)
	shows(20)
	use(`video(file: "frames/%d.png", fit: fill)`)
	shows(30)
	paint("frames/1.png", 40)
	shows(40)
}

func TestCheckWatch(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, filter("tint", ""), "red()")
	c := w.start("check fx/tint --watch")
	c.awaitSaid(waiting, 1)
	w.write(tintShader, "\nfn (")
	c.awaitSaid("main.wgsl:2:4: error", 1)
	c.awaitSaid(waiting, 2)
	w.write(tintShader, greenShader(1))
	eventually(t, func() bool { return strings.HasSuffix(c.stderr(), " changed\n"+waiting+"; Ctrl+C stops\n") }, c.stderr)
	must(t, c.Process.Signal(os.Interrupt))
	if err := c.Wait(); err == nil || !strings.Contains(err.Error(), "interrupt") {
		t.Errorf("it ended with %v", err)
	}
}
