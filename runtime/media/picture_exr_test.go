//go:build !windows

package media

import (
	"encoding/binary"
	"image"
	"maps"
	"math"
	"slices"
	"testing"
)

// exrFile returns an uncompressed OpenEXR file of floats, in which each channel has one value.
// chromaticities is the value of that attribute, or "" for none.
func exrFile(display, data image.Rectangle, channels map[string]float32, chromaticities string) string {
	pack := func(values ...any) string {
		var out []byte
		for _, v := range values {
			out, _ = binary.Append(out, binary.LittleEndian, v) // every value has a fixed size
		}
		return string(out)
	}
	attribute := func(name, kind, value string) string {
		return name + "\x00" + kind + "\x00" + pack(int32(len(value))) + value
	}
	box := func(r image.Rectangle) string {
		return pack([]int32{int32(r.Min.X), int32(r.Min.Y), int32(r.Max.X - 1), int32(r.Max.Y - 1)})
	}
	var list, row string
	for _, name := range slices.Sorted(maps.Keys(channels)) {
		list += name + "\x00" + pack([]int32{2, 0, 1, 1})
		row += pack(slices.Repeat([]float32{channels[name]}, data.Dx()))
	}
	var extra string
	if chromaticities != "" {
		extra = attribute("chromaticities", "chromaticities", chromaticities)
	}
	file := "\x76\x2f\x31\x01\x02\x00\x00\x00" + attribute("channels", "chlist", list+"\x00") +
		attribute("compression", "compression", "\x00") + attribute("lineOrder", "lineOrder", "\x00") +
		attribute("dataWindow", "box2i", box(data)) + attribute("displayWindow", "box2i", box(display)) + extra + "\x00"
	var offsets, rows string
	for y := data.Min.Y; y < data.Max.Y; y++ {
		offsets += pack(uint64(len(file) + 8*data.Dy() + len(rows)))
		rows += pack(int32(y), int32(len(row))) + row
	}
	return file + offsets + rows
}

func premultipliedLevels(t *testing.T, file string) []float64 {
	t.Helper()
	s, err := Probe(Request{Path: tempSource(t, "a.exr", file)})
	if err != nil {
		t.Fatal(err)
	}
	parts, err := s.Decode()
	if err != nil {
		t.Fatal(err)
	}
	return levels(s, parts[0])
}

func TestEXRCompressions(t *testing.T) {
	const linear = "convert rgb.png -colorspace RGB -set colorspace sRGB PNG48:a.png; ff -i a.png "
	cases := []pictureCase{
		{"half floats in runs", linear + "-format half -compression rle out.exr", "rgb.png", 1},
		{"floats", linear + "-format float -compression zip16 out.exr", "rgb.png", 1},
	}
	for method, tolerance := range map[string]float64{"piz": 1, "zip": 1, "pxr24": 1, "b44": 2, "dwaa": 4, "dwab": 4} {
		script := linear + "-format half a.exr; exrmaketiled -m -t 32 32 -z " + method + " a.exr out.exr"
		cases = append(cases, pictureCase{"tiles of " + method, script, "rgb.png", tolerance})
	}
	checkPictures(t, cases)
}

func TestEXRLightBecomesSRGB(t *testing.T) {
	type channels = map[string]float32
	const middle = 0.21404 // the light that sRGB codes as a half
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	acesCG, _ := binary.Append(nil, binary.LittleEndian, []float32{.713, .293, .165, .83, .128, .044, .32168, .33767})
	for _, tt := range []struct {
		name           string
		channels       channels
		chromaticities []byte
		want           []float64
	}{
		{"above white", channels{"R": 4, "G": middle, "B": -0.01}, nil, []float64{1.8248, 0.5, -0.1292, 1}},
		{"premultiplied", channels{"R": middle / 2, "G": 0.5, "B": 0, "A": 0.5}, nil, []float64{0.25, 0.5, 0, 0.5}},
		{"light with no alpha", channels{"R": 0.5, "G": middle / 2, "B": 0, "A": 0}, nil, []float64{0.5, 0.25, 0, 0}},
		{"not finite", channels{"R": nan, "G": infinity, "B": 1}, nil, []float64{0, 107.1, 1, 1}},
		{"grey with alpha", channels{"Y": middle / 2, "A": 0.5}, nil, []float64{0.25, 0.25, 0.25, 0.5}},
		{"a depth map", channels{"Z": middle}, nil, []float64{0.5, 0.5, 0.5, 1}},
		{"more layers", channels{"R": 1, "G": 0, "B": 0, "Albedo.R": 0, "Albedo.G": 1}, nil, []float64{1, 0, 0, 1}},
		{"Nuke's names", channels{"fx.red": 1, "fx.green": 0, "fx.blue": middle}, nil, []float64{1, 0, 0.5, 1}},
		{
			"Blender's passes",
			channels{"View.AO.R": 1, "View.Combined.G": 0.5, "View.Combined.A": 0.5, "View.Depth.Z": 9},
			nil, []float64{0, 0.5, 0, 0.5},
		},
		{"ACEScg", channels{"R": 0.3, "G": 0.2, "B": 0.1}, acesCG, []float64{0.6495, 0.4711, 0.3188, 1}},
	} {
		dot := image.Rect(0, 0, 1, 1)
		got := premultipliedLevels(t, exrFile(dot, dot, tt.channels, string(tt.chromaticities)))
		for c, want := range tt.want {
			if !(math.Abs(got[c]/255-want) <= 0.002*max(want, 1)) {
				t.Errorf("%s: channel %d is %.4f, want %v", tt.name, c, got[c]/255, want)
			}
		}
	}
}

func TestEXRShowsItsDisplayWindow(t *testing.T) {
	display := image.Rect(10, -2, 16, 3)
	for _, data := range []image.Rectangle{
		image.Rect(12, -1, 14, 1), image.Rect(-5, -9, 30, 9), image.Rect(14, 1, 20, 8), image.Rect(0, 7, 2, 9),
	} {
		var want []float64
		for y := display.Max.Y - 1; y >= display.Min.Y; y-- {
			for x := display.Min.X; x < display.Max.X; x++ {
				if image.Pt(x, y).In(data) {
					want = append(want, 255, 0, 0, 255)
				} else {
					want = append(want, 0, 0, 0, 0)
				}
			}
		}
		got := premultipliedLevels(t, exrFile(display, data, map[string]float32{"R": 1, "A": 1}, ""))
		if !slices.Equal(got, want) {
			t.Errorf("with data in %v, the levels are %v", data, got)
		}
	}
}
