package language

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/library"
	"github.com/weft/weft/shaders"
)

const wgslShader = `#include <color>
#include "shapes.wgsl"

struct Uniforms {
    rings: array<Ring, 2>,
    amount: f32,
    /*member*/
}
@group(0) @binding(0) var<uniform> u: Uniforms;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = f32(STEPS);
    var point = position.xy / 2.0 - u.rings[0].centre;
    for (var step = 0; step < 2; step++) {
        let size = size * ringDistance(u.rings[step], point);
        point += size;
    }
    /*body*/
    return vec4f(point, luma(vec3f(size)), u.amount);
}
`

const wgslInclude = `struct Ring { centre: vec2f, radius: f32, size: f32 }

// How far a point is from a ring.
fn ringDistance(ring: Ring, point: vec2f) -> f32 {
    return abs(distance(point, ring.centre) - ring.radius);
}
`

const glslShader = `#define TWICE(x) ((x) * 2.0)
struct Ray { vec3 from, along; };
float march(Ray ray);
float march(Ray ray, int steps) { return march(ray) * float(steps); }
float march(Ray ray) { return TWICE(ray.along.z); }

void mainImage(out vec4 color, in vec2 at) {
    Ray rays[2];
    float x = 1.0, y = x;
    for (int i = 0; i < 2; i++) rays[i] = Ray(vec3(at, x), vec3(y));
    /*body*/
    color = vec4(march(rays[0], 3) + iTime);
}
`

var (
	wgslMain  = filepath.Join("lib", "main.wgsl")
	wgslShape = filepath.Join("lib", "shapes.wgsl")
	glslMain  = filepath.Join("lib", "toy.glsl")
)

func wgslEffect() Effect {
	param := func(name string, t effects.Type) effects.Param {
		ui := effects.UI{Label: name}
		return effects.Param{Name: name, Uniform: name, Type: t, Default: effects.Number(1), UI: ui}
	}
	steps := param("steps", effects.TypeInt)
	steps.Define = "STEPS"
	return Effect{
		Origin: library.Origin{Job: effects.Job{Library: "lib", Definition: "definition.js", Files: map[string][]byte{
			"shapes.wgsl": []byte(wgslInclude),
		}}},
		Definition: &effects.Definition{
			Params:   []effects.Param{param("amount", effects.TypeFloat), param("twist", effects.TypeVec2), steps},
			Programs: map[string]effects.Program{"main": {Source: shaders.Source{File: wgslMain}}},
			Passes:   []effects.Pass{{Program: "main", Outputs: []effects.Binding{{Key: "color", Value: "outputTex"}}}},
		},
		Texts: map[string]string{wgslMain: wgslShader},
	}
}

func glslEffect() Effect {
	e := Effect{Texts: map[string]string{glslMain: glslShader}}
	e.Origin.Job = effects.Job{Library: "lib", Definition: "toy.glsl", Files: map[string][]byte{}}
	e.Definition, _ = e.Revised()
	return e
}

// open returns a shader in which old is replaced by typed. In typed, ‸ marks the offset that is returned.
func open(file, old, typed string) (*Document, int) {
	e := wgslEffect()
	if file == glslMain {
		e = glslEffect()
	}
	text, _ := e.text(file)
	text = strings.Replace(text, old, typed, 1)
	e.Texts[file] = strings.Replace(text, "‸", "", 1)
	return (&Service{}).Open(e, file), strings.Index(text, "‸")
}

// at returns a shader with the offset of a part of it, in which ‸ marks the place.
func at(file, marked string) (*Document, int) {
	return open(file, strings.Replace(marked, "‸", "", 1), marked)
}

func applied(text string, edits ...Edit) string {
	for _, e := range slices.Backward(edits) {
		text = text[:e.Start] + e.Text + text[e.End:]
	}
	return text
}

func TestCompletion(t *testing.T) {
	for _, tt := range []struct{ file, place, typed, want string }{
		{wgslMain, "body", "let a = po‸", "point position pow"},
		{wgslMain, "body", "let a = (((ringD‸", "ringDistance"},
		{wgslMain, "body", "if (u.‸ {", "rings amount"},
		{wgslMain, "body", "u.rings[1].‸", "centre radius size"},
		{wgslMain, "body", "point.‸", "x y xy r g rg"},
		{wgslMain, "body", "mix(position, vec4<f32>(1), 0.5).rgb.‸", "x y z xy xyz r"},
		{wgslMain, "body", "ste‸", "STEPS step"},
		{wgslMain, "body", "straightC‸", "straightColor"},
		{wgslMain, "body", "let ‸", ""},
		{wgslMain, "body", "// po‸", ""},
		{wgslMain, "body", "1.‸", ""},
		{wgslMain, "body", "@frag‸", "fragment"},
		{wgslMain, "body", "\n#include <col‸", "color"},
		{wgslMain, "member", "‸", "twist time deltaTime"},
		{glslMain, "body", "rays[0].‸", "from along"},
		{glslMain, "body", "float z = iRes‸", "iResolution"},
		{glslMain, "body", "iResolution.‸", "x y z"},
		{glslMain, "body", "z = TW‸", "TWICE"},
		{glslMain, "body", "y‸", "y"},
		{glslMain, "body", "texelF‸", "texelFetch"},
	} {
		d, offset := open(tt.file, "/*"+tt.place+"*/", tt.typed)
		var labels []string
		for _, c := range d.Complete(offset) {
			labels = append(labels, c.Label)
		}
		if got := strings.Join(labels, " "); !strings.HasPrefix(got+" ", tt.want+" ") {
			t.Errorf("%s gives %.80q, want %q first", tt.typed, got, tt.want)
		}
	}
}

func TestCompletionsBringWhatTheyNeed(t *testing.T) {
	for _, tt := range []struct{ old, new string }{
		{"/*body*/", "point.x = sdCirc‸(point, 1.0);"},
		{"/*member*/", "twi‸"},
	} {
		d, offset := open(wgslMain, tt.old, tt.new)
		c := d.Complete(offset)[0]
		d.effect.Texts[wgslMain] = applied(d.file.text, c.Import, c.Edit)
		if _, faults := d.effect.Revised(); faults.HasErrors() {
			t.Errorf("completing %s gives %v", tt.new, faults)
		}
	}
}

func TestHoverSignatureAndDefinition(t *testing.T) {
	for _, tt := range []struct{ file, marked, hover, signature, definition string }{
		{wgslMain, "ringDist‸ance(", "vec2f) -> f32|How far a point is", "", "shapes.wgsl ringDistance(ring"},
		{wgslMain, "], po‸int)", "Its type is vec2f.", "ringDistance point: vec2f", "main.wgsl point = position"},
		{wgslMain, "= si‸ze *", "let size = f32(STEPS)", "", "main.wgsl size = f32"},
		{wgslMain, "u.amo‸unt", `amount: f32|The parameter "amount" (float).`, "", "main.wgsl amount: f32"},
		{wgslMain, "luma(vec3f(‸size", "let size", "luma rgb: vec3f", "main.wgsl size = f32"},
		{wgslMain, "lu‸ma(", "Rec. 709 weights.\nFrom <color>.", "", "<color> luma(rgb"},
		{wgslMain, "<col‸or>", "", "", "<color> // Colour"},
		{wgslMain, "builtin(pos‸ition", "", "", ""},
		{glslMain, "return mar‸ch(", "float march(Ray ray)|", "", "toy.glsl march(Ray ray) {"},
		{glslMain, "rays[0], ‸3", "", "march int steps", ""},
		{glslMain, "iTi‸me", "iTime", "", ""},
		{glslMain, "(‸x) * 2", "x", "", "toy.glsl x) (("},
	} {
		d, offset := at(tt.file, tt.marked)
		var hover, signature, definition string
		if about, ok := d.Hover(offset); ok {
			hover = about.Declaration + "|" + about.Help
		}
		if s, ok := d.Signature(offset); ok {
			signature = d.file.text[s.Start:s.End] + " " + s.Params[s.Active]
		}
		if place, ok := d.Definition(offset); ok {
			definition = filepath.Base(place.File) + " " + d.Text(place.File)[place.Start:]
		}
		if !strings.Contains(hover, tt.hover) || (hover == "") != (tt.hover == "") || signature != tt.signature ||
			!strings.HasPrefix(definition, tt.definition) || (definition == "") != (tt.definition == "") {
			t.Errorf("%s gives %q, the signature %q and the place %.40q", tt.marked, hover, signature, definition)
		}
	}
}

func TestRename(t *testing.T) {
	for _, tt := range []struct{ file, marked, name, want string }{
		{wgslMain, "let si‸ze = f32", "extent", "3 edits"},
		{wgslMain, "+= si‸ze", "extent", "2 edits"},
		{wgslMain, ".cen‸tre", "middle", "3 edits"},
		{wgslShape, "fn ring‸Distance", "toRing", "2 edits"},
		{wgslShape, "struct Ri‸ng", "Circle", "3 edits"},
		{wgslMain, ") pos‸ition:", "at", "2 edits"},
		{glslMain, "vec4(mar‸ch", "trace", "5 edits"},
		{glslMain, "float ‸x = 1", "first", "3 edits"},
		{glslMain, "al‸ong;", "direction", "2 edits"},
		{wgslMain, "var po‸int", "size", "already in use"},
		{wgslMain, "var po‸int", "luma", "already in use"},
		{wgslShape, "fn ring‸Distance", "point", "already in use"},
		{wgslShape, "fn ring‸Distance", "premultiply", "already in use"},
		{wgslMain, ".cen‸tre", "radius", "already in use"},
		{wgslMain, "var po‸int", "loop", "cannot be a name"},
		{wgslMain, "lu‸ma(", "light", "not declared in this effect"},
		{wgslMain, "u.amo‸unt", "much", "gets its value by that name"},
		{glslMain, "main‸Image", "draw", "is run through"},
	} {
		d, offset := at(tt.file, tt.marked)
		edits, err := d.Rename(offset, tt.name)
		got := fmt.Sprint(len(slices.Concat(slices.Collect(maps.Values(edits))...)), " edits, ", err)
		if !strings.Contains(got, tt.want) {
			t.Errorf("renaming %s to %s gives %s, want %s", tt.marked, tt.name, got, tt.want)
		}
		for name, list := range edits {
			d.effect.Texts[name] = applied(d.Text(name), list...)
		}
		if _, faults := d.effect.Revised(); faults.HasErrors() {
			t.Errorf("renaming %s to %s gives %v", tt.marked, tt.name, faults)
		}
	}
}

func TestANameThatTheDefinitionUsesCannotBeRenamed(t *testing.T) {
	e := wgslEffect()
	e.Definition.Buffers = []effects.Buffer{{Name: "declared"}}
	pass := &e.Definition.Passes[0]
	pass.VertexEntryPoint = "corner"
	pass.Uniforms = []effects.Binding{{Key: "mapped", Value: "amount"}}
	pass.Buffers = []effects.BufferBinding{{Variable: "bound"}}
	pass.StorageTextures = []effects.Binding{{Key: "stored", Value: "outputTex"}}
	pass.SamplerStates = []effects.SamplerBinding{{Variable: "tested"}}
	pass.Defines = []shaders.Define{{Name: "FLOOR"}}
	for declaration, isFree := range map[string]bool{
		"fn ‸corner() {}": false, "var<uniform> ‸mapped: f32;": false, "override ‸FLOOR = 0;": false,
		"var<storage> ‸declared: f32;": false, "var<storage> ‸bound: f32;": false, "override ‸STEPS = 1;": false,
		"var ‸stored: texture_storage_2d<rgba8unorm, write>;": false, "var ‸tested: sampler_comparison;": false,
		"var<storage, read_write> ‸output_buffer: array<f32>;": false,
		"var<private> ‸own: f32;":                              true, "const ‸width = 1;": true,
	} {
		e.Texts[wgslMain] = strings.Replace(declaration, "‸", "", 1)
		_, err := new(Service).Open(e, wgslMain).Renameable(strings.Index(declaration, "‸"))
		if (err == nil) != isFree {
			t.Errorf("renaming in %s gives the error %v", declaration, err)
		}
	}
}

func TestErrorsAreThoseOfTheTypedText(t *testing.T) {
	for _, tt := range []struct{ file, old, new, want string }{
		{wgslMain, "/*body*/", "point = 1;", "main.wgsl:19:"},
		{wgslShape, "ring.radius", "ring.radios", "shapes.wgsl:5:"},
		{wgslMain, `"shapes.wgsl"`, `"shape.wgsl"`, "main.wgsl:2:"},
		{glslMain, "/*body*/", "x = iTim;", "toy.glsl:11:"},
	} {
		d, _ := open(tt.file, tt.old, tt.new)
		if _, faults := d.effect.Revised(); !faults.HasErrors() || !strings.Contains(faults.Error(), tt.want) {
			t.Errorf("%s gives %v, want an error at %s", tt.new, faults, tt.want)
		}
	}
}

func alone(name, text string) *Document {
	return (&Service{}).Open(Effect{Texts: map[string]string{name: text}}, name)
}

func TestFormat(t *testing.T) {
	for _, tt := range []struct{ name, text, want string }{
		{
			"a.wgsl",
			"@fragment\nfn f( a:vec2<f32> ,b:f32 )->f32{\nlet c=-a.x*1e-3+\nb;//why  \n\n\n\n" +
				"if(c<b){return -c;}else{\nreturn max(\nb,\nc\n);\n   }\n}",
			"@fragment\nfn f(a: vec2<f32>, b: f32) -> f32 {\n\tlet c = -a.x * 1e-3 +\n\t\tb; //why\n\n" +
				"\tif (c<b) { return -c; } else {\n\t\treturn max(\n\t\t\tb,\n\t\t\tc\n\t\t);\n\t}\n}\n",
		},
		{
			"a.glsl",
			"  #define A(x) x+\\\r\n   1\r\nvoid f(int i){\r\nswitch(i){\r\ncase 0:\r\ni++;\r\n// Why\r\ndefault:\r\n" +
				"if(i<2)\r\nbreak;\r\n}\r\n}",
			"#define A(x) x+\\\r\n   1\r\nvoid f(int i) {\r\n\tswitch (i) {\r\n\t\tcase 0:\r\n\t\t\ti++;\r\n" +
				"\t\t// Why\r\n\t\tdefault:\r\n\t\t\tif (i < 2)\r\n\t\t\t\tbreak;\r\n\t}\r\n}\r\n",
		},
	} {
		if got := alone(tt.name, tt.text).Format("\t"); got != tt.want {
			t.Errorf("the result is\n%s\nwant\n%s", got, tt.want)
		}
	}
}

func words(o *outline) (all []string) {
	for _, t := range o.tokens {
		all = append(all, t.text)
	}
	return all
}

// checkFormat checks that formatting changes no token, and that it changes nothing a second time.
func checkFormat(t *testing.T, d *Document) {
	t.Helper()
	again := alone(d.file.name, d.Format("    "))
	if !slices.Equal(words(d.file), words(again.file)) || again.Format("    ") != again.file.text {
		t.Errorf("formatting %s gives\n%s", d.file.name, again.file.text)
	}
}

// Each built-in shader is real code, in which every call must be understood.
func TestBuiltInShaders(t *testing.T) {
	root, _ := filepath.Abs("../builtin")
	var service Service
	count := 0
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) != ".wgsl" {
			return err
		}
		text, err := os.ReadFile(path)
		checkFormat(t, alone("a.wgsl", string(text)))
		d := service.Open(Effect{Origin: library.Origin{Job: effects.Job{Library: root, Root: root}}}, path)
		if !strings.Contains(string(text), "@fragment") || strings.HasPrefix(path, filepath.Join(root, "common")) {
			return err // An include may call what only the file that includes it declares.
		}
		for i, word := range d.file.tokens {
			isCall := d.file.token(i+1).text == "(" && d.file.callee(i+1) == i && d.file.token(i-1).text != "@"
			if isCall && d.resolve(d.file, i) == nil {
				t.Errorf("%s: %s is unknown", path, word.text)
			}
		}
		count++
		return err
	})
	if err != nil || count < 50 {
		t.Errorf("read %d shaders: %v", count, err)
	}
}

func FuzzService(f *testing.F) {
	for _, text := range []string{wgslShader, glslShader} {
		for cut := 0; cut < len(text); cut += 29 {
			f.Add(text[:cut]+text[min(cut+7, len(text)):], cut)
			f.Add(text[:cut], cut)
		}
	}
	f.Fuzz(func(t *testing.T, text string, offset int) {
		offset = min(max(offset, 0), len(text))
		for _, name := range []string{"a.wgsl", "a.glsl"} {
			d := alone(name, text)
			for _, c := range d.Complete(offset) {
				if c.Edit.Start > offset || c.Edit.End < offset || c.Import.End > c.Edit.Start {
					t.Errorf("at %d, %q is completed with %v", offset, text, c)
				}
			}
			d.Hover(offset)
			d.Signature(offset)
			d.Definition(offset)
			_, _ = d.Rename(offset, "other")
			d.Format("\t")
		}
	})
}

// BenchmarkCompletion measures one key that is typed at the end of a shader of 3,000 lines: reading the changed text,
// and listing the completions.
func BenchmarkCompletion(b *testing.B) {
	for name, function := range map[string]string{
		"a.wgsl": "fn shape%d(p: vec2f, size: f32) -> f32 {\n    let q = abs(p) - vec2f(size, 0.5 * size);\n" +
			"    var d = length(max(q, vec2f(0.0))) + min(max(q.x, q.y), 0.0);\n    return d * 0.5 - sin(p.x);\n}\n",
		"a.glsl": "float shape%d(vec2 p, float size) {\n    vec2 q = abs(p) - vec2(size, 0.5 * size);\n" +
			"    float d = length(max(q, vec2(0.0))) + min(max(q.x, q.y), 0.0);\n    return d * 0.5 - sin(p.x);\n}\n",
	} {
		var text strings.Builder
		for i := range 600 {
			fmt.Fprintf(&text, function, i)
		}
		start := strings.TrimSuffix(text.String(), "}\n")
		b.Run(name, func(b *testing.B) {
			var service Service
			for i := 0; b.Loop(); i++ {
				typed := start + "d = " + "shape"[:2+i%2]
				d := service.Open(Effect{Texts: map[string]string{name: typed}}, name)
				if len(d.Complete(len(typed))) != MaxCompletions {
					b.Fatal("there are too few completions")
				}
			}
		})
	}
}
