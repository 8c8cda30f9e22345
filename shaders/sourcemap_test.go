package shaders

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/wgsl"
)

func TestEveryIncludeIsValid(t *testing.T) {
	if len(includes) == 0 {
		t.Fatal("no includes")
	}
	for name := range includes {
		if _, diags := build(readFile(t, "include/"+name+".wgsl")+fragment("", ""), Options{}); len(diags) > 0 {
			t.Errorf("<%s>: %v", name, diags)
		}
	}
}

func addIncludes(t *testing.T) {
	t.Helper()
	for name, text := range map[string]string{
		"outer": "#include <inner>\nfn outer(x: f32) -> f32 { return inner(x); }",
		"inner": "#include <outer>\n\nfn inner(x: f32) -> f32 { return tanh(x) * SCALE; }",
	} {
		file, diags := wgsl.Parse("<"+name+">", text)
		includes[name] = func() (*wgsl.File, diag.List) { return file, diags }
		t.Cleanup(func() { delete(includes, name) })
	}
}

const layered = `#include <outer> // which includes inner
#include <inner>
/* two
   lines */
const TABLE = array(1.0, 2.0);

@fragment
fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
	var größe = TABLE[i32(p.x)];
	if MODE == 1 { größe = 0; }
	größe = outer(größe);
	größe += cosh(größe);
	return vec4f(größe);
}`

var layeredOptions = Options{Defines: []Define{
	{Name: "MODE", Type: I32, Value: 0}, {Name: "SCALE", Type: F32, Value: 0.5},
}}

func TestTypoIsLocatedBehindDefinesAndIncludes(t *testing.T) {
	addIncludes(t)
	typo := strings.Replace(layered, "cosh", "coshh", 1)
	for _, text := range []string{typo, "\ufeff" + strings.ReplaceAll(typo, "\n", "\r\n")} {
		const want = `fx.wgsl:12:11: error: "coshh" is not defined; did you mean "cosh"? [wgsl-name]`
		if _, diags := build(text, layeredOptions); diags.Error() != want {
			t.Errorf("got %q, want %q", diags, want)
		}
	}
	_, diags := build(layered, Options{Defines: layeredOptions.Defines[:1]})
	if !strings.HasPrefix(diags.Error(), "<inner>:3:44: ") {
		t.Errorf("a fault in an include gave %q", diags)
	}
}

// underline renders the compiler's excerpt for the first place where code has word.
func underline(code, word string) (position, excerpt string) {
	before, _, _ := strings.Cut(code, word)
	line := strings.Count(before, "\n") + 1
	col := utf8.RuneCountInString(before[strings.LastIndex(before, "\n")+1:]) + 1
	text := strings.Split(code, "\n")[line-1]
	return fmt.Sprintf("   ┌─ :%d:%d\n   │\n", line, col),
		fmt.Sprintf("%2d │ %s\n   │ %s^^^^ naga::Expression [8]\n", line, text, strings.Repeat(" ", col-1))
}

func TestExplain(t *testing.T) {
	addIncludes(t)
	const head = "wgpu.(*Device).CreateShaderModule(): Validation Error\n\n" +
		"Caused by:\n    In wgpuDeviceCreateShaderModule\n    \n"
	for _, text := range []string{layered, strings.ReplaceAll(layered, "\n", "\r\n")} {
		p := mustBuild(t, text, layeredOptions)
		atCosh, cosh := underline(p.Code, "cosh")
		atTanh, tanh := underline(p.Code, "tanh")
		atTriangle, triangle := underline(p.Code, "index & 1u")
		for _, tt := range []struct{ message, want string }{
			{head + "Shader validation error: \n" + atCosh + cosh +
				"\n\n    Entry point main at Fragment is invalid\n    Expression [9] is invalid\n" +
				"    Argument [1] to Cosh as expression [8] has an invalid type.\n",
				"fx.wgsl:12:11: error: argument to Cosh as expression has an invalid type"},
			{head + atTanh + tanh + "\n    Function [1] 'target__1' is invalid\n",
				`<inner>:3:34: error: function "target" is invalid`},
			{head + atTanh + tanh + cosh + "\n    Argument 0 value [3] has no type\n",
				"fx.wgsl:12:11: error: argument 0 value has no type"},
			{head + atCosh + "\n    The `return` value Some([1]) does not match\n",
				`fx.wgsl:12:11: error: the "return" value does not match`},
			{head + atTriangle + triangle + "\n    Global variable [3] 'weft_uniforms' is invalid\n",
				"fx.wgsl:8:4: error: global variable is invalid"},
			{head + "    Built-in type for Position { invariant: false } is invalid\n",
				"fx.wgsl:8:4: error: built-in type for Position is invalid"},
			{"  ┌─ :999:1\n", "fx.wgsl:8:4: error: the shader compiler refused this program"},
		} {
			if got := p.Explain(tt.message).String(); got != tt.want+" [wgsl]" {
				t.Errorf("got  %s\nwant %s [wgsl]\nfor:\n%s", got, tt.want, tt.message)
			}
		}
	}
}
