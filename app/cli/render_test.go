package cli

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/runtime/export"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRenderedPictureReopens(t *testing.T) {
	inWorkspace(t, "", "ramp().gain().write(o0)")
	succeed(t, "render a.dsl --library fx --size 5x3 --set gain1.amount=0.4 --embed -o a.png")
	succeed(t, "render a.png --embed -o b.png")
	if here, _ := os.Getwd(); read(t, "a.png") != read(t, "b.png") || strings.Contains(read(t, "a.png"), filepath.Base(filepath.Dir(here))) {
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

func TestMissingFontIsNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	for font, want := range map[string]string{
		"No Such Face":        "a.dsl:2:1: warning: this computer has no font \"No Such Face\", so lettering1 is drawn in another [missing-font]\n",
		"No Such Face, Serif": "",
	} {
		if err := os.WriteFile("a.dsl", fmt.Appendf(nil, "search synth\nlettering(font: %q).write(o0)", font), 0o666); err != nil {
			t.Fatal(err)
		}
		if status, _, said := weft("render a.dsl --size 8x8 -o a.png"); status != exitOK || said != want {
			t.Errorf("%s gives status %d and %q", font, status, said)
		}
	}
}

func TestRenderStreamsRawFrames(t *testing.T) {
	inWorkspace(t, "", "counter().write(o0)")
	if got := succeed(t, "render a.dsl --library fx --size 1x1 --frames 1-2 -o -"); got != "\x02\x00\x00\xff\x03\x00\x00\xff" {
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
		// All that sbatch --array=A-B --wrap COMMAND means for one machine.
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
	if want := "\r[#####               ] 150 of 600 frames, 1m1s left    \r\r" + strings.Repeat(" ", 55) + "\r"; shown.String() != want {
		t.Errorf("got %q", &shown)
	}
}
