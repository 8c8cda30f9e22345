package media

import (
	"context"
	"fmt"
	"slices"
)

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
	toSRGB, planes := colourSpace{codes: v.Video.Codes}.toSRGB(), v.Video.Planes
	if planes.Depth == 0 {
		return v.frameTexels(v.pipe.frame, toSRGB), nil
	}
	return v.texels(planes.rows(v.pipe.frame, v.Width*v.Height, v.Video.Matrix), 0, toSRGB), nil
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
	colours := "in_color_matrix=" + v.Video.Matrix
	if planes := v.Video.Planes; planes.Depth != 0 && !planes.RGB {
		span := map[bool]string{false: "tv", true: "pc"}[planes.FullRange]
		colours += fmt.Sprintf(":out_color_matrix=%s:in_range=%s:out_range=%[2]s", v.Video.Matrix, span) // the samples stay as they are
	}
	filters := fmt.Sprintf("setpts=PTS-(%f)/TB,tpad=stop=-1:stop_mode=clone,fps=%.9f:start_time=%f,setpts=PTS-STARTPTS,"+
		"scale=%d:%d:%s:flags=bicubic+accurate_rnd+full_chroma_int", v.Video.Start, v.Video.Rate, at, v.Width, v.Height, colours)
	return slices.Concat(args, videoInput(v.Path), []string{"-map", "0:V:0", "-vf", filters})
}

func (v *videoReader) close() {
	if v.pipe != nil {
		_ = v.pipe.stop() // it was killed
		v.pipe = nil
	}
}
