package player

import (
	"image"
	"maps"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/runtime/stage"
	"github.com/weft/weft/runtime/view"
)

// cacheBudget is how many bytes of pictures the frame cache may hold.
var cacheBudget = 2 << 30

// frameCache holds the pictures of frames that have been drawn, so that they can be played without the engine.
type frameCache struct {
	views   cachedViews
	outputs []Output // of the request that the pictures are for
	frames  map[int]cachedFrame
	bytes   int
	ranges  []FrameRange // It is replaced and never modified, because a Status has it.
}

// cachedViews is all of a request that a cached picture depends on, apart from the document and the outputs.
type cachedViews struct {
	viewer  view.Viewer
	pointer expr.Pointer
}

// cachedFrame is the part of a Status that changes with the playhead.
type cachedFrame struct {
	picture, compared, scope *image.RGBA
	outputs                  map[stage.OutputID]*image.RGBA
	moving                   map[Param]effects.Value
}

func (f cachedFrame) bytes() (total int) {
	for _, picture := range slices.AppendSeq([]*image.RGBA{f.picture, f.compared, f.scope}, maps.Values(f.outputs)) {
		if picture != nil {
			total += len(picture.Pix)
		}
	}
	return total
}

func (c *frameCache) empty() { *c = frameCache{views: c.views, outputs: c.outputs} }

// follow empties the cache if it is switched off, or if a request wants other pictures.
func (c *frameCache) follow(r Request, on bool) {
	views := cachedViews{r.Viewer, r.Pointer}
	views.viewer.Probe = view.Probe{}
	if !on || views != c.views || !slices.Equal(r.Outputs, c.outputs) {
		*c = frameCache{views: views, outputs: r.Outputs}
	}
}

// show puts the pictures of a frame in a status. It reports false if it does not have them.
func (c *frameCache) show(frame int, st *Status) bool {
	f, ok := c.frames[frame]
	if ok {
		st.Frame = frame
		st.Picture = f.picture
		st.Compared = f.compared
		st.Scope = f.scope
		st.Outputs = f.outputs
		st.Moving = f.moving
	}
	return ok
}

// store keeps the pictures of a status, if there is room once the frames outside the lap have been dropped. A full
// cache keeps what it has, because replacing the oldest frames would leave none for the next lap.
func (c *frameCache) store(st *Status, l lap) {
	f := cachedFrame{st.Picture, st.Compared, st.Scope, st.Outputs, st.Moving}
	if _, ok := c.frames[st.Frame]; ok {
		return
	}
	count := len(c.frames)
	if c.bytes+f.bytes() > cacheBudget {
		maps.DeleteFunc(c.frames, func(frame int, old cachedFrame) bool {
			outside := frame < l.first || frame >= l.end
			if outside {
				c.bytes -= old.bytes()
			}
			return outside
		})
	}
	if len(c.frames) < count {
		c.ranges = nil
		for _, frame := range slices.Sorted(maps.Keys(c.frames)) {
			c.mark(frame)
		}
	}
	if c.bytes+f.bytes() <= cacheBudget {
		nilmap.Put(&c.frames, st.Frame, f)
		c.bytes += f.bytes()
		c.mark(st.Frame)
	}
}

// mark adds a frame to the ranges.
func (c *frameCache) mark(frame int) {
	merged := FrameRange{frame, frame + 1}
	var before, after []FrameRange
	for _, r := range c.ranges {
		switch {
		case r.End < frame:
			before = append(before, r)
		case r.First > frame+1:
			after = append(after, r)
		default:
			merged = FrameRange{min(merged.First, r.First), max(merged.End, r.End)}
		}
	}
	c.ranges = slices.Concat(before, []FrameRange{merged}, after)
}
