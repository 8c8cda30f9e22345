package store_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/store"
)

const driversFile = "testdata/version2-drivers.weft"

func TestGesturesAndNestedDrivers(t *testing.T) {
	doc := load(t, driversFile)
	noise := expr.Full(expr.Oscillator{Shape: expr.Noise2D, Speed: 1, Seed: 1})
	noise.By[expr.SpeedSetting] = expr.Full(expr.ChannelBand{Band: expr.Signal, Channel: 2})
	control := expr.Notes{Channel: 1, Mode: expr.Control, Sensitivity: 1, Number: 74, Zone: expr.UpperZone, Members: 7}
	want := map[graph.Target]expr.Expr{graph.Whole("scale"): noise, graph.Whole("octaves"): expr.Full(control)}
	if diff := cmp.Diff(want, doc.Nodes["noise1"].Drivers); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(string(must(os.ReadFile(driversFile))), string(must(store.Marshal("", doc)))); diff != "" {
		t.Error(diff)
	}
}

func TestTheStillOscillatorOfFormat1StaysStill(t *testing.T) {
	path := filepath.Join(t.TempDir(), "still.weft")
	check(t, os.WriteFile(path, []byte(`{"weft": 1, "width": 8, "height": 8, "loop": 10, "nodes": {"a": {
		"effect": "synth.noise", "position": [0, 0],
		"drivers": {"scale": {"source": "osc", "mode": "noise2d", "min": 0.25, "max": 1, "offset": 0.5}}}}}`), 0o666))
	term := expr.Compile(load(t, path).Nodes["a"].Drivers[graph.Whole("scale")], expr.Range{Hi: 1})
	for _, at := range []float64{0, 0.3} {
		if got, _ := term.Eval(&expr.Frame{Loop: at}); got != 0.25 {
			t.Errorf("at %v it gives %v", at, got)
		}
	}
}
