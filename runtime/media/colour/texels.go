package colour

import (
	"sync"

	"github.com/x448/float16"
)

// Bytes takes the four samples of a Pixel, with red in the lowest bits, and returns the nearest bytes in that order.
func Bytes(samples uint64) uint32 {
	const lows, halves = 0x00ff00ff00ff00ff, 0x0080008000800080
	x := (samples - samples>>8&lows + halves) >> 8 & lows // each of the four over 257, rounded
	x |= x >> 8
	return uint32(x&0xffff | x>>16&0xffff0000)
}

// Halves returns a table of the half float that is nearest to each 16-bit sample.
var Halves = sync.OnceValue(func() *[full + 1]uint16 {
	var table [full + 1]uint16
	for i := range table {
		table[i] = float16.Fromfloat32(float32(i) / full).Bits()
	}
	return &table
})
