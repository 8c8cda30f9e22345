package live

import (
	"encoding/binary"
	"math"
)

// These are sets of speakers, as the channel mask of a WAV file numbers them. The rest are in the middle.
const (
	frontPair     = 1<<0 | 1<<1
	leftSpeakers  = 1<<0 | 1<<4 | 1<<6 | 1<<9 | 1<<12 | 1<<15
	rightSpeakers = 1<<1 | 1<<5 | 1<<7 | 1<<10 | 1<<14 | 1<<17
)

// downmix turns any channels into two. Its values are the share of each channel in the left and in the right.
// The shares of a side add up to 1, so it cannot clip, and mono reaches both sides at its full level.
type downmix [][2]float64

// newDownmix takes a WAV file's channel mask. A channel that the mask does not place is in the middle.
func newDownmix(channels int, mask uint32) downmix {
	if channels == 2 {
		mask = frontPair
	}
	mix := make(downmix, channels)
	var totals [2]float64
	for i := range mix {
		speaker := mask & -mask
		mask &^= speaker
		weight := math.Sqrt2 / 2
		if speaker&frontPair != 0 {
			weight = 1
		}
		for side, opposite := range [2]uint32{rightSpeakers, leftSpeakers} {
			if speaker&opposite == 0 || channels == 1 {
				mix[i][side] = weight
				totals[side] += weight
			}
		}
	}
	for i := range mix {
		for side, total := range totals {
			if total > 0 {
				mix[i][side] /= total
			}
		}
	}
	return mix
}

// apply appends the mix of whole frames of interleaved samples to stereo, and raises p to their peaks.
func (mix downmix) apply(stereo, source []byte, p *peaks) []byte {
	for ; len(source) >= 2*len(mix); source = source[2*len(mix):] {
		var left, right float64
		for i, shares := range mix {
			v := sampleValue(source[2*i:])
			p.source = max(p.source, v, -v)
			left += float64(v) * shares[0]
			right += float64(v) * shares[1]
		}
		l, r := int(math.RoundToEven(left)), int(math.RoundToEven(right))
		p.left = max(p.left, l, -l)
		p.right = max(p.right, r, -r)
		stereo = binary.LittleEndian.AppendUint16(stereo, uint16(l))
		stereo = binary.LittleEndian.AppendUint16(stereo, uint16(r))
	}
	return stereo
}

// sampleValue returns the first 16-bit value of some sound.
func sampleValue(pcm []byte) int { return int(int16(binary.LittleEndian.Uint16(pcm))) }

// peaks are the largest samples of a sound: in any channel of its source, and in each side of its downmix.
type peaks struct{ source, left, right int }

// unusedRatio is how many times quieter than the other a side must be to count as unused. It is 30 dB.
const unusedRatio = 32

// restoreLevel makes up for channels that a sound leaves unused, so that its level does not depend on its layout.
// The downmix is amplified until it peaks as high as the loudest channel did. A sound on one side alone, such as
// a microphone in the first input of two, is copied to both. Ordinary stereo does not change.
func (p peaks) restoreLevel(stereo []byte) {
	loudest := max(p.left, p.right)
	if loudest == 0 {
		return
	}
	gain := float64(p.source) / float64(loudest)
	for ; len(stereo) >= sampleBytes; stereo = stereo[sampleBytes:] {
		left, right := sampleValue(stereo), sampleValue(stereo[2:])
		switch {
		case p.right*unusedRatio < p.left:
			right = left
		case p.left*unusedRatio < p.right:
			left = right
		}
		for side, v := range [2]int{left, right} {
			amplified := min(int(math.RoundToEven(float64(v)*gain)), math.MaxInt16)
			binary.LittleEndian.PutUint16(stereo[2*side:], uint16(amplified))
		}
	}
}

// centred returns a copy of stereo sound in which a sound on one side alone is on both.
func centred(stereo []byte) []byte {
	var p peaks
	stereo = newDownmix(2, frontPair).apply(make([]byte, 0, len(stereo)), stereo, &p)
	p.restoreLevel(stereo)
	return stereo
}
