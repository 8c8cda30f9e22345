package media

import (
	"bytes"
	"image"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/colour"
)

// harshFrame returns 40x24 RGBA pixels: saturated patches with sharp edges above, and noise below.
func harshFrame() (frame []byte) {
	random := rand.New(rand.NewPCG(1, 2))
	for y := range 24 {
		for x := range 40 {
			pixel := random.Uint32()
			for channel := range 4 {
				if y < 16 {
					frame = append(frame, byte(255*((x/5+3*(y/7))>>channel&1^channel/3)))
				} else {
					frame = append(frame, byte(pixel>>(8*channel)))
				}
			}
		}
	}
	return frame
}

// convertedByFFmpeg returns the source as it is read where its frames cannot be taken as they are stored.
func convertedByFFmpeg(s Source) Source {
	v := &s.Video
	v.AsStored = false
	v.Blocks = coded.Texels
	v.Planes.Subsampling = image.Point{}
	v.Planes.RGB = v.Planes.RGB || v.Planes.Depth == 8
	return s
}

func TestStoredFramesAgreeWithFFmpegsConversion(t *testing.T) {
	const ffv1 = "-c:v ffv1 -pix_fmt "
	for _, tt := range []struct {
		name, options string
		tolerance     float64
	}{
		{"BT.709.mkv", ffv1 + "yuv420p -colorspace bt709", 1},
		{"full range.mkv", "-vf scale=out_range=pc " + ffv1 + "yuv420p -color_range pc", 1},
		{"JPEG.avi", "-c:v mjpeg -pix_fmt yuvj422p", 1},
		{"packed.avi", "-c:v rawvideo -pix_fmt uyvy422", 1},
		{"clear.mkv", ffv1 + "yuva420p", 1},
		{"10 bits.mkv", ffv1 + "yuv420p10le -colorspace bt2020nc", 0.5},
		{"two pixels.mkv", "-s 2x2 " + ffv1 + "yuv420p", 1},
		{"odd and clear.mov", "-s 37x23 -c:v prores_ks -pix_fmt yuva444p10le", 0.5},
		{"HAP.mov", "-c:v hap -compressor none", 0},
		{"HAP Alpha.mov", "-c:v hap -format hap_alpha -chunks 3", 0.25},
		{"HAP Q.avi", "-c:v hap -format hap_q", 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			path := clipOf(t, tt.name, "-f rawvideo -s 40x24 -pix_fmt rgba -i - "+tt.options, harshFrame()).Path
			s, err := Probe(Request{Path: path, Accept: effects.VideoMedia})
			if err != nil {
				t.Fatal(err)
			}
			frame := play(t, s).Await(Playhead{})
			if frame.Err != nil || !s.Video.AsStored && frame.Layout.Kind < coded.BC1 {
				t.Fatalf("it comes as %+v (%v)", frame.Layout, frame.Err)
			}
			other := convertedByFFmpeg(s)
			reference, err := other.firstPicture(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			got, want := levels(s, texelsOf(s, frame)), levels(s, other.videoTexels(reference.Texels))
			if off := furthest(got, want); off > tt.tolerance {
				t.Errorf("it is up to %.2f levels off", off)
			}
		})
	}
}

func TestCodedFramesKeepTheirColourSpace(t *testing.T) {
	const deep = "format=yuv422p10le,setparams=color_primaries=bt2020:color_trc="
	for name, options := range map[string]string{
		"HLG":    deep + "arib-std-b67",
		"PQ":     deep + "smpte2084",
		"linear": "format=yuva444p10le,setparams=color_trc=linear",
		"NTSC":   "format=yuv420p,setparams=color_primaries=smpte170m",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := clipOf(t, "a.mkv", "-f rawvideo -s 40x24 -pix_fmt rgba -i - -c:v ffv1 -vf "+options, harshFrame())
			frame, err := s.firstPicture(t.Context())
			if err != nil || frame.Layout.Codes == (colour.Codes{}) {
				t.Fatalf("it comes as %+v (%v)", frame.Layout, err)
			}
			if off := furthest(levels(s, texelsOf(s, frame)), levels(s, s.videoTexels(frame.Texels))); off > 1 {
				t.Errorf("it is up to %.2f levels off", off)
			}
		})
	}
}

func TestDamagedHAPFrameIsHeldWithAWarning(t *testing.T) {
	path := matrixClip{name: "a.mov", steps: "COUNTER -frames:v 8 -c:v hap OUT"}.make(t)
	file := readFile(t, path)
	at := openVideo(t, probeVideo(t, path)).index.Positions[4]
	copy(file[at+8:], bytes.Repeat([]byte{0xff}, 64))
	damaged := filepath.Join(filepath.Dir(path), "damaged.mov")
	writeFile(t, damaged, file)

	s := probeVideo(t, damaged)
	clip := play(t, s)
	var shown []int
	for i := range 8 {
		shown = append(shown, counterShown(s, clip.Await(Playhead{Seconds: float64(i) / 25})))
	}
	if want := []int{0, 1, 2, 3, 3, 5, 6, 7}; !slices.Equal(shown, want) {
		t.Errorf("it plays %v, want %v", shown, want)
	}
	if warnings := clip.Warnings(); !slices.Equal(warnings, []string{damageWarning}) {
		t.Errorf("its warnings are %q", warnings)
	}
}

func TestClipReusesOnlyMemoryThatIsNotInUse(t *testing.T) {
	s := probeVideo(t, matrixClip{name: "a.mov", steps: "COUNTER -c:v hap OUT"}.make(t))
	clip := play(t, s)
	random := rand.New(rand.NewPCG(3, 4))
	buffers := map[*byte]bool{}
	const inOrder = 30
	for step := range 200 {
		number := step
		if step >= inOrder {
			number = random.IntN(counterLength - 1)
		}
		frame := clip.Await(Playhead{Seconds: (float64(number) + 0.5) / 25, Blend: true})
		first, second := counterShown(s, frame), counterShown(s, *frame.Next)
		if first != number || second != number+1 {
			t.Fatalf("frame %d is a mix of %d and %d", number, first, second)
		}
		if step < inOrder {
			buffers[&frame.Texels[0]] = true
		}
	}
	if len(buffers) > 8 {
		t.Errorf("%d frames in order took %d buffers", inOrder, len(buffers))
	}
}
