package coded

import (
	"image"
	"unsafe"

	"github.com/weft/weft/runtime/media/colour"
)

// Strips are an arrangement of a 4:2:0 frame from which a shader can convert StripWidth pixels of two rows with few
// loads. Each row of the arrangement has one cell for each strip. A cell has four parts of StripWidth samples: the
// second and the third plane, and then two rows of luma. The chroma is that of the strip, with two more samples at each
// side. It starts two rows above the frame, so it is StripLead rows ahead of the luma. Beyond the edges of the frame,
// the outermost samples are repeated.
const (
	StripWidth = 8
	StripLead  = 2 * ChromaReach

	cellParts = 4
)

// FitsStrips reports whether the frames can be arranged in strips, and converted from them.
func (l Layout) FitsStrips() bool {
	isSimple := l.Codes == colour.Codes{} || l.Codes.IsHDR()
	return l.Kind == Planar && l.Subsampling == image.Pt(1, 1) && !l.Alpha && l.Depth < WidenedBits && isSimple
}

// Strips returns the size of the arrangement. Its elements are the cells.
func (l Layout) Strips() Plane {
	size := image.Pt(WholeSteps(l.Size.X, StripWidth), l.Size.Y/2+StripLead)
	return Plane{Size: size, ElementBytes: cellParts * StripWidth * l.sampleBytes()}
}

// StripCells returns the cells that a region of a frame depends on. The region begins and ends at even rows.
func StripCells(region image.Rectangle) image.Rectangle {
	return image.Rect(
		region.Min.X/StripWidth, region.Min.Y/2, WholeSteps(region.Max.X, StripWidth), region.Max.Y/2+StripLead)
}

// WriteStrips fills some cells from a frame, in an arrangement whose rows are a stride apart.
func (l Layout) WriteStrips(to []byte, stride int, frame []byte, cells image.Rectangle) {
	planes, cellBytes := l.Planes(), l.Strips().ElementBytes
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		chroma, luma := min(max(y-ChromaReach, 0), planes[1].Size.Y-1), 2*max(y-StripLead, 0)
		rows := [cellParts][]byte{
			planes[1].Row(frame, chroma), planes[2].Row(frame, chroma),
			planes[0].Row(frame, luma), planes[0].Row(frame, luma+1),
		}
		if row := to[y*stride:][:cells.Max.X*cellBytes]; l.Depth > 8 {
			writeCells(Elements[cell[uint16]](row), cells.Min.X, &rows)
		} else {
			writeCells(Elements[cell[uint8]](row), cells.Min.X, &rows)
		}
	}
}

type cell[Sample any] = [cellParts][StripWidth]Sample

// writeCells fills the cells of one row, from that of one strip on.
func writeCells[Sample uint8 | uint16](cells []cell[Sample], first int, rows *[cellParts][]byte) {
	second, third := Elements[Sample](rows[0]), Elements[Sample](rows[1])
	upper, lower := Elements[Sample](rows[2]), Elements[Sample](rows[3])
	// The cells from start to end have all their samples in the frame.
	start := max(first, 1)
	end := max(min(len(cells), (len(second)-ChromaReach)/(StripWidth/2)), start)
	for _, edge := range [2][2]int{{first, start}, {end, len(cells)}} {
		for i := edge[0]; i < edge[1]; i++ {
			luma, chroma := i*StripWidth, i*StripWidth/2-ChromaReach
			cells[i] = cell[Sample]{
				clampedPart(second, chroma), clampedPart(third, chroma),
				clampedPart(upper, luma), clampedPart(lower, luma),
			}
		}
	}
	if start < end {
		luma, chroma := start*StripWidth, start*StripWidth/2-ChromaReach
		copyCells(cells[start:end], second[chroma:], third[chroma:], upper[luma:], lower[luma:])
	}
}

// copyCells fills cells from the starts of four rows.
func copyCells[Sample uint8 | uint16](cells []cell[Sample], second, third, upper, lower []Sample) {
	type half = [StripWidth / 2]Sample
	type part = [StripWidth]Sample
	seconds, thirds := Elements[half](second)[:len(cells)+1], Elements[half](third)[:len(cells)+1]
	uppers, lowers := Elements[part](upper)[:len(cells)], Elements[part](lower)[:len(cells)]
	for i := range cells {
		c := &cells[i]
		c[0] = *(*part)(unsafe.Pointer(&seconds[i])) // The part ends with the next half.
		c[1] = *(*part)(unsafe.Pointer(&thirds[i]))
		c[2] = uppers[i]
		c[3] = lowers[i]
	}
}

// clampedPart returns the samples from an index on, which may lie beyond either end of the row.
func clampedPart[Sample any](row []Sample, first int) (part [StripWidth]Sample) {
	for i := range part {
		part[i] = row[min(max(first+i, 0), len(row)-1)]
	}
	return part
}
