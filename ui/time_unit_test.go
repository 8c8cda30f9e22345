package ui_test

import (
	"math"
	"testing"

	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
)

func TestTypedTimes(t *testing.T) {
	timing := graph.Timeline{FPS: 25, Tempo: graph.Tempo{Offset: 0.25}}
	timing.Markers = []graph.Marker{{Time: 7, Name: "Verbs"}}
	const now, refused = 3, -1
	for _, tt := range []struct {
		unit ui.TimeUnit
		text string
		want float64
	}{
		{ui.InSeconds, " 2,5 ", 2.5},
		{ui.InSeconds, "1:30", 90},
		{ui.InSeconds, "75f", 3},
		{ui.InSeconds, "8 b", 4.25},
		{ui.InSeconds, "-25F", 2},
		{ui.InSeconds, "verbs", 7},
		{ui.InFrames, "50", 2},
		{ui.InFrames, "+1s", 4},
		{ui.InBeats, "3", 4.25},
		{ui.InBeats, "2:2.5", 3},
		{ui.InBeats, "+2", 4},
		{ui.InSeconds, "", refused},
		{ui.InSeconds, "nan", refused},
		{ui.InFrames, "1:2", refused},
	} {
		got, err := tt.unit.Parse(tt.text, now, timing)
		if err != nil {
			got = refused
		}
		if math.Abs(got-tt.want) > 1e-9 {
			t.Errorf("%q is %v s, want %v", tt.text, got, tt.want)
		}
	}
	for unit, want := range []string{ui.InSeconds: "1:03.00", ui.InFrames: "1575", ui.InBeats: "32:2.50"} {
		text := ui.TimeUnit(unit).Format(63, timing)
		if back, _ := ui.TimeUnit(unit).Parse(text, now, timing); text != want || back != 63 {
			t.Errorf("63 s is shown as %q, which is read as %v", text, back)
		}
	}
}
