package media

import (
	"cmp"
	"fmt"
	"image"
	"regexp"
	"strings"

	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/colour"
)

// pixelFormat is ffprobe's description of a layout.
type pixelFormat struct {
	Name       string
	Flags      struct{ RGB, Alpha int }
	ShiftX     int `json:"log2_chroma_w"`
	ShiftY     int `json:"log2_chroma_h"`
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
	fullRange := stream.Range == "pc" || grey && stream.Range != "tv"
	v.AsStored = !grey && !rgb && s.takesStoredPlanes(stream, layout)
	switch depth := layout.Components[0].Depth; {
	case depth > 8 || v.Codes.IsHDR() || !ffmpegConverts(v.Matrix):
		v.Planes = Planes{Depth: 16, RGB: rgb, Alpha: alpha, FullRange: fullRange}
		if depth <= 12 {
			v.Planes.Depth = max(depth, 10)
		}
	case v.AsStored:
		v.Planes = Planes{Depth: 8, Alpha: alpha, FullRange: fullRange}
	case !grey && !rgb:
		v.Planes = Planes{Depth: 8, RGB: true, Alpha: alpha}
	}
	if v.AsStored {
		v.Planes.Subsampling = image.Pt(layout.ShiftX, layout.ShiftY)
	}
	if s.takesBlocks(stream) {
		v.Blocks = coded.HAPKinds[stream.Tag]
	}
	s.Format = byteFormat
	if v.Planes.Depth > 8 || alpha && !s.Plain {
		s.Format = halfFormat
	}
}

// takesStoredPlanes reports whether a coded.Layout can describe a stream's YUV as it is decoded and stood upright.
func (s Source) takesStoredPlanes(stream probedStream, layout pixelFormat) bool {
	shift := image.Pt(layout.ShiftX, layout.ShiftY)
	_, isKnown := chromaNames[shift]
	isWhole := stream.Width%(1<<shift.X) == 0 && stream.Height%(1<<shift.Y) == 0
	// ffmpeg can turn only planes that are subsampled equally along both axes, and has no 12-bit form of VP9's alpha.
	needsScaler := stream.turns() && shift.X != shift.Y || s.Video.Decoder != "" && layout.Components[0].Depth > 8
	// This is what cameras record. Its chroma is interpolated exactly as ffmpeg would: see coded.Layout.RoundsChroma.
	isUsualHDR := s.Video.Codes.IsHDR() && stream.Pixels == "yuv420p10le" && s.Video.Decoder == "" &&
		s.Video.Matrix != constantLuminance
	return isKnown && isWhole && !needsScaler && stream.hasSquarePixels() && (s.Video.needsOnlyMatrix() || isUsualHDR)
}

// takesBlocks reports whether the blocks of a stream of HAP would be its picture, with no help from ffmpeg's filters.
// In the two containers, the position that ffprobe gives for a packet is that of its data.
func (s Source) takesBlocks(stream probedStream) bool {
	v := s.Video
	isPlain := stream.hasSquarePixels() && !stream.turns() && v.FieldOrder == ""
	return stream.Codec == "hap" && (v.Container == "mov" || v.Container == "avi") && isPlain && v.needsOnlyMatrix()
}

// needsOnlyMatrix reports whether a matrix gives sRGB.
func (v VideoStream) needsOnlyMatrix() bool {
	return v.Matrix != constantLuminance && !v.Codes.IsHDR() && colourSpace{codes: v.Codes}.toSRGB() == nil
}

// conversionFilters returns the filters that bring a frame to the source's size and Planes.
//
// They first clear the frame's colour tags, some of which ffmpeg 8 and later refuse to convert from. ffmpeg is told
// the matrix, and the rest is converted here.
func (s Source) conversionFilters() []string {
	scale := append(s.Video.scalerColours(), "flags=bicubic+accurate_rnd+full_chroma_int")
	return []string{
		"setparams=colorspace=unknown:color_primaries=unknown:color_trc=unknown",
		fmt.Sprintf("scale=%d:%d:%s", s.Width, s.Height, strings.Join(scale, ":")),
		// Without this, ffmpeg adds a scaler of its own once the frames change their size.
		"format=" + s.Video.Planes.format(),
	}
}

// oldScaler matches the versions of ffmpeg whose scaler keeps the matrix of YUV unless it is told another. That scaler
// copies every frame if it is told a matrix to give.
var oldScaler = regexp.MustCompile(`^n?[56]\.`)

// scalerColours returns the options that tell ffmpeg's scaler the matrix and the range.
func (v VideoStream) scalerColours() (options []string) {
	matrix := v.Matrix
	if !ffmpegConverts(matrix) {
		matrix = "bt709" // Any will do, since the samples are left as they are.
	}
	if v.Planes.Depth == 0 || v.Planes.RGB {
		return []string{"in_color_matrix=" + matrix}
	}
	if !v.AsStored || !oldScaler.MatchString(v.Prober) {
		options = []string{"in_color_matrix=" + matrix, "out_color_matrix=" + matrix}
	}
	span := "tv"
	if v.Planes.FullRange {
		span = "pc"
	}
	if v.Planes.Depth > 8 {
		options = append(options, "in_range="+span) // Frames of 8 bits say their own, which may change within a stream.
	}
	return append(options, "out_range="+span)
}

// codedLayout describes frames of a kind that have the source's size, and the texels that it has.
func (s Source) codedLayout(kind coded.Kind, alpha bool) coded.Layout {
	return coded.Layout{
		Kind: kind, Size: image.Pt(s.Width, s.Height), Alpha: alpha,
		Premultiplied: s.premultiplies() && s.Format == halfFormat, BottomUp: !s.Plain,
	}
}

// pipeLayout describes a frame as it comes from ffmpeg.
func (s Source) pipeLayout() coded.Layout {
	planes := s.Video.Planes
	if planes.Depth == 0 {
		return s.codedLayout(coded.RGBA, true)
	}
	layout := s.codedLayout(coded.Planar, planes.Alpha)
	if !s.Video.needsOnlyMatrix() {
		layout.Codes = s.Video.Codes
	}
	layout.Depth = planes.Depth
	layout.Subsampling = planes.Subsampling
	for i, row := range planes.toRGB(s.Video.Matrix) {
		for j, weight := range row {
			layout.Matrix[i][j] = weight / 0xffff
		}
	}
	return layout
}

// videoFrame returns a frame from ffmpeg as it is, or as texels if a coded.Layout cannot describe its colours.
func (s Source) videoFrame(frame []byte) ClipFrame {
	if v := s.Video; v.needsOnlyMatrix() || v.Planes.Depth != 0 && v.Matrix != constantLuminance {
		return ClipFrame{Texels: frame, Layout: s.pipeLayout()}
	}
	return ClipFrame{Texels: s.videoTexels(frame)}
}

// videoTexels converts a frame as it comes from ffmpeg.
func (s Source) videoTexels(frame []byte) []byte {
	toSRGB := colourSpace{codes: s.Video.Codes}.toSRGB()
	if s.Video.Planes.Depth == 0 {
		return s.frameTexels(frame, toSRGB)
	}
	return s.texels(s.Video.Planes.rows(frame, s.Width*s.Height, s.Video.Matrix), 0, toSRGB)
}
