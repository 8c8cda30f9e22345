//go:build linux

package e2e

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// repeatNumbered joins count copies of a format. Each copy is given its own number and the number before that.
func repeatNumbered(count int, format string) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, format, i+1, i)
	}
	return b.String()
}

// withDeclarations is like shaderOf, but also puts declarations at module scope.
func withDeclarations(declarations, body string) string {
	const entryPoint = "@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f"
	return shaderOf(declarations + "\n" + entryPoint + " { " + body + " }")
}

func passWith(fields string) string {
	return strings.Replace(filter("killer", ""), `program: "main",`, `program: "main", `+fields+",", 1)
}

// hugeTextures has the fields of an effect that passes its input through twenty persistent textures of 1 GiB each.
const hugeTextures = `
textures: Object.fromEntries(Array.from({ length: 20 }, (_, i) => [
  "t" + i, { width: 8192, height: 8192, format: "rgba32f", persistent: true },
])),
passes: Array.from({ length: 21 }, (_, i) => ({
  program: "main",
  inputs: { inputTex: i ? "t" + (i - 1) : "inputTex" },
  outputs: { color: i < 20 ? "t" + i : "outputTex" },
})),
`

func TestStatedLimits(t *testing.T) {
	const (
		pass        = `{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }`
		function    = "fn g0(x: f32) -> f32 { return x; }\n"
		manyGlobals = "globals: Object.fromEntries(" +
			"Array.from({ length: 4097 }, (_, i) => ['p' + i, { type: 'float' }])),"
		wideCanvas  = "asyncInit() { new OffscreenCanvas(16385, 1).getContext('2d').fillRect(0, 0, 1, 1) },"
		hugeStorage = "@group(0) @binding(1) var<storage> b: array<vec4f, 100000000>;"
		hugeUniform = "@group(0) @binding(1) var<uniform> b: array<vec4f, 5000>;"
	)
	nestedTypes := "alias T0 = f32;\n" + repeatNumbered(33, "alias T%d = array<T%d, 1>;\n")
	deepCalls := function + repeatNumbered(70, "fn g%d(x: f32) -> f32 { return g%d(x); }\n")
	doublingCalls := function + repeatNumbered(30, "fn g%d(x: f32) -> f32 { return g%[2]d(g%[2]d(x)); }\n")
	passes := func(count int, each string) string {
		field := fmt.Sprintf("passes: Array(%d).fill(%s),", count, each)
		return strings.Replace(filter("killer", ""), filterPass, field, 1)
	}
	for _, tt := range []struct{ name, archive, chain, limit string }{
		{"a file", filter("killer", "/*"+strings.Repeat(" ", 16<<20)+"*/"), "", "16 MiB"},
		{"values", filter("killer", "extra: Array(500).fill(Array(500).fill(0)),"), "", "200000"},
		{"nested values", filter("killer", "extra: "+strings.Repeat("[", 70)+strings.Repeat("]", 70)+","), "", "64"},
		{"entries", filter("killer", manyGlobals), "", "4096"},
		{"passes", passes(257, pass), "", "256"},
		{"textures", filter("killer", "textures: {"+repeatNumbered(257, "t%d_%d: {},")+"},"), "", "256"},
		{"targets", passWith("drawBuffers: 9"), "", "8"},
		{"a fixed size", filter("killer", "textures: { t: { width: 16385 } },"), "", "16384"},
		{"a computed size", filter("killer", "textures: { t: { width: { scale: 5000 } } },"), "", "16384"},
		{"a canvas", filter("killer", wideCanvas), "", "16384"},
		{"repeats", passWith("repeat: 1025"), "", "1024"},
		{"a count", passWith("drawMode: 'points', count: 2 ** 26 + 1"), "", "67108864"},
		{"workgroups", passWith("workgroups: [65536]"), "", "65535"},
		{"a buffer", passWith("storageBuffers: { b: { size: 2 ** 30 + 4 } }"), "", "1073741824"},
		{"passes of a graph", passes(256, pass), strings.Repeat(".killer()", 200), "50000"},
		{"GPU memory", strings.Replace(filter("killer", ""), filterPass, hugeTextures, 1), "", "16384 MiB"},
		{"a shader", shaderOf("return at; //" + strings.Repeat(" ", 1<<20)), "", "1 MiB"},
		{"a name", shaderOf("let " + strings.Repeat("n", 1025) + " = 1; return at;"), "", "1024 bytes"},
		{"nested types", withDeclarations(nestedTypes, "return at;"), "", "32"},
		{"a type", withDeclarations(hugeStorage, "return b[0];"), "", "1 GiB"},
		{"uniforms", withDeclarations(hugeUniform, "return b[0];"), "", "64 KiB"},
		{"a binding", withDeclarations("@group(0) @binding(1000) var<uniform> b: vec4f;", "return b;"), "", "999"},
		{"calls", withDeclarations(deepCalls, "return vec4f(g70(at.x));"), "", "64"},
		{"inlining", withDeclarations(doublingCalls, "return vec4f(g30(at.x));"), "", "4000000"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			c := newWorkspace(t, tt.archive, "red().killer()"+tt.chain).start(render)
			c.fails("limit", tt.limit)
		})
	}
}

func zipOf(t *testing.T, headers ...zip.FileHeader) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, header := range headers {
		_, err := archive.CreateRaw(&header)
		must(t, err)
	}
	must(t, archive.Close())
	return data.String()
}

func TestZipsThatAreRefused(t *testing.T) {
	for reason, entries := range map[string][]zip.FileHeader{
		"limit of 256 MiB": {{Name: "definition.json", UncompressedSize64: 257 << 20}},
		"limit of 20000":   slices.Repeat([]zip.FileHeader{{Name: "a"}}, 20001),
		"lies outside it":  {{Name: "../definition.json"}},
	} {
		w := newWorkspace(t, "", "red()")
		w.write("fx/bomb.zip", zipOf(t, entries...))
		w.start(render+" --library fx/bomb.zip").fails("fx/bomb.zip", reason)
	}
}

func TestNothingLeavesTheLibrary(t *testing.T) {
	outside := newWorkspace(t, "", "red()")
	outside.write("wgsl/main.wgsl", greenShader(1))
	outside.write("note.js", "export default 1")
	up := "../../../" + filepath.Base(outside.dir)
	for _, tt := range []struct{ file, line string }{
		{"definition.js", "import '%s/note.js'\n"},
		{"wgsl/main.wgsl", "#include \"../%s/wgsl/main.wgsl\"\n"},
		{"definition.js", ""}, // The path is given as the program of a pass.
	} {
		for _, way := range []string{up, "../link"} {
			w := newWorkspace(t, filter("killer", ""), "red().killer()")
			must(t, os.Symlink(outside.dir, w.path("fx/link")))
			file := "fx/killer/" + tt.file
			if tt.line == "" {
				w.write(file, strings.Replace(w.read(file), `"main"`, `"`+way+`/main"`, 1))
			} else {
				w.write(file, fmt.Sprintf(tt.line, way)+w.read(file))
			}
			w.start(render).fails(file+":", "outside the library")
		}
	}
}
