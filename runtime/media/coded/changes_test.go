package coded

import (
	"image"
	"slices"
	"testing"
)

func TestOnlyChangedTilesAreFound(t *testing.T) {
	layout := Layout{Kind: Planar, Size: image.Pt(128, 64), Depth: 8, Subsampling: image.Pt(1, 1)}
	frame := make([]byte, layout.Bytes())
	var f ChangeFinder
	f.Reset(image.Pt(32, 16))
	f.Find(frame, layout)
	for _, tt := range []struct {
		name        string
		plane, x, y int
		want        image.Rectangle
	}{
		{"luma reaches its own tile", 0, 32, 16, image.Rect(32, 16, 64, 32)},
		{"chroma reaches the tiles beside it", 2, 33, 22, image.Rect(32, 32, 96, 64)},
	} {
		layout.Planes()[tt.plane].Row(frame, tt.y)[tt.x]++
		if got := f.Find(frame, layout); !slices.Equal(got, []image.Rectangle{tt.want}) {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}

func TestComparingResumesAfterFramesThatChangeEverywhere(t *testing.T) {
	layout := Layout{Kind: RGBA, Size: image.Pt(8, 8)}
	black, grey := make([]byte, layout.Bytes()), slices.Repeat([]byte{128}, layout.Bytes())
	var f ChangeFinder
	f.Reset(image.Pt(4, 4))
	f.Find(black, layout)
	f.Find(grey, layout)
	// The finder must not take black for the frame before, which is the last that it has kept.
	for range restFrames + 1 {
		if got := f.Find(black, layout); !slices.Equal(got, []image.Rectangle{{Max: layout.Size}}) {
			t.Fatalf("a frame that is not compared has the regions %v", got)
		}
	}
	if got := f.Find(black, layout); len(got) > 0 {
		t.Errorf("an equal frame has the regions %v", got)
	}
}
