package convert

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/colour"
)

// bt709 is the matrix for 8-bit samples of the video range.
var bt709 = [3][4]float32{
	{0.004566, 0, 0.007030, -0.97295}, {0.004566, -0.000836, -0.002090, 0.30148}, {0.004566, 0.008284, 0, -1.13340},
}

func converted(t *testing.T, c *Converter, frame []byte, layout coded.Layout, to Target) (texels []byte) {
	t.Helper()
	err := c.Convert(frame, layout, to, func(_ int, level []byte) error {
		texels = append(texels, level...)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return texels
}

func TestTexelsDoNotDependOnEarlierFrames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var reused Converter
	for _, layout := range []coded.Layout{
		{Kind: coded.Planar, Size: image.Pt(104, 56), Depth: 8, Subsampling: image.Pt(1, 1), Matrix: bt709},
		{Kind: coded.Planar, Size: image.Pt(66, 34), Depth: 8, Subsampling: image.Pt(1, 1), Matrix: bt709, Alpha: true},
		{Kind: coded.Planar, Size: image.Pt(100, 35), Depth: 8, Subsampling: image.Pt(1, 0), Matrix: bt709},
		{Kind: coded.Planar, Size: image.Pt(72, 40), Depth: 16, Matrix: [3][4]float32{{1e-5}, {1: 1e-5}, {2: 1e-5}}},
		{Kind: coded.RGBA, Size: image.Pt(96, 64), Alpha: true, Premultiplied: true, BottomUp: true},
		{Kind: coded.BC1, Size: image.Pt(70, 38), BottomUp: true},
		{Kind: coded.YCoCg, Size: image.Pt(67, 33)},
	} {
		frame := make([]byte, layout.Bytes())
		_, _ = rand.NewChaCha8([32]byte{}).Read(frame) // It never fails.
		for _, to := range []Target{{}, {First: 1, Last: 1}, {First: 1, Last: 3, Half: true}, {First: 4, Last: 5}} {
			for step := range 60 {
				for range step % 6 {
					frame[random.IntN(len(frame))] = byte(random.Uint32())
				}
				want := converted(t, new(Converter), frame, layout, to)
				if !bytes.Equal(converted(t, &reused, frame, layout, to), want) {
					t.Fatalf("frame %d of %+v differs at %+v", step, layout, to)
				}
			}
		}
	}
}

func TestWeightsAreThoseOfTheShaders(t *testing.T) {
	for tap := range chromaTaps {
		var p [chromaTaps]chromaPair
		p[tap] = whole
		inner, edge := weigh(p[0], p[1], p[2], p[3]), weighAtEdge(p[0], p[1], p[2])
		got := [2]int32{int32(inner) - chromaBias, int32(edge) - chromaBias}
		if want := [2]int32{coded.AlongColumns.Inner[tap], coded.AlongColumns.Edge[tap]}; got != want {
			t.Errorf("tap %d has the weights %d, want %d", tap, got, want)
		}
	}
}

// BenchmarkConvert converts all of a frame of 1080p at full size, and to the levels that a picture of 320x180 reads.
func BenchmarkConvert(b *testing.B) {
	size := image.Pt(1920, 1080)
	hlg := colour.Codes{Primaries: 9, Transfer: colour.HLG}
	for _, tt := range []struct {
		name   string
		layout coded.Layout
	}{
		{"420", coded.Layout{Kind: coded.Planar, Size: size, Depth: 8, Subsampling: image.Pt(1, 1), Matrix: bt709}},
		{"4444", coded.Layout{Kind: coded.Planar, Size: size, Depth: 12, Alpha: true, Premultiplied: true}},
		{"HLG", coded.Layout{Kind: coded.Planar, Size: size, Depth: 8, Matrix: bt709, Codes: hlg}},
		{"BC1", coded.Layout{Kind: coded.BC1, Size: size}},
		{"YCoCg", coded.Layout{Kind: coded.YCoCg, Size: size}},
	} {
		frame := make([]byte, tt.layout.Bytes())
		for i := range frame {
			frame[i] = byte(i * i >> 9)
		}
		for name, to := range map[string]Target{"full": {}, "small": {First: 1, Last: 2}} {
			to.Half = tt.layout.Alpha
			b.Run(tt.name+"/"+name, func(b *testing.B) {
				var c Converter
				for b.Loop() {
					c.changes.Reset(tile)
					if err := c.Convert(frame, tt.layout, to, func(int, []byte) error { return nil }); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
