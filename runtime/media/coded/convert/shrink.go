package convert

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

// halve is shrink where each texel is the mean of four.
func halve(to, upper, lower []pixel) {
	const rounding = 2<<32 | 2
	for i := range to {
		above, below := (*[2]pixel)(upper[2*i:]), (*[2]pixel)(lower[2*i:])
		a, b, c, d := above[0], above[1], below[0], below[1]
		even := a&alternate + b&alternate + c&alternate + d&alternate + rounding
		odd := a>>16&alternate + b>>16&alternate + c>>16&alternate + d>>16&alternate + rounding
		to[i] = even>>2&alternate | odd>>2&alternate<<16
	}
}

func mix(a, b pixel, share uint64) pixel {
	const rounding = whole/2<<32 | whole/2
	even := a&alternate*(whole-share) + b&alternate*share + rounding
	odd := a>>16&alternate*(whole-share) + b>>16&alternate*share + rounding
	return even/whole&alternate | odd/whole&alternate<<16
}
