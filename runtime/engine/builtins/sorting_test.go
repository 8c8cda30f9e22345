package builtins

import (
	"cmp"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft/weft/runtime/pass"
	"github.com/weft/weft/runtime/pass/passtest"
)

func init() {
	sweepHints["filter.sortPixels"] = sweepHint{pixelSized: true}
	sweepHints["filter.autoLevels"] = sweepHint{
		chain: "waves().levels(outBlack: 0.2, outWhite: 0.8).levels(channel: 1, outWhite: 0.6).autoLevels()",
	}
}

func TestSortKernelMatchesAReference(t *testing.T) {
	const length, lines = 900, 21
	const stays, cut = 256, 512
	random := rand.New(rand.NewPCG(1, 2))
	keys := make([]uint32, length*lines)
	var want []uint32
	start := 0
	for i := range keys {
		keys[i] = random.Uint32N(256)
		// The runs grow from one pixel in the first lines to whole lines in the last.
		if random.IntN(1<<(i/length/2)) == 0 {
			keys[i] |= []uint32{stays, cut, stays | cut}[random.IntN(3)]
		}
		if i%length == 0 || keys[i] >= stays || keys[i-1]&stays != 0 {
			start = i
		}
		want = append(want, uint32(i%length))
		line := keys[i-i%length:]
		slices.SortStableFunc(want[start:], func(a, b uint32) int { return cmp.Compare(line[a]%256, line[b]%256) })
	}
	got := make([]uint32, len(keys))
	passtest.New(t).Compute(passtest.Kernel{
		WGSL:       newFixture(t).kernelSource("filter.sortPixels", "sort"),
		EntryPoint: "sort",
		Workgroups: [3]int{2, 2},
		Uniforms:   map[string][]float64{"resolution": {length, lines}},
		Buffers: map[string][]byte{
			"marked":  pass.Bytes(keys),
			"ranks":   make([]byte, 4*len(keys)),
			"sources": pass.Bytes(got),
		},
	})
	passtest.Match(t, got, want, 0)
}

func TestSortPixelsOnlyMovesPixels(t *testing.T) {
	f := newFixture(t)
	pixels := func(p testImage) [][]byte {
		return slices.SortedFunc(slices.Chunk(p.Pix, 4), slices.Compare)
	}
	input := f.draw("waves()", 31, 12, 0)
	for _, angle := range []string{"0", "30", "45", "-100", "160"} {
		output := f.draw("waves().sortPixels(darkest: 0, lightest: 1, reach: 200, angle: "+angle+")", 31, 12, 0)
		if slices.Equal(input.Pix, output.Pix) || !slices.EqualFunc(pixels(input), pixels(output), slices.Equal) {
			t.Errorf("at %s degrees the result is no rearrangement of the input", angle)
		}
	}
	f.checkNeutral("sortPixels(darkest: 1, lightest: 0)", "autoLevels(amount: 0)")
}

func TestAutoLevelsKernelsMatchAReference(t *testing.T) {
	const (
		side     = 48
		levels   = 256
		perTexel = 16 // The kernel samples each texel this many times.
	)
	random := rand.New(rand.NewPCG(3, 4))
	picture := passtest.Picture{Size: image.Pt(side, side)}
	wantTally := make([]uint32, 3*levels)
	var seen [3][]int // the levels of the opaque texels
	for i := range side * side {
		var texel [4]float32
		for channel := 0; channel < 3 && i%7 > 0; channel++ {
			level := 30*channel + random.IntN(60) + random.IntN(70)
			texel[channel] = float32(level) / 255
			texel[3] = 1
			seen[channel] = append(seen[channel], level)
			wantTally[channel*levels+level] += 255 * perTexel
		}
		picture.Texels = append(picture.Texels, texel)
	}
	r := passtest.New(t)
	source := newFixture(t).kernelSource("filter.autoLevels", "measure")
	tally := make([]uint32, 3*levels)
	r.Compute(passtest.Kernel{
		WGSL:       source,
		EntryPoint: "count",
		Workgroups: [3]int{24, 24},
		Textures:   map[string]passtest.Picture{"inputTex": picture},
		Buffers:    map[string][]byte{"tally": pass.Bytes(tally)},
	})
	passtest.Match(t, tally, wantTally, 0)

	for mode, name := range []string{"contrast", "color", "equalize"} {
		var want []float32
		for _, own := range seen {
			if name != "color" {
				own = slices.Concat(seen[:]...)
			}
			own = slices.Sorted(slices.Values(own))
			clipped := len(own) * 3 / 100
			black, white := own[clipped], own[len(own)-1-clipped]
			for level := range levels {
				below, _ := slices.BinarySearch(own, level)
				upTo, _ := slices.BinarySearch(own, level+1)
				if name == "equalize" {
					want = append(want, float32(below+upTo)/float32(2*len(own)))
				} else {
					want = append(want, float32(level-black)/float32(white-black))
				}
			}
		}
		curves := make([]float32, 3*levels)
		r.Compute(passtest.Kernel{
			WGSL: source, EntryPoint: "fit", Uniforms: map[string][]float64{"mode": {float64(mode)}, "clip": {3}},
			Buffers: map[string][]byte{"counts": pass.Bytes(tally), "curves": pass.Bytes(curves)},
		})
		passtest.Match(t, curves, want, 1e-4)
	}
}

func TestAutoLevelsUndoesALossOfContrast(t *testing.T) {
	f := newFixture(t)
	want := f.draw("waves().autoLevels()", 32, 20, 0)
	faded := f.draw("waves().levels(outBlack: 0.25, outWhite: 0.75).autoLevels()", 32, 20, 0)
	if _, most := want.diff(faded); most > 4 {
		t.Errorf("a faded picture comes back %.1f away", most)
	}
	const flat = "flatColor(color: #406080)"
	if _, most := f.draw(flat, 4, 4, 0).diff(f.draw(flat+".autoLevels(mode: 1)", 4, 4, 0)); most > 1 {
		t.Errorf("a flat colour changes by %.1f", most)
	}
}
