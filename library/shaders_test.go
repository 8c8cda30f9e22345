package library

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
)

const (
	plainShader = "void main() { gl_FragColor = vec4(1.0); }"
	isfShader   = `/*{ "DESCRIPTION": "first" }*/ ` + plainShader
)

func TestFindingShaderFiles(t *testing.T) {
	f := newFixture(t, "pond")
	for file, text := range map[string]string{
		"Bad TV.fs":              isfShader,
		"old/Bad TV.fs":          isfShader,
		"BadTV.FS":               isfShader,
		"a/RGB split.frag":       plainShader,
		"a/noise.glsl":           "float noise(vec2 p) { return p.x; }",
		"package.json":           `{"name": "shaders"}`,
		"program.fs":             `printfn "F#"`,
		".hidden.fs":             isfShader,
		"pond/glsl/main.glsl":    plainShader,
		"pond/notes/sketch.frag": plainShader,
		"more.zip":               zipped(t, "x/Zipped.fs", isfShader),
	} {
		f.write(file, text)
	}
	for range 2 { // The second time, all comes from the cache.
		l := f.open()
		wantText(t, userEffects(l.Catalog()), "glsl.rgbSplit=RGB split isf.badTV=Bad TV isf.badTV_2=BadTV (2) "+
			"isf.badTV_old=Bad TV (old) isf.zipped=Zipped user.pond=pond")
		wantText(t, l.Findings().Error(), "")
		origin, _ := l.Origin("isf.badTV_old")
		wantText(t, strings.Join(origin.Namesakes, ", "), "Bad TV.fs, BadTV.FS")
	}
	wantText(t, userEffects(f.open(f.path("old/Bad TV.fs")).Catalog()), "isf.badTV=Bad TV")
}

func TestWatchingShaderFiles(t *testing.T) {
	describe := func(cat *effects.Catalog) (text string) {
		for _, def := range cat.All() {
			if !def.Builtin {
				hasVertex := def.Programs["main"].Source.Vertex != nil
				text += fmt.Sprintf("%s %s %t %d;", def.ID, def.Description, hasVertex, len(cat.Faults(def.ID)))
			}
		}
		return text
	}
	f := newFixture(t)
	f.write("a.fs", isfShader)
	whole := watch(f)
	alone := watch(f, f.path("a.fs"))
	both := func(want string) {
		t.Helper()
		whole.await(describe, want)
		alone.await(describe, want)
	}
	f.write("a.fs", strings.Replace(isfShader, "first", "second", 1))
	both("isf.a second false 0;")
	f.write("a.vs", "void main() { isf_vertShaderInit(); }")
	both("isf.a second true 0;")
	f.write("a.fs", "no longer a shader")
	both("isf.a second true 1;")
	f.write("b.fs", isfShader)
	whole.await(describe, "isf.a second true 1;isf.b first false 0;")
	must(t, os.Remove(f.path("a.fs")))
	whole.await(describe, "isf.b first false 0;")
	alone.await(describe, "")
}

func TestWatchingAPNGineFile(t *testing.T) {
	describe := func(cat *effects.Catalog) string {
		def, ok := cat.Lookup("pngine.lowSun")
		if !ok {
			return ""
		}
		return fmt.Sprint(def.Description, " ", def.Params[0].Default.Num, " ", len(cat.Faults(def.ID)))
	}
	const file = `; First. More.
(data :name start :file "start.bin")
(buffer :name b :data start :usage [uniform])
(shader-module :name m :code "@group(0) @binding(0) var<uniform> n: u32; @compute @workgroup_size(1) fn f() { _ = n; }")
(compute-pipeline :name p :layout auto (compute :module m))
(bind-group :name g :layout p (entry :binding 0 :buffer b))
(compute-pass :name c :pipeline p :bind-groups [g] (dispatch :workgroups [1]))
(frame :name main :perform [c])`
	f := newFixture(t)
	f.write("sky/start.bin", "\x07\x00\x00\x00")
	f.write("sky/low sun.sjon", file)
	w := watch(f)
	f.write("sky/low sun.sjon", strings.Replace(file, "First", "Second", 1))
	w.await(describe, "Second 7 0")
	f.write("sky/start.bin", "\x09\x00\x00\x00")
	w.await(describe, "Second 9 0")
	f.write("sky/low sun.sjon", file+")")
	w.await(describe, "Second 9 1")
}

func BenchmarkWarmOpenOfShaders(b *testing.B) {
	f := newFixture(b)
	input := `{ "NAME": "amount%d", "TYPE": "float", "MIN": 0, "MAX": 1, "DEFAULT": 0.5 },`
	for i := range 2000 {
		header := `/*{ "INPUTS": [` + fmt.Sprintf(strings.Repeat(input, 4), 1, 2, 3, 4) + "] }*/\n"
		f.write(fmt.Sprintf("shader%d.fs", i), header+strings.Repeat("// A line of a usual length.\n", 150)+plainShader)
	}
	f.open()
	for b.Loop() {
		f.open()
	}
}
