package media

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/x448/float16"

	"github.com/weft/weft/runtime/media/colour"
)

func words(numbers ...int) (text string) {
	for _, n := range numbers {
		text += string(binary.BigEndian.AppendUint32(nil, uint32(n)))
	}
	return text
}

func fixedPoint(numbers ...float64) (text string) {
	for _, x := range numbers {
		text += words(int(math.Round(x * 65536)))
	}
	return text
}

// profile makes an ICC profile of version 2. kind is its class, its model and its connection space.
// Each tag starts with its name.
func profile(kind string, tags ...string) string {
	at, table, data := 132+12*len(tags), words(len(tags)), ""
	for _, tag := range tags {
		table, data = table+tag[:4]+words(at+len(data), len(tag)-4), data+tag[4:]+"\x00\x00\x00"[:-len(tag)&3]
	}
	return words(at+len(data), 0, 0x02400000) + kind + words(0, 0, 0) + "acsp" + words(0, 0, 0, 0, 0, 0, 0) +
		fixedPoint(0.9642, 1, 0.8249) + string(make([]byte, 48)) + table + data
}

func gammaCurve(gamma float64) string { return "para" + words(0, 0) + fixedPoint(gamma) }

var srgbCurve = "para" + words(0, 3<<16) + fixedPoint(2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045)

// matrixProfile takes the XYZ of red, green and blue under D50.
func matrixProfile(curve string, xyz ...float64) string {
	var tags []string
	for i, channel := range []string{"r", "g", "b"} {
		tags = append(tags, channel+"XYZXYZ "+words(0)+fixedPoint(xyz[3*i:][:3]...), channel+"TRC"+curve)
	}
	return profile("mntrRGB XYZ ", tags...)
}

// tableProfile has a table with two steps a side, of 8-bit Lab. Each channel takes away some lightness, and adds a hue.
func tableProfile(model string, channels int) string {
	var ramp, corners []byte
	for i := range 256 {
		ramp = append(ramp, byte(i))
	}
	for corner := range 1 << channels {
		lab := [3]int{255, 128, 128}
		for c, change := range [][3]int{{-70, -30, -40}, {-80, 60, 0}, {-20, -5, 70}, {-85, 0, 0}}[:channels] {
			on := corner >> (channels - 1 - c) & 1
			lab = [3]int{lab[0] + on*change[0], lab[1] + on*change[1], lab[2] + on*change[2]}
		}
		corners = append(corners, byte(lab[0]), byte(lab[1]), byte(lab[2]))
	}
	return profile("scnr"+model+"Lab ", "A2B0mft1"+words(0, channels<<24|3<<16|2<<8)+
		fixedPoint(1, 0, 0, 0, 1, 0, 0, 0, 1)+
		string(slices.Concat(bytes.Repeat(ramp, channels), corners, bytes.Repeat(ramp, 3))))
}

var (
	srgbProfile = matrixProfile(srgbCurve,
		0.43607, 0.22249, 0.01392, 0.38515, 0.71687, 0.09708, 0.14307, 0.06061, 0.71410)
	p3Profile = matrixProfile(srgbCurve,
		0.51512, 0.24120, -0.00105, 0.29198, 0.69225, 0.04189, 0.15710, 0.06657, 0.78407)
	adobeProfile = matrixProfile(gammaCurve(2.2),
		0.60974, 0.31111, 0.01947, 0.20528, 0.62567, 0.06087, 0.14919, 0.06322, 0.74457)
)

// swatches has the colours of a lattice, and is not square.
func swatches() *image.NRGBA {
	p := image.NewNRGBA(image.Rect(0, 0, 36, 6))
	for i := range 216 {
		p.SetNRGBA(i%36, i/36, color.NRGBA{uint8(20 + i%6*43), uint8(30 + i/6%6*41), uint8(25 + i/36*42), 255})
	}
	return p
}

// pngWith returns a picture's file with more chunks, each of which starts with its name.
func pngWith(picture image.Image, chunks ...string) string {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer takes anything
	const afterHeader = 33
	text := file.String()[:afterHeader]
	for _, chunk := range chunks {
		text += words(len(chunk)-4) + chunk + words(int(crc32.ChecksumIEEE([]byte(chunk))))
	}
	return text + file.String()[afterHeader:]
}

func profileChunk(profile string) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write([]byte(profile)) // a buffer takes anything
	_ = w.Close()
	return "iCCPname\x00\x00" + packed.String()
}

// levels returns the channels of a source's texels, from 0 to 255.
func levels(s Source, texels []byte) (out []float64) {
	for i, b := range texels {
		if s.Format == byteFormat {
			out = append(out, float64(b))
		} else if i%2 == 0 {
			out = append(out, 255*float64(float16.Frombits(binary.LittleEndian.Uint16(texels[i:])).Float32()))
		}
	}
	return out
}

func decodeLevels(t testing.TB, path string) []float64 {
	t.Helper()
	s, err := Probe(Request{Path: path, Plain: true})
	if err != nil {
		t.Fatal(err)
	}
	parts, err := s.Decode()
	if err != nil {
		t.Fatal(err)
	}
	return levels(s, parts[0])
}

func furthest(a, b []float64) (distance float64) {
	if len(a) != len(b) {
		return math.Inf(1)
	}
	for i := range a {
		distance = max(distance, math.Abs(a[i]-b[i]))
	}
	return distance
}

func byteLevels(pix []byte) []float64 { return levels(Source{Format: byteFormat}, pix) }

func TestProfilesAgreeWithLittleCMS(t *testing.T) {
	plain, srgb := tempSource(t, "plain.png", pngWith(swatches())), tempSource(t, "srgb.icc", srgbProfile)
	for _, tt := range []struct {
		name, profile, prepare string
		tolerance              float64 // a JPEG's decoders differ too
	}{
		{"p3.png", p3Profile, "TrueColor", 1},
		{"p3.jpg", p3Profile + string(make([]byte, 70_000)), "TrueColor", 4}, // which takes two segments
		{"p3.webp", p3Profile, "TrueColor", 1},
		{"p3.bmp", p3Profile, "TrueColor", 1},
		{"adobe.tif", adobeProfile, "TrueColor", 1},
		{"table.tif", tableProfile("RGB ", 3), "TrueColor", 1},
		{"grey.tif", profile("mntrGRAYXYZ ", "kTRC"+gammaCurve(1.8)), "Grayscale", 1},
		{"inks.jpg", tableProfile("CMYK", 4), "ColorSeparation", 4},
	} {
		path := tempSource(t, tt.name, "")
		space := map[string]string{"TrueColor": "sRGB", "Grayscale": "Gray", "ColorSeparation": "CMYK"}[tt.prepare]
		write := exec.Command("convert", plain, "-colorspace", space, "-type", tt.prepare,
			"-profile", tempSource(t, "a.icc", tt.profile), "-quality", "100", "-define", "webp:lossless=true", path)
		if said, err := write.CombinedOutput(); err != nil {
			t.Fatal(tt.name, err, string(said))
		}
		want, err := exec.Command("convert", path, "-depth", "16", "-profile", srgb, "-depth", "8", "rgba:-").Output()
		if err != nil {
			t.Fatal(tt.name, err)
		}
		if off := furthest(decodeLevels(t, path), byteLevels(want)); off > tt.tolerance {
			t.Errorf("%s is up to %.1f levels off", tt.name, off)
		}
	}
}

func TestPNGChunksDeclareColours(t *testing.T) {
	var (
		p3Points    = "cHRM" + words(31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
		adobePoints = "cHRM" + words(31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
		srgbPoints  = "cHRM" + words(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000)
		p3, same    = []float64{215, 93, 31, 255}, []float64{200, 100, 50, 255}
		adobe       = []float64{227, 100, 42, 255}
		light       = []float64{229, 168, 122, 255}
	)
	for _, tt := range []struct {
		name   string
		chunks []string
		want   []float64
	}{
		{"a profile", []string{profileChunk(p3Profile)}, p3},
		{"codes", []string{"cICP\x0c\x0d\x00\x01"}, p3},
		{"codes before a profile", []string{profileChunk(adobeProfile), "cICP\x0c\x0d\x00\x01"}, p3},
		{"a profile before a gamma", []string{"gAMA" + words(100000), profileChunk(adobeProfile)}, adobe},
		{"chromaticities", []string{p3Points}, p3},
		{"and a gamma", []string{"gAMA" + words(45455), adobePoints}, adobe},
		{"linear light", []string{"gAMA" + words(100000)}, light},
		{"sRGB before a gamma", []string{"sRGB\x00", "gAMA" + words(100000)}, same},
		{"senseless chromaticities", []string{"cHRM" + words(0, 0, 0, 0, 0, 0, 0, 0), "gAMA" + words(0)}, same},
		{"a profile cut short", []string{profileChunk(p3Profile[:300])}, same},
		{"a profile for inks", []string{profileChunk(tableProfile("CMYK", 4))}, same},
	} {
		dot := &image.NRGBA{Pix: []byte{200, 100, 50, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
		if got := decodeLevels(t, tempSource(t, "a.png", pngWith(dot, tt.chunks...))); !slices.Equal(got, tt.want) {
			t.Errorf("%s gives %v, want %v", tt.name, got, tt.want)
		}
	}
	every := image.NewNRGBA(image.Rect(0, 0, 256, 4))
	for i := range every.Pix {
		every.Pix[i] = byte(i / 4 * (1 + i%4*2))
	}
	for _, chunks := range [][]string{
		nil, {profileChunk(srgbProfile)}, {"gAMA" + words(45455), srgbPoints}, {"cICP\x01\x0d\x00\x01"},
	} {
		got := decodeLevels(t, tempSource(t, "a.png", pngWith(every, chunks...)))
		if off := furthest(got, byteLevels(every.Pix)); off != 0 {
			t.Errorf("sRGB, declared by %.8q, changes by %v", chunks, off)
		}
	}
}

func TestPNGStandsUpright(t *testing.T) {
	const halfTurn = "eXIfMM\x00\x2a\x00\x00\x00\x08\x00\x01" +
		"\x01\x12\x00\x03\x00\x00\x00\x01\x00\x03\x00\x00\x00\x00\x00\x00"
	stored := swatches()
	got := decodeLevels(t, tempSource(t, "a.png", pngWith(stored, halfTurn)))
	if !slices.Equal(got[len(got)-4:], byteLevels(stored.Pix[:4])) {
		t.Errorf("it ends with %v, and starts with %v", got[len(got)-4:], got[:4])
	}
}

func FuzzProfile(f *testing.F) {
	f.Add(p3Profile, false)
	f.Add(p3Profile[:128]+words(1<<31), false)
	f.Add(profile("mntrGRAYXYZ ", "kTRCcurv"+words(0, 1<<31)), true)
	f.Add(tableProfile("RGB ", 3)[:900], false)
	f.Fuzz(func(t *testing.T, data string, grey bool) {
		pixels := []colour.Pixel{{0, 0xffff, 0x8000, 7}}
		model := map[bool]colour.Model{false: colour.RGB, true: colour.Grey}[grey]
		if convert := colour.FromProfile([]byte(data), model); convert != nil {
			convert(pixels)
		}
		if pixels[0][3] != 7 {
			t.Error("alpha changed")
		}
	})
}

// BenchmarkPhoto decodes a JPEG of 12 million pixels.
func BenchmarkPhoto(b *testing.B) {
	photo := image.NewRGBA(image.Rect(0, 0, 4032, 3024))
	for i := range photo.Pix {
		photo.Pix[i] = byte(i/4%4032/20*(1+i%4) + i/4/4032/30 + i*i>>7%9)
	}
	var file bytes.Buffer
	_ = jpeg.Encode(&file, photo, nil) // a buffer takes anything
	profiles := map[string]string{"sRGB": srgbProfile, "P3": p3Profile, "table": tableProfile("RGB ", 3)}
	for name, profile := range profiles {
		segment := "\xff\xe2" + words(len(profile) + 16)[2:] + "ICC_PROFILE\x00\x01\x01" + profile
		path := fmt.Sprintf("%s/%s.jpg", b.TempDir(), name)
		tagged := slices.Insert(bytes.Clone(file.Bytes()), 2, []byte(segment)...)
		if err := os.WriteFile(path, tagged, 0o666); err != nil {
			b.Fatal(err)
		}
		b.Run(name, func(b *testing.B) {
			s, err := Probe(Request{Path: path})
			for b.Loop() {
				if err == nil {
					_, err = s.decodePicture(path)
				}
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
