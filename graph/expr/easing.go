package expr

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Easing is the way in which a value goes from one key to the next.
type Easing uint8

// The easings. Keyframes have only those up to Hold.
const (
	Smooth     Easing = iota // The change starts and ends slowly.
	Linear                   // The change has a constant speed.
	EaseIn                   // The change starts slowly.
	EaseOut                  // The change ends slowly.
	Hold                     // The value stays until the next key, and then jumps.
	Auto                     // The value passes through the keys without stopping, and never overshoots them.
	Overshoot                // The value passes its goal, and comes back.
	Anticipate               // The value draws back before it starts.
	Bounce                   // The value drops on its goal like a ball.
	Elastic                  // The value swings about its goal like a spring.
	Steps                    // The value makes equal jumps at equal intervals.
	Bezier                   // The change follows a cubic Bézier curve with two handles.
)

// easingNames are the easings as files spell them, indexed by Easing.
var easingNames = []string{
	"smooth", "linear", "in", "out", "hold", "auto", "overshoot", "anticipate", "bounce", "elastic", "steps", "bezier",
}

// EasingNames are the easings of Keyframes as files spell them, indexed by Easing.
var EasingNames = slices.Clip(easingNames[:Hold+1])

// MaxSteps is the most jumps that the easing Steps can make between two keys.
const MaxSteps = 10000

// maxHandle is how far a handle may lie above or below its keys, as a multiple of the change between them.
const maxHandle = 1000

// Handle is a control point of a Bézier easing. X is a fraction of the time between two keys, from 0 to 1.
// Y is a fraction of the change between them, and may lie outside that range.
type Handle struct{ X, Y float64 }

// Clamped returns the nearest handle that is valid.
func (h Handle) Clamped() Handle {
	return Handle{min(max(h.X, 0), 1), min(max(h.Y, -maxHandle), maxHandle)}
}

// Ease is an easing with its settings. The zero Ease is Smooth.
type Ease struct {
	Easing  Easing
	Out, In Handle // for Bezier: the handle that leaves a key, and the one that arrives at the next
	Steps   int    // for Steps: the number of jumps
}

// presetHandles holds the Bézier handles of the easings that are cubic curves.
var presetHandles = [...][2]Handle{
	Smooth:     {{1.0 / 3, 0}, {2.0 / 3, 1}},
	Linear:     {{1.0 / 3, 1.0 / 3}, {2.0 / 3, 2.0 / 3}},
	EaseIn:     {{1.0 / 3, 0}, {2.0 / 3, 1.0 / 3}},
	EaseOut:    {{1.0 / 3, 2.0 / 3}, {2.0 / 3, 1}},
	Overshoot:  {{1.0 / 3, 1.6}, {2.0 / 3, 1}},
	Anticipate: {{1.0 / 3, 0}, {2.0 / 3, -0.6}},
}

// Handles returns the Bézier handles that give the same motion. It reports false if there are none, or if they
// depend on the neighbouring keys.
func (e Ease) Handles() (out, in Handle, ok bool) {
	switch e.Easing {
	case Bezier:
		return e.Out, e.In, true
	case Smooth, Linear, EaseIn, EaseOut, Overshoot, Anticipate:
		return presetHandles[e.Easing][0], presetHandles[e.Easing][1], true
	}
	return Handle{}, Handle{}, false
}

// Progress returns the fraction of the change that is complete after a fraction t of the time.
// Auto depends on the neighbouring keys, so here it is Smooth.
func (e Ease) Progress(t float64) float64 {
	switch e.Easing {
	case Steps:
		steps := float64(max(e.Steps, 1))
		return math.Floor(t*steps+tolerance) / steps
	case Bezier:
		return cubic(e.Out.Y, e.In.Y, invertCubic(e.Out.X, e.In.X, t))
	}
	return e.Easing.Progress(t)
}

// Progress is like Ease.Progress, for an easing that has no settings.
func (e Easing) Progress(t float64) float64 {
	switch e {
	case Smooth, Auto:
		return smoothstep(t)
	case EaseIn:
		return t * t
	case EaseOut:
		return t * (2 - t)
	case Hold:
		return 0
	case Overshoot, Anticipate:
		return cubic(presetHandles[e][0].Y, presetHandles[e][1].Y, t)
	case Bounce:
		return bounce(t)
	case Elastic:
		const swings = 3.25
		return 1 - math.Cos(2*math.Pi*swings*t)*(1-t)*math.Exp(-5*t)
	}
	return t
}

// cubic evaluates the Bézier curve with the control points 0, a, b and 1.
func cubic(a, b, t float64) float64 { return 3*(1-t)*t*(a*(1-t)+b*t) + t*t*t }

// invertCubic returns the t at which cubic gives x. The curve never falls, because a and b are from 0 to 1.
// It uses Newton's method, and halves the interval whenever a step would leave it.
func invertCubic(a, b, x float64) float64 {
	lo, hi := 0.0, 1.0
	t := x
	for range 64 {
		miss := cubic(a, b, t) - x
		switch {
		case math.Abs(miss) < 1e-13:
			return t
		case miss > 0:
			hi = t
		default:
			lo = t
		}
		t -= miss / (3 * ((1-t)*(1-t)*a + 2*(1-t)*t*(b-a) + t*t*(1-b)))
		if !(t > lo && t < hi) {
			t = (lo + hi) / 2
		}
	}
	return t
}

// bounce is the path of a ball that falls, and then rebounds three times with half of its speed each time.
// The fall takes one unit of time, so the rebounds take 1, 1/2 and 1/4.
func bounce(t float64) float64 {
	t *= 2.75
	if t < 1 {
		return t * t
	}
	t--
	flight := 1.0
	for t > flight && flight > 0.25 {
		t -= flight
		flight /= 2
	}
	return 1 - t*(flight-t)
}

// Reversed returns the ease that gives the same motion when time runs backwards. Bounce, Elastic, Hold and Steps
// have no such ease, and are returned as they are.
func (e Ease) Reversed() Ease {
	switch e.Easing {
	case EaseIn:
		e.Easing = EaseOut
	case EaseOut:
		e.Easing = EaseIn
	case Overshoot:
		e.Easing = Anticipate
	case Anticipate:
		e.Easing = Overshoot
	case Bezier:
		e.Out, e.In = Handle{1 - e.In.X, 1 - e.In.Y}, Handle{1 - e.Out.X, 1 - e.Out.Y}
	}
	return e
}

// String spells the ease as files and the DSL do, such as "linear", "steps(4)" or "bezier(0.3, 0, 0.2, 1)".
func (e Ease) String() string {
	switch e.Easing {
	case Steps:
		return fmt.Sprintf("steps(%d)", e.Steps)
	case Bezier:
		return fmt.Sprintf("bezier(%v, %v, %v, %v)", e.Out.X, e.Out.Y, e.In.X, e.In.Y)
	}
	return easingNames[min(e.Easing, Bezier)]
}

// ParseEase undoes Ease.String.
func ParseEase(text string) (Ease, error) {
	name, list, bracketed := strings.Cut(text, "(")
	list, closed := strings.CutSuffix(list, ")")
	index := slices.Index(easingNames, name)
	e := Ease{Easing: Easing(max(index, 0))}
	args := parseNumbers(list)
	switch {
	case index >= 0 && e.Easing < Steps && !bracketed:
	case e.Easing == Steps && closed && len(args) == 1 && args[0] == math.Trunc(args[0]):
		e.Steps = int(min(max(args[0], 0), MaxSteps+1))
	case e.Easing == Bezier && closed && len(args) == 4:
		e.Out = Handle{args[0], args[1]}
		e.In = Handle{args[2], args[3]}
	default:
		return Ease{}, fmt.Errorf("there is no easing %.60q; the easings are %s, steps(n) and bezier(x1, y1, x2, y2)",
			text, strings.Join(easingNames[:Steps], ", "))
	}
	return e, e.check()
}

// parseNumbers reads numbers that are separated by commas. It returns nil if any of them is not a number.
func parseNumbers(list string) []float64 {
	var numbers []float64
	for text := range strings.SplitSeq(list, ",") {
		n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return nil
		}
		numbers = append(numbers, n)
	}
	return numbers
}

func (e Ease) check() error {
	switch {
	case e.Easing > Bezier:
		return fmt.Errorf("there is no easing number %d", e.Easing)
	case e.Easing == Steps && (e.Steps < 1 || e.Steps > MaxSteps):
		return fmt.Errorf("steps(n) needs from 1 to %d steps", MaxSteps)
	case e.Easing == Bezier && (e.Out != e.Out.Clamped() || e.In != e.In.Clamped()):
		return fmt.Errorf("bezier(x1, y1, x2, y2) needs each x from 0 to 1, and each y from -%d to %[1]d", maxHandle)
	}
	return nil
}
