package expr

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
)

// function is a function, an operator or a variable of the language.
type function struct {
	// parameters names the arguments, with commas between them. One that ends in "?" may be left out, and one that
	// ends in "…" may be repeated.
	parameters string
	help       string
	build      buildFunc
	reads      Dependencies // what it depends on, apart from its arguments
}

type buildFunc func(c *compiler, arguments []Value) Value

func (f function) takes(count int) bool {
	most := strings.Count(f.parameters, ",") + 1
	least := most - strings.Count(f.parameters, "?")
	return count >= least && (count <= most || strings.HasSuffix(f.parameters, "…"))
}

// Word is a variable or a function, as completion and help show it.
type Word struct {
	Name       string
	Parameters string // "" for a variable
	Help       string
}

// Words lists the variables and then the functions, each by name.
func Words() []Word {
	words := []Word{{Name: OwnValue, Help: "This parameter without its formula"}}
	for _, table := range []map[string]function{variables, functions} {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			words = append(words, Word{name, table[name].parameters, table[name].help})
		}
	}
	return words
}

var variables = map[string]function{
	"seconds": input("The time since the start", opSeconds, 0),
	"frame":   input("The number of the frame", opFrame, 0),
	"loop":    input("The position in the loop, from 0 to 1", opLoop, 0),
	"loops":   input("The number of loops since the start, with its fraction", opLoops, 0),
	"beat":    input("The number of beats, with its fraction", opBeat, 0),
	"bar":     input("The number of bars, with its fraction", opBar, 0),
	"bpm":     input("Beats a minute", opBPM, 0),
	"fps":     input("Frames a second", opFPS, 0),
	"bass":    input("The level of the low frequencies, from 0 to 1", opBand, float64(Bass)),
	"mids":    input("The level of the middle frequencies, from 0 to 1", opBand, float64(Mids)),
	"treble":  input("The level of the high frequencies, from 0 to 1", opBand, float64(Treble)),
	"volume":  input("The level of all the sound, from 0 to 1", opBand, float64(Volume)),
	"pressed": input("1 while the pointer is pressed in the viewer", opPointer, 2),
	"pointer": {help: "The pointer's place in the picture, from 0 to 1", reads: OnPointer, build: (*compiler).pointer},
	"pi":      {help: "Half a turn, in radians", build: literalOf(math.Pi)},
	"tau":     {help: "A whole turn, in radians", build: literalOf(2 * math.Pi)},
}

var functions = map[string]function{
	"abs":     pure("x", "x without its sign", arithmetic(opAbs)),
	"sign":    pure("x", "-1, 0 or 1", arithmetic(opSign)),
	"floor":   pure("x", "x rounded down", arithmetic(opFloor)),
	"ceil":    pure("x", "x rounded up", arithmetic(opCeil)),
	"round":   pure("x", "The nearest whole number", arithmetic(opRound)),
	"fract":   pure("x", "x - floor(x)", arithmetic(opFract)),
	"mod":     pure("x, y", "The remainder, with the sign of y", arithmetic(opMod)),
	"sqrt":    pure("x", "The square root", arithmetic(opSqrt)),
	"pow":     pure("x, y", "x to the power y", arithmetic(opPow)),
	"exp":     pure("x", "e to the power x", arithmetic(opExp)),
	"log":     pure("x", "The natural logarithm", arithmetic(opLog)),
	"sin":     pure("radians", "The sine", arithmetic(opSin)),
	"cos":     pure("radians", "The cosine", arithmetic(opCos)),
	"tan":     pure("radians", "The tangent", arithmetic(opTan)),
	"asin":    pure("x", "The angle with that sine", arithmetic(opAsin)),
	"acos":    pure("x", "The angle with that cosine", arithmetic(opAcos)),
	"atan":    pure("y, x?", "The angle with that tangent", withDefault(arithmetic(opAtan2), 1)),
	"atan2":   pure("y, x", "The angle of a direction", arithmetic(opAtan2)),
	"radians": pure("degrees", "Degrees as radians", withDefault(arithmetic(opMultiply), math.Pi/180)),
	"degrees": pure("radians", "Radians as degrees", withDefault(arithmetic(opMultiply), 180/math.Pi)),

	"min":        pure("a, b…", "The smallest", extreme(opMin)),
	"max":        pure("a, b…", "The largest", extreme(opMax)),
	"clamp":      pure("x, low, high", "x kept between two values", arithmetic(opClamp)),
	"mix":        pure("a, b, t", "a when t is 0, and b when t is 1", (*compiler).mix),
	"step":       pure("edge, x", "0 below the edge, and 1 from there on", arithmetic(opLessOrEqual)),
	"smoothstep": pure("from, to, x", "A smooth rise from 0 to 1", arithmetic(opSmoothstep)),
	"remap":      pure("x, from, to, low, high", "x moved from one range to another", (*compiler).remap),
	"pick":       pure("index, a…", "One of the others, counted from 0; the index wraps round", (*compiler).pick),
	"lookup":     pure("curve, x", "The height of a curve, or the colour of a gradient", (*compiler).lookup),

	"vec2":      pure("x…", "A vector of two numbers", sized(2)),
	"vec3":      pure("x…", "A vector of three numbers", sized(3)),
	"vec4":      pure("x…", "A vector of four numbers", sized(4)),
	"dot":       pure("a, b", "The dot product", (*compiler).dot),
	"length":    pure("v", "The length of a vector", (*compiler).length),
	"distance":  pure("a, b", "The distance between two points", (*compiler).distance),
	"normalize": pure("v", "The vector with a length of 1", (*compiler).normalize),
	"rgb":       pure("red, green, blue, opacity?", "A colour", withDefault((*compiler).rgb, 1)),
	"hsv":       pure("turns, saturation, value, opacity?", "A colour by its hue", withDefault((*compiler).hsv, 1)),
	"luma":      pure("colour", "The brightness of a colour", (*compiler).luma),

	"sine":     pure("cycles", "A smooth wave from 0 to 1", withDefault(arithmetic(opWave), float64(Sine))),
	"triangle": pure("cycles", "A triangular wave from 0 to 1", withDefault(arithmetic(opWave), float64(Triangle))),
	"saw":      pure("cycles", "A ramp from 0 to 1 that repeats", arithmetic(opFract)),
	"square":   pure("cycles, width?", "1 at the start of each cycle, then 0", withDefault((*compiler).square, 0.5)),
	"noise":    pure("x, seed?", "A number that wanders from 0 to 1", withDefault(arithmetic(opNoise), 0)),
	"random":   pure("n, seed?", "A number from 0 to 1, unrelated for each n", withDefault(arithmetic(opRandom), 0)),

	"smooth": pure("x, seconds, fall?", "x with a lag", (*compiler).smooth),
	"spring": pure("x, hertz, damping?", "x as if on a spring", withDefault(remembered(springCell), 0.3)),
	"hold":   pure("x, trigger", "x as it was when the trigger last came on", remembered(holdCell)),
	"counter": pure("trigger, reset?", "How often the trigger has come on",
		withDefault(remembered(counterCell), 0)),
	"envelope": pure("gate, attack, decay, sustain, release", "A level from 0 to 1 that follows a gate",
		remembered(envelopeCell)),
	"integral": {"rate, clock?", "The sum of a rate over the seconds or another clock", (*compiler).integral, OnTime},

	"band":  {"index", "The level of bass, mids, treble or volume, from 0", arithmetic(opBand), OnSound},
	"onset": {"index", "How far that level has just risen", arithmetic(opOnset), OnSound},
	"knob":  {"channel, control, rest?", "A MIDI controller, from 0 to 1", withDefault(arithmetic(opKnob), 0), OnKnobs},
	"note":  {"channel, mode, fade?", "The latest MIDI note", withDefault(arithmetic(opNote), 1), OnNotes},
	"osc":   {"address, rest?", "The number last sent to an OSC address", withDefault((*compiler).osc, 0), OnOSC},
}

func pure(parameters, help string, build buildFunc) function {
	return function{parameters: parameters, help: help, build: build}
}

func input(help string, op opcode, operand float64) function {
	build := func(c *compiler, _ []Value) Value { return number(c.op(op, c.literal(operand))) }
	return function{help: help, build: build, reads: operations[op].reads}
}

func literalOf(n float64) buildFunc {
	return func(c *compiler, _ []Value) Value { return number(c.literal(n)) }
}

// withDefault appends a number to the arguments. It takes the place of one that was left out, and is otherwise extra.
func withDefault(build buildFunc, fallback float64) buildFunc {
	return func(c *compiler, a []Value) Value { return build(c, append(a, number(c.literal(fallback)))) }
}

func extreme(op opcode) buildFunc {
	return func(c *compiler, a []Value) Value {
		return c.each(a, func(operands []Register) Register { return c.fold(op, operands) })
	}
}

func remembered(kind cellKind) buildFunc {
	return func(c *compiler, a []Value) Value {
		return c.eachWithOpacity(a, func(operands []Register) Register { return c.newCell(kind, operands...) })
	}
}

// sized returns the function that makes a vector of one number, or of numbers and shorter vectors.
func sized(size int) buildFunc {
	return func(c *compiler, a []Value) Value {
		v := c.list(a)
		if len(v.registers) == 1 {
			return vector(slices.Repeat(v.registers, size)...)
		}
		if len(v.registers) != size {
			return c.fail("%s takes %d numbers, not %d", c.name, size, len(v.registers))
		}
		return v
	}
}

func (c *compiler) pointer([]Value) Value {
	return vector(c.op(opPointer, c.literal(0)), c.op(opPointer, c.literal(1)))
}

func (c *compiler) mix(a []Value) Value {
	return c.eachWithOpacity(append(c.asColours(a[0], a[1]), a[2]), func(operands []Register) Register {
		return c.op(opMix, operands...)
	})
}

func (c *compiler) remap(a []Value) Value {
	fraction := c.apply(opDivide, c.apply(opSubtract, a[0], a[1]), c.apply(opSubtract, a[2], a[1]))
	return c.mix([]Value{a[3], a[4], fraction})
}

func (c *compiler) lookup(a []Value) Value {
	if !a[0].kind.HasStops() {
		return c.fail("lookup takes a curve or a gradient, not %s", a[0].describe())
	}
	at := func(component float64) Register {
		operands := [3]Register{a[0].registers[0], c.scalar(a[1])}
		return c.emit(Instruction{Op: opLookup, Operands: operands, Number: component}, 0)
	}
	if a[0].kind == effects.CurveKind {
		return number(at(0))
	}
	return colour(at(0), at(1), at(2), at(3))
}

func (c *compiler) dot(a []Value) Value {
	products := c.apply(opMultiply, a...)
	if products.colour {
		products.registers = products.registers[:3]
	}
	return number(c.fold(opAdd, products.registers))
}

func (c *compiler) length(a []Value) Value { return c.apply(opSqrt, c.dot([]Value{a[0], a[0]})) }

func (c *compiler) distance(a []Value) Value { return c.length([]Value{c.apply(opSubtract, a...)}) }

func (c *compiler) normalize(a []Value) Value { return c.apply(opDivide, a[0], c.length(a)) }

func (c *compiler) rgb(a []Value) Value {
	return colour(c.scalar(a[0]), c.scalar(a[1]), c.scalar(a[2]), c.scalar(a[3]))
}

func (c *compiler) hsv(a []Value) Value {
	// Each channel is full within a sixth of a turn of its own hue, and fades out over the next sixth.
	channel := func(hue float64) Register {
		away := c.op(opWave, c.op(opSubtract, c.scalar(a[0]), c.literal(hue)), c.literal(float64(Triangle)))
		level := c.op(opSubtract, c.literal(2), c.op(opMultiply, away, c.literal(3)))
		level = c.op(opClamp, level, c.literal(0), c.literal(1))
		return c.op(opMultiply, c.scalar(a[2]), c.op(opMix, c.literal(1), level, c.scalar(a[1])))
	}
	return colour(channel(0), channel(1.0/3), channel(2.0/3), c.scalar(a[3]))
}

// luma uses the weights of Rec. 709.
func (c *compiler) luma(a []Value) Value {
	return c.dot([]Value{a[0], vector(c.literal(0.2126), c.literal(0.7152), c.literal(0.0722))})
}

func (c *compiler) square(a []Value) Value { return c.apply(opLess, c.apply(opFract, a[0]), a[1]) }

func (c *compiler) smooth(a []Value) Value { return remembered(smoothCell)(c, append(a, a[1])) }

// integral needs no memory if the rate does not move.
func (c *compiler) integral(a []Value) Value {
	a = append(a, number(c.op(opSeconds)))[:2]
	if c.Reads(a[0]) == 0 {
		return c.apply(opMultiply, a...)
	}
	return remembered(integralCell)(c, a)
}

func (c *compiler) osc(a []Value) Value {
	if a[0].kind != effects.TextKind || c.Reads(a[0]) != 0 {
		return c.fail(`osc takes an address that does not move, such as "/1/fader1"`)
	}
	address := Address(c.wholeIn(a[0].registers[0]).Text)
	if err := address.Check(); err != nil {
		return c.fail("%v", err)
	}
	return number(c.term(Instruction{Op: opTerm, Operands: [3]Register{c.scalar(a[1])}}, address, OnOSC))
}
