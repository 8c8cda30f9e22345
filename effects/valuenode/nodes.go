package valuenode

import (
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
)

// Several nodes share these parameters.
var (
	low     = number("low", 0, -1, 1, "The lowest value")
	high    = number("high", 1, -1, 1, "The highest value")
	seed    = integer("seed", 1, 0, 9999, "Another seed gives other values")
	in      = number(Input, 0, 0, 1, "The value to work on; link something to it")
	trigger = number("trigger", 0, 0, 1, "It counts as on from 0.5; link something to it")
	per     = choice("per", 0, "The unit of time of the rate", "second", "beat", "bar", "loop")
	source  = choice("source", 0, "What sets it off", "trigger", "beat", "bar")
)

// These parts of formulas go with those parameters.
const (
	cycles    = "integral(rate, pick(per, seconds, beat, bar, loops))"
	triggered = "pick(source, trigger, square(beat), square(bar))"
)

func value(formula string) []output { return []output{{name: MainOutput, formula: formula}} }

func fraction(formula string) []output { return []output{{MainOutput, formula, true}} }

var constants = []node{
	{
		name: "number", title: "Number", description: "One number that many parameters can share",
		keywords: "constant, slider, float",
		params:   []effects.Param{number("number", 0.5, 0, 1, "")},
		outputs:  value("number"),
	},
	{
		name: "colorValue", title: "Colour", description: "One colour that many parameters can share",
		keywords: "constant, color, swatch",
		params: []effects.Param{
			param("color", effects.TypeColor, effects.ColorControl, effects.Vector(1, 0.5, 0), ""),
		},
		outputs: append(value("color"), output{"luma", "luma(color)", true}),
	},
}

var generators = []node{
	{
		name: "lfo", title: "Oscillator", description: "A wave that repeats, in seconds, beats or loops",
		keywords: "lfo, wave, sine, saw, pulse",
		params: []effects.Param{
			choice("shape", 0, "", "sine", "triangle", "saw", "sawDown", "square"),
			number("rate", 0.5, 0, 8, "Cycles in each unit of time"), per,
			number("phase", 0, 0, 1, "Where in its cycle it starts"),
			only(number("width", 0.5, 0, 1, "The part of the cycle that is high"), "shape", effects.Eq, 4),
			low, high,
		},
		outputs: fraction("let t = " + cycles + " + phase; " +
			"mix(low, high, pick(shape, sine(t), triangle(t), saw(t), 1 - saw(t), square(t, width)))"),
	},
	{
		name: "wiggle", title: "Noise Value", description: "A number that wanders smoothly",
		keywords: "noise, wiggle, shake, drift",
		params: []effects.Param{
			number("rate", 1, 0, 10, "Turns in each unit of time"), per,
			number("roughness", 0, 0, 1, "How much quicker detail is added"), seed, low, high,
		},
		outputs: fraction("let t = " + cycles + "; let a = roughness / 2; " +
			"mix(low, high, (noise(t, seed) + a * noise(2 * t, seed + 0.25) + a * a * noise(4 * t, seed + 0.5)) / " +
			"(1 + a + a * a))"),
	},
	{
		name: "randomValue", title: "Random Value", description: "A new random number at each trigger, beat or bar",
		keywords: "random, sample and hold, dice",
		params:   []effects.Param{source, only(trigger, "source", effects.Eq, 0), seed, low, high},
		outputs:  fraction("mix(low, high, random(pick(source, counter(trigger), floor(beat), floor(bar)), seed))"),
	},
	sequencer(),
	{
		name: "clock", title: "Time and Beat", description: "The playhead, in seconds, frames, loops, beats and bars",
		keywords: "time, tempo, bpm, metronome",
		params: []effects.Param{
			number("speed", 1, -4, 4, "How quickly the first output runs"),
			number("offset", 0, -10, 10, "Where the first output starts"),
			number("division", 1, 0.25, 8, "Pulses in each beat"),
		},
		outputs: []output{
			{MainOutput, "integral(speed) + offset", false},
			{"frame", "frame", false},
			{"loop", "loop", true},
			{"beat", "beat", false},
			{"bar", "bar", false},
			{"phase", "fract(beat * division)", true},
			{"pulse", "square(beat * division)", true},
		},
	},
}

func sequencer() node {
	const most = 16
	params := []effects.Param{
		integer("steps", 8, 1, most, "How many steps it goes through"),
		choice("advance", 0, "What moves it to the next step", "rate", "trigger"),
		only(number("rate", 2, 0, 8, "Steps in each unit of time"), "advance", effects.Eq, 0),
		only(choice("per", 1, per.UI.Hint, "second", "beat", "bar", "loop"), "advance", effects.Eq, 0),
		only(number("glide", 0, 0, 1, "The part of a step that slides to the next"), "advance", effects.Eq, 0),
		only(trigger, "advance", effects.Eq, 1),
	}
	var names []string
	for i := range most {
		names = append(names, "step"+strconv.Itoa(i+1))
		step := only(number(names[i], []float64{1, 0, 0.5, 0}[i%4], 0, 1, ""), "steps", effects.Gt, float64(i))
		step.UI.Category = "steps"
		params = append(params, step)
	}
	position := "let t = pick(advance, " + cycles + ", counter(trigger)); "
	return node{
		name: "sequencer", title: "Step Sequencer", description: "Up to sixteen values, played one after another",
		keywords: "steps, pattern, rhythm",
		params:   params,
		outputs: append(
			fraction(position+"let all = ["+strings.Join(names, ", ")+"]; "+
				"mix(all[t % steps], all[(t + 1) % steps], smoothstep(1 - glide, 1, fract(t)))"),
			output{"index", position + "floor(t % steps)", false}),
	}
}

var processors = []node{
	{
		name: "math", title: "Maths", description: "Combines two numbers",
		keywords: "math, add, multiply, compare, calculate",
		params: []effects.Param{
			choice("operation", 0, "", "add", "subtract", "multiply", "divide", "power", "modulo", "minimum",
				"maximum", "distance", "greater", "less", "snap", "sine", "cosine"),
			in, number("operand", 1, -2, 2, "The second number"),
			toggle("clamped", false, "Keeps the result from 0 to 1"),
		},
		outputs: value("let a = input; let b = operand; " +
			"let x = pick(operation, a + b, a - b, a * b, a / b, a ^ b, a % b, min(a, b), max(a, b), abs(a - b), " +
			"a > b, a < b, round(a / b) * b, sin(a) * b, cos(a) * b); clamped ? clamp(x, 0, 1) : x"),
	},
	{
		name: "mapRange", title: "Remap Value", description: "Moves a number from one range to another, along a curve",
		keywords: "remap, range, curve, ease, fit",
		params: []effects.Param{
			in, number("from", 0, -1, 1, "The input that is the start of the curve"),
			number("to", 1, -1, 1, "The input that is the end of the curve"),
			param("curve", effects.TypeCurve, effects.CurveControl, effects.DefaultStops(effects.CurveKind), ""),
			low, high, toggle("clamped", true, "Holds the ends of the curve for inputs outside the range"),
		},
		outputs: value("let x = remap(input, from, to, 0, 1); let inside = clamp(x, 0, 1); " +
			"mix(low, high, lookup(curve, inside) + (clamped ? 0 : x - inside))"),
	},
	{
		name: "envelope", title: "Envelope", description: "Rises at a trigger, and dies away after it",
		keywords: "adsr, attack, decay, release, flash",
		params: []effects.Param{
			source, only(trigger, "source", effects.Eq, 0),
			number("attack", 0.02, 0, 2, "Seconds to rise to the peak"),
			number("decay", 0.2, 0, 2, "Seconds to fall from there to the sustain"),
			number("sustain", 0.5, 0, 1, "The level while the trigger stays on"),
			number("release", 0.3, 0, 4, "Seconds to fall from the peak to nothing, once the trigger is off"),
			low, high,
		},
		outputs: fraction("mix(low, high, envelope(" + triggered + ", attack, decay, sustain, release))"),
	},
	{
		name: "lag", title: "Smoothing", description: "Follows a number slowly, which takes out its jumps",
		keywords: "smooth, lag, slew, filter, ease",
		params: []effects.Param{
			in, number("rise", 0.1, 0, 2, "Seconds to go most of the way up"),
			number("fall", 0.3, 0, 2, "Seconds to go most of the way down"),
		},
		outputs: value("smooth(input, rise, fall)"),
	},
	{
		name: "spring", title: "Spring", description: "Follows a number as if on a spring, and overshoots",
		keywords: "bounce, elastic, overshoot, wobble",
		params: []effects.Param{
			in, number("frequency", 2, 0.1, 10, "Swings in each second"),
			number("damping", 0.3, 0, 2, "From 1 on, it does not overshoot"),
		},
		outputs: value("spring(input, frequency, damping)"),
	},
	{
		name: "counter", title: "Counter", description: "Counts triggers, beats or bars",
		keywords: "count, increment, toggle, index",
		params: []effects.Param{
			source, only(trigger, "source", effects.Eq, 0),
			number("reset", 0, 0, 1, "While this is 0.5 or more, the count is 0"),
			number("start", 0, -10, 10, "The value before the first trigger"),
			number("increment", 1, -4, 4, "What each trigger adds"),
			integer("wrap", 0, 0, 1024, "The count at which it starts again; 0 for never"),
		},
		outputs: value("let n = counter(" + triggered + ", reset); start + increment * (wrap > 0 ? n % wrap : n)"),
	},
}

var inputs = []node{
	{
		name: "audioLevel", title: "Audio Band", description: "The level of a band of the sound, and its onsets",
		keywords: "audio, sound, music, bass, kick, onset, beat detection",
		params: []effects.Param{
			choice("frequencies", 0, "", "bass", "mids", "treble", "all"),
			number("floor", 0, 0, 1, "Levels below this count as silence"),
			number("gain", 1, 0, 4, "Multiplies the level"),
			number("threshold", 0.15, 0.01, 1, "How sharply the level must rise for an onset"),
		},
		outputs: []output{
			{MainOutput, "max(remap(band(frequencies), floor, 1, 0, gain), 0)", true},
			{"onset", "onset(frequencies) >= threshold ? 1 : 0", true},
		},
	},
	{
		name: "midiIn", title: "MIDI", description: "A MIDI controller, and the notes of a channel",
		keywords: "midi, knob, fader, cc, note, keyboard",
		params: []effects.Param{
			integer("channel", 1, 1, 16, ""), integer("control", 1, 0, 127, "The number of the controller"),
			number("rest", 0, 0, 1, "The value until the controller has been moved, and in an export"),
		},
		outputs: []output{
			{MainOutput, "knob(channel, control, rest)", true},
			{"pitch", "note(channel, 0)", true},
			{"velocity", "note(channel, 2)", true},
			{"gate", "sign(note(channel, 2))", true},
		},
	},
	{
		name: "oscIn", title: "OSC", description: "The number that is sent to an Open Sound Control address",
		keywords: "osc, open sound control, network, touchosc",
		params: []effects.Param{
			param("address", effects.TypeString, effects.TextControl, effects.Text("/1/fader1"), ""),
			number("rest", 0, 0, 1, "The value until a message has come, and in an export"),
		},
		outputs: fraction("osc(address, rest)"),
	},
	{
		name: "pointer", title: "Pointer", description: "The place of the mouse or the pen in the viewer",
		keywords: "mouse, cursor, click, touch",
		outputs: []output{
			{MainOutput, "pointer", true},
			{"x", "pointer.x", true},
			{"y", "pointer.y", true},
			{"down", "pressed", true},
		},
	},
	{
		name: "pictureMean", title: "Picture Mean", description: "The average colour of a picture",
		keywords:     "average, brightness, analyse, exposure",
		outputs:      sampled,
		readsPicture: true,
	},
	{
		name: "pictureSample", title: "Sample Pixel", description: "The colour at one place in a picture",
		keywords:     "pixel, probe, eyedropper, pick",
		params:       []effects.Param{position()},
		outputs:      sampled,
		readsPicture: true,
	},
}

var sampled = []output{
	{MainOutput, Sample, false}, {"luma", "luma(" + Sample + ")", true}, {"opacity", Sample + ".a", true},
}

func position() effects.Param {
	const hint = "From the bottom left corner, in fractions of the picture"
	p := param(Position, effects.TypeVec2, effects.PadControl, effects.Vector(0.5, 0.5), hint)
	p.Min = effects.Number(0)
	p.Max = effects.Number(1)
	return p
}
