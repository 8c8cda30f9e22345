package sjon

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/validate"
	"github.com/weft/weft/internal/diag"
)

func load(text string) effects.Loaded {
	return Load(effects.Job{Definition: "a.sjon", Files: map[string][]byte{"a.sjon": []byte(text)}})
}

// mustLoad returns an effect that has no findings, and whose shaders build.
func mustLoad(t *testing.T, text string) *effects.Definition {
	t.Helper()
	loaded := load(text)
	if len(loaded.Diagnostics) > 0 {
		t.Fatal(loaded.Diagnostics)
	}
	if findings := validate.Shaders(loaded.Definition); len(findings) > 0 {
		t.Fatal(findings)
	}
	return loaded.Definition
}

// base is a whole file, to which a test adds forms.
const base = `(define :name N :value 4)
(shader-module :name code :code """
  @group(0) @binding(0) var<storage, read_write> cells: array<u32>;
  @compute @workgroup_size(1) fn count() { cells[0]++; }
  @vertex fn place() -> @builtin(position) vec4f { return vec4f(TAU - 2 * PI); }
  @fragment fn paint() -> @location(0) vec4f { return vec4f(E); }""")
(buffer :name cells :size (* N 4) :usage [storage copy-dst])
(init :name seed :buffer cells :module code :workgroups [N])
(queue :name clock (write-buffer :buffer cells :data pngine-inputs))
(render-pipeline :name pipe :layout auto (vertex :module code)
  (fragment :module code (target :format preferred-canvas-format)))
(render-pass :name draw :pipeline pipe (draw :vertex-count 3)
  (color-attachment :view context-current-texture :load-op clear :store-op store))
(frame :name main :init [seed] :before [clock] :perform [draw])
`

func TestFindings(t *testing.T) {
	const screen = "(color-attachment :view context-current-texture :load-op load :store-op store)"
	// The finding must be the only one, and must be at the ^.
	for _, tt := range []struct{ text, want string }{
		{`^(frame :name f`, "no closing ) [syntax]"},
		{`(sampler ^:name)`, "has no value [syntax]"},
		{`^(bufer :name b)`, `did you mean "buffer"? [unknown_form]`},
		{`(sampler :name s ^:mag-fliter linear)`, `did you mean "mag-filter"? [unknown_key]`},
		{`(sampler :name s :mag-filter ^cubic)`, "[not_member]"},
		{`(sampler :name ^canvas)`, "[reserved-name]"},
		{`(queue :name ^draw)`, "(render-pass …) on line 12 [duplicate_cross_ref_target]"},
		{`^(frame :name f)`, "needs :perform [missing_required_key]"},
		{`(frame :name f :perform [^drew])`, `did you mean "draw"? [not_cross_ref]`},
		{`(frame :name f :init [^clock] :perform [draw])`, "[not_cross_ref]"},
		{`(frame :name f :before [^draw] :perform [draw])`, "[not_cross_ref]"},
		{`(frame :name f :perform ^[` + strings.Repeat("draw ", maxSteps+1) + `])`, "[vector_too_long]"},
		{`(frame :name f :init [seed ^seed] :perform [draw])`, "error: frame 'f': ':init' names 'seed' more than once"},
		{`(frame :name f :init [^seed] :perform [seed draw])`, "warning: frame 'f': 'seed' runs as a one-shot :init"},
		{`(init :name i :buffer cells :module code :workgroups [(/ ^M 64)])`, "there is no constant M"},
		{`^(define :name A :value B) (define :name B :value (+ A 1))`, "[define-cycle]"},
		{`(buffer :name b :size ^(/ N 3) :usage [storage])`, "[number_not_integer]"},
		{`(buffer :name b :size ^(- N) :usage [storage])`, "[number_below_min]"},
		{`(buffer :name b :size ^(pow 2 31) :usage [storage])`, "1 GiB [limit]"},
		{`(data :name d ^(sphere :segments 4000 :rings 4000))`, "[limit]"},
		{`(data :name d :file ^"gone.png")`, "[missing-file]"},
		{`(data :name d :file ^"../secret")`, "[unreadable-file]"},
		{`^(wasm-call :name w :file "a.wasm")`, "WebAssembly, which this (wasm-call …) needs"},
		{"(shader-module :name m :code \"\"\"\nfn f() { ^g(); }\"\"\")", "[wgsl-name]"},
		{`(shader-module :name m :code "// a\nfn f() { ^g(); }")`, "[wgsl-name]"},
		{`(bind-group :name g :layout seed__pipe (entry :binding 0 :sampler ^s)) (sampler :name s)`, "[binding]"},
		{`(render-pass :name r :pipeline ^pipe ` + screen + screen + `)`, "colour formats"},
		{`(render-pass :name r ` + screen + ` ^(draw :vertex-count 3))`, "needs a :pipeline in its pass [webgpu]"},
		{`(render-pass :name r :pipeline pipe ` + screen + ` ^(draw :vertex-count 1e9))`, "[limit]"},
		{`(queue :name q ^(write-buffer :buffer cells :offset 4 :data pngine-inputs))`, "pass the end of cells"},
	} {
		before, after, _ := strings.Cut(base+tt.text, "^")
		line := 1 + strings.Count(before, "\n")
		column := len(before) - strings.LastIndex(before, "\n")
		loaded := load(before + after)
		if len(loaded.Diagnostics) != 1 {
			t.Errorf("%.80s gives %v", tt.text, loaded.Diagnostics)
			continue
		}
		d := loaded.Diagnostics[0]
		if !strings.Contains(d.String(), tt.want) || d.Span.Line != line || d.Span.Col != column {
			t.Errorf("%.80s gives %v\nwant %q at %d:%d", tt.text, d, tt.want, line, column)
		}
		if (loaded.Definition == nil) != (d.Severity == diag.Error) {
			t.Errorf("%.80s: only an error must keep the effect from loading", tt.text)
		}
	}
}

func TestAByteOrderMarkAndCRLFChangeNothing(t *testing.T) {
	if !reflect.DeepEqual(mustLoad(t, base), mustLoad(t, "\ufeff"+strings.ReplaceAll(base, "\n", "\r\n"))) {
		t.Error("the definitions differ")
	}
}

func TestUniformsThatNothingWritesGetControls(t *testing.T) {
	def := mustLoad(t, `
(shader-module :name code :code """
  struct Fog { color: vec3f, steps: u32 }
  struct Sky { time: f32, size: vec2f, _pad: vec4f, fog: Fog, gain: f32, turn: mat2x2f }
  struct Seed { gain: f32, glowColor: vec4f }
  @group(0) @binding(0) var<uniform> sky: Sky;
  @group(0) @binding(1) var<uniform> seed: Seed;
  @compute @workgroup_size(1) fn first() { _ = seed.gain; }
  @compute @workgroup_size(1) fn later() { _ = sky.time; }""")
(data :name start :float32 [0.1 0 0 0 4 2 1])
(buffer :name sky :size 80 :usage [uniform copy-dst])
(buffer :name seed :size 32 :data start :usage [uniform])
(queue :name clock (write-buffer :buffer sky :data pngine-inputs))
(compute-pipeline :name p :layout auto (compute :module code :entry first))
(compute-pipeline :name q :layout auto (compute :module code :entry later))
(bind-group :name g :layout p (entry :binding 0 :buffer sky) (entry :binding 1 :buffer seed))
(compute-pass :name first :pipeline p :bind-groups [g] (dispatch :workgroups [1]))
(compute-pass :name later :pipeline q :bind-groups [g] (dispatch :workgroups [1]))
(frame :name day :init [first] :perform [clock later])
(frame :name night :perform [later])`)
	var got strings.Builder
	for _, p := range def.Params {
		value, _ := p.Default.MarshalJSON()
		fmt.Fprintln(&got, p.Name, p.Type, string(value), p.UI.ResetOnChange)
	}
	const want = `scene int 0 false
gain float 0.1 true
glowColor vec4 [4,2,1,0] true
fogColor color [0,0,0] false
fogSteps int 0 false
skyGain float 0 false
turn0 vec2 [0,0] false
turn1 vec2 [0,0] false
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(base)
	f.Add(`(data :name d (torus :format [position3 uv2] :radial-subdivisions (let [n 2] (if (< n 3) 4 5))))`)
	f.Add(`(pass-graph (pass :name a :feedback true :code
			"@fragment fn fs() -> @location(0) vec4f { return vec4f(); }")
		(pass :name b :code
			"@compute @workgroup_size(8) fn f() { textureStore(screen, vec2u(), vec4f(pointer.x)); }"))`)
	f.Fuzz(func(t *testing.T, text string) {
		loaded := load(text)
		if (loaded.Definition == nil) != loaded.Diagnostics.HasErrors() {
			t.Fatalf("there must be either a definition or an error: %v", loaded.Diagnostics)
		}
		for _, d := range loaded.Diagnostics {
			if d.Span.Line < 1 {
				t.Errorf("%v has no line", d)
			}
		}
		if loaded.Definition != nil {
			_ = validate.Shaders(loaded.Definition) // It may find faults, and must not panic.
		}
	})
}
