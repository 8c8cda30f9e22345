package valuenode

import (
	_ "embed" // for go:embed
	"strconv"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/shaders"
)

//go:embed tracker.wgsl
var trackerSource string

// These are the sides of the tracker's textures, as in tracker.wgsl.
const (
	patternSide = 24
	windowSide  = 96
	scoresSide  = windowSide - patternSide + 1
)

const trackerHelp = `
Wire the footage to its input, and drag the circle onto a detail that has contrast in both directions, such as a corner.
It finds that detail again in every frame, while it turns, grows or changes its brightness.

| Output | Is | Link it to |
|---|---|---|
| x, y | The place, with the edges of the frame at -1 and 1 | Centre X and Centre Y of most effects |
| value | Both of those | A corner of Corner Pin |
| moveX, moveY | The place, in percent of the shorter side from the middle | Move X and Move Y of Transform |
| confidence | How well the detail matches, from 0 to 1 | An opacity |

- It takes the detail from the frame at **start**, so place the circle with the playhead there.
- In one frame, the detail may move by three times the radius. If it is hidden, the tracker waits where it last saw it.
- Moving the circle starts the track afresh. To correct a track that is lost, give the centre hold keys.
- For an angle or a scale, track two details and use atan2 or distance in a formula.
`

var tracker = node{
	name: "pointTracker", title: "Point Tracker",
	description: "Follows a detail of moving footage, and gives its place",
	keywords:    "track, motion tracking, match move, follow, pin",
	params: []effects.Param{
		centre("X", "from the left edge at -1 to the right edge at 1"),
		centre("Y", "from the bottom edge at -1 to the top edge at 1"),
		number("radius", 5, 1, 25, "The size of the detail, in percent of the shorter side"),
		number("start", 0, 0, 10, "The second at which the tracking starts"),
		number("adapt", 0.02, 0, 1, "How quickly it learns a detail that changes its look. More may drift"),
	},
	outputs: []output{
		{MainOutput, Sample + ".xy", false},
		{"x", Sample + ".x", false},
		{"y", Sample + ".y", false},
		{"moveX", "50 * " + Sample + ".x * max(" + Sample + ".z, 1)", false},
		{"moveY", "50 * " + Sample + ".y * max(1 / " + Sample + ".z, 1)", false},
		{"confidence", "max(" + Sample + ".a - 1, 0)", true},
	},
	readsPicture: true,
	handles: []effects.Handle{{
		Kind: effects.RadiusHandle, At: effects.Position{X: "centerX", Y: "centerY", Space: effects.EdgesSpace},
		Size: "radius", Scale: 0.01, Measure: effects.ShorterSide,
	}},
	help:     trackerHelp,
	analysis: trackerAnalysis,
	program: `search synth, filter

image(file: "weft:green-screen.jpg")
  .transform(edges: hold) //weft: @set(moveX: expr("40 * sin(loop * tau)"), angle: expr("20 * sin(2 * loop * tau)"))
  .write(o1)

//weft: read(o1).from(value, pointTracker(centerY: 0.65, radius: 8))

read(o1)
  .cameraFlare() //weft: @set(centerX: expr("pointTracker1.x"), centerY: expr("pointTracker1.y"))
  .write(o0)

render(o0)
`,
}

func centre(axis, units string) effects.Param {
	p := number("center"+axis, 0, -1, 1, "Where the detail is at the start, "+units)
	p.UI.Label = "Centre " + axis
	return p
}

// trackerAnalysis returns the passes and the textures that follow the detail.
func trackerAnalysis() *effects.Definition {
	const program = "tracker"
	source := shaders.Source{File: "tracker.wgsl", Text: trackerSource}
	def := &effects.Definition{
		Programs:  map[string]effects.Program{program: {Source: source}},
		OutputTex: "result",
	}
	texture := func(name, format string, width, height float64) {
		def.Textures = append(def.Textures, effects.Texture{
			Name: name, Format: format,
			Width:  effects.Pixels(width),
			Height: effects.Pixels(height),
		})
	}
	texture("track", "rgba32float", 3, 1)
	texture("pattern", "rgba16float", patternSide, patternSide)
	texture("window", "rgba16float", windowSide, windowSide)
	texture("scores", "r32float", scoresSide, scoresSide)
	texture("result", "rgba32float", 1, 1)

	pass := func(entryPoint, target string, reads ...string) {
		p := effects.Pass{
			Name: entryPoint + strconv.Itoa(len(def.Passes)+1), Program: program, EntryPoint: entryPoint, Repeat: 1,
			Outputs:  []effects.Binding{{Key: "color", Value: target}},
			Uniforms: []effects.Binding{{Key: "seconds", Value: "@seconds"}},
			Samplers: []effects.Binding{{Key: "linearSampler", Value: effects.LinearWord}},
		}
		for _, name := range reads {
			p.Inputs = append(p.Inputs, effects.Binding{Key: name, Value: name})
		}
		def.Passes = append(def.Passes, p)
	}
	pass("begin", "track", "track")
	pass("cut", "window", "track", effects.InputTex)
	pass("score", "scores", "window", "pattern")
	pass("locate", "track", "track", "scores")
	// The window is cut again before each refinement, so that the last step is small and needs little interpolation.
	for range 2 {
		pass("cut", "window", "track", effects.InputTex)
		pass("refine", "track", "track", "window", "pattern")
	}
	pass("learn", "pattern", "track", "pattern", effects.InputTex)
	pass("report", "result", "track")
	return def
}
