package media

import (
	"fmt"
	"math"
	"testing"
)

// identityTable returns the entries of curves or a cube with two steps, which run from low to high.
func identityTable(cube bool, low, high float64) string {
	if !cube {
		return fmt.Sprintln(low, low, low) + fmt.Sprintln(high, high, high)
	}
	var text string
	ends := [2]float64{low, high}
	for i := range 8 {
		text += fmt.Sprintln(ends[i&1], ends[i>>1&1], ends[i>>2])
	}
	return text
}

// greyThrough follows a grey through tables of two steps, as the shader does.
func greyThrough(l lut, grey float32) float32 {
	entries := l[lutHeader:]
	for _, table := range []struct{ header, count int }{{curveHeader, 2}, {cubeHeader, 8}} {
		if l[table.header+3] > 0 {
			low, high := l[table.header], l[table.header+4]
			share := min(max((grey-low)/(high-low), 0), 1)
			grey = entries[0] + share*(entries[4*(table.count-1)]-entries[0])
			entries = entries[4*table.count:]
		}
	}
	return grey
}

func TestCubeKeywordsSetItsRanges(t *testing.T) {
	const in, out, black, white = "LUT_IN_VIDEO_RANGE\n", "LUT_OUT_VIDEO_RANGE\n", 64.0 / 1023, 940.0 / 1023
	curves, cube := identityTable(false, 0, 1), identityTable(true, 0, 1)
	for name, tables := range map[string]string{
		"curves": "LUT_1D_SIZE 2\n" + curves,
		"a cube": "LUT_3D_SIZE 2\n" + cube,
		"both":   "LUT_1D_SIZE 2\nLUT_3D_SIZE 2\n" + curves + cube,
	} {
		for keywords, want := range map[string][2]float64{
			`TITLE "LUT_IN_VIDEO_RANGE"` + "\n": {0.25, 1},
			in:                                  {black + 0.25*(white-black), white},
			out:                                 {(0.25 - black) / (white - black), (1 - black) / (white - black)},
			in + out:                            {0.25, 1},
		} {
			checkGreys(t, name+" with "+keywords, keywords+tables, want)
		}
	}
	shaped := "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 4\n" +
		identityTable(false, 0, 8) + cube
	checkGreys(t, "input ranges", shaped, [2]float64{0.25, 1})
	checkGreys(t, "input ranges and video range", in+shaped, [2]float64{black + 0.25*(white-black), white})
}

// checkGreys checks what a LUT makes of 0.25 and of 1.
func checkGreys(t *testing.T, name, text string, want [2]float64) {
	t.Helper()
	l, err := readLUT(tempSource(t, "a.cube", text))
	if err != nil {
		t.Fatal(name, err)
	}
	for i, grey := range []float32{0.25, 1} {
		if got := greyThrough(l, grey); math.Abs(float64(got)-want[i]) > 1e-5 {
			t.Errorf("%s makes %v of %v, want %v", name, got, grey, want[i])
		}
	}
}
