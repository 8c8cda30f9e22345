package media

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft/weft/effects"
)

func tempSource(t *testing.T, name, contents string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(contents), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPhotoStandsUpright(t *testing.T) {
	stored := image.NewGray(image.Rect(0, 0, 16, 8))
	stored.Pix[0] = 255
	var file bytes.Buffer
	_ = jpeg.Encode(&file, stored, &jpeg.Options{Quality: 100})
	corners := map[byte]image.Point{
		1: {0, 0}, 2: {15, 0}, 3: {15, 7}, 4: {0, 7}, 5: {0, 0}, 6: {7, 0}, 7: {7, 15}, 8: {0, 15},
	}
	for turn, want := range corners {
		exif := "\xff\xd8\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08" +
			"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(turn) + "\x00\x00\x00\x00\x00\x00"
		s, err := Probe(Request{Path: tempSource(t, "a.jpg", exif+file.String()[2:]), Plain: true})
		if err != nil {
			t.Fatal(err)
		}
		parts, err := s.Decode()
		if err != nil {
			t.Fatal(err)
		}
		if (s.Width == 8) != (turn >= 5) || parts[0][4*(want.Y*s.Width+want.X)] < 240 {
			t.Errorf("orientation %d: it is %dx%d, and its first pixel is not at %v", turn, s.Width, s.Height, want)
		}
	}
}

func TestBadSourcesAreRefused(t *testing.T) {
	for _, tt := range []struct {
		accept               effects.Media
		name, contents, want string
	}{
		{effects.PictureMedia, "a.png", "words", "it is not a PNG"},
		{effects.PictureMedia, "a.gif", "GIF89a\xff\xff\xff\xff\x00\x00\x00", "it is 65535x65535, and the limits are"},
		{effects.MeshMedia, "a.obj", "v 0 0 0", "not an OBJ model with faces"},
		{effects.LUTMedia, "a.cube", "LUT_3D_SIZE 999", "a.cube:1: error: the size must be"},
		{effects.LUTMedia, "a.cube", "LUT_3D_SIZE 2\n0 0 0", "it has 1 entries, and its size calls for 8"},
		{effects.LUTMedia, "a.cube", "LUT_1D_SIZE 2\n\n0 0", "a.cube:3: error: this line needs 3 numbers"},
		{effects.VideoMedia, "a.mp4", "words", "ffmpeg cannot read it"},
	} {
		_, err := Probe(Request{Path: tempSource(t, tt.name, tt.contents), Accept: tt.accept})
		if !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("%q gave %v, want %q", tt.contents, err, tt.want)
		}
	}
}
