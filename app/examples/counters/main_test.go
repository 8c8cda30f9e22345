package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/pass/passtest"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

func TestEachFrameCountsFromZero(t *testing.T) {
	path := filepath.Join(t.TempDir(), "grey.dsl")
	if err := os.WriteFile(path, []byte("search synth\nflatColor(color: #505050).write(o0)"), 0o644); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := run(path, &out); err != nil || strings.Count(out.String(), "[0 0 14400 0 0 0 0 0]") != 3 {
		t.Errorf("got %v and\n%s", err, &out)
	}
}

func TestKernels(t *testing.T) {
	r := passtest.New(t)
	counts := slices.Repeat([]uint32{7}, 100)
	r.Compute(passtest.Kernel{
		WGSL:       shader,
		EntryPoint: "clear",
		Buffers:    map[string][]byte{"counts": pass.Bytes(counts)},
		Workgroups: [3]int{2},
	})
	passtest.Match(t, counts, make([]uint32, 100), 0) // against a reference, within a tolerance

	var k counters
	r.Steady(r.Add(k.clear(), k.count())...) // fails if a frame allocates or makes a GPU object
}
