package editor

import (
	"path/filepath"
	"strings"
	"testing"

	"gioui.org/io/key"
)

func (s *harness) drafts() []string {
	files, _ := filepath.Glob(s.path(".config/weft/drafts/*.draft")) // Only a malformed pattern fails.
	return files
}

func TestTypedDSLSurvivesACrash(t *testing.T) {
	s := start(t)
	s.saveAs("a")
	s.press("DSL text")
	s.Key("A", ctrl)
	const typed = "search user pai"
	s.Type(typed)
	s.until("a draft, though the project is saved", func() bool {
		return len(s.drafts()) == 1 && strings.Contains(read(s.drafts()[0]), typed)
	})
	left := read(s.drafts()[0])
	s.press("Revert")
	s.until("the draft to go with the text", func() bool { return len(s.drafts()) == 0 })
	write(t, s.path(".config/weft/drafts/crashed.draft"), left)

	next := openIn(t, s.dir)
	next.await("the text that you typed in the DSL pane")
	next.press("Recover")
	next.until("the text to come back", next.e.program.edited)
	if text, _ := next.e.program.pane.Draft(); text != typed || next.e.session.File.Name() != "a.weft" ||
		next.Has("The graph has changed too") {
		t.Errorf("%s came back with %q", next.e.session.File.Name(), text)
	}
	next.Key("S", ctrl)
	next.await("Saved a.weft")
	next.until("a draft that outlasts the save", func() bool {
		left := next.drafts()
		return len(left) == 1 && filepath.Base(left[0]) != "crashed.draft" && strings.Contains(read(left[0]), typed)
	})
	next.press("DSL text")
	next.Key(key.NameEnd, ctrl)
	next.Type("nt().write(o0)")
	next.press("Apply")
	next.wantNodes("paint1*")
}
