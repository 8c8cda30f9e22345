package media

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/weft/weft/runtime/media/colour"
)

// VideoStream is what it takes to read the frames of a video by their numbers.
type VideoStream struct {
	Rate    float64 // frames a second
	Start   float64 // the time of the first frame, in the file's own seconds
	Lead    float64 // seconds to seek ahead of a frame, in a container with no index of key frames
	Decoder string  // "" for ffmpeg's choice
	Matrix  string  // from YUV to RGB: a key of lumaShares
	Codes   colour.Codes
	Planes  Planes
}

const (
	probePatience = 20 * time.Second
	// containers are those that hold their own frames. Playlists and scripts, which name other files, are not among them.
	containers = "mov,matroska,avi,mpeg,mpegts,mpegvideo,mxf,ogg,gif,apng,flv,asf,yuv4mpegpipe"
)

// videoInput returns the arguments that make ffmpeg read one file and nothing else, whatever its name.
func videoInput(path string) []string {
	return []string{"-protocol_whitelist", "file", "-format_whitelist", containers, "-i", "file:" + path}
}

// probedStream is the part of ffprobe's report that is used.
type probedStream struct {
	Width, Height int
	Codec         string `json:"codec_name"`
	Pixels        string `json:"pix_fmt"`
	Matrix        string `json:"color_space"`
	Primaries     string `json:"color_primaries"`
	Transfer      string `json:"color_transfer"`
	Range         string `json:"color_range"`
	Fields        string `json:"field_order"`
	Aspect        string `json:"sample_aspect_ratio"`
	Rate          string `json:"r_frame_rate"`
	MeanRate      string `json:"avg_frame_rate"`
	Start         string `json:"start_time"`
	Duration      string
	Tags          struct {
		Alpha string `json:"alpha_mode"`
	}
	SideData []struct{ Rotation float64 } `json:"side_data_list"`
}

// pixelFormat is ffprobe's description of a layout.
type pixelFormat struct {
	Name       string
	Flags      struct{ RGB, Alpha int }
	Components []struct {
		Depth int `json:"bit_depth"`
	}
}

// These turn ffprobe's names into the keys of lumaShares, and into H.273's codes.
var (
	matrices = map[string]string{
		"bt709": "bt709", "bt470bg": "bt601", "smpte170m": "bt601", "bt2020nc": "bt2020", "bt2020c": "bt2020", "smpte240m": "smpte240m", "fcc": "fcc",
	}
	primaryCodes  = map[string]uint8{"bt470m": 4, "bt470bg": 5, "smpte170m": 6, "smpte240m": 7, "bt2020": 9, "smpte431": 11, "smpte432": 12}
	transferCodes = map[string]uint8{"linear": 8, "smpte2084": colour.PQ, "smpte428": 17, "arib-std-b67": colour.HLG}
)

func (s *Source) probeVideo() error {
	ctx, cancel := context.WithTimeout(context.Background(), probePatience)
	defer cancel()
	var complaints FFmpegLog
	args := []string{"-v", "error", "-of", "json", "-select_streams", "V:0", "-show_streams", "-show_format", "-show_pixel_formats"}
	cmd := exec.CommandContext(ctx, "ffprobe", append(args, videoInput(s.Path)...)...)
	cmd.Stderr = &complaints
	text, err := cmd.Output()
	if err != nil {
		return complaints.explain(err)
	}
	var report struct {
		Streams []probedStream
		Layouts []pixelFormat `json:"pixel_formats"`
		Format  struct {
			Name     string `json:"format_name"`
			Duration string
		}
	}
	if err := json.Unmarshal(text, &report); err != nil || len(report.Streams) == 0 {
		return errors.New("it has no video in it")
	}
	stream := report.Streams[0]
	layout := slices.IndexFunc(report.Layouts, func(f pixelFormat) bool { return f.Name == stream.Pixels && len(f.Components) > 0 })
	if layout < 0 {
		return fmt.Errorf("ffmpeg cannot decode its video (%s)", cmp.Or(stream.Codec, "of an unknown kind"))
	}
	s.Width, s.Height = stream.shownSize()
	s.Video = VideoStream{Rate: stream.rate(), Start: ratio(stream.Start), Matrix: stream.matrix()}
	s.describeSamples(stream, report.Layouts[layout])
	if strings.HasPrefix(report.Format.Name, "mpeg") {
		s.Video.Lead = 10
	}
	s.Frames = int(math.Round(cmp.Or(ratio(stream.Duration), ratio(report.Format.Duration)) * s.Video.Rate))
	if s.Frames < 1 {
		return errors.New("it does not say how long it is; copying it with ffmpeg mends that")
	}
	return checkPictureSize(s.Width, s.Height)
}

func (p probedStream) shownSize() (width, height int) {
	width, height = int(math.Round(float64(p.Width)*cmp.Or(ratio(p.Aspect), 1))), p.Height
	for _, side := range p.SideData {
		if int(math.Round(side.Rotation/90))%2 != 0 {
			width, height = height, width
		}
	}
	return width, height
}

// rate returns that of a grid which is fine enough for the stream's frames. The stated rate may count
// fields, or ticks of the clock; the mean one is too low for a recording that pauses.
func (p probedStream) rate() float64 {
	const bursts = 60 // frames a second
	stated, mean := ratio(p.Rate), ratio(p.MeanRate)
	switch interlaced := slices.Contains([]string{"tt", "bb", "tb", "bt"}, p.Fields); {
	case stated > 0 && (mean == 0 || stated <= 1.9*mean || p.Codec == "gif"):
		return stated
	case stated == 0 || interlaced:
		return mean
	}
	return min(stated, max(mean, bursts))
}

// matrix returns the one that is stated, or else the one that players assume.
func (p probedStream) matrix() string {
	assumed := "bt601"
	if (p.Width >= 1280 || p.Height > 576) && p.Codec != "mjpeg" {
		assumed = "bt709"
	}
	return cmp.Or(matrices[p.Matrix], assumed)
}

// describeSamples chooses how frames come from ffmpeg, and the format of the texture.
func (s *Source) describeSamples(stream probedStream, layout pixelFormat) {
	v, alpha := &s.Video, layout.Flags.Alpha != 0
	v.Codes = colour.Codes{Primaries: primaryCodes[stream.Primaries], Transfer: transferCodes[stream.Transfer]}
	if stream.Tags.Alpha == "1" {
		v.Decoder = map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}[stream.Codec] // ffmpeg's own drop the alpha
		alpha = alpha || v.Decoder != ""
	}
	depth, grey := layout.Components[0].Depth, len(layout.Components) < 3
	switch {
	case depth > 8 || v.Codes.IsHDR():
		v.Planes = Planes{Depth: 16, RGB: layout.Flags.RGB != 0, Alpha: alpha, FullRange: stream.Range == "pc" || grey && stream.Range != "tv"}
		if depth <= 12 {
			v.Planes.Depth = max(depth, 10)
		}
	case !grey && layout.Flags.RGB == 0:
		v.Planes = Planes{Depth: 8, RGB: true, Alpha: alpha}
	}
	if s.Format = byteFormat; v.Planes.Depth > 8 || alpha && !s.Plain {
		s.Format = halfFormat
	}
}

// ratio reads "1.5", "3/2" or "3:2", and gives 0 for anything else.
func ratio(text string) float64 {
	above, below, _ := strings.Cut(strings.Replace(text, ":", "/", 1), "/")
	a, _ := strconv.ParseFloat(above, 64)
	b, _ := strconv.ParseFloat(cmp.Or(below, "1"), 64)
	if b == 0 {
		return 0
	}
	return a / b
}
