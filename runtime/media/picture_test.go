//go:build !windows

package media

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The size of the gradient. It is no multiple of a block or a tile, and both halves of it are large enough to be one.
const gradientWidth, gradientHeight = 140, 70

// gradient is smooth, so that lossy formats keep it well, and no turn or mirror leaves it the same.
func gradient(withAlpha bool) *image.NRGBA {
	p := image.NewNRGBA(image.Rect(0, 0, gradientWidth, gradientHeight))
	for y := range gradientHeight {
		for x := range gradientWidth {
			c := color.NRGBA{uint8(60 + x), uint8(50 + 2*y), uint8(190 - x/2 - y), 255}
			if withAlpha {
				c.A = uint8(255 - x)
			}
			p.SetNRGBA(x, y, c)
		}
	}
	return p
}

// makeFile runs a script in a new folder, and returns the path of the one file that it calls out.*. The folder
// has rgb.png, rgba.png, p3.icc and srgb.icc, and the script may call `ff` for a quiet ffmpeg.
func makeFile(t *testing.T, script string) string {
	t.Helper()
	dir := t.TempDir()
	for name, contents := range map[string]string{
		"rgb.png": pngWith(gradient(false)), "rgba.png": pngWith(gradient(true)),
		"p3.icc": p3Profile, "srgb.icc": srgbProfile, "inks.icc": tableProfile("CMYK", 4),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(contents), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	runIn(t, dir, script)
	made, _ := filepath.Glob(filepath.Join(dir, "out.*")) // the pattern is sound
	if len(made) != 1 {
		t.Fatalf("%s made %q", script, made)
	}
	return made[0]
}

func runIn(t *testing.T, dir, script string) []byte {
	t.Helper()
	var said strings.Builder
	cmd := exec.Command("sh", "-ec", `ff() { ffmpeg -v error -nostdin "$@"; }; `+script)
	cmd.Dir, cmd.Stderr = dir, &said
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", script, err, &said)
	}
	return out
}

// pictureCase makes a file, and says what it must look like.
type pictureCase struct {
	name, script string
	want         string  // ImageMagick's arguments for the picture; "" for its own reading of the file
	tolerance    float64 // in levels of 255
}

func checkPictures(t *testing.T, cases []pictureCase) {
	for _, tt := range cases {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			path := makeFile(t, tt.script)
			if tt.want == "" {
				tt.want = filepath.Base(path) + " -colorspace sRGB"
			}
			want := runIn(t, filepath.Dir(path), "convert "+tt.want+" -depth 8 rgba:-")
			unnamed := strings.TrimSuffix(path, filepath.Ext(path)) // since the content alone must tell the format
			if err := os.Rename(path, unnamed); err != nil {
				t.Fatal(err)
			}
			if off := furthest(decodeLevels(t, unnamed), byteLevels(want)); off > tt.tolerance {
				t.Errorf("it is up to %.1f levels off", off)
			}
		})
	}
}

const (
	asGrey = "rgb.png -colorspace Gray"
	fromP3 = " -depth 16 -profile p3.icc -profile srgb.icc"
	cjpeg  = "convert rgb.png a.ppm; cjpeg -quality 98 -outfile out.jpg "
)

func TestJPEGs(t *testing.T) {
	checkPictures(t, []pictureCase{
		{"progressive", cjpeg + "-progressive a.ppm", "rgb.png", 4},
		{"arithmetic", cjpeg + "-arithmetic a.ppm", "rgb.png", 4},
		{"RGB", cjpeg + "-rgb a.ppm", "rgb.png", 2},
		{"grey", cjpeg + "-grayscale a.ppm", "", 0},
		{"restarts", cjpeg + "-restart 1B a.ppm", "rgb.png", 4},
		{"4:1:1", cjpeg + "-sample 4x1 a.ppm", "rgb.png", 5},
		{"4:4:0", cjpeg + "-sample 1x2 a.ppm", "rgb.png", 4},
		{"thirds", cjpeg + "-sample 3x2 a.ppm", "rgb.png", 6},
		{"unequal chroma", cjpeg + "-sample 2x2,2x1,1x1 a.ppm", "rgb.png", 4},
		{"ffmpeg's 4:2:2", "ff -i rgb.png -q:v 1 -pix_fmt yuvj422p out.jpg", "rgb.png", 6},
		{"YCCK", "convert rgb.png -colorspace CMYK -quality 100 out.jpg", "", 1},
		{"trailing data", cjpeg + "a.ppm; cat rgba.png >>out.jpg", "rgb.png", 4},
		{"no end marker", cjpeg + "a.ppm; truncate -s -2 out.jpg", "rgb.png", 4},
		{"progressive with no end marker", cjpeg + "-progressive a.ppm; truncate -s -9 out.jpg", "rgb.png", 5},
		{"slightly short", cjpeg + "a.ppm; truncate -s -40 out.jpg", "", 0},
		{"flat grey with no end marker", "convert -size 64x64 xc:#808080 out.jpg; truncate -s -2 out.jpg", "", 0},
		{
			"stray bytes",
			cjpeg + "a.ppm; { head -c 20 out.jpg; echo hi; tail -c +21 out.jpg; } >b; mv b out.jpg", "rgb.png", 4,
		},
	})
}

func TestTIFFs(t *testing.T) {
	const float = " -define quantum:format=floating-point -compress zip -define tiff:predictor=3 "
	checkPictures(t, []pictureCase{
		{"grey with alpha", "convert rgba.png -colorspace Gray out.tif", "", 0},
		{"16-bit grey with alpha", "convert rgba.png -colorspace Gray -depth 16 out.tif", "", 1.2},
		{"4-bit grey", "convert " + asGrey + " -depth 4 out.tif", "", 0},
		{"fax", "convert rgb.png -monochrome -compress Group4 out.tif", "", 0},
		{"palette", "convert rgb.png -colors 16 -type Palette out.tif", "", 1},
		{"12 bits", "convert rgb.png -depth 12 out.tif", "rgb.png", 0.5},
		{"16 bits, high byte first", "convert rgba.png -depth 16 -define tiff:endian=msb out.tif", "rgba.png", 0.1},
		{"32 bits", "convert rgb.png -depth 32 out.tif", "rgb.png", 0.1},
		{"half floats", "convert rgba.png -depth 16" + float + "out.tif", "rgba.png", 0.5},
		{"floats", "convert rgba.png -depth 32" + float + "out.tif", "rgba.png", 0.1},
		{"doubles of grey", "convert " + asGrey + " -depth 64" + float + "out.tif", asGrey, 1.2},
		{
			"floats with a profile",
			"convert rgb.png -profile p3.icc -depth 32" + float + "out.tif", "rgb.png" + fromP3, 1.5,
		},
		{"CMYK", "convert rgb.png -colorspace CMYK out.tif", "rgb.png", 2},
		{"16-bit CMYK with alpha", "convert rgba.png -depth 16 -colorspace CMYK out.tif", "rgba.png", 1},
		{
			"CMYK with alpha and a profile", "convert rgba.png -colorspace CMYK -profile inks.icc out.tif",
			"out.tif -depth 16 -profile srgb.icc", 2,
		},
		{"tiles", "convert rgba.png -define tiff:tile-geometry=32x48 -compress lzw out.tif", "rgba.png", 0},
		{"planes", "convert rgba.png -interlace plane -define tiff:rows-per-strip=9 out.tif", "rgba.png", 0},
		{"tiled planes", "convert rgb.png a.tif; tiffcp -p separate -t -w 48 -l 16 a.tif out.tif", "rgb.png", 0},
		{"JPEG of RGB", "convert rgb.png -compress jpeg -quality 98 out.tif", "rgb.png", 3},
		{"JPEG of YCbCr", "convert rgb.png a.tif; tiffcp -c jpeg:98 -r 32 a.tif out.tif", "rgb.png", 4},
		{"YCbCr", "ff -i rgb.png -pix_fmt yuv420p out.tif", "rgb.png", 6},
		{"Lab", "convert rgb.png -colorspace Lab out.tif", "rgb.png", 12},
		{"BigTIFF", "convert rgba.png -compress zstd TIFF64:out.tif", "rgba.png", 0},
		{"associated alpha", "convert rgba.png -depth 16 -define tiff:alpha=associated out.tif", "rgba.png", 0.2},
		{"an extra channel", "convert rgba.png -define tiff:alpha=unspecified out.tif", "rgb.png", 0},
		{"turned", "convert rgb.png -orient RightTop out.tif", "rgb.png -rotate 90", 0},
	})
}

// patch returns a command that overwrites bytes, which are written as printf takes them.
func patch(file string, at int, bytes string) string {
	return fmt.Sprintf("; printf '%s' | dd of=%s bs=1 seek=%d conv=notrunc", bytes, file, at)
}

func TestBMPs(t *testing.T) {
	checkPictures(t, []pictureCase{
		{"1 bit", "convert rgb.png -monochrome out.bmp", "", 0},
		{"4 bits", "convert rgb.png -colors 16 -type Palette -compress none BMP3:out.bmp", "", 0},
		{"runs", "convert rgb.png -colors 200 -type Palette -compress RLE BMP3:out.bmp", "", 0},
		{"555", "ff -i rgb.png -pix_fmt rgb555le -sws_dither none out.bmp", "rgb.png", 12},
		{"565", "convert rgb.png -define bmp:subtype=RGB565 out.bmp", "", 1},
		{"4444", "convert rgba.png -define bmp:subtype=ARGB4444 out.bmp", "rgba.png", 17},
		{"OS/2", "convert rgb.png BMP2:out.bmp", "rgb.png", 0},
		{"32 bits with no alpha", "ff -i rgba.png out.bmp", "rgb.png", 0},
		{"alpha", "convert rgba.png out.bmp", "rgba.png", 0},
		{"alpha with no bit fields", "convert rgba.png out.bmp" + patch("out.bmp", 30, `\0`), "rgba.png", 0},
		{
			"alpha bit fields", "convert rgba.png out.bmp" + patch("out.bmp", 30, `\6`) + patch("out.bmp", 14, `\50`),
			"rgba.png", 0,
		},
	})
}

func TestTGAs(t *testing.T) {
	const descriptorAt = 17
	checkPictures(t, []pictureCase{
		{"24 bits", "ff -i rgb.png -rle 0 out.tga", "rgb.png", 0},
		{"runs with alpha", "convert rgba.png -scale 400% a.png; ff -i a.png out.tga", "a.png", 0},
		{"grey", "convert " + asGrey + " a.png; ff -i a.png -pix_fmt gray out.tga", "a.png", 0},
		{"16 bits", "ff -i rgb.png -pix_fmt rgb555le -sws_dither none out.tga", "rgb.png", 12},
		{"colour map", "convert rgb.png -colors 99 PNG8:a.png; ff -i a.png out.tga", "a.png", 0},
		{"bottom row first", "ff -i rgb.png out.tga" + patch("out.tga", descriptorAt, `\0`), "rgb.png -flip", 0},
		{"right column first", "ff -i rgb.png out.tga" + patch("out.tga", descriptorAt, `\60`), "rgb.png -flop", 0},
		{"undeclared alpha", "ff -i rgba.png out.tga" + patch("out.tga", descriptorAt, `\40`), "rgba.png", 0},
		{
			"an unused byte", "ff -i rgba.png -vf lutrgb=a=0 out.tga" + patch("out.tga", descriptorAt, `\40`),
			"rgb.png", 0,
		},
	})
}

const (
	avifenc = "avifenc --speed 10 --min 0 --max 0 "
	heifEnc = "heif-enc -q 95 -p preset=ultrafast -o out.heic "

	// turnHEIC replaces a property that a decoder can do without by a quarter turn clockwise.
	turnHEIC = `; LC_ALL=C sed -i 's/pixi\x00/irot\x03/' out.heic`
)

func TestAVIFsAndHEICs(t *testing.T) {
	checkPictures(t, []pictureCase{
		{"lossless", "avifenc --speed 10 --lossless rgba.png out.avif", "rgba.png", 1},
		{"4:2:0 with alpha", avifenc + "-y 420 rgba.png out.avif", "rgba.png", 5},
		{"BT.709 in video range", avifenc + "--cicp 1/13/1 -r limited rgb.png out.avif", "rgb.png", 4},
		{"10 bits", avifenc + "-d 10 rgba.png out.avif", "rgba.png", 3},
		{"12 bits of 4:2:2", avifenc + "-d 12 -y 422 rgb.png out.avif", "rgb.png", 3},
		{
			"grey in video range",
			"convert " + asGrey + " a.png; " + avifenc + "-y 400 -r limited a.png out.avif", asGrey, 3,
		},
		{"premultiplied", avifenc + "-d 10 --premultiply rgba.png out.avif", "rgba.png", 5},
		{"turned with alpha", avifenc + "--irot 1 rgba.png out.avif", "rgba.png -rotate 270", 4},
		{"mirrored", avifenc + "--imir 0 rgb.png out.avif", "rgb.png -flip", 4},
		{"mirrored with alpha", avifenc + "--imir 0 --irot 3 rgba.png out.avif", "rgba.png -rotate 90 -flip", 4},
		{"mirrored sideways", avifenc + "--imir 1 --irot 1 rgba.png out.avif", "rgba.png -rotate 270 -flop", 4},
		{"a turned grid", avifenc + "--grid 2x1 --irot 3 rgb.png out.avif", "rgb.png -rotate 90", 4},
		{"a grid of 10 bits with alpha", avifenc + "--grid 2x1 -d 10 rgba.png out.avif", "rgba.png", 4},
		{"a grid of BT.709", avifenc + "--grid 2x1 --cicp 1/13/1 -r limited rgb.png out.avif", "rgb.png", 4},
		{"codes", avifenc + "-d 10 --cicp 12/13/6 rgb.png out.avif", "rgb.png" + fromP3, 8},
		{"a profile", avifenc + "-d 10 --icc p3.icc rgb.png out.avif", "rgb.png" + fromP3, 8},
		{"ffmpeg's", "ff -i rgb.png -cpu-used 8 -crf 1 -pix_fmt yuv420p out.avif", "rgb.png", 6},
		{"animated", avifenc + "rgb.png rgb.png out.avif", "rgb.png", 4},
		{"HEIC with alpha", heifEnc + "rgba.png", "rgba.png", 6},
		{"a turned HEIC", heifEnc + "rgb.png" + turnHEIC, "rgb.png -rotate 90", 6},
		{"HEIC of an odd size", "convert rgb.png -crop 67x33+0+0 PNG24:a.png; " + heifEnc + "a.png", "a.png", 6},
		{"HEIC of 10 bits", "convert rgb.png PNG48:a.png; " + heifEnc + "-b 10 a.png", "rgb.png", 5},
		{"HEIC with a profile", "convert rgb.png -profile p3.icc a.png; " + heifEnc + "a.png", "rgb.png" + fromP3, 12},
	})
}

func TestWebPs(t *testing.T) {
	checkPictures(t, []pictureCase{
		{"lossy", "convert rgb.png -crop 67x33+0+0 -quality 60 out.webp", "", 2},
		{"lossy with alpha", "convert rgba.png -quality 60 out.webp", "", 2},
		{"lossless", "convert rgba.png -define webp:lossless=true out.webp", "rgba.png", 0},
	})
}

// Red rises by 5 and green falls from each pixel to the next, so that luma holds still. Repeated chroma makes stairs,
// with steps of 0 and 10.
func TestChromaIsSmooth(t *testing.T) {
	const ramp = `convert -size 16x16 xc: -channel R -fx '(50+5*(i+j))/255' -channel G -fx '(170-2.55*(i+j))/255' ` +
		`-channel B -fx 0.5 +channel -background gray -extent 64x64 PNG24:a.png; `
	for name, script := range map[string]string{
		"JPEG": "convert a.png -quality 100 -sampling-factor 2x2 out.jpg",
		"WebP": "convert a.png -quality 99 out.webp",
		"AVIF": avifenc + "-y 420 a.png out.avif",
		"HEIC": heifEnc + "-L a.png",
	} {
		got := decodeLevels(t, makeFile(t, ramp+script))
		var off float64
		for _, step := range []int{4, 4 * 64} {
			for i := range 64 {
				at := 4 * ((4+i/8)*64 + 4 + i%8)
				off += math.Abs(got[at+step]-got[at]-5) / 128
			}
		}
		if off > 1.5 {
			t.Errorf("%s: the steps of red are on average %.1f from 5", name, off)
		}
	}
}

func decodeError(path string) error {
	s, err := Probe(Request{Path: path})
	if err == nil {
		_, err = s.Decode()
	}
	return err
}

var oneOfEachFormat = []string{
	cjpeg + "a.ppm", cjpeg + "-progressive a.ppm", cjpeg + "-arithmetic a.ppm", "ff -i rgb.png out.exr",
	"ff -i rgb.png out.tga", "convert rgb.png out.bmp", "convert rgb.png out.tif", "convert rgb.png out.webp",
	avifenc + "rgb.png out.avif", heifEnc + "rgb.png", "convert rgb.png -colors 99 -compress RLE BMP3:out.bmp",
}

func TestCutPicturesAreRefused(t *testing.T) {
	for _, script := range oneOfEachFormat {
		whole, err := os.ReadFile(makeFile(t, script))
		if err != nil {
			t.Fatal(err)
		}
		for _, cut := range [][]byte{whole[:30], whole[:len(whole)/2]} {
			path := tempSource(t, "cut", string(cut))
			if err := decodeError(path); err == nil || strings.Contains(err.Error(), path) {
				t.Errorf("%d of the %d bytes from %q gave %v", len(cut), len(whole), script, err)
			}
		}
	}
}

func TestUnknownFormatListsTheKnown(t *testing.T) {
	const want = "it is not a PNG, JPEG, WebP, AVIF, HEIC, GIF, TIFF, OpenEXR, HDR, TGA or BMP picture"
	for _, contents := range []string{"", "8BPS\x00\x01", "<svg/>", "\x00\x00\x00\x10ftypisom\x00\x00\x02\x00"} {
		if err := decodeError(tempSource(t, "a.tga", contents)); fmt.Sprint(err) != want {
			t.Errorf("%q gave %v", contents, err)
		}
	}
}

func TestOversizedPicturesAreRefusedByTheirHeaders(t *testing.T) {
	for _, name := range []string{"jpg", "tif", "tga", "bmp", "exr"} {
		_, err := Probe(Request{Path: makeFile(t, "ff -f lavfi -i color=s=16386x2 -frames:v 1 out."+name)})
		if !strings.HasPrefix(fmt.Sprint(err), "it is 16386x2, and the limits are") {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestFloatTIFFKeepsValuesAboveOne(t *testing.T) {
	const floats = `printf '\0\0\40\100\0\0\0\77\0\0\0\0' >raw; raw2tiff -w 1 -l 1 -b 3 -d float -p rgb -M raw out.tif`
	if got := decodeLevels(t, makeFile(t, floats)); !slices.Equal(got, []float64{2.5 * 255, 0.5 * 255, 0, 255}) {
		t.Errorf("its levels are %v", got)
	}
}
