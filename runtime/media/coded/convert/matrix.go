package convert

import (
	"math"

	"github.com/weft/weft/runtime/media/coded"
)

// matrixBits is the bits of fraction in a matrix.
const matrixBits = 24

// matrix gives red, green and blue from luma, and from chroma that has been biased twice. Each row ends in a constant.
type matrix [3][4]int64

func newMatrix(layout coded.Layout) (m matrix) {
	fixed := func(weight float32, divisor int64) int64 {
		return int64(math.Round(float64(weight) * (maxSample << matrixBits) / float64(divisor)))
	}
	for i, row := range layout.Matrix {
		u, v := fixed(row[1], chromaUnit(layout)), fixed(row[2], chromaUnit(layout))
		m[i] = [4]int64{fixed(row[0], 1), u, v, fixed(row[3], 1) - 2*chromaBias*(u+v) + 1<<matrixBits/2}
	}
	return m
}

func applyMatrix[Sample sample](row []pixel, luma []Sample, chroma []chromaPair, m *matrix) {
	luma, chroma = luma[:len(row)], chroma[:len(row)]
	for i := range row {
		y, u, v := int64(luma[i]), chroma[i]&math.MaxUint32, chroma[i]>>32
		row[i] = channel(&m[0], y, u, v) | channel(&m[1], y, u, v)<<16 | channel(&m[2], y, u, v)<<32 | opaque
	}
}

func channel(w *[4]int64, y, u, v int64) pixel {
	return pixel(min(max((w[0]*y+w[1]*u+w[2]*v+w[3])>>matrixBits, 0), maxSample))
}

const (
	// tableBits is the bits of a channel in matrixTables. The other three of its 16 let it range from -4 to 4.
	tableBits  = 13
	tableWhite = 1<<tableBits - 1
	// chromaStep is the distance between the entries for chroma, which is an eighth of a step of an 8-bit sample.
	chromaStep    = 32
	chromaEntries = (4*chromaBias + maxSample + 1) / chromaStep

	eachChannel = 1 | 1<<16 | 1<<32 | 1<<48
	// notNegative is added to a sum of entries, so the top bit of a channel is set unless the channel is below 0.
	notNegative = 1 << 15 * eachChannel
)

// matrixTables holds what each 8-bit sample adds to all the channels of a pixel. With them, one addition does the work
// of three multiplications, and the channels are clipped together. The result is within a fifth of a level of 255.
type matrixTables struct {
	luma          [256]pixel
	second, third [chromaEntries]pixel
}

func (m *matrix) tables() *matrixTables {
	entry := func(term func(weights *[4]int64) int64) (p pixel) {
		for i := range m {
			scaled := float64(term(&m[i])) * tableWhite / (maxSample << matrixBits)
			p += pixel(int64(math.Round(scaled))) << (16 * i)
		}
		return p
	}
	// Chroma is measured from that of grey, so that a grey pixel takes no rounding error from it.
	const grey = 2*chromaBias + 1<<15
	t := new(matrixTables)
	for y := range int64(len(t.luma)) {
		t.luma[y] = entry(func(w *[4]int64) int64 { return w[0]*y + (w[1]+w[2])*grey + w[3] })
		t.luma[y] += notNegative + tableWhite<<48
	}
	for i := range int64(chromaEntries) {
		t.second[i] = entry(func(w *[4]int64) int64 { return w[1] * (i*chromaStep - grey) })
		t.third[i] = entry(func(w *[4]int64) int64 { return w[2] * (i*chromaStep - grey) })
	}
	return t
}

// apply is applyMatrix.
func (t *matrixTables) apply(row []pixel, luma []byte, chroma []chromaPair) {
	luma, chroma = luma[:len(row)], chroma[:len(row)]
	for i := range row {
		pair := uint64(chroma[i]+chromaStep/2*bothHalves) / chromaStep
		row[i] = t.luma[luma[i]] + t.second[pair%chromaEntries] + t.third[pair>>32%chromaEntries]
	}
	clip(row)
}

// clip limits the channels of sums of entries to the range from 0 to 1, and widens them to 16 bits.
func clip(row []pixel) {
	const spare = 16 - tableBits
	for i, p := range row {
		kept := p & notNegative
		p &= kept - kept>>15
		above := (p + (1<<15-1-tableWhite)*eachChannel) & notNegative
		p = (p | (above - above>>15)) & (tableWhite * eachChannel)
		row[i] = p<<spare | p>>(tableBits-spare)&((1<<spare-1)*eachChannel)
	}
}
