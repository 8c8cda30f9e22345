package code

import (
	"image"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/library"
)

func TestBracketsCaretsAndReplacing(t *testing.T) {
	f := newEditorFixture(t)
	for _, tt := range []struct{ name, before, script, after string }{
		{"a bracket gets its partner", "f‸;", `'('`, "f(‸);"},
		{"but not before a word", "‸x", `'('`, "(‸x"},
		{"it wraps a selection", "⌊a+b‸", `'('`, "(⌊a+b‸)"},
		{"typing both gives two", "‸", `'(' '[' '1' ']' ')' ')'`, "([1]))‸"},
		{"also across lines", "‸", `'{' enter 'a' enter '}'`, "{\n    a\n}‸"},
		{"an empty pair is erased whole", "‸", `'(' back`, "‸"},
		{"a call is one undo step", "‸", `'f' '(' 'x' ')' ctrl+Z`, "‸"},
		{"each occurrence of a word", "‸ab abc ab", `ctrl+D ctrl+D ctrl+D 'x' 'y' left '-'`, "x-y abc x-‸y"},
		{"their typing is one step", "‸a\na", `ctrl+D ctrl+D 'x' 'y' back 'z' ctrl+Z`, "a\n⌊a‸"},
		{"each pastes its line", "‸a1 a2", `shift+right ctrl+D right shift+right ctrl+X home ctrl+V`, "1\n2‸a a"},
		{"Escape leaves one", "‸a a", `ctrl+D ctrl+D esc 'x'`, "a x‸"},
		{"replacing goes on to the next", "‸a b a", `ctrl+H 'a' tab '$1' enter esc`, "$1 b ⌊a‸"},
	} {
		f.e.wantFocus = true
		f.set(tt.before)
		f.play(tt.script)
		if got := f.state(); got != tt.after {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.after)
		}
	}
	f.play("ctrl+H")
	f.e.setText("a A a")
	f.Click(f.Find("Replace all"))
	if f.e.text != "$1 $1 $1" {
		t.Errorf("replacing all gives %q", f.e.text)
	}
}

const (
	mainShader = "#include <color>\n#include \"own.wgsl\"\n" +
		"fn f() -> f32 {\n    return twice(-0.50) + luma(vec3f(1));\n}\n"
	ownShader = "// Doubles a number.\nfn twice(x: f32) -> f32 { return 2 * x; }\n"
)

// shaderFixture is a pane whose effect has two shaders.
type shaderFixture struct{ *effectFixture }

func newShaderFixture(t *testing.T) shaderFixture {
	f := shaderFixture{newEffectFixture(t)}
	f.effect = Effect{ID: "user.two", Files: []library.File{
		{Name: "main.wgsl", Disk: "/main.wgsl", Text: mainShader},
		{Name: "own.wgsl", Disk: "/own.wgsl", Text: ownShader},
	}}
	f.effect.Origin.Job = effects.Job{Definition: effects.DefinitionFile}
	f.Settle()
	return f
}

func (f shaderFixture) shown() *openFile { return f.pane.syncFiles(f.withTabs()) }

func (f shaderFixture) withTabs() Effect {
	return Effect{ID: f.effect.ID, Files: f.pane.tabsOf(f.effect)}
}

// pointAt returns the middle of the first character of a part of the text.
func (f shaderFixture) pointAt(part string) image.Point {
	s := f.shown()
	return s.pointAt(strings.Index(s.text, part)).Add(image.Pt(int(s.cell/3), s.lineHeight/2))
}

func (f shaderFixture) wantText(file, part string) {
	f.t.Helper()
	if text := f.pane.files[file].text; !strings.Contains(text, part) {
		f.t.Errorf("%s lacks %q:\n%s", file, part, text)
	}
}

func TestTypingIsHelped(t *testing.T) {
	f := newShaderFixture(t)
	f.Click(f.pointAt("return"))
	f.Type("let a=sdCirc")
	f.Key(key.NameTab, 0)
	f.Type("(")
	f.Type("tw")
	if _, ok := f.Lookup("twice"); !ok {
		t.Error("the list lacks the function of the include")
	}
	f.Click(f.Find("twice"))
	f.Type("(")
	f.wantText("main.wgsl", "#include <distance>\n#include \"own.wgsl\"")
	f.wantText("main.wgsl", "let a=sdCircle(twice(return")
	if !f.Has("fn twice(‹x: f32›) -> f32") || !f.Has("<distance>") {
		t.Error("the signature or the tab of the new include is missing")
	}
	f.Key("F", ctrl|shift)
	f.Type("1")
	f.wantText("main.wgsl", "let a = sdCircle(twice(1return")
}

func TestNamesLeadToTheirDeclarations(t *testing.T) {
	f := newShaderFixture(t)
	f.Move(f.pointAt("wice("))
	f.Wait(time.Second)
	if !f.Has("fn twice(x: f32) -> f32") {
		t.Error("the name under the pointer is not described")
	}
	f.Click(f.pointAt("twice"))
	f.Key(key.NameF2, 0)
	f.Type("luma")
	f.Key(key.NameReturn, 0)
	if !f.Has("already in use") {
		t.Error("a name that is taken is not refused")
	}
	f.Type("Twice")
	f.Key(key.NameReturn, 0)
	f.wantText("main.wgsl", "return lumaTwice(")
	f.wantText("own.wgsl", "fn lumaTwice(")

	f.Click(f.pointAt("luma(vec"))
	f.Key(key.NameF12, 0)
	if s := f.shown(); s.file.Name != "<color>" || !s.readOnly || !strings.HasPrefix(s.text[s.caret:], "luma(rgb") {
		t.Errorf("the definition is shown at %d in %s", s.caret, s.file.Name)
	}
}

func TestDraggingANumberSavesIt(t *testing.T) {
	f := newShaderFixture(t)
	from := f.pointAt("50)")
	f.Mods = ctrl
	f.Press(from, pointer.ButtonPrimary)
	for _, cells := range []float32{5, 20} {
		f.Move(from.Add(image.Pt(int(cells*f.shown().cell+0.5), 0)))
	}
	f.Release()
	f.Mods = 0
	with := func(number string) string { return strings.Replace(mainShader, "-0.50", number, 1) }
	f.wantAsked(Save{"/main.wgsl", with("-0.30")})
	f.onDisk(with("-0.30"))
	f.wantAsked(Save{"/main.wgsl", with("0.30")})
	f.Key("Z", ctrl)
	f.wantText("main.wgsl", mainShader)
}
