package media

import (
	"fmt"
	"image"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// sequenceOf writes a picture for each number, whose grey level is its place among them.
func sequenceOf(t *testing.T, numbers []int) (pattern string) {
	t.Helper()
	dir := t.TempDir()
	for i, number := range numbers {
		file := pngWith(&image.Gray{Pix: []byte{byte(i)}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)})
		writeFile(t, filepath.Join(dir, fmt.Sprint(number, ".png")), []byte(file))
	}
	return filepath.Join(dir, "%d.png")
}

func TestSequenceGivesTheFramesInAnyOrder(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	pattern := sequenceOf(t, span(0, 11))
	writeFile(t, fmt.Sprintf(pattern, 7), []byte("damaged"))
	clip := play(t, probeVideo(t, pattern))
	for _, i := range []int{0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 0, 1, 9, 4, 3} {
		frame := clip.Await(Playhead{Seconds: float64(i) / 24, SequenceRate: 24})
		if i == 7 {
			if !strings.HasPrefix(fmt.Sprint(frame.Err), "7.png: ") {
				t.Errorf("the damaged frame gives %v", frame.Err)
			}
		} else if frame.Err != nil || int(frame.Texels[0]) != i {
			t.Errorf("frame %d is %v", i, frame)
		}
	}
}

func TestGapInASequenceHoldsTheFrameBefore(t *testing.T) {
	const held = ", so the frame before each gap is held"
	for _, tt := range []struct {
		name          string
		numbers, want []int
		warning       string
	}{
		{"no gap", []int{1001, 1002, 1003}, []int{0, 1, 2, 0}, ""},
		{"gaps", []int{5, 7, 8, 12}, []int{0, 0, 1, 2, 2, 2, 2, 3, 0}, "frames are missing (6, 9 to 11)" + held},
		{
			"every other frame", []int{0, 2, 4, 6, 8, 10}, []int{0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 0},
			"frames are missing (1, 3, 5 and 2 more)" + held,
		},
		{
			"a date", []int{1, 20240101}, []int{0, 1, 0},
			"its numbers jump (from 1 to 20240101) too far to hold a frame, so it plays on",
		},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := probeVideo(t, sequenceOf(t, tt.numbers))
			clip := play(t, s)
			var shown []int
			for i := range tt.want {
				frame := clip.Await(Playhead{Seconds: float64(i) / 30, Repeat: true, SequenceRate: 30})
				if frame.Err != nil {
					t.Fatal(frame.Err)
				}
				shown = append(shown, int(frame.Texels[0]))
			}
			if !slices.Equal(shown, tt.want) || s.Warning != tt.warning {
				t.Errorf("it shows %v and warns %q, want %v and %q", shown, s.Warning, tt.want, tt.warning)
			}
		})
	}
}
