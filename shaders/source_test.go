package shaders

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/weft/weft/internal/diag"
)

const entryPoint = `@fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f { var x = at.x;
%s
return vec4f(x); }`

// gathered builds fx/main.wgsl among some files.
func gathered(files map[string]string) (*Module, diag.List) {
	name := func(path string) string { return "lib/" + path }
	source, faults := Gather("fx/main.wgsl", files["fx/main.wgsl"], name, func(path string) (string, error) {
		if text, ok := files[path]; ok || strings.HasPrefix(path, "fx/empty") {
			return text, nil
		}
		return "", fs.ErrNotExist
	})
	if faults != nil {
		return nil, faults
	}
	m, faults := Parse(source)
	if m != nil {
		_, faults = m.Build(Options{})
	}
	return m, faults
}

func TestIncludesByPath(t *testing.T) {
	m, faults := gathered(map[string]string{
		"fx/main.wgsl": "\ufeff#include \"../common/a.wgsl\" // why\r\n/*\n#include \"none.wgsl\"\n*/\n" +
			"#include <picture>\n" + fmt.Sprintf(entryPoint, "x = a(x);"),
		"common/a.wgsl": "#include \"b.wgsl\"\n#include \"../fx/main.wgsl\"\nfn a(x: f32) -> f32 { return b(x); }",
		"common/b.wgsl": "#include \"./a.wgsl\"\n#include <picture>\nfn b(x: f32) -> f32 { return zigzag(x); }",
	})
	if faults != nil {
		t.Fatal(faults)
	}
	flat := m.Flatten(Options{})
	alone, faults := Parse(Source{File: "flat.wgsl", Text: flat})
	if faults == nil {
		_, faults = alone.Build(Options{})
	}
	// The include line that is left is the one in a comment.
	if faults != nil || strings.Count(flat, "#include") != 1 || strings.Contains(flat, "pixelToPoint") {
		t.Errorf("%v in:\n%s", faults, flat)
	}
}

func TestFlattenKeepsOnlyWhatAnEntryPointReaches(t *testing.T) {
	const head, first, second = "// Terms.\nenable f16;\n", `
// About a.
@group(0) @binding(0) var<uniform> a: S; // more
struct S { b: vec4f }
@fragment fn one() -> @location(0) vec4f { return a.b; }
`, `
@group(0) @binding(1) var<uniform> b: vec4f;
// About two.
@fragment fn two() -> @location(0) vec4f { return b; }
`
	m, _ := Parse(Source{File: "fx.wgsl", Text: head + first + second})
	for entry, want := range map[string]string{"": head + first, "two": head + second} {
		if got := m.Flatten(Options{EntryPoint: entry}); got != want {
			t.Errorf("for %q got:\n%s\nwant:\n%s", entry, got, want)
		}
	}
}

func TestFaultsOfIncludesAreLocated(t *testing.T) {
	var many strings.Builder
	for i := range maxIncluded + 1 {
		fmt.Fprintf(&many, "#include \"empty%d.wgsl\"\n", i)
	}
	for _, tt := range []struct{ includes, a, want, excerpt string }{
		{`#include "a.wgsl"`, "#include <hash>\n\n  fn a() -> f32 { return nope; }", `lib/fx/a.wgsl:3:26: error: `,
			"fn a() -> f32 { return nope; }"},
		{`#include "a.wgsl"`, "\nfn a( {", `lib/fx/a.wgsl:2:7: error: expected`, "fn a( {"},
		{`#include "a.wgsl"`, "\n  #include \"b.wgsl\"", `lib/fx/a.wgsl:2:13: error: file does not exist`, ""},
		{`#include "/a.wgsl"`, "", `lib/fx/main.wgsl:1:11: error: the path of an include must be relative`, ""},
		{`#include <a.wgsl>`, "", `write #include "a.wgsl"`, "#include <a.wgsl>"},
		{many.String(), "", `lib/fx/main.wgsl:65:11: error: the shader includes more files than the limit of 64`, ""},
	} {
		main := tt.includes + "\n" + fmt.Sprintf(entryPoint, "x = a();")
		_, faults := gathered(map[string]string{"fx/main.wgsl": main, "fx/a.wgsl": tt.a})
		if len(faults) != 1 || !strings.Contains(faults.Error(), tt.want) || faults[0].Excerpt.Text != tt.excerpt {
			t.Errorf("got %#v, want %q over %q", faults, tt.want, tt.excerpt)
		}
	}
}

func TestEndlessLoopsAreRefused(t *testing.T) {
	for loop, endless := range map[string]bool{
		"loop {}":                                            true,
		"while (true) { x += 1.0; }":                         true,
		"for (;;) { if x > 1.0 { continue; } }":              true,
		"for (var i = 0; i < 9;) { x += 1.0; }":              true,
		"loop { if false { break; } }":                       true,
		"loop { continuing { break if 1 > 2; } }":            true,
		"loop { switch i32(x) { default: { break; } } }":     true,
		"loop { for (var i = 0; i < 9; i++) { x += 1.0; }}":  true,
		"while (true) { x += 1.0; if x > 9.0 { break; } }":   false,
		"loop { if x > 9.0 { return at; } x += 1.0; }":       false,
		"loop { x += 1.0; continuing { break if x > 9.0; }}": false,
		"if false { loop {} }":                               false,
	} {
		_, faults := gathered(map[string]string{"fx/main.wgsl": fmt.Sprintf(entryPoint, loop)})
		const want = "lib/fx/main.wgsl:2:1: error: this loop can never end"
		if endless != (faults != nil) || endless && !strings.HasPrefix(faults.Error(), want) {
			t.Errorf("%s gave %q", loop, faults)
		}
	}
}

// FuzzGather checks that includes of any text cause no panic, and that what builds also builds once flattened.
func FuzzGather(f *testing.F) {
	f.Add("#include \"a.wgsl\"\n"+fmt.Sprintf(entryPoint, "while x < a() { x += 1.0; }"),
		"#include <hash> // x\nfn a() -> f32 { return 1.0; }")
	f.Add("\x00", "#include \"../fx/main.wgsl\"")
	f.Fuzz(func(t *testing.T, main, a string) {
		m, faults := gathered(map[string]string{"fx/main.wgsl": main, "fx/a.wgsl": a})
		if faults != nil {
			return
		}
		if _, faults := build(m.Flatten(Options{}), Options{}); faults != nil {
			t.Errorf("%v in:\n%s", faults, m.Flatten(Options{}))
		}
	})
}
