package engine

import (
	_ "embed" // for go:embed
	"errors"
	"fmt"
	"image"
	"math"
	"math/big"
	"sync"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// MaxSamples is the largest number of samples that a frame can average.
const MaxSamples = 1024

//go:embed wgsl/mean.wgsl
var meanSource string

var meanProgram = sync.OnceValue(func() *shaders.Program { return plan.BuildUtility("mean", meanSource) })

// accumulator averages the jittered drawings of a frame.
type accumulator struct {
	means  [2]*gpu.Texture // the running mean, and the mean before the last sample was added
	number int             // the number of the sample being drawn, from 1. It is 0 at other times.
	jitter [2]float64
}

// drawSamples draws a frame once for each of its samples, every time from the state that the frame began with.
// The caller must then draw the returned frame. That last drawing has no jitter or offset, so simulations take
// the same step that they would take without samples.
func (l *loadedPlan) drawSamples(f Frame) (Frame, error) {
	switch {
	case f.Samples < 2:
		return f, nil
	case f.Samples > MaxSamples:
		return f, fmt.Errorf("a frame cannot have %d samples: the limit is %d", f.Samples, MaxSamples)
	case len(l.plan.Jitter) == 0:
		return f, errors.New("samples need a plan that was compiled with Jitter")
	}
	e := l.engine
	acc := &e.post.accumulator
	defer func() {
		acc.number = 0
		acc.jitter = [2]float64{}
	}()
	f.Snapshot = true
	for acc.number = 1; acc.number <= f.Samples; acc.number++ {
		acc.jitter = samplePosition(acc.number-1, f.Samples)
		sample := f
		sample.Clock.Offset = f.Shutter * sampleTime(acc.number-1, f.Samples)
		if err := l.moveToSample(sample, acc.jitter); err != nil {
			return f, err
		}
		record := func() error { return l.recordFrame(sample, nil, bufferReader{}, nil) }
		if err := e.recordAndSubmit(record); err != nil {
			return f, err
		}
		e.Wait()
		f.Again = true
	}
	return f, l.moveToSample(f, [2]float64{})
}

// moveToSample brings the values and the feeds to the time and the jitter of one sample. Scripts run only once in a
// frame, because they may count their calls.
func (l *loadedPlan) moveToSample(f Frame, jitter [2]float64) error {
	l.values.SetJitter(jitter)
	if f.Shutter > 0 {
		f.Changes = nil
		l.values.Advance(f.Clock)
		if err := l.updateFeeds(f); err != nil {
			return err
		}
	}
	return l.uploadUniforms()
}

// sampleTime returns when sample i of n is taken, as a part of the time for which the shutter is open. The times are
// evenly spaced. Their order differs from that of the positions, so that jitter does not lengthen or shorten a blur.
func sampleTime(i, n int) float64 {
	step := max(int(float64(n)/math.Phi), 1)
	for !areCoprime(step, n) {
		step++
	}
	return (float64(i*step%n) + 0.5) / float64(n)
}

// samplePosition returns the offset of sample i of n from the pixel's centre. The pattern is an n-rooks pattern: each
// sample has a column and a row of its own, so an edge along either axis gets every level of coverage.
func samplePosition(i, n int) [2]float64 {
	row := (i*latticeStep(n) + n/4) % n
	if n == 4 {
		row = [...]int{1, 3, 0, 2}[i] // This is the rotated grid pattern, which no lattice step gives.
	}
	return [2]float64{(float64(i)+0.5)/float64(n) - 0.5, (float64(row)+0.5)/float64(n) - 0.5}
}

// latticeStep returns the number of rows between neighbouring columns that keeps n samples farthest apart.
func latticeStep(n int) int {
	best := 1
	widest := 0 // the squared distance between the nearest two samples, with the best step
	for step := 1; step <= n/2; step++ {
		nearest := math.MaxInt
		for i := 1; i < n && i*i < nearest; i++ {
			row := min(i*step%n, n-i*step%n)
			nearest = min(nearest, i*i+row*row)
		}
		if nearest > widest && areCoprime(step, n) {
			best = step
			widest = nearest
		}
	}
	return best
}

func areCoprime(a, b int) bool {
	return new(big.Int).GCD(nil, nil, big.NewInt(int64(a)), big.NewInt(int64(b))).Int64() == 1
}

// add returns the texture that holds the mean. If a sample is being drawn, it first records a draw that adds the
// picture to the mean.
func (acc *accumulator) add(l *loadedPlan, picture *gpu.Texture) (*gpu.Texture, error) {
	if acc.number == 0 {
		return acc.means[0], nil
	}
	e := l.engine
	acc.means[0], acc.means[1] = acc.means[1], acc.means[0]
	size := image.Pt(picture.Width, picture.Height)
	for i := range acc.means {
		if err := e.ensureTexture(&acc.means[i], size, Raw.Format()); err != nil {
			return nil, err
		}
	}
	weight := effects.Number(1 / float64(acc.number))
	draw := utilityDraw{
		program:   meanProgram(),
		resources: []gpu.Resource{{Texture: picture, Level: plan.AllLevels}, {Texture: acc.means[1]}},
		values:    toneValues(l.values.Tone(), map[string]effects.Value{"weight": weight}),
	}
	return acc.means[0], e.drawUtility(draw, acc.means[0], 0)
}

func (acc *accumulator) release(e *Engine) {
	for i := range acc.means {
		e.releaseTexture(&acc.means[i])
	}
}
