package code

import (
	"fmt"
	"image"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"pgregory.net/rapid"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/uitest"
	"github.com/weft/weft/ui/widget"
)

const ctrl, shift = key.ModShortcut, key.ModShift

func drive(tb testing.TB, layout func(*widget.Context, image.Rectangle)) *uitest.Pane {
	pane := func(c *widget.Context, r image.Rectangle, _ *ui.State) { layout(c, r) }
	return uitest.NewPane(tb, image.Pt(700, 900), graph.New(), nil, pane)
}

// editorFixture is an editor that has the keyboard focus.
type editorFixture struct {
	*uitest.Pane
	e editor
}

func newEditorFixture(tb testing.TB) *editorFixture {
	f := &editorFixture{e: editor{language: wgsl, wantFocus: true}}
	f.Pane = drive(tb, func(c *widget.Context, r image.Rectangle) {
		f.e.update(c)
		f.e.layout(c, r, "Code")
	})
	return f
}

// set replaces the text. In it, ‸ stands for the caret and ⌊ for the other end of a selection.
func (f *editorFixture) set(text string) {
	f.e.setText(strings.NewReplacer("‸", "", "⌊", "").Replace(text))
	f.e.clearHistory()
	f.e.setSelection(at(max(strings.Index(strings.Replace(text, "⌊", "", 1), "‸"), 0)))
	if strings.Contains(text, "⌊") {
		f.e.anchor = strings.Index(strings.Replace(text, "‸", "", 1), "⌊")
	}
	f.Settle()
}

func (f *editorFixture) state() string {
	from, to := f.e.bounds()
	signs := [2]string{"⌊", "‸"}
	if f.e.empty() {
		signs[0] = ""
	} else if f.e.caret == from {
		signs = [2]string{"‸", "⌊"}
	}
	return f.e.text[:from] + signs[0] + f.e.text[from:to] + signs[1] + f.e.text[to:]
}

// play presses keys such as "ctrl+Z", and types whatever is in quotes.
func (f *editorFixture) play(script string) {
	names := map[string]key.Name{
		"enter": key.NameReturn,
		"tab":   key.NameTab,
		"back":  key.NameDeleteBackward,
		"del":   key.NameDeleteForward,
		"esc":   key.NameEscape,
		"left":  key.NameLeftArrow,
		"right": key.NameRightArrow,
		"up":    key.NameUpArrow,
		"down":  key.NameDownArrow,
		"home":  key.NameHome,
		"end":   key.NameEnd,
	}
	for i, part := range strings.Split(script, "'") {
		if i%2 == 1 {
			f.Type(part)
			continue
		}
		for chord := range strings.FieldsSeq(part) {
			words := strings.Split(chord, "+")
			var mods key.Modifiers
			for _, word := range words {
				mods |= map[string]key.Modifiers{"ctrl": ctrl, "shift": shift, "word": key.ModShortcutAlt}[word]
			}
			name := key.Name(words[len(words)-1])
			if known, ok := names[string(name)]; ok {
				name = known
			}
			f.Key(name, mods)
		}
	}
}

func TestKeys(t *testing.T) {
	f := newEditorFixture(t)
	for _, tt := range []struct{ rule, text, keys, want string }{
		{"a block indents and closes", "‸", "'fn f() {' enter 'a;' enter '}'", "fn f() {\n    a;\n}‸"},
		{"Enter opens a pair", "  x\n  if a {‸}", "enter", "  x\n  if a {\n    ‸\n  }"},
		{"Enter leaves no blanks behind", "\ta‸", "enter enter", "\ta\n\n\t‸"},
		{"Tab goes to the next stop", "a‸b", "tab", "a   ‸b"},
		{"Tab follows a file's tabs", "\ta\n‸", "tab", "\ta\n\t‸"},
		{"Tab indents lines", "⌊a\n\nb\n‸c", "tab", "⌊    a\n\n    b‸\nc"},
		{"Shift+Tab takes a level off", "    a\n        b‸c", "shift+tab", "    a\n    b‸c"},
		{"Backspace takes a level of spaces", "    a\n        ‸b", "back", "    a\n    ‸b"},
		{"and a letter with its accent", "ae\u0301‸", "back", "a‸"},
		{"words", "let long_name = 1;‸", "word+left word+left word+left word+back", "let ‸= 1;"},
		{"the column is kept", "abcd‸e\nx\n色色色", "down down", "abcde\nx\n色色‸色"},
		{"Home has two stops", "  ab‸", "home shift+home", "‸  ⌊ab"},
		{"comments", "⌊  a\n    b‸", "ctrl+/", "⌊  // a\n  //   b‸"},
		{"and back", "  // a‸", "ctrl+/", "  a‸"},
		{"undo goes by words", "‸", "'one two' ctrl+Z", "one ‸"},
		{"undo restores a selection", "a⌊bc‸d", "'xy' ctrl+Z", "a⌊bc‸d"},
		{"a run of deletes is one step", "ab‸cde", "del del del ctrl+Z", "ab‸cde"},
		{"redo", "‸", "'a b' ctrl+Z ctrl+Z ctrl+shift+Z ctrl+Y", "a b‸"},
		{"with no selection, cut takes the line", "a‸a\nb\n", "ctrl+X down ctrl+V", "b\naa\n‸"},
		{"find goes round, in any case", "‸Foo foo x", "ctrl+F 'foo' enter enter esc 'y'", "y‸ foo x"},
		{"a capital makes case count", "‸foo Foo Foo", "ctrl+F 'Foo' shift+enter esc", "foo Foo ⌊Foo‸"},
		{"find starts from the selection", "⌊ab‸ ab", "ctrl+F esc F3", "ab ⌊ab‸"},
	} {
		f.set(tt.text)
		f.play(tt.keys)
		if f.state() != tt.want {
			t.Errorf("%s: got %q, want %q", tt.rule, f.state(), tt.want)
		}
	}
}

func TestTextFromTheSystem(t *testing.T) {
	f := newEditorFixture(t)
	f.set("x\né‸")
	f.Send(key.EditEvent{Range: key.Range{Start: 1, End: 1}, Text: "ni"})
	f.Send(key.EditEvent{Range: key.Range{Start: 1, End: 3}, Text: "你"})
	f.Clipboard = "a\r\nb"
	f.play("ctrl+V")
	if f.state() != "x\né你a\nb‸" {
		t.Errorf("got %q", f.state())
	}
}

func TestPointer(t *testing.T) {
	f := newEditorFixture(t)
	f.set("let alpha = 1;\n\tbeta")
	on := func(offset int) image.Point { return f.e.pointAt(offset).Add(image.Pt(1, 5)) }
	f.DoubleClick(on(6))
	if f.state() != "let ⌊alpha‸ = 1;\n\tbeta" {
		t.Errorf("a double click gave %q", f.state())
	}
	f.Drag(on(18), on(10), pointer.ButtonPrimary)
	if f.state() != "let alpha ‸= 1;\n\tbe⌊ta" {
		t.Errorf("a drag gave %q", f.state())
	}
}

func longShader() string {
	const layer = `/* Layer %d. */
fn layer%[1]d(point: vec2f) -> f32 {
    let wave%[1]d = sin(point.x * %[1]d.5 + u.time); // moves
    return smoothstep(0.0, 1.0, wave%[1]d);
}
`
	var b strings.Builder
	for i := range 600 {
		fmt.Fprintf(&b, layer, i)
	}
	return b.String()
}

func TestMarksAndScrolling(t *testing.T) {
	f := newEditorFixture(t)
	f.set(longShader())
	fault := diag.Errorf(diag.Span{Line: 2503, Col: 9}, "code", "no such wave")
	f.e.setMarkers(diag.List{fault})
	if !f.Has("layer0") || f.Has("no such wave") {
		t.Error("the top is not what shows")
	}
	f.e.goTo(fault.Span)
	f.Settle()
	f.play("up home enter")
	_, line := f.e.line(f.e.lineOf(f.e.markers[0].offset))
	if !f.Has("no such wave") || f.Has("layer0") || !strings.Contains(line, "let wave500") {
		t.Errorf("the mark is out of view, or has slid to %q", line)
	}
	f.Scroll(image.Pt(300, 300), image.Pt(0, 1e5))
	if !f.Has("layer599") {
		t.Error("the wheel does not reach the end")
	}
}

func TestColours(t *testing.T) {
	for _, tt := range []struct {
		language   *language
		text, want string
	}{
		{wgsl, "@vertex fn f(a: vec2f) { 1e-3-x }", "aaaaaaa kk c... ttttt. . nnnn.. ."},
		{wgsl, "a /* /* */\nb */ c // d", ". // // //\n/ // . // /"},
		{wgsl, `#include "a" //`, `aaaaaaaa aaa //`},
		{javaScript, "{ default: 'a\\'//' } `x\ny` new", ". ........ sssssss . ss\nss kkk"},
		{sjon, "(a-b :c -1 auto) ; \"\"\"\n\"x;\" \"\"\"fn f();\n// g\"\"\" ;",
			".ccc aa nn kkkk. / ///\nssss ssskk c...\n// /sss /"},
		{dsl, "f(#f80).write(o0)", "c.nnnn..ccccc.tt."},
	} {
		e := editor{language: tt.language}
		e.splice(0, 0, tt.text)
		var lines []string
		for i := range e.lines() {
			_, text := e.line(i)
			got := []byte(text)
			for _, r := range (lineKey{tt.language, text, e.stateAt(i), 0, chunkCells}).layout().runs {
				for cell, char := range r.text {
					if char != ' ' {
						got[cell] = "./ktcnsa"[r.ink]
					}
				}
			}
			lines = append(lines, string(got))
		}
		if got := strings.Join(lines, "\n"); got != tt.want {
			t.Errorf("%s\ngot\n%s\nwant\n%s", tt.text, got, tt.want)
		}
	}
}

func TestAnyKeysCanBeUndone(t *testing.T) {
	f := newEditorFixture(t)
	keys := strings.Fields(`'a' '色' '}' '{' enter tab shift+tab back del word+back
		left shift+left shift+down up word+right home
		ctrl+/ ctrl+X ctrl+V ctrl+Z ctrl+Y`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("ab {}/*\t\né色\u0301"))).Draw(t, "text")
		f.set(text)
		f.play(strings.Join(rapid.SliceOf(rapid.SampledFrom(keys)).Draw(t, "keys"), " "))
		var fresh buffer
		fresh.splice(0, 0, f.e.text)
		if !slices.Equal(fresh.newlines, f.e.newlines) || !utf8.ValidString(f.state()) {
			t.Fatalf("the lines or the caret are astray in %q", f.state())
		}
		for len(f.e.undoStack) > 0 {
			f.e.undo()
		}
		if f.e.text != text {
			t.Fatalf("undone, it is %q", f.e.text)
		}
	})
}

// BenchmarkLongShader measures the cost of a frame, without the GPU's part, in a shader of 3,000 lines.
func BenchmarkLongShader(b *testing.B) {
	f := newEditorFixture(b)
	f.set(longShader())
	for name, event := range map[string]func(){
		"typing":    func() { f.Queue(key.EditEvent{Text: "x"}, key.Event{Name: key.NameDownArrow}) },
		"scrolling": func() { f.e.scroll.Y = (f.e.scroll.Y + 3*f.e.lineHeight) % f.e.overflow() },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				event()
				f.Driver.Frame()
			}
		})
	}
}

func TestFollowingKeepsTheStartsOfLinesInView(t *testing.T) {
	var pane Pane
	program := "a(" + strings.Repeat("x: 1, ", 40) + "y: 1)"
	layout := func(c *widget.Context, r image.Rectangle, st *ui.State) { pane.Layout(c, r, st, program) }
	p := uitest.NewPane(t, image.Pt(300, 200), uitest.Chains(1, 1), uitest.Catalog(), layout)
	p.Settle()
	program = strings.Replace(program, "y: 1", "y: 2", 1)
	p.Settle()
	if pane.editor.text != program || pane.editor.scroll.X != 0 {
		t.Errorf("the pane is scrolled by %v, and holds %q", pane.editor.scroll, pane.editor.text)
	}
}

func TestTheCaretStaysInViewWhenTheTextLosesRoom(t *testing.T) {
	f := &editorFixture{e: editor{language: wgsl, wantFocus: true}}
	covered := 0
	f.Pane = drive(t, func(c *widget.Context, r image.Rectangle) {
		r.Max.Y -= covered
		f.e.update(c)
		f.e.layout(c, r, "Code")
	})
	f.set(strings.Repeat("\n", 200) + "‸")
	f.Type("x")
	covered = 100
	f.Settle()
	if at := f.e.pointAt(f.e.caret); !at.In(f.e.body) {
		t.Errorf("the caret is at %v, outside %v", at, f.e.body)
	}
}
