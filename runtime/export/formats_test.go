package export

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"maps"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/x448/float16"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/media"
)

// runTool runs ffmpeg or ffprobe, which must succeed and report no error, and returns its standard output.
func runTool(t *testing.T, program, args string, more ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(program, append(strings.Fields("-v error "+args), more...)...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%s %s: %v\n%s", program, args, err, &stderr)
	}
	return out
}

func probe(t *testing.T, path, entries string) string {
	t.Helper()
	report := runTool(t, "ffprobe", "-count_packets -of csv=p=0 -show_entries stream="+entries, "file:"+path)
	return strings.Join(strings.Fields(string(report)), " ")
}

// expectCard decodes a file's first frame as its tags say, and compares the middle of each quarter and
// the last pixel with the card. The tolerance is in steps of 8 bits.
func expectCard(t *testing.T, input string, size image.Point, opaque bool, tolerance float64) {
	t.Helper()
	const firstFrame = " -frames:v 1 -sws_flags accurate_rnd+full_chroma_int -pix_fmt rgba64be -f rawvideo -"
	pix := runTool(t, "ffmpeg", input+firstFrame)
	places := []image.Point{{16, 16}, {48, 16}, {16, size.Y - 16}, {48, size.Y - 16}, size.Sub(image.Pt(1, 1))}
	for i, at := range places {
		want := cardColours[min(i, 3)]
		if opaque {
			want = [4]float64{want[0] * want[3], want[1] * want[3], want[2] * want[3], 1}
		}
		for c := range want {
			got := float64(binary.BigEndian.Uint16(pix[(at.Y*size.X+at.X)*8+c*2:])) / 257
			if math.Abs(got-want[c]*255) > tolerance {
				t.Errorf("channel %d at %v is %.2f, want %.2f", c, at, got, want[c]*255)
			}
		}
	}
}

func TestFormatsDecodeToThePicture(t *testing.T) {
	const tags = "tv,bt709,iec61966-2-1,bt709"
	for _, tt := range []struct {
		job       Job
		stream    string // codec, size, layout
		tags      string
		decoder   string
		opaque    bool
		tolerance float64
	}{
		{job: Job{Output: "8.png"}, stream: "png,65,131,rgba", tolerance: 2},
		{job: Job{Output: "8-opaque.png", Opaque: true}, stream: "png,65,131,rgb24", opaque: true, tolerance: 2},
		{job: Job{Output: "16.png", Depth: 16}, stream: "png,65,131,rgba64be", tolerance: 0.15},
		{
			job:    Job{Output: "16-opaque.png", Depth: 16, Opaque: true},
			stream: "png,65,131,rgb48be", opaque: true, tolerance: 0.15,
		},
		{job: Job{Output: "a.jpg"}, stream: "mjpeg,65,131,yuvj420p", opaque: true, tolerance: 3},
		{job: Job{Output: "a.gif", Opaque: true}, stream: "gif,65,131,bgra", opaque: true, tolerance: 1.5},
		{job: Job{Output: "a.mp4"}, stream: "h264,66,132,yuv420p", tags: tags, opaque: true, tolerance: 3},
		{
			job:    Job{Output: "a.webm"},
			stream: "vp9,65,131,yuv420p", tags: tags, decoder: "-c:v libvpx-vp9", tolerance: 3,
		},
		{job: Job{Output: "a.mov"}, stream: "prores,65,131,yuva444p12le", tags: tags, tolerance: 1.5},
		{job: Job{Output: "hap.mov", Format: "hap"}, stream: "hap,65,131,rgba", tolerance: 3},
		{
			job:    Job{Output: "hap-opaque.mov", Format: "hap", Opaque: true},
			stream: "hap,65,131,rgb0", opaque: true, tolerance: 3,
		},
	} {
		t.Run(tt.job.Output, func(t *testing.T) {
			base := newJob(t, "card()", 65, 131)
			job := tt.job
			job.Doc = base.Doc
			job.Catalog = base.Catalog
			job.FPS = 25
			job.Doc.Loop = 0.2
			mustRun(t, job, job.Output)
			frames := ",1"
			if f, _ := job.format(); f.Video {
				frames = ",5"
			}
			if got := probe(t, job.Output, "codec_name,width,height,pix_fmt,nb_read_packets"); got != tt.stream+frames {
				t.Fatalf("it is %s, want %s", got, tt.stream+frames)
			}
			if tt.tags != "" {
				got := probe(t, job.Output, "color_range,color_space,color_transfer,color_primaries")
				if got != tt.tags {
					t.Errorf("its colours are tagged %s, want %s", got, tt.tags)
				}
			}
			var size image.Point
			fields := strings.ReplaceAll(tt.stream, ",", " ")
			if _, err := fmt.Sscanf(fields, "%s %d %d", new(string), &size.X, &size.Y); err != nil {
				t.Fatal(err)
			}
			expectCard(t, tt.decoder+" -i "+job.Output, size, tt.opaque, tt.tolerance)
		})
	}
}

func TestEXRHoldsUnclippedLight(t *testing.T) {
	linear := func(x float64) float64 { return math.Pow((x+0.055)/1.055, 2.4) }
	// A block of one pixel cannot shrink, and so is stored as it is.
	for _, size := range []image.Point{{65, 131}, {1, 1}} {
		job := newJob(t, "card().gain(amount: 2)", size.X, size.Y)
		job.Doc.Tone = effects.Tone{Exposure: 1}
		mustRun(t, job, "a.exr")
		planes := make([]float32, 4*size.X*size.Y) // green, blue, red, alpha
		decoded := runTool(t, "ffmpeg", "-i a.exr -pix_fmt gbrapf32le -f rawvideo -")
		if _, err := binary.Decode(decoded, binary.LittleEndian, planes); err != nil {
			t.Fatal(err)
		}
		want := []float64{2 * linear(0.4), 2 * linear(0.2), 2 * linear(1.6), 1}
		if size.X == 1 {
			want = []float64{2, 2, 2, 1}
		}
		for c := range want {
			if got := float64(planes[c*size.X*size.Y]); math.Abs(got/want[c]-1) > 0.005 {
				t.Errorf("at %v, plane %d starts with %g, want %g", size, c, got, want[c])
			}
		}
		// The last pixel's blue is above its alpha of a half, which is raised to match.
		blue, alpha := float64(planes[2*size.X*size.Y-1]), float64(planes[len(planes)-1])
		if size.X > 1 && math.Abs(blue-1.6)+math.Abs(alpha-0.8) > 0.01 {
			t.Errorf("the last pixel has blue %g and alpha %g, want 1.6 and 0.8", blue, alpha)
		}
	}
}

func TestEXRReadsBackAsItWasDrawn(t *testing.T) {
	job := newJob(t, "card().gain(amount: 2)", 65, 131)
	mustRun(t, job, "a.exr")
	source, err := media.Probe(media.Request{Path: "a.exr"})
	if err != nil {
		t.Fatal(err)
	}
	parts, err := source.Decode()
	if err != nil {
		t.Fatal(err)
	}
	// The bottom row comes first. At its end blue is above the alpha of a half, which was raised to match.
	for texel, want := range map[int][4]float64{130 * 65: {1.6, 0.4, 0.2, 1}, 64: {0.2, 0.4, 0.8, 0.8}} {
		for c := range want {
			got := float16.Frombits(binary.LittleEndian.Uint16(parts[0][8*texel+2*c:])).Float32()
			if math.Abs(float64(got)-want[c]) > 0.002 {
				t.Errorf("channel %d of texel %d is %v, want %v", c, texel, got, want[c])
			}
		}
	}
}

func TestGIFFramesKeepTheirOwnColoursAndTheLoopItsLength(t *testing.T) {
	job := newJob(t, "counter()", 8, 8)
	job.Doc.Loop = 0.2
	job.FPS = 100
	mustRun(t, job, "a.gif")
	if got := probe(t, "a.gif", "duration,nb_read_packets"); got != "0.200000,10" {
		t.Errorf("seconds and frames are %s", got)
	}
	pix := runTool(t, "ffmpeg", "-i a.gif -pix_fmt rgb24 -f rawvideo -")
	if first, last := pix[0], pix[len(pix)-3]; first > 2 || last < 19 || last > 20 {
		t.Errorf("it counts from %d to %d, want about 1 to 20", first, last)
	}
}

func TestSoundFollowsTheFramesWhateverTheNames(t *testing.T) {
	job := newJob(t, "card()", 16, 16)
	const folder, sound = "-f pipe:$(touch x) 100%d", "-i concat:é;.wav"
	// The sound is a second of silence followed by a second of tone.
	runTool(t, "ffmpeg", "-f lavfi -i sine=d=1:r=48000 -af adelay=1000", "file:"+sound)
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	job.Audio = sound
	job.FPS = 4
	job.Frames = &Range{4, 11}
	for name, codec := range map[string]string{"-y%d.mp4": "aac", "a.webm": "opus", "a.mov": "pcm_s24le"} {
		path := folder + "/" + name
		mustRun(t, job, path)
		if got := probe(t, path, "codec_name"); !strings.HasSuffix(got, " "+codec) {
			t.Errorf("%s has %s", name, got)
		}
		samples := runTool(t, "ffmpeg", "-i", "file:"+path, "-ar", "8000", "-f", "u8", "-")
		if len(samples) < 15900 || len(samples) > 16200 ||
			slices.Max(samples[100:400]) < 138 || slices.Max(samples[8400:]) > 129 {
			t.Errorf("%s has %d samples, want 8000 of tone and 8000 of silence", name, len(samples))
		}
	}
	job.Doc.Audio = graph.Folder{}.Absolute(sound)
	job.Audio = ""
	for mute, want := range map[bool]string{false: "h264 aac", true: "h264"} {
		job.Mute = mute
		mustRun(t, job, folder+"/own.mp4")
		if got := probe(t, folder+"/own.mp4", "codec_name"); got != want {
			t.Errorf("with the document's sound, and Mute %v, it has %s", mute, got)
		}
	}
	if got := slices.Sorted(maps.Keys(files(t))); !slices.Equal(got, []string{folder, sound}) {
		t.Errorf("the folder has %q", got)
	}
}

func TestSoundDrivesEveryShardAlike(t *testing.T) {
	job := newJob(t, "fill(color: [0.1, 0, 0, 1]).gain(amount: audio(band: audioBand.vol)).echo()", 1, 1)
	runTool(t, "ffmpeg", "-f lavfi -i sine=d=1 -af volume=6,adelay=500 a.wav")
	var whole, shard bytes.Buffer
	job.Audio = "a.wav"
	job.FPS = 4
	job.Stream = &whole
	job.Frames = &Range{0, 7}
	mustRun(t, job, "")
	job.Stream = &shard
	job.Frames = &Range{5, 7}
	mustRun(t, job, "")
	if pix := whole.Bytes(); pix[0] != 0 || pix[7*4] == 0 || !bytes.Equal(shard.Bytes(), pix[5*4:]) {
		t.Errorf("the whole is %v, and its end alone is %v", pix, shard.Bytes())
	}
}

func TestVideoShardsJoinIntoTheWhole(t *testing.T) {
	job := newJob(t, "counter().add(tex: ramp())", 16, 16)
	for name, frames := range map[string]Range{"whole.mov": {0, 5}, "a.mov": {0, 1}, "b.mov": {2, 5}} {
		job.Frames = &frames
		mustRun(t, job, name)
	}
	writeFile(t, "list.txt", "file a.mov\nfile b.mov\n")
	runTool(t, "ffmpeg", "-f concat -i list.txt -c copy -bsf:v setts=ts=N/60/TB joined.mov")
	whole := runTool(t, "ffmpeg", "-i whole.mov -f framemd5 -")
	joined := runTool(t, "ffmpeg", "-i joined.mov -f framemd5 -")
	if !bytes.Equal(whole, joined) {
		t.Errorf("the whole is\n%s\nand the shards are\n%s", whole, joined)
	}
}
