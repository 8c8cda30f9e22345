package media

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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
	for turn, want := range map[byte]image.Point{1: {0, 0}, 2: {15, 0}, 3: {15, 7}, 4: {0, 7}, 5: {0, 0}, 6: {7, 0}, 7: {7, 15}, 8: {0, 15}} {
		exif := "\xff\xd8\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(turn) + "\x00\x00\x00\x00\x00\x00"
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
		if _, err := Probe(Request{Path: tempSource(t, tt.name, tt.contents), Accept: tt.accept}); !strings.Contains(fmt.Sprint(err), tt.want) {
			t.Errorf("%q gave %v, want %q", tt.contents, err, tt.want)
		}
	}
}

func TestPlaylistIsNotFollowed(t *testing.T) {
	list := tempSource(t, "list.mp4", "ffconcat version 1.0\nfile clip.avi\nduration 1")
	clip := filepath.Join(filepath.Dir(list), "clip.avi")
	if said, err := exec.Command("ffmpeg", "-f", "lavfi", "-i", "color=s=16x16:d=1", clip).CombinedOutput(); err != nil {
		t.Fatal(err, string(said))
	}
	if err := exec.Command("ffprobe", list).Run(); err != nil {
		t.Fatal("ffprobe alone does not follow it either:", err)
	}
	if _, err := Probe(Request{Path: list, Accept: effects.VideoMedia}); err == nil {
		t.Error("it is read")
	}
}

func TestSeekingGivesTheFramesOfPlaying(t *testing.T) {
	for name, arguments := range map[string]string{
		"varying.mkv": "-vf setpts=PTS*(1+N/40) -vsync passthrough -g 9",
		"late.ts":     "-c:v libx264 -g 9",
		"ntsc.mp4":    "-g 9",
	} {
		path := filepath.Join(t.TempDir(), name)
		args := slices.Concat(strings.Fields("-f lavfi -i testsrc2=s=64x48:r=30000/1001:d=1,noise=alls=60:allf=t"), strings.Fields(arguments), []string{path})
		if said, err := exec.Command("ffmpeg", args...).CombinedOutput(); err != nil {
			t.Fatal(err, string(said))
		}
		s, err := Probe(Request{Path: path, Accept: effects.VideoMedia})
		if err != nil || s.Frames < 30 {
			t.Fatal(name, s, err)
		}
		clip := s.Play()
		var played [][]byte
		for i := range s.Frames {
			played = append(played, clip.Frame(i, true).Texels)
		}
		if distinct := len(slices.CompactFunc(slices.Clone(played), bytes.Equal)); distinct < 29 {
			t.Errorf("%s shows %d of its 30 frames", name, distinct)
		}
		for _, i := range []int{s.Frames - 2, 18, 17, 9, 1} {
			if frame := clip.Frame(i, true); frame.Err != nil || !bytes.Equal(frame.Texels, played[i]) {
				t.Errorf("%s: frame %d differs after a seek; %v", name, i, frame.Err)
			}
		}
		clip.Close()
	}
}

func TestConcaveFaceKeepsItsArea(t *testing.T) {
	const ell = "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 \\\n4 5 6"
	mesh, faults := ParseOBJ("a.obj", ell)
	if faults != nil || len(mesh.Positions) != 4*countCorners(ell) {
		t.Fatal(mesh, faults)
	}
	var area float32
	for p := range slices.Chunk(mesh.Positions, 12) {
		area += max(turn(vec2(p), vec2(p[8:]), vec2(p[4:])), 0) / 2
	}
	if area != 3 {
		t.Errorf("its triangles cover %v, want 3", area)
	}
}

func TestRightToLeftLineEndsOnTheLeft(t *testing.T) {
	ts := sharedTypesetter()
	ts.Lock()
	defer ts.Unlock()
	if runs := ts.shape([]rune("שלום abc"), 0); len(runs) < 2 || runs[0].Runes.Offset != 5 {
		t.Errorf("the runs are %v", runs)
	}
}
