package media

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/internal/numbered"
)

const (
	// aheadPixels bounds the frames of a sequence that are decoded before they are asked for.
	aheadPixels = 32 << 20
	// maxSequenceStep is the furthest that a number may be from the one before for the gap to be held.
	// Numbers that are further apart are dates or serial numbers, and holding them would freeze the picture for days.
	maxSequenceStep = 10_000
	// listedGaps is how many gaps a warning names.
	listedGaps = 3
)

// sequenceTimeline holds each file until the next one's number is due.
func sequenceTimeline(files []numbered.Frame) *timeline {
	t := &timeline{Starts: make([]float64, len(files)), Numbered: true}
	for i := 1; i < len(files); i++ {
		step := files[i].Number - files[i-1].Number
		if step > maxSequenceStep {
			step = 1
		}
		t.Starts[i] = t.Starts[i-1] + float64(step)
	}
	t.Length = t.Starts[len(files)-1] + 1
	return t
}

// gapWarning says what sequenceTimeline does about the gaps in a sequence, or is "" if there are none.
func gapWarning(files []numbered.Frame) string {
	var gaps, jumps, warnings []string
	for i := 1; i < len(files); i++ {
		before, after := files[i-1].Number, files[i].Number
		switch step := after - before; {
		case step > maxSequenceStep:
			jumps = append(jumps, fmt.Sprintf("from %d to %d", before, after))
		case step > 2:
			gaps = append(gaps, fmt.Sprintf("%d to %d", before+1, after-1))
		case step == 2:
			gaps = append(gaps, fmt.Sprint(before+1))
		}
	}
	if gaps != nil {
		warnings = append(warnings, "frames are missing ("+shortList(gaps)+"), so the frame before each gap is held")
	}
	if jumps != nil {
		warnings = append(warnings, "its numbers jump ("+shortList(jumps)+") too far to hold a frame, so it plays on")
	}
	return strings.Join(warnings, "; ")
}

func shortList(items []string) string {
	if len(items) <= listedGaps {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:listedGaps], ", "), len(items)-listedGaps)
}

// sequenceReader reads numbered pictures. One core decodes a picture, so while the frames are asked for
// in order it sets others to work on those that follow.
type sequenceReader struct {
	Source
	files    []numbered.Frame
	versions []fileVersion // of each file, when the sequence was opened
	next     int           // the frame after the last one read
	coming   []comingFrame
}

type comingFrame struct {
	number int
	texels func() ([]byte, error)
}

func (r *sequenceReader) open(context.Context) (_ *timeline, err error) {
	r.files, err = numbered.Frames(r.Path)
	if err != nil {
		return nil, err
	}
	r.versions, err = versionsOf(r.files)
	if err != nil {
		return nil, err
	}
	return sequenceTimeline(r.files), nil
}

func (r *sequenceReader) entries() (frames []int, matter bool) { return nil, false }

func (r *sequenceReader) read(_ context.Context, frame int) (ClipFrame, error) {
	texels, err := r.readTexels(frame)
	return ClipFrame{Texels: texels}, err
}

func (r *sequenceReader) readTexels(frame int) ([]byte, error) {
	i := slices.IndexFunc(r.coming, func(f comingFrame) bool { return f.number == frame })
	if i < 0 {
		r.coming = []comingFrame{r.start(frame)}
	}
	r.coming = slices.Delete(r.coming, 0, max(i, 0))
	if i >= 0 || frame == r.next && frame > 0 {
		ahead := min(runtime.GOMAXPROCS(0)/2, aheadPixels/(r.Width*r.Height), len(r.files)-1)
		for len(r.coming) <= ahead {
			r.coming = append(r.coming, r.start((frame+len(r.coming))%len(r.files)))
		}
	}
	r.next = frame + 1
	return r.coming[0].texels()
}

func (r *sequenceReader) start(frame int) comingFrame {
	path := r.files[frame].Path
	texels := sync.OnceValues(func() ([]byte, error) {
		texels, err := r.decodePicture(path)
		if now, _ := versionOf(path); now != r.versions[frame] {
			err = errChanged
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filepath.Base(path), unnamed(err))
		}
		return texels, nil
	})
	go func() { _, _ = texels() }() // The result is kept for read.
	return comingFrame{frame, texels}
}

func (*sequenceReader) close() {}
