package encode

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"

	"github.com/weft/weft/runtime/media"
)

// audioCodec is how a video's sound is written.
type audioCodec struct {
	options string // separated by spaces
	layouts string // the channel layouts that it has and that players know, separated by bars. "" allows any.
}

var (
	aac  = audioCodec{"-c:a aac -b:a 256k", "mono|stereo|3.0|4.0|5.0|5.1|7.1"}
	opus = audioCodec{"-c:a libopus -b:a 192k", "mono|stereo|3.0|quad|5.0|5.1|6.1|7.1"}
	pcm  = audioCodec{"-c:a pcm_s24le", ""}
)

// audioStream is what ffprobe reports of a file's first sound.
type audioStream struct {
	Channels int    `json:"channels"`
	Layout   string `json:"channel_layout"` // such as "5.1(side)" or "2 channels (FL+FC)"; "" if the file gives none
}

func audioInput(path string) []string {
	return []string{"-protocol_whitelist", "file", "-i", "file:" + path}
}

func probeAudio(ctx context.Context, path string) (audioStream, error) {
	args := strings.Fields("-v error -select_streams a:0 -show_entries stream=channels,channel_layout -of json")
	cmd := exec.CommandContext(ctx, "ffprobe", append(args, audioInput(path)...)...)
	var log media.FFmpegLog
	cmd.Stderr = &log
	text, err := cmd.Output()
	var report struct{ Streams []audioStream }
	if err == nil {
		err = json.Unmarshal(text, &report)
	}
	switch {
	case err != nil:
		return audioStream{}, fmt.Errorf("cannot read the sound of %s: %s", path, cmp.Or(log.Reason(), err.Error()))
	case len(report.Streams) == 0:
		return audioStream{}, fmt.Errorf("%s has no sound", path)
	}
	return report.Streams[0], nil
}

// remix returns the filters, each followed by a comma, that bring a sound to a layout that the codec has.
func (c audioCodec) remix(s audioStream) string {
	switch {
	case c.layouts == "":
		return ""
	case strings.HasPrefix(s.Layout, "ambisonic"):
		return "pan=mono|c0=c0," // The first ambisonic channel is omnidirectional.
	case s.hasStandardLayout():
		return "aformat=channel_layouts=" + c.layouts + "," // ffmpeg picks the nearest layout, and mixes to it.
	}
	return s.toStereo() + ","
}

// hasStandardLayout reports whether ffmpeg knows where every channel belongs. If a file gives no layout, ffmpeg assumes
// the usual one for up to eight channels. But it takes the last of three channels for a subwoofer, and would drop it.
func (s audioStream) hasStandardLayout() bool {
	if s.Layout == "" || s.Layout == "unknown" {
		return s.Channels <= 8 && s.Channels != 3
	}
	return !strings.Contains(s.Layout, "channels")
}

// toStereo returns a filter that mixes every channel into two, and cannot clip. A channel goes to the side that its
// name ends with, or else to both. Channels with no names go left and right in turn.
func (s audioStream) toStereo() string {
	_, list, _ := strings.Cut(strings.TrimSuffix(s.Layout, ")"), "(")
	names := strings.Split(list, "+")
	var left, right []string
	for i := range s.Channels {
		name := [2]string{"L", "R"}[i%2]
		if list != "" && len(names) == s.Channels {
			name = names[i]
		}
		if !strings.HasSuffix(name, "R") || s.Channels == 1 {
			left = append(left, fmt.Sprint("c", i))
		}
		if !strings.HasSuffix(name, "L") || s.Channels == 1 {
			right = append(right, fmt.Sprint("c", i))
		}
	}
	mix := func(channels []string) string { return cmp.Or(strings.Join(channels, "+"), "0*c0") }
	return "pan=stereo|c0<" + mix(left) + "|c1<" + mix(right)
}
