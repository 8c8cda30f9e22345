package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/host"
	"github.com/weft/weft/runtime/plan"
)

const (
	benchFPS     = 60
	warmupFrames = 4
)

type benchCommand struct {
	source
	Frames int  `default:"60" help:"How many frames to time."`
	Passes bool `help:"Also time each pass on the GPU's own clock."`
	JSON   bool `name:"json" help:"Print the figures as JSON."`
}

type benchResult struct {
	// FrameMs is the mean wall time of consecutive frames. The GPU is idle when the timing starts and when it ends.
	FrameMs float64 `json:"frameMs"`
	// FirstFrameMs is the time from when the library is loaded until the first frame is finished.
	// It includes loading the graphics driver, opening the device and compiling the shaders.
	FirstFrameMs float64 `json:"firstFrameMs"`
	Passes       int     `json:"passes"`
	TextureMiB   float64 `json:"textureMiB"`
	Adapter      string  `json:"adapter"`
	// PassTimes has the passes in the order in which they run. It is filled only for --passes.
	PassTimes []passTime `json:"passTimes,omitempty"`
}

// passTime is the median time that the GPU spends on one pass in a frame.
type passTime struct {
	Name    string  `json:"name"`
	Effects string  `json:"effects"` // those that are fused into it too
	Ms      float64 `json:"ms"`
}

// Validate is called by the parser.
func (b *benchCommand) Validate() error {
	if b.Frames < 1 {
		return errors.New("--frames must be at least 1")
	}
	return nil
}

func (b *benchCommand) Run(c *invocation) error {
	// The process starts while the library loads, but it does not touch the GPU until the clock runs.
	process, err := host.Start(c.engineOptions())
	if err != nil {
		return err
	}
	defer process.Kill()
	p, err := b.open(c)
	if err != nil {
		return err
	}
	start := time.Now()
	process.OpenInBackground()
	planning, err := b.plan(c, p)
	if err != nil {
		return err
	}
	compiled, err := planning.LoadInto(process)
	if err != nil {
		return err
	}
	result, err := b.measure(process, start)
	if err != nil {
		return err
	}
	if b.Passes {
		if result.PassTimes, err = b.timePasses(process, compiled); err != nil {
			return err
		}
	}
	// A driver may write its cache of shaders only when the device is closed.
	if err := process.Close(); err != nil {
		return err
	}
	if b.JSON {
		return c.printJSON(result)
	}
	size := compiled.MainOutput().Size
	const report = "adapter      %s\n" +
		"size         %dx%d\n" +
		"frame        %g ms (%.1f a second)\n" +
		"first frame  %g ms\n" +
		"passes       %d\n" +
		"textures     %g MiB\n"
	text := fmt.Sprintf(report,
		result.Adapter,
		size.X, size.Y,
		result.FrameMs, 1000/result.FrameMs,
		result.FirstFrameMs,
		result.Passes,
		result.TextureMiB)
	for _, pass := range result.PassTimes {
		text += fmt.Sprintf("%9.3f ms  %s, of %s\n", pass.Ms, pass.Name, pass.Effects)
	}
	_, err = fmt.Fprint(c.Stdout, text)
	return err
}

// timePasses draws further frames with the GPU's timer.
func (b *benchCommand) timePasses(process *host.Process, compiled *plan.Plan) ([]passTime, error) {
	samples := make([][]time.Duration, len(compiled.Passes))
	for i := range b.Frames {
		clock := plan.Clock{Frame: warmupFrames + b.Frames + i, FPS: benchFPS}
		reply, err := process.Draw(host.Run{Frame: engine.Frame{Clock: clock, Await: true, Profile: true}})
		if err != nil {
			return nil, err
		}
		for index, took := range reply.Times {
			samples[index] = append(samples[index], took)
		}
	}
	var times []passTime
	for index, took := range samples {
		if took == nil {
			continue
		}
		slices.Sort(took)
		pass := &compiled.Passes[index]
		times = append(times, passTime{pass.Name, compiled.Effects(pass), round(took[len(took)/2].Seconds()*1000, 3)})
	}
	if times == nil && len(compiled.Passes) > 0 {
		return nil, errors.New("the adapter has no timer, so its passes cannot be timed")
	}
	return times, nil
}

func (b *benchCommand) measure(process *host.Process, start time.Time) (result benchResult, err error) {
	drawn := 0
	draw := func(frames int) (host.Reply, error) {
		drawn += frames
		last := engine.Frame{Clock: plan.Clock{Frame: drawn - 1, FPS: benchFPS}, Await: true}
		return process.Draw(host.Run{Frame: last, WarmUpFrames: frames - 1, Idle: true})
	}
	if _, err := draw(1); err != nil {
		return result, err
	}
	result.FirstFrameMs = round(time.Since(start).Seconds()*1000, 0)
	warm, err := draw(warmupFrames - 1)
	if err != nil {
		return result, err
	}
	timed, err := draw(b.Frames)
	result.FrameMs = round(timed.Elapsed.Seconds()*1000/float64(b.Frames), 3)
	result.Passes = (timed.Stats.Passes - warm.Stats.Passes + b.Frames/2) / b.Frames
	result.TextureMiB = round(float64(timed.Stats.TextureBytes)/(1<<20), 1)
	result.Adapter = timed.Adapter.String()
	return result, err
}

func round(x float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(x*scale) / scale
}
