package shaders

import (
	"bytes"
	"encoding/gob"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/shadertest"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func build(text string, opts Options) (*Program, diag.List) {
	m, diags := Parse(Source{File: "fx.wgsl", Text: text})
	if m == nil {
		return nil, diags
	}
	return m.Build(opts)
}

// withoutIR makes cmp compare only the part of a program that can be sent to another process.
var withoutIR = cmpopts.IgnoreUnexported(Program{})

func mustBuild(tb testing.TB, text string, opts Options) *Program {
	tb.Helper()
	p, diags := build(text, opts)
	if p == nil {
		tb.Fatal(diags)
	}
	return p
}

// fragment puts body on line 2 of a program, with p and x known only at run time.
func fragment(top, body string) string {
	return "@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f { var x = p.x;\n" +
		body + "\nreturn vec4f(x); }\n" + top
}

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(text)
}

func samples(tb testing.TB) []string {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/lowering/*.wgsl")
	if len(paths) == 0 {
		tb.Fatal("no lowering samples")
	}
	return append(paths, "testdata/filter.wgsl")
}

func TestLoweredCodeMatchesGolden(t *testing.T) {
	for _, path := range samples(t) {
		name := strings.TrimSuffix(filepath.Base(path), ".wgsl")
		t.Run(name, func(t *testing.T) {
			code := mustBuild(t, readFile(t, path), Options{}).Code
			golden := filepath.Join("testdata", "golden", name+".txt")
			if *update {
				if err := os.WriteFile(golden, []byte(code), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := cmp.Diff(readFile(t, golden), code); diff != "" {
				t.Errorf("lowered code (-want +got):\n%s", diff)
			}
		})
	}
}

func TestSavedFormChangesNothing(t *testing.T) {
	text := readFile(t, "testdata/filter.wgsl")
	want := mustBuild(t, text, Options{})
	for name, saved := range map[string]string{
		"BOM and CRLF":          "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":                    strings.ReplaceAll(text, "\n", "\r"),
		"bad bytes in comments": text + "// caf\xe9 \x00\n/* \xff /* nested */ */",
	} {
		if diff := cmp.Diff(want, mustBuild(t, saved, Options{}), withoutIR); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestProgramSurvivesGob(t *testing.T) {
	want := mustBuild(t, readFile(t, "testdata/filter.wgsl"), Options{})
	var wire bytes.Buffer
	var got Program
	if err := gob.NewEncoder(&wire).Encode(want); err != nil {
		t.Fatal(err)
	}
	if err := gob.NewDecoder(&wire).Decode(&got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, &got, withoutIR); diff != "" {
		t.Error(diff)
	}
}

func TestMentions(t *testing.T) {
	m, _ := Parse(Source{File: "fx.wgsl", Text: "// IN_COMMENT\nfn unused() -> i32 { return MODE; }"})
	for name, want := range map[string]bool{"MODE": true, "MOD": false, "IN_COMMENT": false} {
		if got := m.Mentions(name); got != want {
			t.Errorf("Mentions(%q) = %v", name, got)
		}
	}
}

func TestDefinesSelectCode(t *testing.T) {
	text := fragment(`
		@group(0) @binding(0) var inputTex: texture_2d<f32>;
		override GAIN: f32 = 1;
		fn cut(x: f32) -> f32 { if x < 0.5 { discard; } return x; }`, `
		let mode = MODE;
		switch mode { case 1 { x = cut(x); } default {} }
		if x > 0 && READ { x = textureLoad(inputTex, vec2i(), 0).x; }
		x *= GAIN;`)
	for _, tt := range []struct {
		mode, read, gain float64
		code             string
	}{{0, 0, 2, "x *= 2f"}, {1, 0, 3, "x *= 3f"}, {0, 1, -1, "x *= -1f"}} {
		defines := []Define{
			{Name: "MODE", Type: I32, Value: tt.mode},
			{Name: "READ", Type: Bool, Value: tt.read},
			{Name: "GAIN", Type: I32, Value: tt.gain},
		}
		p := mustBuild(t, text, Options{Defines: defines})
		cuts := tt.mode == 1
		if p.Discards != cuts || strings.Contains(p.Code, "fn cut") != cuts ||
			len(p.Resources) != int(tt.read) || !strings.Contains(p.Code, tt.code) {
			t.Errorf("%+v: discards %v, resources %v, code:\n%s", tt, p.Discards, p.Resources, p.Code)
		}
	}
}

func TestEntryPoints(t *testing.T) {
	const (
		first  = "@fragment fn first() -> @location(0) vec4f { return vec4f(); }"
		second = `struct Two { @location(0) a: vec4f, @location(1) b: vec4f }
			@fragment fn second(@location(0) uv: vec2f) -> Two { return Two(); }`
		compute = "const W = 4; @compute @workgroup_size(W * 2, W) fn work() {}"
		vertex  = "@vertex fn own() -> @builtin(position) vec4f { return vec4f(); }"
	)
	for _, tt := range []struct {
		name, text, entry string
		want              Program
	}{
		{"first fragment", compute + first + second, "",
			Program{Vertex: "weft_triangle", Fragment: "first", FullScreen: true, Targets: 1}},
		{"by name", first + second, "second",
			Program{Vertex: "weft_triangle_uv", Fragment: "second", FullScreen: true, Targets: 2}},
		{"own vertex stage", first + vertex, "", Program{Vertex: "own", Fragment: "first", Targets: 1}},
		{"compute", compute, "", Program{Compute: "work", Workgroup: [3]int{8, 4, 1}}},
		{"compute by name", first + compute, "work", Program{Compute: "work", Workgroup: [3]int{8, 4, 1}}},
		{"reserved name", "@compute @workgroup_size(1) fn filter() {}", "",
			Program{Compute: "filter__1", Workgroup: [3]int{1, 1, 1}}},
	} {
		got := *mustBuild(t, tt.text, Options{EntryPoint: tt.entry})
		got.Code = ""
		got.Map = SourceMap{}
		if diff := cmp.Diff(tt.want, got, withoutIR); diff != "" {
			t.Errorf("%s (-want +got):\n%s", tt.name, diff)
		}
	}
}

// The two programs share the type of the vertex stage's result, which only the first must see changed.
func TestVertexOutputsInterpolateAsTheFragmentStageAsks(t *testing.T) {
	const text = `struct Out { @builtin(position) at: vec4f, @location(0) tint: vec4f }
		@vertex fn corner() -> Out { return Out(); }
		@fragment fn level(@location(0) @interpolate(flat) tint: vec4f) -> @location(0) vec4f { return tint; }
		@fragment fn shaded(@location(0) tint: vec4f) -> @location(0) vec4f { return tint; }`
	for _, tt := range []struct{ entry, want string }{{"level", "flat"}, {"shaded", ""}} {
		p := mustBuild(t, text, Options{EntryPoint: tt.entry})
		if got := p.IR().Vertex.Result.Members[1].IO.Interpolate; got != tt.want {
			t.Errorf("for %s, the vertex stage interpolates %q, want %q", tt.entry, got, tt.want)
		}
		mustBuild(t, p.Code, Options{})
	}
}

func TestResources(t *testing.T) {
	p := mustBuild(t, `
		@group(0) @binding(7) var viaParameter: texture_2d<f32>;
		@group(0) @binding(1) var loaded: texture_2d<f32>;
		@group(0) @binding(2) var volume: texture_3d<f32>;
		@group(0) @binding(3) var nearest: sampler;
		@group(0) @binding(4) var<storage> points: array<vec4f>;
		@group(0) @binding(5) var<storage, read_write> counts: array<atomic<u32>>;
		@group(0) @binding(6) var image: texture_storage_2d<rgba16float, write>;
		@group(1) @binding(1) var unused: texture_cube<f32>;
		fn tap(t: texture_2d<f32>) -> vec4f { return textureSampleBaseClampToEdge(t, nearest, vec2f()); }
		fn load(t: texture_2d<f32>) -> vec4f { return textureLoad(t, vec2i(), 0); }
		@vertex fn v() -> @builtin(position) vec4f { return points[0] + load(loaded); }
		@fragment fn f() -> @location(0) vec4f {
			atomicAdd(&counts[0], 1);
			textureStore(image, vec2i(), load(loaded));
			return tap(viaParameter) + textureSample(volume, nearest, vec3f());
		}`, Options{})
	want := []Resource{
		{Name: "loaded", Binding: 1, Kind: Texture, Stages: VertexStage | FragmentStage},
		{Name: "volume", Binding: 2, Kind: Texture, Stages: FragmentStage, Volume: true, Sampled: true},
		{Name: "nearest", Binding: 3, Kind: Sampler, Stages: FragmentStage},
		{Name: "points", Binding: 4, Kind: StorageBuffer, Stages: VertexStage, Size: 16},
		{Name: "counts", Binding: 5, Kind: StorageBuffer, Stages: FragmentStage, Writes: true, Size: 4},
		{Name: "image", Binding: 6, Kind: StorageTexture, Stages: FragmentStage, Format: "rgba16float", Writes: true},
		{Name: "viaParameter", Binding: 7, Kind: Texture, Stages: FragmentStage, Sampled: true},
	}
	if diff := cmp.Diff(want, p.Resources); diff != "" {
		t.Errorf("resources (-want +got):\n%s", diff)
	}
}

// FuzzBuild checks that nothing panics, that errors are located, and that lowered code is itself a program.
func FuzzBuild(f *testing.F) {
	for _, path := range samples(f) {
		f.Add(readFile(f, path))
	}
	for _, tt := range faults {
		if len(tt.text) < 1000 {
			f.Add(tt.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, diags := build(text, Options{})
		if (p == nil) != diags.HasErrors() {
			t.Fatalf("program %v with diagnostics %v", p != nil, diags)
		}
		for _, d := range diags {
			if d.Span.Line == 0 {
				t.Errorf("not located: %v", d)
			}
		}
		if p == nil {
			return
		}
		// Lowering adds levels of nesting, which may take the printed code past a limit.
		_, diags = build(shadertest.InOneGroup(p.Code), Options{})
		if diags.HasErrors() && !strings.Contains(diags.Error(), "[wgsl-limit]") {
			t.Errorf("%v in:\n%s", diags, p.Code)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	src := Source{File: "fx.wgsl", Text: readFile(b, "testdata/filter.wgsl")}
	b.ReportAllocs()
	for b.Loop() {
		parseAfresh(b, src)
	}
}

func BenchmarkParseAndBuild(b *testing.B) {
	src := Source{File: "fx.wgsl", Text: readFile(b, "testdata/filter.wgsl")}
	b.ReportAllocs()
	for b.Loop() {
		if p, diags := parseAfresh(b, src).Build(Options{}); p == nil {
			b.Fatal(diags)
		}
	}
}
