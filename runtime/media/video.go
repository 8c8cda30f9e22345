package media

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// VideoStream is what it takes to read the frames of a video by their numbers.
type VideoStream struct {
	Rate    float64 // frames a second
	Start   float64 // the time of the first frame, in the file's own seconds
	Lead    float64 // seconds to seek ahead of a frame, in a container with no index of key frames
	Decoder string  // "" for ffmpeg's choice
	Matrix  string  // from YUV to RGB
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

var alphaPixels = regexp.MustCompile(`^(yuva|gbrap|ya|pal)|rgba|bgra|argb|abgr`)

func (s *Source) probeVideo() error {
	ctx, cancel := context.WithTimeout(context.Background(), probePatience)
	defer cancel()
	var complaints lastWords
	args := []string{"-v", "error", "-of", "json", "-select_streams", "V:0", "-show_streams", "-show_format"}
	cmd := exec.CommandContext(ctx, "ffprobe", append(args, videoInput(s.Path)...)...)
	cmd.Stderr = &complaints
	text, err := cmd.Output()
	if err != nil {
		return complaints.explain(err)
	}
	var report struct {
		Streams []probedStream
		Format  struct {
			Name     string `json:"format_name"`
			Duration string
		}
	}
	if err := json.Unmarshal(text, &report); err != nil || len(report.Streams) == 0 {
		return errors.New("it has no video in it")
	}
	stream := report.Streams[0]
	s.describeVideo(stream)
	if strings.HasPrefix(report.Format.Name, "mpeg") {
		s.Video.Lead = 10
	}
	s.Frames = int(math.Round(cmp.Or(ratio(stream.Duration), ratio(report.Format.Duration)) * s.Video.Rate))
	if s.Frames < 1 {
		return errors.New("it does not say how long it is; copying it with ffmpeg mends that")
	}
	return checkPictureSize(s.Width, s.Height)
}

func (s *Source) describeVideo(stream probedStream) {
	s.Width, s.Height = int(math.Round(float64(stream.Width)*cmp.Or(ratio(stream.Aspect), 1))), stream.Height
	for _, side := range stream.SideData {
		if int(math.Round(side.Rotation/90))%2 != 0 {
			s.Width, s.Height = s.Height, s.Width
		}
	}
	s.Video = VideoStream{Rate: ratio(stream.Rate), Start: ratio(stream.Start), Matrix: "auto"}
	if mean := ratio(stream.MeanRate); s.Video.Rate == 0 || mean > 0 && s.Video.Rate > 1.9*mean && stream.Codec != "gif" {
		s.Video.Rate = mean // the other counts fields, or ticks of the clock
	}
	if (stream.Matrix == "" || stream.Matrix == "unknown") && stream.Height >= 720 {
		s.Video.Matrix = "bt709" // as players assume
	}
	if stream.Tags.Alpha == "1" {
		s.Video.Decoder = map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}[stream.Codec] // ffmpeg's own drop the alpha
	}
	if s.Format = byteFormat; !s.Plain && (s.Video.Decoder != "" || alphaPixels.MatchString(stream.Pixels)) {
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

// videoReader reads frames by number: in one run of ffmpeg while they come in order.
type videoReader struct {
	Source
	pipe *framePipe
	next int // the frame that the pipe gives next
}

// skipSeconds is how far ahead it is quicker to read on than to seek.
const skipSeconds = 2

func (v *videoReader) read(ctx context.Context, frame int) (_ []byte, err error) {
	if v.pipe == nil || frame < v.next || float64(frame-v.next) > skipSeconds*v.Video.Rate {
		v.close()
		if v.pipe, err = startPipe(ctx, v.Source, v.argumentsFrom(frame)); err != nil {
			return nil, err
		}
		v.next = frame
	}
	for ; v.next <= frame; v.next++ {
		if err := v.pipe.next(); err != nil {
			return nil, err
		}
	}
	return v.texels(v.pipe.frame, 0), nil
}

// argumentsFrom lays frames on a grid of the file's own times, so that a frame is the same wherever the
// reading began, even if the rate varies. The last frame lasts until the stated end.
func (v *videoReader) argumentsFrom(frame int) []string {
	at := float64(frame) / v.Video.Rate
	args := []string{"-xerror", "-copyts"}
	if seek := at - v.Video.Lead; seek > 0 {
		args = append(args, "-noaccurate_seek", "-ss", fmt.Sprintf("%f", seek))
	}
	if v.Video.Decoder != "" {
		args = append(args, "-c:v", v.Video.Decoder)
	}
	filters := fmt.Sprintf("setpts=PTS-(%f)/TB,tpad=stop=-1:stop_mode=clone,fps=%.9f:start_time=%f,setpts=PTS-STARTPTS,"+
		"scale=%d:%d:in_color_matrix=%s:flags=bicubic+accurate_rnd+full_chroma_int", v.Video.Start, v.Video.Rate, at, v.Width, v.Height, v.Video.Matrix)
	return slices.Concat(args, videoInput(v.Path), []string{"-map", "0:V:0", "-vf", filters})
}

func (v *videoReader) close() {
	if v.pipe != nil {
		_ = v.pipe.stop() // it was killed
		v.pipe = nil
	}
}
