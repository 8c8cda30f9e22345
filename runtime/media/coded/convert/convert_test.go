package convert

import (
	"image"
	"testing"

	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/colour"
)

// BenchmarkConvert converts a frame of 1080p at full size, and to the levels that a picture of 320x180 reads.
func BenchmarkConvert(b *testing.B) {
	size := image.Pt(1920, 1080)
	hlg := colour.Codes{Primaries: 9, Transfer: colour.HLG}
	matrix := [3][4]float32{{0.004, 0, 0.007, -1}, {0.004, -0.001, -0.002, 0.3}, {0.004, 0.008, 0, -1}}
	for _, tt := range []struct {
		name   string
		layout coded.Layout
	}{
		{"420", coded.Layout{Kind: coded.Planar, Size: size, Depth: 8, Subsampling: image.Pt(1, 1), Matrix: matrix}},
		{"4444", coded.Layout{Kind: coded.Planar, Size: size, Depth: 12, Alpha: true, Premultiplied: true}},
		{"HLG", coded.Layout{Kind: coded.Planar, Size: size, Depth: 8, Matrix: matrix, Codes: hlg}},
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
					if err := c.Convert(frame, tt.layout, to, func(int, []byte) error { return nil }); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
