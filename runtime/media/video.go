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

	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/colour"
)

// VideoStream is what the header of a video says of the stream that is shown. Its frames come from a videoIndex.
type VideoStream struct {
	Container string // ffmpeg's name for the demuxer
	Index     int    // of the stream among the file's
	ID        string // of the stream in an MPEG container, where the index depends on where reading begins
	Prober    string // ffprobe's version, on which timestamps may depend

	TimeBase       string  // the seconds in a tick of its timestamps, as a fraction
	Rate, MeanRate float64 // frames a second, as stated. Either may be wrong, or 0.
	Length         float64 // seconds, as stated, or 0
	Reorders       bool    // frames may be stored in another order than they are shown in
	SharesPalette  bool    // its frames use a palette that comes with an earlier packet
	// FieldOrder is "" for progressive video, "auto" if each frame says which field is first, or "tff" or "bff".
	FieldOrder string

	Decoder string // "" for ffmpeg's choice
	Matrix  string // from YUV to RGB: see Planes.toRGB
	Codes   colour.Codes
	Planes  Planes
	// AsStored is set if ffmpeg has only to decode a frame to give it in Planes.
	AsStored bool
	// Blocks is the kind of the blocks of HAP that are read straight from the file, or coded.Texels for other video.
	Blocks coded.Kind
}

const (
	probeTimeout = 20 * time.Second
	// containers are those that hold their own frames. Playlists and scripts, which name other files, are left out.
	containers = "mov,matroska,avi,mpeg,mpegts,mxf,ogg,flv,asf,dv,ivf,yuv4mpegpipe,mpegvideo,m4v,h264,hevc,gif,apng"
)

// headerCodes tells, for each kind of raw stream, the byte after a start code that begins the header from which
// decoding can start. A raw stream has no container, and so no timestamps.
var headerCodes = map[string]func(code byte) bool{
	"h264":      func(code byte) bool { return code&0x1f == 7 },     // a sequence parameter set
	"hevc":      func(code byte) bool { return code>>1&0x3f == 33 }, // likewise
	"mpegvideo": func(code byte) bool { return code == 0xb3 },       // a sequence header
	"m4v":       func(code byte) bool { return code&0xf0 == 0x20 },  // a video object layer
}

func (v VideoStream) isRaw() bool { return headerCodes[v.Container] != nil }

// isMPEG reports whether the container is a transport stream or a program stream.
func (v VideoStream) isMPEG() bool { return v.Container == "mpegts" || v.Container == "mpeg" }

// seeksByByte reports whether any part of the file can be read as if it were the whole.
func (v VideoStream) seeksByByte() bool { return v.isRaw() || v.isMPEG() }

func (v VideoStream) tick() float64 { return ratio(v.TimeBase) }

// fields returns the number of pictures that are shown for each frame.
func (v VideoStream) fields() int {
	if v.FieldOrder != "" {
		return 2
	}
	return 1
}

// framesBefore returns how many frames must be decoded before one for its pictures to be right. Deinterlacing looks at
// the frame before, and some streams store each of its fields as if it were a frame.
func (v VideoStream) framesBefore() int { return 2 * (v.fields() - 1) }

// specifier names the stream to ffmpeg.
func (v VideoStream) specifier() string {
	if v.isMPEG() {
		return "i:" + v.ID
	}
	return strconv.Itoa(v.Index)
}

// byteRange is a part of a file. An End of 0 is the file's.
type byteRange struct{ Start, End int64 }

// videoInput returns the arguments that make ffmpeg read a part of one file and nothing else, whatever its name.
func (s Source) videoInput(part byteRange) []string {
	args := []string{"-protocol_whitelist", "file,subfile", "-format_whitelist", containers}
	if part == (byteRange{}) {
		return append(args, "-i", "file:"+s.Path)
	}
	address := fmt.Sprintf("subfile,,start,%d,end,%d,,:file:%s", part.Start, part.End, s.Path)
	return append(args, "-f", s.Video.Container, "-i", address)
}

// probeReport is the part of ffprobe's report that is used.
type probeReport struct {
	Program struct{ Version string } `json:"program_version"`
	Layouts []pixelFormat            `json:"pixel_formats"`
	Streams []probedStream
	Frames  []probedFrame
	Format  struct {
		Name     string `json:"format_name"`
		Duration string
	}
}

type probedStream struct {
	Index         int
	ID            string
	Width, Height int
	Codec         string `json:"codec_name"`
	Tag           string `json:"codec_tag_string"`
	Delay         int    `json:"has_b_frames"`
	Pixels        string `json:"pix_fmt"`
	Matrix        string `json:"color_space"`
	Primaries     string `json:"color_primaries"`
	Transfer      string `json:"color_transfer"`
	Range         string `json:"color_range"`
	Fields        string `json:"field_order"`
	Aspect        string `json:"sample_aspect_ratio"`
	TimeBase      string `json:"time_base"`
	Rate          string `json:"r_frame_rate"`
	MeanRate      string `json:"avg_frame_rate"`
	Frames        string `json:"nb_frames"`
	Start         string `json:"start_time"`
	Duration      string
	Tags          struct {
		Alpha string `json:"alpha_mode"`
	}
	SideData []sideData `json:"side_data_list"`
}

type sideData struct {
	Rotation float64
	Matrix   string `json:"displaymatrix"` // A file gives one only if its frames are not stored upright.
}

type probedFrame struct {
	Stream     int `json:"stream_index"`
	Interlaced int `json:"interlaced_frame"`
}

// probeVideo reads only the start of the file, so it takes no longer for a long video.
func (s *Source) probeVideo() error {
	report, err := s.runProbe()
	if err != nil {
		return err
	}
	stream := report.mainStream()
	layout := slices.IndexFunc(report.Layouts, func(f pixelFormat) bool {
		return f.Name == stream.Pixels && len(f.Components) > 0
	})
	if layout < 0 {
		return fmt.Errorf("ffmpeg cannot decode its video (%s)", cmp.Or(stream.Codec, "of an unknown kind"))
	}
	container, _, _ := strings.Cut(report.Format.Name, ",")
	s.Width, s.Height = stream.shownSize()
	s.Video = VideoStream{
		Container: container, Index: stream.Index, ID: stream.ID, Prober: report.Program.Version,
		TimeBase: stream.TimeBase, Rate: ratio(stream.Rate), MeanRate: ratio(stream.MeanRate),
		Length: report.statedLength(stream, container), Reorders: stream.Delay > 0,
		SharesPalette: stream.Pixels == "pal8" && stream.Codec != "png",
		FieldOrder:    report.fieldOrder(stream), Matrix: stream.matrix(),
	}
	s.describeSamples(stream, report.Layouts[layout])
	return checkPictureSize(s.Width, s.Height)
}

func (s Source) runProbe() (report probeReport, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	args := []string{
		"-v", "error", "-of", "json", "-select_streams", "V", "-show_streams", "-show_format", "-show_pixel_formats",
		"-show_program_version", "-show_entries", "frame=stream_index,interlaced_frame", "-read_intervals", "%+#2",
	}
	var log FFmpegLog
	cmd := exec.CommandContext(ctx, "ffprobe", slices.Concat(args, roughDecoding, s.videoInput(byteRange{}))...)
	cmd.Stderr = &log
	text, err := cmd.Output()
	if err != nil {
		return report, log.explain(err)
	}
	if err := json.Unmarshal(text, &report); err != nil || len(report.Streams) == 0 {
		return report, errors.New("it has no video in it")
	}
	return report, nil
}

// mainStream returns the first stream that is not cover art, which some files store as a video of one picture.
func (r probeReport) mainStream() probedStream {
	rank := func(p probedStream) int {
		switch {
		case p.Frames == "1":
			return 2
		case p.Frames == "" && (p.Codec == "mjpeg" || p.Codec == "png"):
			return 1
		}
		return 0
	}
	return slices.MinFunc(r.Streams, func(a, b probedStream) int { return rank(a) - rank(b) })
}

// statedLength leaves out the durations that ffprobe estimates from the data that it finds.
func (r probeReport) statedLength(stream probedStream, container string) float64 {
	const unknownCount = 1 << 30 // An AVI that was written to a pipe claims at least so many frames.
	switch container {
	case "mov", "mxf":
		return ratio(stream.Duration)
	case "matroska", "flv":
		return max(ratio(r.Format.Duration)-ratio(stream.Start), 0)
	case "avi":
		if frames := ratio(stream.Frames); frames < unknownCount {
			return frames * ratio(stream.TimeBase)
		}
	}
	return 0
}

// fieldOrder prefers what the frames say, since many containers say nothing.
func (r probeReport) fieldOrder(stream probedStream) string {
	if slices.Contains(r.Frames, probedFrame{Stream: stream.Index, Interlaced: 1}) {
		return "auto"
	}
	return map[string]string{"tt": "tff", "tb": "tff", "bb": "bff", "bt": "bff"}[stream.Fields]
}

func (p probedStream) shownSize() (width, height int) {
	width, height = p.shownWidth(), p.Height
	for _, side := range p.SideData {
		if int(math.Round(side.Rotation/90))%2 != 0 {
			width, height = height, width
		}
	}
	return width, height
}

// hasSquarePixels reports whether the frames are shown as wide as they are stored.
func (p probedStream) hasSquarePixels() bool { return p.shownWidth() == p.Width }

func (p probedStream) shownWidth() int {
	return int(math.Round(float64(p.Width) * cmp.Or(ratio(p.Aspect), 1)))
}

// turns reports whether ffmpeg turns or flips the frames to stand them upright.
func (p probedStream) turns() bool {
	return slices.ContainsFunc(p.SideData, func(side sideData) bool { return side.Matrix != "" })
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
