package cli

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/runtime/export"
)

func TestMissingFontIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for font, want := range map[string]string{
		"No Such Face": "a.dsl:2:1: warning: this computer has no font \"No Such Face\", " +
			"so lettering1 is drawn in another [missing-font]\n",
		"No Such Face, Serif": "",
	} {
		program := fmt.Appendf(nil, "search synth\nlettering(font: %q).write(o0)", font)
		must(t, os.WriteFile("a.dsl", program, 0o666))
		if status, _, stderr := weft("render a.dsl --size 8x8 -o a.png"); status != exitOK || stderr != want {
			t.Errorf("%s gives status %d and %q", font, status, stderr)
		}
	}
}

func TestRenderStreamsRawFrames(t *testing.T) {
	inWorkspace(t, "", "counter().write(o0)")
	got := succeed(t, "render a.dsl --library fx --size 1x1 --frames 1-2 -o -")
	if got != "\x02\x00\x00\xff\x03\x00\x00\xff" {
		t.Errorf("got %q", got)
	}
}

// The shards are made by the commands in docs/guide/export.md, for three shards of two frames.
func TestShardsJoinIntoTheWhole(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	docs := read(t, "../../docs/guide/export.md")
	inWorkspace(t, "", "counter().add(tex: clock()).write(o0)")
	succeed(t, "convert a.dsl --library fx -o show.weft")
	programs := t.TempDir()
	for name, script := range map[string]string{
		"weft": fmt.Sprintf(`%s=1 exec '%s' "$@" --size 4x4`, commandVariable, self),
		// This script does on one machine what sbatch --array=A-B --wrap COMMAND does on a cluster.
		"sbatch": `for i in $(seq $(echo "${1#*=}" | tr - ' ')); do SLURM_ARRAY_TASK_ID=$i sh -c "$3" || exit; done`,
	} {
		if err := os.WriteFile(filepath.Join(programs, name), []byte("#!/bin/sh\n"+script+"\n"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", programs+string(os.PathListSeparator)+os.Getenv("PATH"))
	succeed(t, "render show.weft --size 4x4 --frames 0-5 -o whole%04d.png")
	for _, program := range []string{"parallel", "sbatch"} {
		_, line, _ := strings.Cut(docs, "\n"+program+" ")
		line, _, _ = strings.Cut(line, "\n")
		line = strings.NewReplacer("frames/", program, "599", "5", "100", "2", "99", "1", "0-5", "0-2").Replace(line)
		if out, err := exec.Command("sh", "-c", program+" "+line).CombinedOutput(); err != nil {
			t.Fatalf("%s %s: %v\n%s", program, line, err, out)
		}
		for frame := range 6 {
			if name := fmt.Sprintf("%04d.png", frame); read(t, program+name) != read(t, "whole"+name) {
				t.Errorf("with %s, frame %d differs", program, frame)
			}
		}
	}
}

func TestProgressLine(t *testing.T) {
	var shown bytes.Buffer
	line := progressLine{c: &invocation{Env: Env{Stderr: &shown}}, width: 56}
	line.show(export.Progress{Done: 150, Total: 600, Left: 61400 * time.Millisecond})
	line.erase()
	want := "\r[#####               ] 150 of 600 frames, 1m1s left    \r\r" + strings.Repeat(" ", 55) + "\r"
	if shown.String() != want {
		t.Errorf("got %q", &shown)
	}
}

func TestRender(t *testing.T) {
	for _, tt := range []struct {
		name, chains, flags string
		want                color.NRGBA
	}{
		{"keeps alpha", "fill(color: [0.2, 0, 0, 0.2])", "", color.NRGBA{255, 0, 0, 51}},
		{"or lays the picture over black", "fill(color: [0.2, 0, 0, 0.2])", "--opaque", color.NRGBA{51, 0, 0, 255}},
		{"a frame at a rate", "clock()", "--fps 12/3 --frame 8", color.NRGBA{51, 51, 8, 255}},
		{"plays up to a frame with state", "counter()", "--frame 70", color.NRGBA{71, 0, 0, 255}},
		{"and jumps to it without", "fill()", "--frame 2000000000", color.NRGBA{255, 0, 0, 255}},
		{
			"sets values by ID or effect",
			"fill().gain()", "--set gain1.amount=0.2 --set fill.color=#00ff00", color.NRGBA{0, 51, 0, 255},
		},
		{
			"a value replaces a driver",
			"fill().gain(amount: osc())", "--set gain1.amount=0.4 --no-optimize", color.NRGBA{102, 0, 0, 255},
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			inWorkspace(t, "", tt.chains+".write(o0)")
			succeed(t, "render a.dsl --library fx --size 5x3 -o 100%.png "+tt.flags)
			picture := readPNG(t, "100%.png")
			got := color.NRGBAModel.Convert(picture.At(4, 2))
			if got != tt.want || picture.Bounds().Size() != image.Pt(5, 3) {
				t.Errorf("got %v at %v, want %v at 5x3", got, picture.Bounds().Size(), tt.want)
			}
		})
	}
}

func TestRenderSequence(t *testing.T) {
	inWorkspace(t, "", "counter().write(o0)")
	succeed(t, "render a.dsl --library fx --size 2x2 --frames 9-11 -o f%03d.png")
	succeed(t, "render a.dsl --library fx --size 2x2 --fps 0.5 -o loop%d.png")
	files, _ := filepath.Glob("*.png")
	want := strings.Fields("f009.png f010.png f011.png loop0.png loop1.png loop2.png loop3.png loop4.png")
	if !slices.Equal(files, want) {
		t.Fatalf("wrote %v, want %v", files, want)
	}
	for i, file := range files[:3] {
		if red, _, _, _ := readPNG(t, file).At(0, 0).RGBA(); int(red>>8) != 10+i {
			t.Errorf("%s counted %d, want %d", file, red>>8, 10+i)
		}
	}
}
