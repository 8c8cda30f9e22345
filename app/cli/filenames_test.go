package cli

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestOutputsNeverReplaceTheirSource(t *testing.T) {
	inWorkspace(t, "", "clock().write(o0)")
	succeed(t, "render a.dsl --library fx --size 2x2 --frame 100 --embed -o still1.png")
	succeed(t, "pack user.clock --library fx -o clock.zip")
	must(t, os.Symlink("a.dsl", "link.png"))
	before := read(t, "still1.png") + read(t, "a.dsl")
	expectFault(t, "render still1.png -o ./still1.png", "would replace still1.png, which is being rendered")
	expectFault(t, "render still1.png --frames 0-3 -o still%d.png", "would replace still1.png")
	expectFault(t, "render a.dsl --library fx -o link.png", "would replace a.dsl")
	expectFault(t, "pack clock.zip", "the effect comes from that zip")
	if read(t, "still1.png")+read(t, "a.dsl") != before {
		t.Error("a source has changed")
	}
}

func TestPercentSignsInOutputNames(t *testing.T) {
	inWorkspace(t, "", "fill().write(o0)")
	for name, want := range map[string]string{
		"100%done.png":  "100%done.png",
		"100%%.png":     "100%.png",
		"50%%_%02d.png": "50%_00.png 50%_01.png",
	} {
		dir := t.TempDir()
		succeed(t, "render a.dsl --library fx --size 2x2 --fps 0.2 -o "+filepath.Join(dir, name))
		if got := strings.Join(filesBelow(t, dir), " "); got != want {
			t.Errorf("%s writes %s, want %s", name, got, want)
		}
	}
}

func TestNamesNeedNotBeUTF8(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("other systems have no such names")
	}
	inWorkspace(t, "", "")
	writeSolidPNG(t, "caf\xe9/\xe9t\xe9.png", "#336699")
	must(t, os.Rename("fx", "f\xe9"))
	must(t, os.WriteFile("\xe9.dsl", []byte("search synth, user\nimage().gain(amount: 1).write(o0)"), 0o666))
	succeed(t, "render \xe9.dsl --library f\xe9 --size 4x4 --set image1.file=caf\xe9/\xe9t\xe9.png --embed -o \xe8.png")
	succeed(t, "convert \xe8.png -o \xe8.weft")
	weft("convert \xe8.weft -o \xe8.dsl")
	for _, source := range []string{"\xe8.weft", "\xe8.dsl --library f\xe9"} {
		if got := succeed(t, "render "+source+" -o - --frame 0"); got[:4] != "\x33\x66\x99\xff" {
			t.Errorf("%q draws %q", source, got[:4])
		}
	}
	for _, fault := range []string{"export default {", "throw new Error('no')"} {
		must(t, os.WriteFile("f\xe9/gain/definition.js", []byte("\n"+fault), 0o666))
		if _, _, stderr := weft("check f\xe9/gain"); !strings.HasPrefix(stderr, "f\xe9/gain/definition.js:2:") {
			t.Errorf("%s is reported as %q", fault, stderr)
		}
	}
}
