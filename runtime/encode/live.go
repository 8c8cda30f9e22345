package encode

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strings"
)

// bitsPerPixel gives a stream its bit rate, if none is chosen. That is 8.7 Mbit/s for 1920x1080 at 60 frames a second.
const bitsPerPixel = 0.07

// leastBitrate is the lowest bit rate that a stream is given by default, in kbit/s.
const leastBitrate = 1000

// Live describes opaque sRGB frames that are encoded as H.264 while they are played, with their sound.
type Live struct {
	Size    image.Point
	FPS     float64
	Streams bool // They are watched as they are encoded, and not kept in a file.
	Bitrate int  // the most that the pictures may take, in kbit/s. 0 chooses for a stream, and leaves a file free.
}

// Arguments returns the part of ffmpeg's command line that lies between its input and the format of its output.
func (l Live) Arguments() []string {
	options := fmt.Sprintf("-c:v %s -preset veryfast -crf 18 -g %v -r %s -fps_mode vfr %s %s",
		H264.Encoder(), math.Ceil(l.FPS), decimal(l.FPS), yuvTags, aac.options)
	limit := l.Bitrate
	if l.Streams {
		options += " -tune zerolatency"
		limit = cmp.Or(limit, max(int(bitsPerPixel*float64(l.Size.X*l.Size.Y)*l.FPS/1000), leastBitrate))
	}
	if limit > 0 {
		options += fmt.Sprintf(" -maxrate %dk -bufsize %[1]dk", limit)
	}
	filters := Video{Size: l.Size}.padded(2) + toYUV("yuv420p") + ",setsar=1"
	// The resampler fills any gap in the sound with silence.
	return append(strings.Fields(options), "-vf", filters, "-af", "aresample=async=1")
}
