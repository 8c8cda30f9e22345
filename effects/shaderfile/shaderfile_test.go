package shaderfile

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/validate"
)

const whiteMain = "\nvoid main() { gl_FragColor = vec4(1.0); }\n"

func load(name, text string) effects.Loaded {
	return Load(effects.Job{Definition: name, Files: map[string][]byte{name: []byte(text)}})
}

// mustLoad returns an effect that has no findings, and whose shaders build.
func mustLoad(t *testing.T, name, text string) *effects.Definition {
	t.Helper()
	loaded := load(name, text)
	if len(loaded.Diagnostics) > 0 {
		t.Fatal(loaded.Diagnostics)
	}
	if err := validate.Shaders(loaded.Definition).Err(); err != nil {
		t.Fatal(err)
	}
	return loaded.Definition
}

func show(v effects.Value) string {
	text, _ := v.MarshalJSON()
	return string(text)
}

// describeParams lists the main input and the parameters.
func describeParams(def *effects.Definition) string {
	var lines []string
	if def.InputName != "" {
		lines = append(lines, "in "+def.InputName)
	}
	for _, p := range def.Params {
		line := fmt.Sprint(p.Name, " ", p.Type, " ", show(p.Default))
		if p.Min.IsSet() && !p.Soft {
			line += " " + show(p.Min) + ".." + show(p.Max)
		}
		for _, choice := range p.Choices {
			line += " " + choice.Name + "=" + show(choice.Value)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

// describePasses lists what each pass reads and draws to.
func describePasses(def *effects.Definition) string {
	var lines []string
	for _, pass := range def.Passes {
		var line string
		for i, input := range pass.Inputs {
			line += fmt.Sprintf("%s=%s(%s) ", input.Key, input.Value, pass.Samplers[i].Value)
		}
		lines = append(lines, line+"> "+pass.Outputs[0].Value)
	}
	return strings.Join(lines, "; ")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestISFInputs(t *testing.T) {
	for _, tt := range []struct{ name, inputs, want string }{
		{"a float", `{"NAME": "a", "TYPE": "float", "DEFAULT": 2, "MIN": 1, "MAX": 3}`, "a float 2 1..3"},
		{"no default", `{"NAME": "a", "TYPE": "float", "MIN": 1, "MAX": 3}`, "a float 1 1..3"},
		{"a reversed range", `{"NAME": "a", "TYPE": "float", "DEFAULT": 5, "MIN": 3, "MAX": 1}`, "a float 5 1..5"},
		{"no range limits nothing", `{"NAME": "a", "TYPE": "float", "DEFAULT": 7}`, "a float 7"},
		{"values in strings", `{"NAME": "a", "TYPE": "bool", "DEFAULT": "true"}`, "a boolean true"},
		{"an event starts off", `{"NAME": "a", "TYPE": "event", "DEFAULT": true}`, "a boolean false"},
		{"a menu", `{"NAME": "a", "TYPE": "long", "VALUES": [4, 8], "LABELS": ["Low"]}`, "a int 4 Low=4 8=8"},
		{"a point", `{"NAME": "a", "TYPE": "point2D", "MIN": [0, 1], "MAX": [2, 3]}`, "a vec2 [0,1] [0,1]..[2,3]"},
		{"a colour is opaque", `{"NAME": "a", "TYPE": "color", "DEFAULT": [1, 0, 0]}`, "a color [1,0,0,1]"},
		{
			"inputImage is the main input",
			`{"NAME": "o1", "TYPE": "image"}, {"NAME": "inputImage", "TYPE": "image"}`,
			`in inputImage; _o1 surface "none"`,
		},
		{
			"JSON as people write it",
			"{name: 'a', Type: \"FLOAT\" // gain\n \"DEFAULT\": .5, \"LABEL\": \"x */\n\\y\",}\n" +
				"{\"NAME\": b, TYPE: int},",
			"a float 0.5; b int 0",
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			def := mustLoad(t, "a.fs", "// A tag\r/*{\"INPUTS\": ["+tt.inputs+"]}*/"+whiteMain)
			expect(t, describeParams(def), tt.want)
		})
	}
}

func TestISFBuffers(t *testing.T) {
	def := mustLoad(t, "a.fs", `/*{
		"CREDIT": "by Ann", "INPUTS": [{"NAME": "range", "TYPE": "float"}],
		"PERSISTENT_BUFFERS": {"old": {"FLOAT": true}},
		"PASSES": [{"TARGET": "small", "WIDTH": "max(floor($WIDTH * $range), 2)", "HEIGHT": 3}, {}, {"TARGET": "old"}]
	}*/`+whiteMain)
	expect(t, def.Credit, "by Ann")
	expect(t, describePasses(def), "small=empty_small(linear) old=old(linear) > small; "+
		"small=small(linear) old=old(linear) > old; shown=old(linear) > outputTex")
	quarter := func(string) effects.Value { return effects.Number(0.25) }
	expect(t, def.Textures[0].Size(image.Pt(43, 9), quarter).String(), "(10,3)")
	expect(t, fmt.Sprint(def.Textures[1].Format, " ", def.Textures[1].Persistent), "rgba32float true")
}

func TestFindings(t *testing.T) {
	for _, tt := range []struct{ file, text, want string }{
		{"a.fs", "/*{\n \"INPUTS\": [}*/" + whiteMain, `a.fs:2:13: error: the ISF header needs "]" here`},
		{"a.fs", `/*{"INPUTS" []}*/`, `a.fs:1:13: error: the ISF header needs ":" here`},
		{"a.fs", `/*{"A":` + strings.Repeat("[", 100), "limit of 64"},
		{"a.fs", `/*{"INPUTS": [{"NAME": "a; b", "TYPE": "float"}]}*/`, `warning: "a; b" cannot be a name`},
		{"a.fs", `/*{"INPUTS": [{"NAME": "a", "TYPE": "text"}]}*/`, "which ISF lacks"},
		{"a.fs", `/*{"PASSES": [{"TARGET": "a", "WIDTH": "$w"}]}*/`, "a.fs:1:31: warning: WIDTH is taken"},
		{"a.fs", `/*{"PASSES": [` + strings.Repeat("{},", 300) + `]}*/`, "limit of 256"},
		{"a.fs", `/*{"IMPORTED": {"a": {"PATH": "gone.png"}}}*/`, "a.fs:1:23: error: gone.png: file does not exist"},
		{"a.fs", `/*{"IMPORTED": {"a": {"PATH": "../secret.png"}}}*/`, "outside the library"},
		{"a.json", `{"renderpass": 1}`, "a.json:1:16: error: Renderpass cannot be a JSON number"},
		{"a.json", `{"renderpass": []}`, "no Image tab"},
		{"a.glsl", "float f() { return 1.0; } // void main() {}", "not a fragment shader"},
	} {
		got := load(tt.file, tt.text).Diagnostics.Error()
		if !strings.Contains(strings.ToLower(got), strings.ToLower(tt.want)) {
			t.Errorf("%.60s gives %q, want %q", tt.text, got, tt.want)
		}
	}
}

func TestErrorsKeepTheirPositions(t *testing.T) {
	for text, want := range map[string]string{
		"/*{\n\"ISFVSN\": \"é\" }*/ void main() { oops; }": "a.fs:2:33",

		"// Image\nvoid mainImage(out vec4 c, vec2 p) {}\n// Common\n\nvec4 f() { return oops; }": "a.fs:5:19",
	} {
		findings := validate.Shaders(load("a.fs", text).Definition)
		if len(findings) == 0 || findings[0].Span.String() != want {
			t.Errorf("got %v, want an error at %s", findings, want)
		}
	}
}

func TestTransition(t *testing.T) {
	def := mustLoad(t, "a.glsl", `// Author: Ann
// License: MIT
uniform float depth; // = 1.0 / 4.0 ; // how deep
uniform ivec2 cells; // = ivec2(3) for each side
uniform vec3 edgeColor /* = vec3(1, 0.5, 0) */;
uniform bool flip; // = true
uniform sampler2D mask;
vec4 transition(vec2 uv) { vec4 from = getFromColor(uv); return mix(from, getToColor(uv), progress * ratio); }`)
	expect(t, def.Credit, "Ann (MIT)")
	expect(t, describeParams(def), `in from; to surface "none"; progress float 0.5 0..1; depth float 0.25; `+
		`cells vec2 [3,3]; edgeColor color [1,0.5,0]; flip boolean true; mask surface "none"`)
}

func TestPlainShader(t *testing.T) {
	def := mustLoad(t, "a.frag", `uniform vec2 u_resolution, u_mouse;
uniform float u_time;
uniform float gain = 2.0;
uniform sampler2D u_tex0;
uniform vec2 u_tex0Resolution;
uniform sampler2D u_buffer0;
void main() {
#ifdef BUFFER_0
	gl_FragColor = texture2D(u_tex0, u_mouse / u_tex0Resolution) * gain;
#else
	gl_FragColor = texture2D(u_buffer0, gl_FragCoord.xy / u_resolution) * u_time;
#endif
}`)
	expect(t, describeParams(def), "in u_tex0; gain float 2; u_tex0Filter int 1 nearest=0 linear=1 mipmap=2; "+
		"u_tex0Wrap int 0 clamp=0 repeat=1 mirror=2")
	const inputs = "u_buffer0=u_buffer0(linear) u_tex0=inputTex(u_tex0Filter u_tex0Wrap) > "
	expect(t, describePasses(def), inputs+"u_buffer0; "+inputs+"outputTex")
}

const export = `{"Shader": {"info": {"name": "Waves", "username": "ann", "description": "Two\nlines"}, "renderpass": [
	{"type": "image", "name": "Image", "inputs": [
		{"channel": 0, "ctype": "buffer", "id": 257, "sampler": {"filter": "nearest", "wrap": "clamp"}},
		{"channel": 1, "ctype": "texture", "src": "/a.png", "sampler": {"filter": "mipmap", "wrap": "repeat"}},
		{"channel": 2, "type": "music"}],
	 "code": "// Image\nvoid mainImage(out vec4 c, vec2 p) { c = at(iChannel0) + at(iChannel1) + at(iChannel2); }"},
	{"type": "common", "name": "Common", "code": "vec4 at(sampler2D s) { return texture(s, vec2(0.5)); }"},
	{"type": "buffer", "name": "Buf A", "outputs": [{"id": "257"}], "inputs": [
		{"channel": 0, "ctype": "texture", "src": "/a.png", "sampler": {"filter": "linear", "wrap": "clamp"}},
		{"channel": 1, "ctype": "cubemap", "src": "/b.png"}],
	 "code": "void mainImage(out vec4 c, vec2 p) { c = at(iChannel0) + texture(iChannel1, iChannelResolution[0]); }"}
]}}`

func TestAnExportAndItsTextAreTheSameEffect(t *testing.T) {
	text, name, err := Editable(export)
	if err != nil || name != "Waves" {
		t.Fatal(name, err)
	}
	for file, contents := range map[string]string{"a.json": export, "a.glsl": text} {
		def := mustLoad(t, file, contents)
		expect(t, def.Credit+" "+strings.Join(strings.Fields(def.Description), " "), "ann Two lines")
		expect(t, describePasses(def), "iChannel0=inputTex(linear clamp) "+
			"iChannel1=iChannel1BufferA(iChannel1BufferAFilter iChannel1BufferAWrap) > BufferA; "+
			"iChannel0=BufferA(nearest clamp) iChannel1=inputTex(iChannel1Filter iChannel1Wrap) "+
			"iChannel2=sound(linear clamp) > outputTex")
	}
}

func TestCommentsThatOnlyLookLikeSettingsAreProse(t *testing.T) {
	def := mustLoad(t, "a.glsl", `// iChannel0: any photo will do
uniform vec3 iResolution;
void mainImage(out vec4 c, vec2 p) {
	// Buffer A
	c = texture(iChannel0, iResolution);
	// image
}`)
	expect(t, describePasses(def), "iChannel0=inputTex(iChannel0Filter iChannel0Wrap) > outputTex")
}

func FuzzLoad(f *testing.F) {
	f.Add(export)
	f.Add(`/*{"INPUTS": [{"NAME": "a", "TYPE": "point2D", "MIN": 1}], "PASSES": [{"TARGET": "b", "WIDTH": "$a"}]}*/`)
	f.Add("// Common\nuniform int a; // = 1\n// Image\n// iChannel0: Buffer B, mirror\nvoid mainImage() { iChannel0; }")
	f.Add("uniform sampler2D bb; uniform vec2 bbResolution;" + whiteMain)
	f.Fuzz(func(t *testing.T, text string) {
		if loaded := load("a.fs", text); (loaded.Definition == nil) != loaded.Diagnostics.HasErrors() {
			t.Errorf("the definition is %v, with %v", loaded.Definition, loaded.Diagnostics)
		}
	})
}
