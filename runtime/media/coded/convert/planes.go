package convert

import (
	"math"
	"unsafe"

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
	chromaTaps = len(coded.ChromaWeights)
	// matrixBits is the bits of fraction in the matrix.
	matrixBits = 24
)

type tapWeights = [chromaTaps]int64

var innerWeights, edgeWeights = fixedWeights(coded.ChromaWeights), fixedWeights(coded.EdgeChromaWeights)

// fixedWeights returns weights whose sum is exactly whole.
func fixedWeights(weights [chromaTaps]float32) tapWeights {
	fixed := tapWeights{whole}
	for i := 1; i < chromaTaps; i++ {
		fixed[i] = int64(math.Round(float64(weights[i]) * whole))
		fixed[0] -= fixed[i]
	}
	return fixed
}

// weigh returns the weighted sum of four pairs, with chromaBias added.
func weigh(w *tapWeights, a, b, c, d chromaPair) chromaPair {
	const offset, halves = (chromaBias*whole + whole/2) * bothHalves, 0xfffff * bothHalves
	return int64(uint64(w[0]*a+w[1]*b+w[2]*c+w[3]*d+offset)/whole) & halves
}

// planarReader holds what is needed to read planes.
type planarReader struct {
	codes  colour.Codes
	toSRGB colour.Conversion // nil if the matrix is enough
	matrix [3][4]int64       // from luma, and from chroma that has been biased twice
	top    int64             // the limit on chroma, scaled to 16 bits

	stored []chromaPair // a row of chroma, with its ends repeated twice
	// widened holds the last few rows of chroma at the frame's width, each at its number modulo chromaTaps.
	widened     [chromaTaps][]chromaPair
	widenedRows int
	blended     []chromaPair // the chroma of the present row of pixels
}

func (p *planarReader) start(layout coded.Layout) {
	if layout.Codes != p.codes {
		p.codes = layout.Codes
		p.toSRGB = colour.FromCodes(layout.Codes)
	}
	unit := float64(int(1) << (16 - layout.Depth))
	fixed := func(weight float32, divisor float64) int64 {
		return int64(math.Round(float64(weight) * (maxSample << matrixBits) / divisor))
	}
	for i, row := range layout.Matrix {
		u, v := fixed(row[1], unit), fixed(row[2], unit)
		p.matrix[i] = [4]int64{fixed(row[0], 1), u, v, fixed(row[3], 1) - 2*chromaBias*(u+v) + 1<<matrixBits/2}
	}
	p.top = int64(float64(layout.MaxChroma()) * unit)
	for i := range p.widened {
		p.widened[i] = resized(p.widened[i], layout.Size.X)
	}
	p.widenedRows = 0
	p.blended = resized(p.blended, layout.Size.X)
}

type sample interface{ uint8 | uint16 }

func samplesOf[Sample sample](s *rowSource, plane, y int) []Sample {
	return unsafe.Slice((*Sample)(unsafe.Pointer(&s.planes[plane].Row(s.frame, y)[0])), s.planes[plane].Size.X)
}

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
	applyMatrix(row, samplesOf[Sample](s, 0, y), p.blended, &p.matrix)
	if p.toSRGB != nil {
		p.toSRGB(unsafe.Slice((*colour.Pixel)(unsafe.Pointer(&row[0])), len(row)))
	}
	if s.layout.Alpha {
		scale := maxSample << matrixBits / uint64(s.layout.MaxSample())
		for i, alpha := range samplesOf[Sample](s, 3, y) {
			row[i] = row[i]&^opaque | min((uint64(alpha)*scale+1<<matrixBits/2)>>matrixBits, maxSample)<<48
		}
	}
}

// widen brings a row of chroma to the frame's width, and adds a bias to it.
func widen[Sample sample](s *rowSource, to []chromaPair, y int, bias int64) {
	p := &s.planar
	second, third := samplesOf[Sample](s, 1, y), samplesOf[Sample](s, 2, y)
	unit := int64(1) << (16 - s.layout.Depth)
	added := bias * bothHalves
	stored := to
	if s.layout.Subsampling.X > 0 {
		p.stored = resized(p.stored, len(second)+4)
		stored = p.stored[2:]
		added -= chromaBias * bothHalves
	}
	stored, third = stored[:len(second)], third[:len(second)]
	for i, u := range second {
		stored[i] = (int64(u)|int64(third[i])<<32)*unit + added
	}
	if s.layout.Subsampling.X > 0 {
		interpolate(to, p.stored)
		limit(to, 0, bias+p.top)
	}
}

// interpolate makes two pairs for each in stored, which has two spare places at each end.
func interpolate(to, stored []chromaPair) {
	last := len(stored) - 1
	stored[0], stored[1], stored[last-1], stored[last] = stored[2], stored[2], stored[last-2], stored[last-2]
	w := innerWeights
	a, b, c, d := stored[0], stored[1], stored[2], stored[3]
	for i, e := range stored[4:] {
		pair := (*[2]chromaPair)(to[2*i:])
		pair[0], pair[1] = weigh(&w, c, b, d, a), weigh(&w, c, d, b, e)
		a, b, c, d = b, c, d, e
	}
	for i := range min(2, len(to)/2) {
		to[2*i] = weigh(&edgeWeights, stored[i+2], stored[i+1], stored[i+3], stored[i])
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
		for ; p.widenedRows <= at; p.widenedRows++ {
			widen[Sample](s, p.widened[p.widenedRows%chromaTaps], p.widenedRows, chromaBias)
		}
		rows[tap] = p.widened[at%chromaTaps]
	}
	w := innerWeights
	if y == 0 || y == 2 {
		w = edgeWeights
	}
	to := p.blended
	a, b, c, d := rows[0][:len(to)], rows[1][:len(to)], rows[2][:len(to)], rows[3][:len(to)]
	for i := range to {
		to[i] = weigh(&w, a[i], b[i], c[i], d[i])
	}
}

func applyMatrix[Sample sample](row []pixel, luma []Sample, chroma []chromaPair, m *[3][4]int64) {
	luma, chroma = luma[:len(row)], chroma[:len(row)]
	for i := range row {
		y, u, v := int64(luma[i]), chroma[i]&math.MaxUint32, chroma[i]>>32
		row[i] = channel(&m[0], y, u, v) | channel(&m[1], y, u, v)<<16 | channel(&m[2], y, u, v)<<32 | opaque
	}
}

func channel(w *[4]int64, y, u, v int64) pixel {
	return pixel(min(max((w[0]*y+w[1]*u+w[2]*v+w[3])>>matrixBits, 0), maxSample))
}
