//go:build !windows

package media

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

func TestRadianceFilesMatchTheirSource(t *testing.T) {
	const write = "convert rgb.png -colorspace RGB "
	checkPictures(t, []pictureCase{
		{"runs", write + "out.hdr", "rgb.png", 3},
		{"rows too short for runs", write + "-crop 5x70+0+0 +repage out.hdr", "rgb.png -crop 5x70+0+0 +repage", 3},
		{"bottom row first", write + "out.hdr; LC_ALL=C sed -i 's/^-Y 70/+Y 70/' out.hdr", "rgb.png -flip", 3},
		{
			"columns first", write + "out.hdr; LC_ALL=C sed -i 's/^-Y 70 +X/+X 70 -Y/' out.hdr",
			"rgb.png -transpose", 3,
		},
	})
}

const radianceHead = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n"

func TestRadianceKeepsLightAboveWhite(t *testing.T) {
	// The first pixel has a red of 16, and the second repeats it twice.
	got := decodeLevels(t, tempSource(t, "sun.hdr", radianceHead+"-Y 1 +X 3\n\x80\x00\x00\x85\x01\x01\x01\x02"))
	red := 255 * (1.055*math.Pow(16, 1/2.4) - 0.055)
	isClose := func(a, b float64) bool { return math.Abs(a-b) < 1 }
	if want := slices.Repeat([]float64{red, 0, 0, 255}, 3); !slices.EqualFunc(got, want, isClose) {
		t.Errorf("its levels are %v, want %v", got, want)
	}
}

func TestBadRadianceFilesAreRefused(t *testing.T) {
	for contents, want := range map[string]string{
		"#?RADIANCE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n": "Weft reads only RGBE",
		"#?RADIANCE\n":                                       "its header has no end",
		radianceHead + "-Y 1 -Y 1\n":                         "its header gives no size",
		radianceHead + "-Y 2 +X 1\nabcd":                     "it is cut short",
		radianceHead + "-Y 1 +X 8\n\x02\x02\x00\x08\x89\x00": "a run of pixels passes the end of its row",
		radianceHead + "-Y 1 +X 2\nabcd\x01\x01\x01\x02":     "a run of pixels passes the end of its row",
	} {
		if err := decodeError(tempSource(t, "a.hdr", contents)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q gave %v, want %s", contents, err, want)
		}
	}
}
