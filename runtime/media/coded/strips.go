package coded

import (
	"image"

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

// WriteStrips fills the cells that a region of a frame depends on, in rows that are a stride apart. The region begins
// and ends at even rows.
func (l Layout) WriteStrips(to []byte, stride int, frame []byte, region image.Rectangle) {
	planes, cellBytes := l.Planes(), l.Strips().ElementBytes
	first, end := region.Min.X/StripWidth, WholeSteps(region.Max.X, StripWidth)
	for y := region.Min.Y / 2; y < region.Max.Y/2+StripLead; y++ {
		chroma, luma := min(max(y-ChromaReach, 0), planes[1].Size.Y-1), 2*max(y-StripLead, 0)
		rows := [cellParts][]byte{
			planes[1].Row(frame, chroma), planes[2].Row(frame, chroma),
			planes[0].Row(frame, luma), planes[0].Row(frame, luma+1),
		}
		if cells := to[y*stride:][first*cellBytes : end*cellBytes]; l.Depth > 8 {
			writeCells(Elements[[cellParts][StripWidth]uint16](cells), first, rows)
		} else {
			writeCells(Elements[[cellParts][StripWidth]uint8](cells), first, rows)
		}
	}
}

// writeCells fills some cells of one row, from that of the first strip on.
func writeCells[Sample uint8 | uint16](cells [][cellParts][StripWidth]Sample, first int, rows [cellParts][]byte) {
	second, third := Elements[Sample](rows[0]), Elements[Sample](rows[1])
	upper, lower := Elements[Sample](rows[2]), Elements[Sample](rows[3])
	for i := range cells {
		cell, luma := &cells[i], (first+i)*StripWidth
		chroma := luma/2 - ChromaReach
		if chroma < 0 || chroma+StripWidth > len(second) {
			cell[0], cell[1] = clampedPart(second, chroma), clampedPart(third, chroma)
			cell[2], cell[3] = clampedPart(upper, luma), clampedPart(lower, luma)
			continue
		}
		cell[0] = [StripWidth]Sample(second[chroma : chroma+StripWidth])
		cell[1] = [StripWidth]Sample(third[chroma : chroma+StripWidth])
		cell[2] = [StripWidth]Sample(upper[luma : luma+StripWidth])
		cell[3] = [StripWidth]Sample(lower[luma : luma+StripWidth])
	}
}

// clampedPart returns the samples from an index on, which may lie beyond either end of the row.
func clampedPart[Sample any](row []Sample, first int) (part [StripWidth]Sample) {
	for i := range part {
		part[i] = row[min(max(first+i, 0), len(row)-1)]
	}
	return part
}
