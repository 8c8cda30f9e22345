package media

import (
	"cmp"
	"fmt"

	"github.com/weft/weft/runtime/media/colour"
)

// pixelFormat is ffprobe's description of a layout.
type pixelFormat struct {
	Name       string
	Flags      struct{ RGB, Alpha int }
	Components []struct {
		Depth int `json:"bit_depth"`
	}
}

// These turn ffprobe's names into those of Planes.toRGB, and into H.273's codes.
var (
	matrices = map[string]string{
		"bt709": "bt709", "bt470bg": "bt601", "smpte170m": "bt601", "bt2020nc": "bt2020", "bt2020c": constantLuminance,
		"smpte240m": "smpte240m", "fcc": "fcc", "ycgco": yCgCo,
	}
	primaryCodes = map[string]uint8{
		"bt470m": 4, "bt470bg": 5, "smpte170m": 6, "smpte240m": 7, "bt2020": 9, "smpte431": 11, "smpte432": 12,
	}
	transferCodes = map[string]uint8{"linear": 8, "smpte2084": colour.PQ, "smpte428": 17, "arib-std-b67": colour.HLG}
)

// matrix returns the one that is stated, or else the one that players assume.
func (p probedStream) matrix() string {
	assumed := "bt601"
	if (p.Width >= 1280 || p.Height > 576) && p.Codec != "mjpeg" {
		assumed = "bt709"
	}
	return cmp.Or(matrices[p.Matrix], assumed)
}

// ffmpegConverts reports whether ffmpeg's scaler knows a matrix.
func ffmpegConverts(matrix string) bool { return matrix != yCgCo && matrix != constantLuminance }

// describeSamples chooses how frames come from ffmpeg, and the format of the texture.
func (s *Source) describeSamples(stream probedStream, layout pixelFormat) {
	v := &s.Video
	v.Codes = colour.Codes{Primaries: primaryCodes[stream.Primaries], Transfer: transferCodes[stream.Transfer]}
	if stream.Tags.Alpha == "1" {
		// ffmpeg's own decoders drop the alpha.
		v.Decoder = map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}[stream.Codec]
	}
	alpha := layout.Flags.Alpha != 0 || v.Decoder != ""
	rgb := layout.Flags.RGB != 0
	grey := len(layout.Components) < 3
	switch depth := layout.Components[0].Depth; {
	case depth > 8 || v.Codes.IsHDR() || !ffmpegConverts(v.Matrix):
		fullRange := stream.Range == "pc" || grey && stream.Range != "tv"
		v.Planes = Planes{Depth: 16, RGB: rgb, Alpha: alpha, FullRange: fullRange}
		if depth <= 12 {
			v.Planes.Depth = max(depth, 10)
		}
	case !grey && !rgb:
		v.Planes = Planes{Depth: 8, RGB: true, Alpha: alpha}
	}
	s.Format = byteFormat
	if v.Planes.Depth > 8 || alpha && !s.Plain {
		s.Format = halfFormat
	}
}

// conversionFilters returns the filters that bring a frame to the source's size and Planes.
//
// They first clear the frame's colour tags, some of which ffmpeg 8 and later refuse to convert from. ffmpeg is told
// the matrix, and the rest is converted here.
func (s Source) conversionFilters() []string {
	matrix := s.Video.Matrix
	if !ffmpegConverts(matrix) {
		matrix = "bt709" // Any will do, since the samples are left as they are.
	}
	colours := "in_color_matrix=" + matrix
	if planes := s.Video.Planes; planes.Depth != 0 && !planes.RGB {
		span := "tv"
		if planes.FullRange {
			span = "pc"
		}
		colours += fmt.Sprintf(":out_color_matrix=%s:in_range=%s:out_range=%[2]s", matrix, span)
	}
	layout, _ := s.Video.Planes.format()
	return []string{
		"setparams=colorspace=unknown:color_primaries=unknown:color_trc=unknown",
		fmt.Sprintf("scale=%d:%d:%s:flags=bicubic+accurate_rnd+full_chroma_int", s.Width, s.Height, colours),
		"format=" + layout, // Without this, ffmpeg adds a scaler of its own once the frames change their size.
	}
}

// videoTexels converts a frame as it comes from ffmpeg.
func (s Source) videoTexels(frame []byte) []byte {
	toSRGB := colourSpace{codes: s.Video.Codes}.toSRGB()
	if s.Video.Planes.Depth == 0 {
		return s.frameTexels(frame, toSRGB)
	}
	return s.texels(s.Video.Planes.rows(frame, s.Width*s.Height, s.Video.Matrix), 0, toSRGB)
}
