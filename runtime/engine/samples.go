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

// MaxSamples is the most that a frame can average.
const MaxSamples = 1024

//go:embed wgsl/mean.wgsl
var meanSource string

var meanProgram = sync.OnceValue(func() *shaders.Program { return plan.BuildUtility("mean", meanSource) })

// accumulator averages the jittered drawings of a frame.
type accumulator struct {
	means  [2]*gpu.Texture // the first is the newer
	number int             // of the sample being drawn, from 1; 0 between them
	jitter [2]float64
}

// sample draws a frame once for each of its samples, every time from the state that it began with.
// It returns the frame as it must then be drawn once more: with no jitter, so that simulations take
// the step that they would have taken without samples.
func (l *loadedPlan) sample(f Frame) (Frame, error) {
	switch {
	case f.Samples < 2:
		return f, nil
	case f.Samples > MaxSamples:
		return f, fmt.Errorf("a frame cannot have %d samples: the limit is %d", f.Samples, MaxSamples)
	case len(l.plan.Jitter) == 0:
		return f, errors.New("samples need a plan that was compiled with Jitter")
	}
	e, acc := l.engine, &l.engine.post.accumulator
	defer func() { acc.number, acc.jitter = 0, [2]float64{} }()
	f.Hold = true
	for acc.number = 1; acc.number <= f.Samples; acc.number++ {
		acc.jitter = samplePlace(acc.number-1, f.Samples)
		l.values.SetJitter(acc.jitter)
		if err := l.upload(); err != nil {
			return f, err
		}
		if err := e.record(func() error { return l.encode(f, nil, nil) }); err != nil {
			return f, err
		}
		e.Wait()
		f.Again = true
	}
	l.values.SetJitter([2]float64{})
	return f, l.upload()
}

// samplePlace returns where one of n samples lies, from the pixel's centre. Each has a column and a row of
// its own, as rooks do, so an edge along either axis gets every level of coverage.
func samplePlace(i, n int) [2]float64 {
	row := (i*latticeStep(n) + n/4) % n
	if n == 4 {
		row = [...]int{1, 3, 0, 2}[i] // a turned square, which no step gives
	}
	return [2]float64{(float64(i)+0.5)/float64(n) - 0.5, (float64(row)+0.5)/float64(n) - 0.5}
}

// latticeStep returns the number of rows between neighbouring columns that keeps n samples farthest apart.
func latticeStep(n int) int {
	best, widest := 1, 0
	for step := 1; step <= n/2; step++ {
		nearest := math.MaxInt
		for i := 1; i < n && i*i < nearest; i++ {
			row := min(i*step%n, n-i*step%n)
			nearest = min(nearest, i*i+row*row)
		}
		if nearest > widest && new(big.Int).GCD(nil, nil, big.NewInt(int64(step)), big.NewInt(int64(n))).Int64() == 1 {
			best, widest = step, nearest
		}
	}
	return best
}

// add records the adding of a picture to the mean, if a sample is being drawn, and returns the mean.
func (acc *accumulator) add(l *loadedPlan, picture *gpu.Texture) (*gpu.Texture, error) {
	if acc.number == 0 {
		return acc.means[0], nil
	}
	e := l.engine
	acc.means[0], acc.means[1] = acc.means[1], acc.means[0]
	for i := range acc.means {
		if err := e.fit(&acc.means[i], image.Pt(picture.Width, picture.Height), Raw.Format()); err != nil {
			return nil, err
		}
	}
	return acc.means[0], e.drawUtility(utilityDraw{
		program:   meanProgram(),
		resources: []gpu.Resource{{Texture: picture, Level: plan.AllLevels}, {Texture: acc.means[1]}},
		values:    toneValues(l.values.Tone(), map[string]effects.Value{"weight": effects.Number(1 / float64(acc.number))}),
	}, acc.means[0], 0)
}

func (acc *accumulator) release(e *Engine) {
	for i := range acc.means {
		e.drop(&acc.means[i])
	}
}
