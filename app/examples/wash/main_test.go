package main

import (
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/app/cli"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/pass/passtest"
)

func TestMain(m *testing.M) {
	host.ServeIfChild()
	os.Exit(enginetest.Main(m))
}

func TestWashIsANodeOfEveryCommand(t *testing.T) {
	const text = "search synth, user\nflatColor(color: #ff0000).wash(color: #0000ff).write(o0)"
	program := filepath.Join(t.TempDir(), "red.dsl")
	picture := filepath.Join(t.TempDir(), "red.png")
	if err := os.WriteFile(program, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for _, args := range [][]string{
		{"list"},
		{"check", "wash.dsl"},
		{"render", program, "-o", picture, "--size", "4x4", "--set", "wash.opacity=0.2"},
	} {
		status := cli.Run(args, cli.Env{Stdout: &out, Stderr: &out})
		if status != 0 || !strings.Contains(out.String(), "wash") {
			t.Fatalf("%v gives status %d: %s", args, status, &out)
		}
	}
	file, err := os.Open(picture)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	decoded, err := png.Decode(file)
	if err != nil {
		t.Fatal(err)
	}
	want := color.NRGBA{204, 0, 51, 255}
	if got := color.NRGBAModel.Convert(decoded.At(1, 1)); got != want {
		t.Errorf("a wash over an opaque picture is %v, want %v", got, want)
	}
}

func TestWashIsSteady(t *testing.T) {
	r := passtest.New(t)
	r.Steady(r.Add(wash()...)...)
}
