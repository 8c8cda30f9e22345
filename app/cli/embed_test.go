package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/runtime/engine/enginetest"
)

const privateProject = `
-- secret-library/other.txt --
-- a.weft --
{"weft": 1, "width": 4, "height": 4, "output": "gain2", "audio": "secret-sound.wav", "secretField": 1,
 "fonts": ["secret-font.ttf"],
 "libraries": ["secret-library", "fx"],
 "notes": {"note1": {"text": "secret note"}}, "groups": {"group1": {"name": "secret group"}},
 "scenes": {"scene1": {"name": "secret scene"}},
 "nodes": {
  "clock1": {"effect": "user.clock", "name": "secret name", "group": "group1", "secretField": 2},
  "image1": {"effect": "synth.image", "values": {"file": {"file": "secret-client/a.png"}}},
  "image2": {"effect": "synth.image", "values": {"file": {"file": "secret-client/a.png"}}},
  "blend1": {"effect": "mixer.blend", "bypass": true,
    "inputs": {"in": {"from": "clock1"}, "tex": {"from": "image2"}}},
  "gain2": {"effect": "user.gain", "inputs": {"in": {"from": "blend1"}}, "values": {"amount": 0.5},
    "scenes": {"scene1": {"amount": 0.125}}}}}
`

func TestAPictureCarriesOnlyWhatDrawsItAndOnlyWhenAsked(t *testing.T) {
	inWorkspace(t, "", "")
	enginetest.Write(t, ".", privateProject)
	writeSolidPNG(t, "secret-client/a.png", "#ff0000")
	must(t, os.WriteFile("secret-sound.wav", silentWAV(), 0o666))

	succeed(t, "render a.weft -o plain.png")
	if strings.Contains(read(t, "plain.png"), "Weft") {
		t.Errorf("a PNG carries something by default: %q", read(t, "plain.png"))
	}
	expectFault(t, "render plain.png -o out.png", `^plain.png: error: this picture carries no project.*--embed`)

	succeed(t, "render a.weft -o a.png --embed --fps 4 --frame 8")
	if carried := read(t, "a.png"); strings.Contains(carried, "secret") || strings.Contains(carried, "0.125") {
		t.Errorf("the PNG carries more than draws it: %q", carried)
	}
	succeed(t, "render a.png -o b.png --embed")
	if read(t, "a.png") != read(t, "b.png") {
		t.Errorf("the PNG renders another:\n%q\n%q", read(t, "a.png"), read(t, "b.png"))
	}
	succeed(t, "render a.png -o first.png --frame 0")
	if first := readPNG(t, "first.png").At(0, 0); first == readPNG(t, "a.png").At(0, 0) {
		t.Errorf("frames 0 and 8 are both %v", first)
	}
	status, _, stderr := weft("render a.weft -o a.jpg --embed")
	if status != exitUsage || !strings.Contains(stderr, "only a PNG") {
		t.Errorf("embedding in a JPEG gives status %d and %q", status, stderr)
	}
}

// silentWAV returns a sound file of four samples.
func silentWAV() []byte {
	return []byte("RIFF\x2c\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x80\x3e\x00\x00" +
		"\x02\x00\x10\x00data\x08\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00")
}

func TestEachFrameOfASequenceKnowsItsNumber(t *testing.T) {
	inWorkspace(t, "", "clock().write(o0)")
	succeed(t, "render a.dsl --library fx --size 2x2 --fps 4 --frames 7-8 --embed -o f%d.png")
	for _, name := range []string{"f7.png", "f8.png"} {
		succeed(t, "render "+name+" --embed -o again.png")
		if read(t, name) != read(t, "again.png") {
			t.Errorf("%s renders another frame", name)
		}
	}
}

func TestAnEmbeddedProjectKeepsTheSoundThatDrivesIt(t *testing.T) {
	inWorkspace(t, "", `//weft: @audio("a.wav")`+"\nfill().gain(amount: audio(band: audioBand.low)).write(o0)")
	must(t, os.WriteFile("a.wav", silentWAV(), 0o666))
	succeed(t, "render a.dsl --library fx --size 2x2 --embed -o a.png")
	if !strings.Contains(read(t, "a.png"), `"audio": "a.wav"`) {
		t.Errorf("the sound is not named in %q", read(t, "a.png"))
	}
}

func TestRenderedPictureReopens(t *testing.T) {
	inWorkspace(t, "", "ramp().gain().write(o0)")
	succeed(t, "render a.dsl --library fx --size 5x3 --set gain1.amount=0.4 --embed -o a.png")
	succeed(t, "render a.png --embed -o b.png")
	here, _ := os.Getwd()
	parent := filepath.Base(filepath.Dir(here))
	if read(t, "a.png") != read(t, "b.png") || strings.Contains(read(t, "a.png"), parent) {
		t.Errorf("the picture renders another, or names its folder:\n%q", read(t, "a.png"))
	}
	nodes := 0
	Run([]string{"a.png"}, Env{Stderr: os.Stderr, Edit: func(p *project.Project) error {
		nodes = len(p.Doc.Nodes)
		return nil
	}})
	if nodes != 2 {
		t.Errorf("the editor gets %d nodes, want 2", nodes)
	}
}
