package coded

import (
	"bytes"
	"image"
	"iter"
	"slices"
)

// restFrames is how many frames count as changed, without being compared, after one that has changed nearly everywhere.
const restFrames = 30

// ChangeFinder finds where each frame differs from the one before. Codecs repeat what stands still exactly, so in
// graphics, titles and recordings of a screen that is a small part of the frame.
type ChangeFinder struct {
	tile    image.Point
	last    []byte // a copy of the frame before, or empty
	resting int    // how many more frames are not compared
	changed []bool // for each tile of one row
	regions []image.Rectangle
}

// Reset makes all of the next frame count as changed, and sets the size in pixels of the tiles in which frames are
// compared. That is a multiple of BlockSide. Reset must be called first, and again if the layout changes.
func (f *ChangeFinder) Reset(tile image.Point) {
	f.tile = tile
	f.last = f.last[:0]
	f.resting = 0
}

// Find returns regions of whole tiles, which hold each pixel that may differ. They do not overlap, are in the order of
// their tops, and are valid until the next call.
func (f *ChangeFinder) Find(frame []byte, layout Layout) []image.Rectangle {
	bounds := image.Rectangle{Max: layout.Size}
	if f.resting > 0 {
		f.resting--
		return []image.Rectangle{bounds}
	}
	if len(f.last) == 0 {
		f.last = append(f.last, frame...)
		return []image.Rectangle{bounds}
	}
	planes := tiledPlanes(layout)
	f.regions = f.regions[:0]
	columns := WholeSteps(layout.Size.X, f.tile.X)
	f.changed = slices.Grow(f.changed[:0], columns)[:columns]
	for y := 0; y < layout.Size.Y; y += f.tile.Y {
		clear(f.changed)
		for i := range planes {
			f.compare(frame, &planes[i], y)
		}
		f.addRegions(y, bounds)
	}
	area := 0
	for _, region := range f.regions {
		area += region.Dx() * region.Dy()
	}
	if 4*area > 3*layout.Size.X*layout.Size.Y {
		f.last = f.last[:0]
		f.resting = restFrames
		return []image.Rectangle{bounds}
	}
	for _, region := range f.regions {
		for i := range planes {
			f.remember(frame, &planes[i], region)
		}
	}
	return f.regions
}

// tiledPlane is a plane, and the way in which pixels depend on it.
type tiledPlane struct {
	Plane
	step  image.Point // the pixels that one element covers
	reach image.Point // how many elements beyond its own a pixel depends on
}

func tiledPlanes(layout Layout) (planes []tiledPlane) {
	for i, plane := range layout.Planes() {
		p := tiledPlane{Plane: plane, step: image.Pt(1, 1)}
		switch {
		case layout.Kind != Planar && layout.Kind != RGBA:
			p.step = image.Pt(BlockSide, BlockSide)
		case i == 1 || i == 2:
			p.step = p.step.Add(layout.Subsampling)
			p.reach = layout.Subsampling.Mul(ChromaReach)
		}
		planes = append(planes, p)
	}
	return planes
}

// compare marks the tiles that depend on a change in a plane, in the row of tiles that starts at a row of pixels.
func (f *ChangeFinder) compare(frame []byte, p *tiledPlane, top int) {
	tileBytes, reachBytes := f.tile.X/p.step.X*p.ElementBytes, p.reach.X*p.ElementBytes
	for y := max(top/p.step.Y-p.reach.Y, 0); y < min((top+f.tile.Y)/p.step.Y+p.reach.Y, p.Size.Y); y++ {
		now, before := p.Row(frame, y), p.Row(f.last, y)
		differs := func(first, end int) bool {
			from, to := max(first*tileBytes-reachBytes, 0), min(end*tileBytes+reachBytes, len(now))
			return !bytes.Equal(now[from:to], before[from:to])
		}
		// Comparing a long run is far quicker than comparing its tiles one at a time.
		for first, end := range runs(f.changed, false) {
			if !differs(first, end) {
				continue
			}
			for tile := first; tile < end; tile++ {
				f.changed[tile] = differs(tile, tile+1)
			}
		}
	}
}

// addRegions adds the marked tiles of one row. A region grows downwards if it can, since each has a cost of its own.
func (f *ChangeFinder) addRegions(top int, bounds image.Rectangle) {
	for first, end := range runs(f.changed, true) {
		run := image.Rect(first*f.tile.X, top, end*f.tile.X, top+f.tile.Y).Intersect(bounds)
		recent := f.regions[max(len(f.regions)-len(f.changed), 0):]
		above := slices.IndexFunc(recent, func(r image.Rectangle) bool {
			return r.Max.Y == top && r.Min.X == run.Min.X && r.Max.X == run.Max.X
		})
		if above >= 0 {
			recent[above].Max.Y = run.Max.Y
		} else {
			f.regions = append(f.regions, run)
		}
	}
}

// remember copies the part of a plane that lies in a region.
func (f *ChangeFinder) remember(frame []byte, p *tiledPlane, region image.Rectangle) {
	from, to := region.Min.X/p.step.X*p.ElementBytes, WholeSteps(region.Max.X, p.step.X)*p.ElementBytes
	for y := region.Min.Y / p.step.Y; y < WholeSteps(region.Max.Y, p.step.Y); y++ {
		copy(p.Row(f.last, y)[from:to], p.Row(frame, y)[from:to])
	}
}

// runs yields the start and the end of each run of flags that have a value. The caller may change that run.
func runs(flags []bool, value bool) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for end := 0; end < len(flags); end++ {
			first := end
			for end < len(flags) && flags[end] == value {
				end++
			}
			if end > first && !yield(first, end) {
				return
			}
		}
	}
}

// WholeSteps returns how many steps it takes to cover a length.
func WholeSteps(length, step int) int { return (length + step - 1) / step }
