package media

import (
	"cmp"
	"maps"
	"slices"
	"sort"
)

// This file chooses which frames a Clip reads before they are wanted, and which it keeps afterwards. A video can only
// be decoded forwards from a key frame, so a clip that plays backwards reads its frames in batches.

const (
	// keptBytes bounds the frames that a clip keeps once it has played backwards.
	keptBytes = 256 << 20
	// maxKeptFrames is the same limit in frames.
	maxKeptFrames = 96
	// minKeptFrames allows for two frames that are blended, and for the next.
	minKeptFrames = 3
)

// frameCapacity returns how many of the source's frames a clip may keep.
func (s Source) frameCapacity() int {
	frameBytes := 4 * s.Width * s.Height
	switch s.Kind {
	case SequenceSource:
		return minKeptFrames
	case VideoSource:
		// Deep frames take more than this. They pass the limit, because smaller batches would be too slow.
		frameBytes = min(frameBytes, s.pipeLayout().Bytes())
	}
	return min(max(keptBytes/max(frameBytes, 1), minKeptFrames), maxKeptFrames)
}

// divide finds the clip's batches. The caller holds mu.
func (c *Clip) divide(reader frameReader) {
	if entries, matter := reader.entries(); matter {
		// A batch is read into the room that the one before leaves. With this margin, it is whole before it is due.
		margin := max(c.capacity/8, 1)
		c.batches = batchesOf(entries, len(c.timeline.Starts), c.capacity-margin)
	}
}

// batchesOf divides some frames into batches of a length at most, and returns their first frames. A batch starts at an
// entry if it can. Where it cannot, the short batch is the first after the entry, since that is decoded most often.
func batchesOf(entries []int, frames, length int) (starts []int) {
	for end := frames; end > 0; {
		start := max(end-length, 0)
		if i, _ := slices.BinarySearch(entries, start); start > 0 && i < len(entries) && entries[i] < end {
			start = entries[i]
		}
		starts = append(starts, start)
		end = start
	}
	slices.Reverse(starts)
	return starts
}

// batchStart returns the first frame of the batch that holds a frame.
func (c *Clip) batchStart(frame int) int {
	if c.batches == nil {
		return frame
	}
	return c.batches[sort.SearchInts(c.batches, frame+1)-1]
}

// readAhead makes some frames the wanted ones, and chooses which to read after them. The caller holds mu.
func (c *Clip) readAhead(want []int, backwards bool) {
	if len(c.want) > 0 {
		// The playhead may also go backwards because of its speed or its keys.
		moved := slices.Min(want) - slices.Min(c.want)
		if moved != 0 && max(moved, -moved) <= c.capacity/2 {
			backwards = moved < 0
		}
	}
	c.want = want
	c.hasTurned = c.hasTurned || backwards && c.batches != nil
	if backwards {
		c.ahead = c.framesBackwards()
	} else {
		c.ahead = c.framesForwards()
	}
	c.dropFrames()
	c.changed.Broadcast()
}

// framesForwards returns the wanted frames and those after them, up to the first that has not been read. They take at
// most half of the room, so that a fast reader does not push out the frames to which the playhead may turn back.
func (c *Clip) framesForwards() []int {
	frames := slices.Clone(c.want)
	for isRead := true; isRead && len(frames) < max(c.capacity/2, minKeptFrames); {
		next := (frames[len(frames)-1] + 1) % len(c.timeline.Starts)
		frames = append(frames, next)
		_, isRead = c.frames[next]
		isRead = isRead && c.hasTurned
	}
	return frames
}

// framesBackwards returns the present batch up to the wanted frames, and as much of the next as there is room for.
func (c *Clip) framesBackwards() (frames []int) {
	first := slices.Min(c.want)
	start := c.batchStart(first)
	for frame := start; frame < first; frame++ {
		frames = append(frames, frame)
	}
	frames = append(frames, slices.Sorted(slices.Values(c.want))...)
	for frame := c.batchStart(max(start-1, 0)); frame < start && len(frames) < c.capacity; frame++ {
		frames = append(frames, frame)
	}
	return frames
}

// dropFrames drops the frames that are not ahead. A clip that has turned keeps the nearest for which it has room.
func (c *Clip) dropFrames() {
	room := 0
	if c.hasTurned {
		room = max(c.capacity-len(c.ahead), 0)
	}
	behind := slices.DeleteFunc(slices.Collect(maps.Keys(c.frames)), func(frame int) bool {
		return slices.Contains(c.ahead, frame)
	})
	distance := func(frame int) int { return max(frame-c.want[0], c.want[0]-frame) }
	slices.SortFunc(behind, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
	for i, frame := range behind {
		if i >= room || c.frames[frame].Err != nil {
			delete(c.frames, frame)
		}
	}
}
