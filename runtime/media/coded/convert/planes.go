package convert

import (
	"image"
	"math"

	"github.com/weft/weft/runtime/media/coded"
	"github.com/weft/weft/runtime/media/colour"
)

// chromaPair holds the samples of the second and the third plane in the two halves of a word, so that they are
// interpolated together. Each is scaled to 16 bits. Interpolating overshoots, so each time chromaBias is added to it.
type chromaPair = int64

const (
	chromaBias = 1 << 14
	bothHalves = 1<<32 | 1
	// chromaTaps is how many samples of chroma along an axis a pixel may depend on.
	chromaTaps = len(coded.AlongColumns.Inner)
)

// weigh returns the sum of four pairs under coded.AlongColumns, with chromaBias added. It serves along rows too. The
// weights are constants here, because the loops that call it have no registers to spare.
func weigh(a, b, c, d chromaPair) chromaPair { return normalised(3572*a + 985*b - 346*c - 115*d) }

// weighAtEdge is weigh for the pixels at the edge.
func weighAtEdge(a, b, c chromaPair) chromaPair { return normalised(3473*a + 959*b - 336*c) }

func normalised(sum chromaPair) chromaPair {
	const offset, halves = (chromaBias*whole + whole/2) * bothHalves, 0xfffff * bothHalves
	return int64(uint64(sum+offset)/whole) & halves
}

// planarReader holds what is needed to read planes.
type planarReader struct {
	toSRGB colour.Conversion // nil if the matrix is enough
	matrix matrix
	tables *matrixTables // If there are any, they are used in place of the matrix.
	top    int64         // the limit on chroma, scaled to 16 bits

	stored []chromaPair // a row of chroma, with coded.ChromaReach more samples at each end
	// widened holds the last few rows of chroma at the region's width, each at its number modulo chromaTaps.
	widened     [chromaTaps][]chromaPair
	nextWidened int
	blended     []chromaPair // the chroma of the present row of pixels
}

func (p *planarReader) prepare(layout coded.Layout) {
	p.toSRGB = nil
	if layout.Codes != (colour.Codes{}) {
		p.toSRGB = colour.FromCodes(layout.Codes)
	}
	p.matrix = newMatrix(layout)
	p.tables = nil
	if layout.Depth == 8 && p.toSRGB == nil {
		p.tables = p.matrix.tables()
	}
	p.top = int64(layout.MaxChroma()) * chromaUnit(layout)
}

// chromaUnit returns the factor that scales a sample to 16 bits.
func chromaUnit(layout coded.Layout) int64 { return 1 << (16 - layout.Depth) }

func (p *planarReader) start(region image.Rectangle) {
	for i := range p.widened {
		p.widened[i] = resized(p.widened[i], region.Dx())
	}
	p.nextWidened = max(region.Min.Y/2-coded.ChromaReach, 0)
	p.blended = resized(p.blended, region.Dx())
}

type sample interface{ uint8 | uint16 }

func readPlanes[Sample sample](s *rowSource, y int, row []pixel) {
	p := &s.planar
	if s.layout.Subsampling.Y == 0 {
		widen[Sample](s, p.blended, y, 2*chromaBias)
	} else {
		blendChroma[Sample](s, y)
	}
	if s.layout.Depth > 8 && s.layout.Subsampling.X > 0 {
		limit(p.blended, 2*chromaBias, 2*chromaBias+p.top)
	}
	luma := s.rowFrom(0, s.region.Min.X, y)
	if p.tables != nil {
		p.tables.apply(row, luma, p.blended)
	} else {
		applyMatrix(row, coded.Elements[Sample](luma), p.blended, &p.matrix)
	}
	if p.toSRGB != nil {
		p.toSRGB(coded.Elements[colour.Pixel](row))
	}
	if s.layout.Alpha {
		scale := maxSample << matrixBits / uint64(s.layout.MaxSample())
		for i, alpha := range coded.Elements[Sample](s.rowFrom(3, s.region.Min.X, y))[:len(row)] {
			row[i] = row[i]&^opaque | min((uint64(alpha)*scale+1<<matrixBits/2)>>matrixBits, maxSample)<<48
		}
	}
}

// widen brings a row of chroma to the region's width, and adds a bias to it.
func widen[Sample sample](s *rowSource, to []chromaPair, y int, bias int64) {
	p := &s.planar
	if s.layout.Subsampling.X == 0 {
		pairUp[Sample](s, to, s.region.Min.X, y, bias)
		return
	}
	p.stored = resized(p.stored, len(to)/2+2*coded.ChromaReach)
	first := s.region.Min.X/2 - coded.ChromaReach
	// The samples from start to end are in the frame. Beyond its edges, the outermost ones are repeated.
	start, end := max(-first, 0), min(s.planes[1].Size.X-first, len(p.stored))
	pairUp[Sample](s, p.stored[start:end], first+start, y, bias-chromaBias)
	for i := range start {
		p.stored[i] = p.stored[start]
	}
	for i := end; i < len(p.stored); i++ {
		p.stored[i] = p.stored[end-1]
	}
	interpolate(to, p.stored, s.region.Min.X == 0)
	limit(to, 0, bias+p.top)
}

// pairUp reads the chroma that starts at a column and a row of its planes, and adds a bias to it.
func pairUp[Sample sample](s *rowSource, to []chromaPair, x, y int, bias int64) {
	second := coded.Elements[Sample](s.rowFrom(1, x, y))[:len(to)]
	third := coded.Elements[Sample](s.rowFrom(2, x, y))[:len(to)]
	unit, added := chromaUnit(s.layout), bias*bothHalves
	for i := range to {
		to[i] = (int64(second[i])|int64(third[i])<<32)*unit + added
	}
}

// interpolate makes two pairs for each in stored, apart from the coded.ChromaReach at each end.
func interpolate(to, stored []chromaPair, atLeftEdge bool) {
	doubled := coded.Elements[[2]chromaPair](to)
	ahead := stored[4:][:len(doubled)]
	a, b, c, d := stored[0], stored[1], stored[2], stored[3]
	for i, e := range ahead {
		doubled[i][0], doubled[i][1] = weigh(c, b, d, a), weigh(c, d, b, e)
		a, b, c, d = b, c, d, e
	}
	for i := 0; atLeftEdge && i < min(2, len(doubled)); i++ {
		to[2*i] = weighAtEdge(stored[i+2], stored[i+1], stored[i+3])
	}
}

// limit keeps both halves of each pair within a range.
func limit(pairs []chromaPair, low, high int64) {
	const signs = 1 << 30 * bothHalves
	lows, highs := low*bothHalves, high*bothHalves
	for i, pair := range pairs {
		if ((pair-lows)|(highs-pair))&signs != 0 {
			pairs[i] = min(max(pair&math.MaxUint32, low), high) | min(max(pair>>32, low), high)<<32
		}
	}
}

// blendChroma fills blended for a row of pixels, where there is one row of chroma for every two of those.
func blendChroma[Sample sample](s *rowSource, y int) {
	p := &s.planar
	towards := 2*(y&1) - 1 // the side of the nearest row of chroma on which the pixels lie
	var rows [chromaTaps][]chromaPair
	for tap, offset := range [chromaTaps]int{0, towards, -towards, 2 * towards} {
		at := min(max(y/2+offset, 0), s.planes[1].Size.Y-1)
		for ; p.nextWidened <= at; p.nextWidened++ {
			widen[Sample](s, p.widened[p.nextWidened%chromaTaps], p.nextWidened, chromaBias)
		}
		rows[tap] = p.widened[at%chromaTaps]
	}
	to := p.blended
	a, b, c, d := rows[0][:len(to)], rows[1][:len(to)], rows[2][:len(to)], rows[3][:len(to)]
	if y == 0 || y == 2 {
		for i := range to {
			to[i] = weighAtEdge(a[i], b[i], c[i])
		}
		return
	}
	for i := range to {
		to[i] = weigh(a[i], b[i], c[i], d[i])
	}
}
