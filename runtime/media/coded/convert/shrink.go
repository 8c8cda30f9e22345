package convert

import "github.com/weft/weft/runtime/media/coded"

// whole is a share of 1.
const whole = 1 << 12

// between returns the two of some texels between which a texel of the next mip level lies, and the share of the second.
func between(texel, smaller, larger int) (first, second int, share uint64) {
	centre := ((2*texel+1)*larger - smaller) * (whole / 2) / smaller
	return centre / whole, min(centre/whole+1, larger-1), uint64(centre % whole)
}

// shrink fills a row of a mip level from two rows of the level before, of which the second has a share. Each texel is a
// linear sample at its own centre, as when a GPU draws the level.
func shrink(to, upper, lower []pixel, share uint64) {
	if share == whole/2 && len(upper) == 2*len(to) {
		halve(to, upper, lower)
		return
	}
	for i := range to {
		left, right, across := between(i, len(to), len(upper))
		to[i] = mix(mix(upper[left], upper[right], across), mix(lower[left], lower[right], across), share)
	}
}

// alternate masks red and blue, which then each have room to grow.
const alternate = 0x0000ffff0000ffff

// halve is shrink where each texel is the mean of four. The two lowest bits of each channel are those of the first of
// the four, so that the sum cannot overflow and four equal texels give the same again.
func halve(to, upper, lower []pixel) {
	const low = 0x0003000300030003
	above, below := coded.Elements[[2]pixel](upper)[:len(to)], coded.Elements[[2]pixel](lower)[:len(to)]
	for i := range to {
		a, b, c, d := above[i][0], above[i][1], below[i][0], below[i][1]
		to[i] = a&^low>>2 + b&^low>>2 + c&^low>>2 + d&^low>>2 + a&low
	}
}

func mix(a, b pixel, share uint64) pixel {
	const rounding = whole/2<<32 | whole/2
	even := a&alternate*(whole-share) + b&alternate*share + rounding
	odd := a>>16&alternate*(whole-share) + b>>16&alternate*share + rounding
	return even/whole&alternate | odd/whole&alternate<<16
}
