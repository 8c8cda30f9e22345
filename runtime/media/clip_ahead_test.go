package media

import (
	"slices"
	"testing"
)

func TestBatchesStartAtKeyFramesWhereTheyCan(t *testing.T) {
	for _, tt := range []struct {
		name          string
		entries, want []int
	}{
		{"short groups are joined", []int{0, 10, 20, 30, 40, 50, 60, 70, 80, 90}, []int{0, 10, 40, 70}},
		{"a long group is cut from its end", []int{0, 80}, []int{0, 10, 45, 80}},
		{"no entries", nil, []int{0, 30, 65}},
	} {
		if got := batchesOf(tt.entries, 100, 35); !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}

func TestClipThatTurnsKeepsTheNearestFramesThatFit(t *testing.T) {
	s := probeVideo(t, matrixClip{name: "a.mp4", steps: "COUNTER" + x264 + "OUT"}.make(t))
	clip := play(t, s)
	<-clip.Opened()
	const capacity = 20
	clip.mu.Lock()
	clip.capacity = capacity
	clip.divide(openVideo(t, s))
	clip.mu.Unlock()

	down := span(0, 40)
	slices.Reverse(down)
	for _, number := range slices.Concat(down, span(1, 30)) {
		frame := clip.Await(Playhead{Seconds: (float64(number) + 0.5) / 25, Blend: true})
		if frame.Err != nil || counterShown(s, frame) != number || counterShown(s, *frame.Next) != number+1 {
			t.Fatalf("frame %d shows %d (%v)", number, counterShown(s, frame), frame.Err)
		}
		awaitReadAhead(clip)
	}
	clip.mu.Lock()
	defer clip.mu.Unlock()
	if _, isKept := clip.frames[20]; !isKept || len(clip.frames) > capacity {
		t.Errorf("it keeps %d frames, and frame 20 among them: %v", len(clip.frames), isKept)
	}
}

// awaitReadAhead waits until a clip has read all that it means to, as it does when its frames are drawn slowly.
func awaitReadAhead(c *Clip) {
	c.mu.Lock()
	defer c.mu.Unlock()
	isUnread := func(frame int) bool {
		_, isRead := c.frames[frame]
		return !isRead
	}
	for slices.ContainsFunc(c.ahead, isUnread) {
		c.changed.Wait()
	}
}
