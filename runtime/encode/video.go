package encode

import (
	"fmt"
	"image"
	"strconv"
	"strings"
)

// Codec is a kind of video file.
type Codec uint8

// The codecs.
const (
	GIF Codec = iota + 1
	H264
	VP9
	ProRes
	HAP
)

// Encoder returns the name of ffmpeg's encoder for the codec. Some builds lack one.
func (c Codec) Encoder() string {
	return [...]string{GIF: "gif", H264: "libx264", VP9: "libvpx-vp9", ProRes: "prores_ks", HAP: "hap"}[c]
}

// MaxGIFRate is the most frames a second that browsers play in a GIF. They slow a faster one to ten.
const MaxGIFRate = 50

// hapBlock is the side of the squares that HAP is coded in.
const hapBlock = 4

// Video describes a video to be written from RGBA frames in sRGB, with straight alpha.
type Video struct {
	Codec   Codec
	Size    image.Point
	Depth   int // bits in a channel of the frames given: 8, or 16 with the high byte first
	FPS     float64
	Opaque  bool
	Quality int // from 1 to 100, for H264 and VP9

	Audio           string  // if set, the file whose sound goes with it
	Start, Duration float64 // the part of that sound to use, in seconds. Silence follows the end of the file.
}

// codecSettings is what ffmpeg is told for a codec.
type codecSettings struct {
	muxer   string
	audio   audioCodec
	filters string
	options string // separated by spaces
}

func (v Video) codecSettings() codecSettings {
	alpha := "a"
	if v.Opaque {
		alpha = ""
	}
	switch v.Codec {
	case GIF:
		return codecSettings{muxer: "gif", filters: v.gifFilters(), options: "-gifflags 0 -loop 0"}
	case H264:
		crf := 51 - v.Quality*44/100
		return codecSettings{
			muxer:   "mp4",
			audio:   aac,
			filters: v.padded(2) + toYUV("yuv420p"),
			options: fmt.Sprintf("-preset fast -crf %d -movflags +faststart+write_colr %s", crf, yuvTags),
		}
	case VP9:
		crf := 63 - v.Quality*55/100
		return codecSettings{
			muxer:   "webm",
			audio:   opus,
			filters: toYUV("yuv" + alpha + "420p"),
			options: fmt.Sprintf("-b:v 0 -crf %d -cpu-used 4 -row-mt 1 -auto-alt-ref 0 %s", crf, yuvTags),
		}
	case ProRes:
		return codecSettings{
			muxer:   "mov",
			audio:   pcm,
			filters: toYUV("yuv" + alpha + "444p10le"),
			options: "-profile:v 4444 -vendor apl0 -movflags +write_colr " + yuvTags,
		}
	}
	kind := "hap_alpha"
	if v.Opaque {
		kind = "hap_q"
	}
	return codecSettings{
		muxer:   "mov",
		audio:   pcm,
		filters: v.padded(hapBlock) + "format=rgba",
		options: "-format " + kind,
	}
}

// gifFilters gives each frame a palette of its own, since one for the whole video would hold every frame in memory.
// A pixel is transparent if its alpha is under a half.
func (v Video) gifFilters() string {
	return fmt.Sprintf("fps=%s,split[a][b];[a]palettegen=stats_mode=single:reserve_transparent=%t[p];"+
		"[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4:alpha_threshold=128",
		decimal(min(v.FPS, MaxGIFRate)), !v.Opaque)
}

// yuvTags declares that the pixels are sRGB. By default, ffmpeg converts with the BT.601 matrix and does not say so,
// and players then assume the BT.709 matrix.
const yuvTags = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"

// toYUV returns the filters that convert sRGB to a YUV pixel format. Without full_chroma_inp, the last column of a
// picture with an odd width would take colour from the next row.
func toYUV(layout string) string {
	return "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp+bitexact," +
		"format=" + layout + ",setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
}

// padded returns filters that repeat the last column and row until each side is a multiple of step.
func (v Video) padded(step int) string {
	right, bottom := -v.Size.X&(step-1), -v.Size.Y&(step-1)
	if right+bottom == 0 {
		return ""
	}
	filters := fmt.Sprintf("format=gbrap,pad=iw+%d:ih+%d,", right, bottom)
	if right > v.Size.X || bottom > v.Size.Y {
		return filters // The padding stays black, because ffmpeg refuses to fill a border wider than the picture.
	}
	return filters + fmt.Sprintf("fillborders=right=%d:bottom=%d:mode=smear,", right, bottom)
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// arguments returns ffmpeg's command line. File names follow "file:", so none can be read as an option or a protocol.
// sound describes v.Audio, if that is set.
func (v Video) arguments(path string, sound audioStream) []string {
	settings := v.codecSettings()
	layout := "rgba"
	if v.Depth == 16 {
		layout = "rgba64be"
	}
	args := strings.Fields(fmt.Sprintf("-v error -nostdin -y -f rawvideo -pixel_format %s -video_size %dx%d",
		layout, v.Size.X, v.Size.Y))
	args = append(args, "-framerate", decimal(v.FPS), "-i", "pipe:0")
	if v.Audio != "" {
		trim := fmt.Sprintf("asetpts=N/SR/TB,apad,atrim=start=%s:duration=%s,asetpts=N/SR/TB",
			decimal(v.Start), decimal(v.Duration))
		args = append(args, audioInput(v.Audio)...)
		args = append(args, "-map", "0:v", "-map", "1:a:0", "-af", settings.audio.remix(sound)+trim)
		args = append(args, strings.Fields(settings.audio.options)...)
	}
	args = append(args, strings.Fields("-c:v "+v.Codec.Encoder()+" "+settings.options)...)
	args = append(args, strings.Fields("-map_metadata -1 -map_chapters -1 -fflags +bitexact -flags +bitexact")...)
	return append(args, "-vf", settings.filters+",setsar=1", "-f", settings.muxer, "file:"+path)
}
