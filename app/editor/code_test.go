package editor

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/scopes"
	"github.com/weft/weft/ui"
)

const turnShader = "effects/turn/wgsl/turn.wgsl"

// command runs a command from the palette.
func (s *harness) command(name string) {
	s.Key("P", ctrl)
	s.enter(name)
}

// typeCode types at the start of the selected node's shader.
func (s *harness) typeCode(text string) {
	s.Key("E", 0)
	s.await("Open in editor")
	s.Click(s.Find("Open in editor").Sub(s.e.c.Size(0, 200)))
	s.Key(key.NameHome, ctrl)
	s.Type(text)
}

// fakeEditor makes the user's own editor a script that notes which file it was given.
func fakeEditor(tb testing.TB, dir string) (opened func() string) {
	script := filepath.Join(dir, "my editor")
	check(tb, os.WriteFile(script, []byte("#!/bin/sh\nprintf %s \"$1\" > \"$0.opened\"\n"), 0o755))
	tb.Setenv("WEFT_EDITOR", script)
	return func() string { return read(script + ".opened") }
}

func TestNewEffectJoinsTheGraph(t *testing.T) {
	s := start(t)
	s.Key("N", ctrl|shift)
	s.enter("ripple")
	s.await("main.wgsl")
	s.wantNodes("paint1 ripple1<turn1* turn1<paint1")

	s.Key("N", ctrl|shift)
	s.press("Generator")
	s.enter("dunes")
	s.until("the generator in the viewer", func() bool { return s.player.request.Viewer.Node == "dunes1" })
	s.wantNodes("dunes1 paint1 ripple1<turn1* turn1<paint1")
}

func TestEditACopyKeepsValuesAndWires(t *testing.T) {
	s := openIn(t, workspace(t, strings.Replace(chain, "turn()", "turn(gain: 0.5)", 1)))
	s.Key("E", shift)
	s.await("user.turnCopy")
	s.wantNodes("paint1 turn1<paint1*")
	if n := s.e.state.Doc.Nodes["turn1"]; n.Effect != "user.turnCopy" || n.Values["gain"].Num != 0.5 {
		t.Errorf("the node is %+v", n)
	}
	s.Key("Z", ctrl)
	if s.e.state.Doc.Nodes["turn1"].Effect != "user.turn" {
		t.Error("undo left the copy in place")
	}
}

func TestPackAndOpenOutside(t *testing.T) {
	s := start(t)
	opened := fakeEditor(t, s.dir)
	s.command("Open in your editor")
	s.until("the editor to be run", func() bool { return opened() == s.path(turnShader) })

	s.command("Pack as a zip")
	s.enter("shared")
	s.await("Packed shared.zip")
	archive, err := zip.OpenReader(s.path("shared.zip"))
	if err != nil || len(archive.File) < 2 {
		t.Fatalf("the zip is %v, %v", archive, err)
	}
	archive.Close()
	s.command("Add a library")
	s.enter("shared.zip")
	s.until("the zip's effect", func() bool {
		origin, _ := s.e.session.Libraries.Current().Origin("user.turn")
		files, _ := origin.Files()
		return len(files) > 0 && files[0].Disk == ""
	})
}

func TestTypedCodeSurvivesClosing(t *testing.T) {
	s := start(t)
	s.typeCode("// mine ")
	s.Key("N", ctrl)
	s.Key("Q", ctrl)
	s.press("Cancel")
	if s.e.quit || strings.Contains(read(s.path(turnShader)), "mine") {
		t.Fatal("Cancel quit or saved")
	}
	s.Key("Q", ctrl)
	s.Key(key.NameReturn, 0)
	s.until("the editor to quit", func() bool { return s.e.quit })
	if got := read(s.path(turnShader)); !strings.HasPrefix(got, "// mine struct") {
		t.Errorf("the shader is %q", got)
	}
}

func TestSavedCodeIsNotAskedAbout(t *testing.T) {
	s := start(t)
	s.typeCode("// mine ")
	s.Queue(key.Event{Name: key.NameReturn, Modifiers: ctrl})
	s.Frame()
	s.e.panes.tabs.open(dslTab)
	s.until("the save", func() bool { return !s.e.code.Saving() })
	s.Key("Q", ctrl)
	if !s.e.quit || !strings.HasPrefix(read(s.path(turnShader)), "// mine") {
		t.Errorf("quit is %v, and the shader is %q", s.e.quit, read(s.path(turnShader)))
	}
}

func TestSavingCodeComparesWithTheDisk(t *testing.T) {
	s := start(t)
	shader := s.path(turnShader)
	original := read(shader)
	s.typeCode("// mine ")
	s.e.panes.tabs.open(dslTab) // The hidden pane sees nothing of what follows.
	write(t, shader, "// theirs")
	s.Key("Q", ctrl)
	s.press("Save")
	s.await("Replace turn.wgsl?")
	s.press("Cancel")

	s.Key("K", ctrl)
	s.await("This file has changed on disk")
	s.press("Keep mine")
	s.crash()
	next := openIn(t, s.dir)
	next.await("Recover unsaved code?")
	next.press("Recover")
	next.await("This file has changed on disk")
	next.press("Save")
	next.await("Replace turn.wgsl?")
	if s.e.quit || read(shader) != "// theirs" {
		t.Fatalf("quit is %v, and the shader is %q", s.e.quit, read(shader))
	}
	next.press("Replace")
	next.until("the save", func() bool { return read(shader) == "// mine "+original })
}

func TestQuickSavesOfCodeAskNothing(t *testing.T) {
	s := start(t)
	s.typeCode("//")
	for range 3 {
		s.Queue(key.Event{Name: key.NameReturn, Modifiers: ctrl}, key.Event{Name: key.NameReturn, Modifiers: ctrl})
		s.Type("x")
	}
	s.Key(key.NameReturn, ctrl)
	s.until("the saves", func() bool { return !s.e.code.Saving() })
	if got := read(s.path(turnShader)); s.e.dialogs.Open() || !strings.HasPrefix(got, "//xxxstruct") {
		t.Errorf("a dialog is open: %v; the shader is %q", s.e.dialogs.Open(), got)
	}
}

func TestAProblemLeadsToItsLine(t *testing.T) {
	places := []string{"turn1 line at fault", "turn1  ·  turn.wgsl:9:18  ·  wrong", "turn.wgsl:9:18  ·  wrong"}
	for _, place := range places {
		s := start(t)
		span := diag.Span{File: s.path(turnShader), Line: 9, Col: 18}
		fault := diag.List{{Span: span, Message: "wrong", Node: "turn1"}}
		fault.QuoteFiles()
		s.player.status.Problems = fault
		s.await("color.brg * u.gain")
		s.press(place)
		s.await("Line 9:18")
	}
}

func TestABrokenDefinitionOutsideTheGraphLeadsToItsLine(t *testing.T) {
	s := openIn(t, workspace(t, "search user\npaint().write(o0)\nrender(o0)\n"))
	replaceIn(t, s.path("effects/turn/definition.js"), "step: 0.1", "step: nope")
	s.await("step: nope")
	s.e.do(ui.ShowProblem{Problem: s.e.state.Problems[0]})
	s.await("Line 4:")
}

func TestPassesAndConsole(t *testing.T) {
	s := start(t)
	s.player.status.Inspected = []player.PassReport{{Name: "spin"}}
	s.player.status.Printed = []player.Printed{{Serial: 1, Node: "turn1", Text: "hello"},
		{Serial: 2, Node: "turn1", Text: "hello"}}
	s.Key("I", ctrl)
	if s.player.request.Passes.Node != "turn1" || !s.Has("1  spin") {
		t.Errorf("the passes of %q were asked for", s.player.request.Passes.Node)
	}
	s.press("2 lines printed")
	if !s.Has("hello") || !s.Has("×2") || s.Has("lines printed") || s.player.request.Passes.Node != "" {
		t.Error("the console does not show the lines in place of the passes")
	}
	s.press("Clear")
	if s.Has("hello") {
		t.Error("Clear left the lines")
	}
	replaceIn(t, s.path("effects/turn/definition.js"), "export default",
		"console.log('loading', 6 * 7)\nexport default")
	s.await("loading 42")
}

func TestScopesAndTone(t *testing.T) {
	s := start(t)
	for _, step := range []struct {
		mods key.Modifiers
		want effects.ID
	}{{0, scopes.Histogram}, {shift, scopes.Waveform}, {shift, ""}} {
		s.Key("H", step.mods)
		if s.player.request.Viewer.Scope != step.want {
			t.Errorf("the scope is %q, want %q", s.player.request.Viewer.Scope, step.want)
		}
	}
	s.Key(key.NameEscape, 0)
	s.press("Tone curve")
	s.press("Filmic")
	s.press("Exposure")
	s.enter("1.5")
	if s.e.state.Doc.Tone.Curve.String() != "filmic" || s.e.state.Doc.Tone.Exposure != 1.5 {
		t.Errorf("the tone is %+v", s.e.state.Doc.Tone)
	}
}

func TestTypedCodeSurvivesACrash(t *testing.T) {
	s := start(t)
	long := "// мой " + strings.Repeat("x", 100_000) + " "
	s.typeCode("")
	s.Clipboard = long
	s.Key("V", ctrl)
	folder := s.path(".config/weft/drafts/code")
	var drafts []string
	s.until("a draft", func() bool {
		drafts, _ = filepath.Glob(filepath.Join(folder, "*.draft"))
		return len(drafts) == 1
	})
	crashed := filepath.Join(folder, "crashed.draft")
	write(t, crashed, read(drafts[0]))
	before := read(s.path(turnShader))
	write(t, s.path(turnShader), before+"// theirs\n")

	next := openIn(t, s.dir)
	next.await("Recover unsaved code?")
	next.press("Recover")
	next.await("This file has changed on disk")
	if !next.Has("turn.wgsl •") || read(crashed) == "" || strings.Contains(read(s.path(turnShader)), "мой") {
		t.Error("recovered code counts as saved")
	}
	next.press("Save")
	next.await("Replace turn.wgsl?")
	next.press("Replace")
	next.until("the code on disk, and no draft of it", func() bool {
		drafts, _ = filepath.Glob(filepath.Join(folder, "*.draft"))
		return read(s.path(turnShader)) == long+before && len(drafts) == 1 // The first editor's draft stays.
	})
}
