package shaders

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/shadertest"
)

func buildSource(src Source, opts Options) (*Program, diag.List) {
	m, diags := Parse(src)
	if m == nil {
		return nil, diags
	}
	return m.Build(opts)
}

func glslSource(text string) Source { return Source{Language: GLSL, File: "fx.glsl", Text: text} }

func inMain(statements string) string { return "void main() {\n" + statements + "\n}" }

// doublings returns macros, each of which is twice the one before.
func doublings(count int) (text string) {
	for i := range count {
		text += fmt.Sprintf("#define M%d M%d M%[2]d\n", i+1, i)
	}
	return text + fmt.Sprint("M", count)
}

// glslFaults has, for each text, the start of its first error after the file's name, and a part of the rest.
var glslFaults = []struct{ name, text, place, says string }{
	{"a misspelt name", inMain("float speed; speed = sped;"), "2:22", `did you mean "speed"`},
	{"a missing semicolon", inMain("float a = 1.0 float b;"), "2:15", `expected ";", not "float" [glsl-syntax]`},
	{"no conversion to int", inMain("int a = 1.5;"), "2:9", "expected int, not float [glsl-type]"},
	{"operands", inMain("vec2(1) + vec3(1);"), "2:9", "+ cannot be applied to vec2 and vec3"},
	{"a remainder of floats", inMain("1.0 % 2.0;"), "2:5", "% cannot be applied"},
	{"a swizzle", inMain("vec2(1).xz;"), "2:9", `vec2 has no component "xz"`},
	{"a short constructor", inMain("vec3(1, 2);"), "2:1", "vec3 needs 3 components"},
	{"a uniform is read-only", "uniform float u;" + inMain("u = 1.0;"), "2:1", "u is read-only"},
	{"a constant index", inMain("float a[2]; a[2];"), "2:15", "outside float[2]"},
	{"no overload", inMain("sin(true);"), "2:1", "sin does not take (bool)"},
	{"recursion", "void f();\nvoid g() { f(); }\nvoid f() { g(); }" + inMain("f();"), "2:12", "calls itself"},
	{"no definition", "void f();" + inMain("f();"), "2:1", "never defined"},
	{"no main", "float x;", "1:1", "no entry point"},
	{"an open block", "void main() {\n{", "2:2", "the file ends"},
	{"an endless loop", inMain("for (;;) {}"), "2:1", "[glsl-endless]"},
	{"an argument of a macro", "#define F(x) (x + 1.0)\n" + inMain("F(\n  oops);"), "4:3", `"oops"`},
	{"the body of a macro", "#define A oops\n#define B A\n" + inMain("  B;"), "4:3", "defined at fx.glsl:2:9"},
	{"continued lines count", "#define A \\\r\n 1\r\n// \\\n x\n" + inMain("oops;"), "6:1", `"oops"`},
	{"#line does not move errors", "#line 90\n#if __LINE__ == 90\n#error it is 90\n#endif", "3:2", "#error it is 90"},
	{"a macro is not expanded within itself", "#define x x + 1\n" + inMain("x;"), "3:1", `variable named "x"`},
	{"an open conditional", "\n#ifdef A\n", "2:2", "no #endif"},
	{"too few arguments", "#define F(a, b)\nF(1)", "2:1", "takes 2 arguments, not 1"},
	{"an open comment", "é /* a", "1:3", "never closed"},

	{"a large file", strings.Repeat(" ", 1<<20+1), "1:1", "[glsl-limit]"},
	{"a long name", strings.Repeat("a", 1025), "1:1", "[glsl-limit]"},
	{"macros that explode", doublings(40), "41:1", "[glsl-limit]"},
	{"deep arguments", "#define F(x) x\n" + strings.Repeat("F(", 600) + strings.Repeat(")", 600), "2:", "[glsl-limit]"},
	{"deep statements", inMain(strings.Repeat("if (true) ", 200) + ";"), "2:", "[glsl-limit]"},
	{"deep brackets", inMain(strings.Repeat("(", 1e5)), "2:", "[glsl-limit]"},
	{"a long sum", inMain(strings.Repeat("gl_FragCoord.x + ", 600) + "1.0;"), "2:", "[glsl-limit]"},
	{
		"long sums in brackets",
		inMain("float x = (((gl_FragCoord.x" + strings.Repeat(strings.Repeat("+1.", 400)+")", 3) + ";"),
		"2:", "[glsl-limit]",
	},
	{"a large array", inMain("float a[9000];"), "2:7", "[glsl-limit]"},
	{"a vast array", "float a[2000000000][2000000000][2000000000];", "1:", "[glsl-limit]"},
	{"deep arrays", "float a" + strings.Repeat("[1]", 40) + ";", "1:", "[glsl-limit]"},
}

func TestGLSLFaults(t *testing.T) {
	for _, tt := range glslFaults {
		t.Run(tt.name, func(t *testing.T) {
			p, diags := buildSource(glslSource(tt.text), Options{})
			if p != nil {
				t.Fatal("it builds")
			}
			got := diags[0].String() + diags[0].Hint
			if !strings.HasPrefix(got, "fx.glsl:"+tt.place) || !strings.Contains(got, tt.says) {
				t.Errorf("got %.300s, want %s and %s", got, tt.place, tt.says)
			}
		})
	}
}

func TestGLSLReportsAnErrorInEachFunction(t *testing.T) {
	_, diags := buildSource(glslSource("void f() { a; { b; } }\nvoid main() { f(); c; }"), Options{})
	if len(diags) != 2 || diags[1].Span.Line != 2 {
		t.Errorf("got %v, want one error on each line", diags)
	}
}

func TestGLSLHostCodeLeavesPositionsAlone(t *testing.T) {
	src := glslSource("uniform vec2 size;\nvec4 paint() { return READ; }")
	src.Prelude = "uniform float size;\n\n#define READ oops\n"
	src.Epilogue = "void main() { gl_FragColor = paint(); }"
	if _, diags := buildSource(src, Options{}); len(diags) != 1 || diags[0].Span.String() != "fx.glsl:2:23" {
		t.Errorf("got %v, want an error where the macro is used", diags)
	}
	src.Text = ""
	_, diags := buildSource(src, Options{})
	if len(diags) != 1 || diags[0].Span.String() != "fx.glsl:1:1" || !strings.Contains(diags[0].Hint, src.Epilogue) {
		t.Errorf("got %v, want an error that quotes the epilogue", diags)
	}
}

func TestGLSLIncludes(t *testing.T) {
	files := map[string]string{
		"lib/a.glsl": "#pragma once\n#include <b.glsl>\nfloat a() { return B; }",
		"lib/b.glsl": "#ifndef B\n#define B 1.0\n#include \"a.glsl\"\n#endif",
		"fx/self":    "#include \"self\"",
	}
	gather := func(text string) (*Program, diag.List) {
		src, diags := GatherGLSL("fx/main.glsl", text, func(path string) string { return path },
			func(path string) (string, error) {
				if files[path] == "" {
					return "", fs.ErrNotExist
				}
				return files[path], nil
			})
		if diags != nil {
			return nil, diags
		}
		return buildSource(src, Options{})
	}
	twice := strings.Repeat("#include \"../lib/a.glsl\"\n", 2)
	if p, diags := gather(twice + inMain("gl_FragColor.r = a();")); p == nil {
		t.Error(diags)
	}
	if _, diags := gather(files["fx/self"]); len(diags) != 1 || diags[0].Code != "glsl-limit" {
		t.Errorf("a file that includes itself gives %v", diags)
	}
}

func TestGLSLBindings(t *testing.T) {
	p, diags := buildSource(glslSource(`
		uniform bool on; uniform float weights[3], unread; uniform sampler2D first, second;
		layout(std140) uniform Block { vec3 tint; };
		void main() {
			if (MODE == 1) gl_FragColor = texture2D(first, vec2(0));
			else gl_FragColor = vec4(tint, on ? weights[int(gl_FragCoord.x)] : 0.0) + texture(second, vec2(0));
		}`), Options{Defines: []Define{{Name: "MODE", Type: I32, Value: 2}}})
	if p == nil {
		t.Fatal(diags)
	}
	var got []string
	for _, f := range p.Uniforms.Fields {
		got = append(got, fmt.Sprintf("%s %dx%d", f.Name, f.Columns, f.Rows))
	}
	for _, r := range p.Resources {
		got = append(got, fmt.Sprint(r.Name, " is a sampler: ", r.Kind == Sampler))
	}
	want := []string{"tint 1x3", "weights 3x1", "on 1x1", "second is a sampler: false", "second is a sampler: true"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestDeclaredUniforms(t *testing.T) {
	src := glslSource("uniform vec2 at = vec2(1, 2) * 2.0; // a place\nvoid f() { oops }\nuniform int n[2] /* = 3 */;")
	src.Prelude = "uniform float time;"
	got, diags := DeclaredUniforms(src)
	at := func(line, col int) diag.Span { return diag.Span{File: src.File, Line: line, Col: col} }
	want := []Uniform{
		{Name: "at", Type: "vec2", Default: []float64{2, 4}, Comment: "a place", Span: at(1, 14)},
		{Name: "n", Type: "int", Length: 2, Comment: "= 3", Span: at(3, 13)},
	}
	if diff := cmp.Diff(want, got); diff != "" || diags != nil {
		t.Error(diff, diags)
	}
}

// FuzzGLSL checks that any text gives either located errors, or WGSL that Weft's own checker accepts.
func FuzzGLSL(f *testing.F) {
	f.Add(readFile(f, "testdata/meaning.glsl"), "")
	f.Add("uniform sampler2D t; uniform bvec2 b[2]; varying vec2 p[2]; flat in int n;\n"+
		"vec4 f(sampler2D s) { return textureProjOffset(s, vec3(p[n], 1), ivec2(1)) +"+
		"texelFetch(s, ivec2(b[n]), 0); }"+
		inMain("if (n > 1) discard; gl_FragData[1] = f(t);"),
		"varying vec2 p[2]; flat out int n;"+
			inMain("gl_Position = ftransform(); p[1] = gl_Vertex.xy; n = gl_VertexID;"))
	for _, tt := range glslFaults {
		if !strings.Contains(tt.says, "limit") {
			f.Add(tt.text, "")
		}
	}
	f.Fuzz(func(t *testing.T, fragment, vertex string) {
		src := glslSource(fragment)
		src.Premultiplied = []string{"t"}
		if vertex != "" {
			src.Vertex = &Source{Language: GLSL, File: "fx.vert", Text: vertex}
		}
		_, _ = DeclaredUniforms(src) // It must not panic either.
		p, diags := buildSource(src, Options{})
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
