package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/runtime/encode"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
)

func TestMain(m *testing.M) {
	host.ServeIfChild()
	os.Exit(enginetest.Main(m))
}

// card is an effect that fills each quarter of the picture with one of cardColours, in reading order.
const card = `
-- card.js --
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- card/main.wgsl --
@group(0) @binding(0) var<uniform> resolution: vec2f;
let right = at.x > resolution.x / 2.0;
let top = select(vec4f(0.8, 0.2, 0.1, 1.0), vec4f(0.1, 0.7, 0.3, 1.0), right);
let bottom = select(vec4f(0.5, 0.5, 0.5, 1.0), vec4f(0.1, 0.2, 0.4, 0.5), right);
return select(bottom, top, at.y > resolution.y / 2.0);
`

// cardColours have straight alpha.
var cardColours = [4][4]float64{{0.8, 0.2, 0.1, 1}, {0.1, 0.7, 0.3, 1}, {0.5, 0.5, 0.5, 1}, {0.2, 0.4, 0.8, 0.5}}

// newJob moves to an empty folder, and returns a job for a chain of the test effects.
func newJob(t *testing.T, chain string, width, height int) Job {
	t.Helper()
	cat := enginetest.Catalog(t, enginetest.Library(t, card))
	t.Chdir(t.TempDir())
	if !strings.Contains(chain, "render(") {
		chain += ".write(o0)"
	}
	return Job{Doc: enginetest.Import(t, cat, "search user\n"+chain, width, height), Catalog: cat}
}

func mustRun(t *testing.T, job Job, output string) {
	t.Helper()
	job.Output = output
	if err := Run(t.Context(), job); err != nil {
		t.Fatal(err)
	}
}

// files returns the contents of every file in the working directory, by name.
func files(t *testing.T) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(".")
	found := map[string]string{}
	for _, e := range entries {
		data, _ := os.ReadFile(e.Name()) // A folder counts as an empty file.
		found[e.Name()] = string(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func writeFile(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestPictureIsTheViewers(t *testing.T) {
	for name, chain := range map[string]string{
		"with alpha": "card().gain(amount: 1.7)",
		"with passes after the output": "ramp().add(tex: read(o1)).write(o0)\n" +
			"read(o0).gain(amount: 0.2).swap().swap().gain(amount: 0.9).write(o1)\nrender(o0)",
	} {
		t.Run(name, func(t *testing.T) {
			job := newJob(t, chain, 37, 150)
			job.Doc.Tone = effects.Tone{Curve: 2, Exposure: 0.5}
			job.Frames = &Range{2, 2}
			mustRun(t, job, "a.png")
			got, err := png.Decode(strings.NewReader(files(t)["a.png"]))
			if err != nil {
				t.Fatal(err)
			}
			want := enginetest.New(t, job.Catalog, engine.Options{}).Play(job.Doc, 2)
			if !bytes.Equal(got.(*image.NRGBA).Pix, want.Pix) {
				t.Errorf("the file starts %v, and the view %v", got.(*image.NRGBA).Pix[:8], want.Pix[:8])
			}
		})
	}
}

func TestBandsChangeNothing(t *testing.T) {
	job := newJob(t, "ramp().echo()", 33, 3*encode.StripRows+5)
	render := func() map[string]string {
		for _, output := range []string{"a%d.png", "a%d.jpg", "a%d.exr"} {
			job.Frames = &Range{0, 5}
			mustRun(t, job, output)
		}
		return files(t)
	}
	whole := render()
	defer func(before int) { maxBandBytes = before }(maxBandBytes)
	maxBandBytes = 1
	if banded := render(); len(whole) != 18 || !maps.Equal(banded, whole) {
		t.Errorf("%d files differ from the %d made in bands", len(whole), len(banded))
	}
}

func TestStreamShardsJoinIntoOneLoop(t *testing.T) {
	job := newJob(t, "counter().add(tex: clock())", 3, 2)
	job.FPS = 0.8
	var whole, joined bytes.Buffer
	var reports []Progress
	job.Stream = &whole
	job.Progress = func(p Progress) { reports = append(reports, p) }
	mustRun(t, job, "")
	if whole.Len() != 8*3*2*4 || len(reports) != 9 || reports[4].Left <= 0 || reports[8] != (Progress{8, 8, 0}) {
		t.Fatalf("%d bytes, with progress %v", whole.Len(), reports)
	}
	for _, shard := range []Range{{0, 2}, {3, 7}} {
		job.Stream = &joined
		job.Frames = &shard
		mustRun(t, job, "")
	}
	if !bytes.Equal(joined.Bytes(), whole.Bytes()) {
		t.Errorf("the shards are\n%v\nand the whole is\n%v", joined.Bytes(), whole.Bytes())
	}
}

func TestEndlessStreamEndsWithItsReader(t *testing.T) {
	job := newJob(t, "clock()", 2, 2)
	r, w := io.Pipe()
	go func() {
		_, _ = io.CopyN(io.Discard, r, 700*2*2*4) // This is more than one loop.
		r.Close()
	}()
	job.Stream = w
	job.Frames = &Range{0, Endless}
	if err := Run(t.Context(), job); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestStoppingHarmsNothing(t *testing.T) {
	for _, output := range []string{"old0.mp4", "new.webm", "old%d.png"} {
		for _, how := range []string{"cancelled", "engine killed"} {
			t.Run(output+" "+how, func(t *testing.T) {
				job := newJob(t, "clock()", 16, 16)
				writeFile(t, "old0.mp4", "precious")
				writeFile(t, "old0.png", "precious")
				ctx, stop := context.WithCancel(t.Context())
				defer stop()
				var err error
				if job.Engine, err = host.Start(host.Options{}); err != nil {
					t.Fatal(err)
				}
				if how != "cancelled" {
					stop = job.Engine.Kill
				}
				job.Output = output
				job.Progress = func(p Progress) {
					if p.Done == 6 {
						stop()
					}
				}
				if err := Run(ctx, job); err == nil || errors.Is(err, context.Canceled) != (how == "cancelled") {
					t.Errorf("got %v", err)
				}
				for name, data := range files(t) {
					_, err := png.Decode(strings.NewReader(data))
					intact := data == "precious"
					if strings.HasPrefix(name, "old0") != intact || !intact && err != nil {
						t.Errorf("%s is left with %d bytes", name, len(data))
					}
				}
			})
		}
	}
}

func TestFaultsLeaveNothing(t *testing.T) {
	for _, tt := range []struct{ name, output, audio, ffmpeg, want string }{
		{"no ffmpeg", "a.mp4", "", "missing", "apt install ffmpeg"},
		{"a missing sound", "a.mp4", "nope.wav", "", "nope.wav: error: the audio file"},
		{"a damaged sound", "a.mp4", "junk.wav", "", "junk.wav: error: the audio file"},
		{"an ffmpeg that fails", "a.mp4", "", "failing", "cannot write a.mp4: ffmpeg failed: Unknown encoder"},
		{"a folder in the way", "folder.png", "", "", "is a directory"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			job := newJob(t, "clock()", 64, 64)
			writeFile(t, "a.mp4", "precious")
			writeFile(t, "junk.wav", "junk")
			if err := os.Mkdir("folder.png", 0o777); err != nil {
				t.Fatal(err)
			}
			if tt.ffmpeg != "" {
				programs := t.TempDir()
				t.Setenv("PATH", programs)
				if tt.ffmpeg == "failing" {
					const script = "#!/bin/sh\necho Unknown encoder >&2; exit 1\n"
					if err := os.WriteFile(programs+"/ffmpeg", []byte(script), 0o777); err != nil {
						t.Fatal(err)
					}
				}
			}
			before := files(t)
			job.Output = tt.output
			job.Audio = tt.audio
			if err := Run(t.Context(), job); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("got %v, want %q", err, tt.want)
			}
			if after := files(t); !maps.Equal(after, before) {
				t.Errorf("the folder now has %v", slices.Collect(maps.Keys(after)))
			}
		})
	}
}

func TestValidate(t *testing.T) {
	for want, job := range map[string]Job{
		"must end in .png, .jpg, .exr, .mp4, .webm, .mov or .gif": {Output: "a.avi"},
		"for HAP the name must end in .mov":                       {Output: "a.mp4", Format: "hap"},
		`no format "mpeg"`:                                        {Output: "a.mov", Format: "mpeg"},
		"JPEG has no choice of depth":                             {Output: "a.JPG", Depth: 16},
		"8 or 16":                                                 {Output: "a.png", Depth: 12},
		"PNG has no choice of quality":                            {Output: "a.png", Quality: 5},
		"from 1 to 100":                                           {Output: "a.mp4", Quality: 101},
		"count up from 0":                                         {Output: "a.gif", Frames: &Range{-1, 3}},
		"only a stream":                                           {Output: "a.gif", Frames: &Range{0, Endless}},
		"frame%04d.exr":                                           {Output: "%d/a.exr", Frames: &Range{0, 1}},
	} {
		if err := job.Validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestShareablePathsRevealNothingOfTheComputer(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	for _, tt := range []struct{ picture, path, want string }{
		{"/home/ada/art/a.png", "/home/ada/art/fx/mine", "fx/mine"},
		{"/home/ada/art/out/a.png", "/home/ada/fx/mine", "../../fx/mine"},
		{"/mnt/job/out/a.png", "/mnt/job/fx", "../fx"},
		{"/mnt/a.png", "/home/ada/art/fx", "fx"},
		{"/mnt/a.png", "/srv/studio/fx", "fx"},
		{"/home/a.png", "/home/ada/fx", "fx"},
		{"/home/ada/a.png", "/home/grace/fx", "fx"},
		{"/media/a.png", "/media/ada/stick/fx", "fx"},
		{"/mnt/a.png", "/home/ada", "home"},
	} {
		doc := graph.New()
		doc.Libraries = graph.UserLibraries(tt.path)
		doc.Audio = tt.path
		values := map[string]effects.Value{"file": effects.File(tt.path)}
		doc.Nodes["image1"] = &graph.Node{ID: "image1", Effect: "synth.image", Values: values}
		shared, err := WithShareablePaths(doc, tt.picture)
		if err != nil {
			t.Fatal(err)
		}
		data, err := store.Marshal(tt.picture, shared)
		if err != nil || strings.Count(string(data), fmt.Sprintf("%q", tt.want)) != 3 {
			t.Errorf("from %s, %s should be %s: %v\n%s", tt.picture, tt.path, tt.want, err, data)
		}
		back, _ := store.Unmarshal(tt.picture, data)
		want := filepath.Join(filepath.Dir(tt.picture), tt.want)
		if back.Libraries[0].Dir != want || doc.Files()[0].Path != tt.path {
			t.Errorf("it opens with %s, want %s; the document now has %v", back.Libraries[0].Dir, want, doc.Files())
		}
	}
}

func TestSourcesAreNotReplaced(t *testing.T) {
	job := newJob(t, "clock()", 2, 2)
	writeFile(t, "shot05.png", "precious")
	if err := os.Symlink("shot05.png", "link.png"); err != nil {
		t.Fatal(err)
	}
	for _, tt := range []struct {
		source, output string
		frames         Range
		refused        bool
	}{
		{"shot05.png", "./shot05.png", Range{0, 0}, true},
		{"shot05.png", "link.png", Range{0, 0}, true},
		{"shot%d.png", "shot%02d.png", Range{4, 5}, true},
		{"shot05.png", "shot%02d.png", Range{3, 4}, false},
		{"shot%02d.png", "new/shot%02d.png", Range{4, 5}, false},
	} {
		job.Doc.Nodes["unused"] = &graph.Node{ID: "unused", Effect: "synth.image",
			Values: map[string]effects.Value{"file": effects.File(graph.Folder{}.Absolute(tt.source))}}
		job.Output = tt.output
		job.Frames = &tt.frames
		err := Run(t.Context(), job)
		wrongError := tt.refused && err != nil && !strings.Contains(err.Error(), "which the graph reads")
		if (err != nil) != tt.refused || wrongError || files(t)["shot05.png"] != "precious" {
			t.Errorf("%+v gives %v", tt, err)
		}
	}
}
