package media

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kovidgoyal/imaging/apng"

	"github.com/weft/weft/effects"
)

// testPatch is a frame of an animation that is one row high. Each letter is a key of inks.
type testPatch struct {
	x          int
	letters    string
	hundredths int // of a second
	blends     bool
	disposal   disposal
}

var inks = map[rune]color.NRGBA{
	'.': {}, 'R': {255, 0, 0, 255}, 'G': {0, 255, 0, 255}, 'B': {0, 0, 255, 255},
	'b': {0, 0, 255, 102},   // blue that lets light through
	'P': {153, 0, 102, 255}, // that blue over red
}

func (p testPatch) picture() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, len(p.letters), 1))
	for x, letter := range p.letters {
		picture.SetNRGBA(x, 0, inks[letter])
	}
	return picture
}

func lettersOf(s Source, texels []byte) (letters string) {
	for pixel := range slices.Chunk(levels(s, texels), 4) {
		found := '?'
		for letter, ink := range inks {
			if furthest(pixel, []float64{float64(ink.R), float64(ink.G), float64(ink.B), float64(ink.A)}) <= 1 {
				found = letter
			}
		}
		if pixel[3] == 0 {
			found = '.'
		}
		letters += string(found)
	}
	return letters
}

// animationWriters make a file of each format. The first patch gives its size.
var animationWriters = map[string]func(*testing.T, []testPatch) []byte{".gif": gifOf, ".png": apngOf, ".webp": webpOf}

func gifOf(t *testing.T, patches []testPatch) []byte {
	palette := color.Palette{inks['R'], inks['G'], inks['B'], inks['.']}
	g := gif.GIF{Config: image.Config{ColorModel: palette, Width: len(patches[0].letters), Height: 1}}
	for _, p := range patches {
		picture := image.NewPaletted(image.Rect(p.x, 0, p.x+len(p.letters), 1), palette)
		draw.Draw(picture, picture.Rect, p.picture(), image.Point{}, draw.Src)
		g.Image = append(g.Image, picture)
		g.Delay = append(g.Delay, p.hundredths)
		g.Disposal = append(g.Disposal, gif.DisposalNone+byte(p.disposal))
	}
	var file bytes.Buffer
	if err := gif.EncodeAll(&file, &g); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// apngOf puts a picture before the animation, for programs that cannot play it.
func apngOf(t *testing.T, patches []testPatch) []byte {
	still := testPatch{letters: strings.Repeat("b", len(patches[0].letters))}
	a := apng.APNG{Frames: []apng.Frame{{Image: still.picture(), IsDefault: true}}}
	for _, p := range patches {
		frame := apng.Frame{Image: p.picture(), XOffset: p.x, DisposeOp: byte(p.disposal)}
		frame.DelayNumerator = uint16(p.hundredths)
		if p.blends {
			frame.BlendOp = apng.BLEND_OP_OVER
		}
		a.Frames = append(a.Frames, frame)
	}
	var file bytes.Buffer
	if err := apng.Encode(&file, a); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func webpOf(t *testing.T, patches []testPatch) []byte {
	const animatedWithAlpha, whiteBackground = 0x12, "\xff\xff\xff\xff\x00\x00"
	header := []byte{animatedWithAlpha, 0, 0, 0, byte(len(patches[0].letters) - 1), 0, 0, 0, 0, 0}
	body := slices.Concat([]byte("WEBP"), riffChunk("VP8X", header), riffChunk("ANIM", []byte(whiteBackground)))
	dir := t.TempDir()
	for _, p := range patches {
		input := fmt.Sprintf("-f rawvideo -pix_fmt rgba -s %dx1 -i -", len(p.letters))
		runFFmpeg(t, dir, input+" -c:v libwebp -lossless 1 a.webp", p.picture().Pix)
		chunk := readFile(t, filepath.Join(dir, "a.webp"))[len("RIFFsizeWEBP"):]
		flags := byte(p.disposal)
		if !p.blends {
			flags |= 2
		}
		frame := []byte{0: byte(p.x / 2), 6: byte(len(p.letters) - 1), 12: byte(10 * p.hundredths), 15: flags}
		body = append(body, riffChunk("ANMF", append(frame, chunk...))...)
	}
	return riffChunk("RIFF", body)
}

func TestAnimationsPlayAsInBrowsers(t *testing.T) {
	for _, tt := range []struct {
		name, formats string
		patches       []testPatch
		want          string // every 50 ms
	}{
		{
			"disposal to transparent, and tiny delays", ".gif .png .webp",
			[]testPatch{{0, "RRR.", 5, true, keepFrame}, {2, "G", 1, true, clearFrame}, {0, ".B", 0, true, keepFrame}},
			"RRR. RRG. RRG. RB.. RB.. RRR.",
		},
		{
			"disposal to the previous picture", ".gif .png",
			[]testPatch{
				{0, "RRRR", 5, true, keepFrame}, {0, "GG", 5, true, restorePrevious},
				{1, "B", 5, true, restorePrevious}, {3, "G", 5, true, keepFrame},
			},
			"RRRR GGRR RBRR RRRG RRRR",
		},
		{
			"blending and replacing", ".png .webp",
			[]testPatch{
				{0, "R.RR", 5, false, keepFrame}, {0, "bb", 15, true, keepFrame}, {2, "b.", 5, false, keepFrame},
			},
			"R.RR PbRR PbRR PbRR Pbb. R.RR",
		},
	} {
		for format := range strings.FieldsSeq(tt.formats) {
			t.Run(tt.name+format, func(t *testing.T) {
				t.Parallel()
				s := probeVideo(t, tempSource(t, "a"+format, string(animationWriters[format](t, tt.patches))))
				clip, want := play(t, s), strings.Fields(tt.want)
				forwards := span(0, len(want)-1)
				backwards := slices.Clone(forwards)
				slices.Reverse(backwards)
				for _, i := range append(forwards, backwards...) {
					frame := clip.Await(Playhead{Seconds: float64(i) / 20, Repeat: true})
					if got := lettersOf(s, frame.Texels); got != want[i] {
						t.Errorf("at %d ms it shows %q (%v), want %q", 50*i, got, frame.Err, want[i])
					}
				}
				if warnings := clip.Warnings(); len(warnings) > 0 {
					t.Errorf("it warns that %q", warnings)
				}
			})
		}
	}
}

func TestAnimationFrameIsTheSameFromAnyStart(t *testing.T) {
	const width, count = 4, 100
	random := rand.New(rand.NewPCG(1, 2))
	patches := []testPatch{{letters: "RGBb", hundredths: 10}}
	for len(patches) < count {
		p := testPatch{x: random.IntN(2), hundredths: 10, blends: random.IntN(3) > 0}
		p.disposal = disposal(random.IntN(3))
		for range 2 + random.IntN(width-1-p.x) {
			p.letters += string("RGBb.."[random.IntN(6)])
		}
		patches = append(patches, p)
	}
	s := probeVideo(t, tempSource(t, "a.apng", string(apngOf(t, patches))))
	at := func(clip *Clip, i int) []byte { return clip.Await(Playhead{Seconds: float64(i) / 10}).Texels }
	inOrder, inAnyOrder := play(t, s), play(t, s)
	var played [][]byte
	for i := range count {
		played = append(played, at(inOrder, i))
	}
	for _, i := range append(random.Perm(count), random.Perm(count)...) {
		if got := at(inAnyOrder, i); got == nil || !bytes.Equal(got, played[i]) {
			t.Errorf("frame %d is %v, and %v when played in order", i, got, played[i])
		}
	}
}

func TestAnimationsFromFFmpegPlay(t *testing.T) {
	for _, m := range []matrixClip{
		{name: "a.gif", steps: "COUNTER OUT"},
		{name: "16 bits.png", steps: "COUNTER -pix_fmt rgb48be -f apng OUT"},
		{name: "palette.png", steps: "COUNTER -pix_fmt pal8 -f apng OUT"},
		{name: "lossy.webp", steps: "COUNTER -vf format=yuva420p,lutyuv=a=200 -c:v libwebp_anim OUT"},
		{name: "an MP4 with the name.gif", steps: "COUNTER" + mpeg4 + "-f mp4 OUT"},
	} {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			m.rate = 25
			m.want = span(0, counterLength-1)
			s := probeVideo(t, m.make(t))
			m.checkPlaying(t, s, play(t, s))
		})
	}
}

func TestInterlacedGIFRowsAreInOrder(t *testing.T) {
	patch := gifPatch{size: image.Pt(1, 11), interlaced: true}
	for stored, y := range []int{0, 8, 4, 2, 6, 10, 1, 3, 5, 7, 9} {
		if got := patch.storedRow(y); got != stored {
			t.Errorf("row %d is taken from %d, want %d", y, got, stored)
		}
	}
}

var threePatches = []testPatch{
	{0, "RG", 10, false, keepFrame}, {0, "GB", 10, false, keepFrame}, {0, "BR", 10, false, keepFrame},
}

func TestTruncatedAnimationPlaysWithAWarning(t *testing.T) {
	for format, cut := range map[string]int{".gif": 3, ".png": 20, ".webp": 3} {
		file := animationWriters[format](t, threePatches)
		s := probeVideo(t, tempSource(t, "a"+format, string(file[:len(file)-cut])))
		clip := play(t, s)
		last := lettersOf(s, clip.Await(Playhead{Seconds: 9}).Texels)
		want := []string{"it is cut short, and ends after 0.20 s"}
		if last != "GB" || !slices.Equal(clip.Warnings(), want) {
			t.Errorf("%s ends with %q, and warns %q", format, last, clip.Warnings())
		}
	}
}

func TestImageNodeShowsAStillOfAnAnimation(t *testing.T) {
	for format, want := range map[string]string{".gif": "RG", ".png": "bb", ".webp": "RG"} {
		path := tempSource(t, "a"+format, string(animationWriters[format](t, threePatches)))
		s, err := Probe(Request{Path: path, Accept: effects.PictureMedia, Plain: true})
		if err != nil || s.Moves() {
			t.Fatal(format, s, err)
		}
		if parts, err := s.Decode(); err != nil || lettersOf(s, parts[0]) != want {
			t.Errorf("%s gives %v and %v, want %s", format, parts, err, want)
		}
	}
}

func TestDamagedAnimationNeverPanics(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, format := range []string{".gif", ".png", ".webp"} {
		whole := animationWriters[format](t, threePatches)
		played := 0
		for range 200 {
			file := slices.Clone(whole)
			file[random.IntN(len(file))] = byte(random.IntN(256))
			s, err := Probe(Request{Path: tempSource(t, "a"+format, string(file)), Accept: effects.VideoMedia})
			if err != nil || s.Kind != AnimationSource || s.Width*s.Height > 1<<16 {
				continue
			}
			clip := s.Play()
			if clip.Await(Playhead{Seconds: 1e6}).Err == nil {
				played++
			}
			clip.Close()
		}
		if played < 100 {
			t.Errorf("only %d of 200 damaged %s files play", played, format)
		}
	}
}
