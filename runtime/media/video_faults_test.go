package media

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// keeping returns an edit that keeps a share of a file.
func keeping(name string, share float64) func(func(string) []byte) []byte {
	return func(read func(string) []byte) []byte {
		file := read(name)
		// The length is odd, because a transport stream that is cut between two packets shows no sign of it.
		// Where the cut falls depends on the encoder, which gives other bytes on other processors.
		return file[:int(share*float64(len(file)))|1]
	}
}

func TestTruncatedVideoIsReported(t *testing.T) {
	const bulkySound = " -f lavfi -i anoisesrc=d=1.92:r=44100:seed=1,aformat=channel_layouts=stereo "
	for _, tt := range []struct {
		name, options string
		statesLength  bool
	}{
		{"clip.mkv", x264, true},
		{"clip.mp4", x264 + "-movflags faststart", true},
		{"clip.avi", mpeg4 + "-bf 0", true},
		{"clip.ts", x264, false},
		// These are mostly sound, so they are cut in a packet of that.
		{"clip.flv", bulkySound + "-t 1.92" + x264 + "-bf 0 -c:a pcm_s16le", false},
		{"clip.mov", bulkySound + x264 + "-c:a pcm_s16le -movflags frag_keyframe+empty_moov", false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			m := matrixClip{name: tt.name, steps: "COUNTER" + tt.options + " OUT", edit: keeping(tt.name, 0.7)}
			s := probeVideo(t, m.make(t))
			clip := play(t, s)
			if frame := clip.Await(Playhead{Seconds: 0.2}); counterShown(s, frame) != 5 {
				t.Errorf("what is left shows %d at frame 5 (%v)", counterShown(s, frame), frame.Err)
			}
			if warnings := clip.Warnings(); !strings.Contains(fmt.Sprint(warnings), "it is cut short") {
				t.Errorf("its warnings are %q", warnings)
			}
			if !tt.statesLength {
				return
			}
			missing := Playhead{Seconds: 1.85, Repeat: true}
			if err := clip.Await(missing).Err; !strings.Contains(fmt.Sprint(err), "to 1.92 s are missing") {
				t.Errorf("a frame that is missing gives %v", err)
			}
			if frame, _ := clip.Poll(missing); frame.Err != nil || frame.Texels == nil {
				t.Errorf("the live picture stops at a frame that is missing: %v", frame.Err)
			}
		})
	}
}

func TestLostDataPlaysOnWithAWarning(t *testing.T) {
	const transportPacket = 188
	for _, m := range []matrixClip{
		{name: "a packet is gone.ts", steps: "COUNTER" + x264 + "OUT", edit: func(read func(string) []byte) []byte {
			file := read("clip.ts")
			at := len(file) * 2 / 5 / transportPacket * transportPacket
			const continuesVideo = "\x47\x01\x00"
			for !bytes.HasPrefix(file[at:], []byte(continuesVideo)) {
				at += transportPacket
			}
			return slices.Delete(file, at, at+transportPacket)
		}},
		{name: "bytes are zero.mp4", steps: "COUNTER" + x264 + "OUT", edit: func(read func(string) []byte) []byte {
			file := read("clip.mp4")
			clear(file[len(file)*2/5:][:len(file)/20])
			return file
		}},
	} {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			s := probeVideo(t, m.make(t))
			clip := play(t, s)
			for i := range counterLength {
				frame := clip.Await(Playhead{Seconds: float64(i) / 25})
				whole := i < 8 || i >= 36
				if frame.Err != nil || whole && counterShown(s, frame) != i {
					t.Fatalf("frame %d shows %d (%v)", i, counterShown(s, frame), frame.Err)
				}
			}
			if warnings := clip.Warnings(); !slices.Equal(warnings, []string{damageWarning}) {
				t.Errorf("its warnings are %q", warnings)
			}
		})
	}
}

func TestReplacedFileIsReported(t *testing.T) {
	for name, tt := range map[string]struct{ output, path, replaced string }{
		"video":     {mpeg4 + "a.mp4", "a.mp4", "a.mp4"},
		"animation": {" a.gif", "a.gif", "a.gif"},
		"sequence":  {" %d.png", "%d.png", "41.png"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			runFFmpeg(t, dir, counterInput(25)+tt.output, counterFrames())
			clip := play(t, probeVideo(t, filepath.Join(dir, tt.path)))
			if err := clip.Await(Playhead{SequenceRate: 25}).Err; err != nil {
				t.Fatal(err)
			}
			// A running ffmpeg still has the old file, so nothing fails to decode.
			replaced, next := filepath.Join(dir, tt.replaced), filepath.Join(dir, "next")
			writeFile(t, next, append(readFile(t, replaced), 0))
			if err := os.Rename(next, replaced); err != nil {
				t.Fatal(err)
			}
			later := Playhead{Seconds: 40.0 / 25, SequenceRate: 25}
			if err := clip.Await(later).Err; !errors.Is(err, errChanged) {
				t.Errorf("an export gets %v", err)
			}
			frame, _ := clip.Poll(later)
			if frame.Err != nil || !slices.Equal(clip.Warnings(), []string{errChanged.Error()}) {
				t.Errorf("the live picture gets %v, and the warnings %q", frame.Err, clip.Warnings())
			}
		})
	}
}

func TestFailureGivesItsCause(t *testing.T) {
	path := tempSource(t, "a: b.mp4", "\x00\x00\x00\x14ftypisom\x00\x00\x02\x00isom\x00\x00\x10\x00mdat")
	_, err := Probe(Request{Path: path})
	const want = "ffmpeg cannot read it (moov atom not found; Invalid data found when processing input)"
	if fmt.Sprint(err) != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestLogKeepsTheCauseAndNotWhatFollows(t *testing.T) {
	const written = "[swscaler @ 0x1] [warning] deprecated pixel format used\n" +
		"[swscaler @ 0x1] [error] Unsupported input (Operation not supported): fmt:yuv420p csp:ycgco\n" +
		"[vf#0:0 @ 0x2] [error] Error while filtering: Operation not supported\n" +
		"[vf#0:0 @ 0x2] [error] Task finished with error code: -95 (Operation not supported)\r\n" +
		"[out#0/rawvideo @ 0x3] [error] Nothing was written into output file"
	var log FFmpegLog
	for piece := range slices.Chunk([]byte(written), 7) {
		if _, err := log.Write(piece); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := log.Reason(), "Unsupported input (Operation not supported): fmt:yuv420p csp:ycgco"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
