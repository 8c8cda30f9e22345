package engine

import (
	_ "embed" // for go:embed
	"encoding/binary"
	"image"
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/runtime/view"
	"github.com/weft/weft/shaders"
)

// View is view.View, which asks for one picture of a node.
type View = view.View

// Look is view.Look.
type Look = view.Look

// Region is view.Region.
type Region = view.Region

// Channel is view.Channel.
type Channel = view.Channel

// Backdrop is view.Backdrop.
type Backdrop = view.Backdrop

// These constants of package view are part of the engine's interface too.
const (
	AllChannels  = view.AllChannels
	Red          = view.Red
	Green        = view.Green
	Blue         = view.Blue
	Alpha        = view.Alpha
	NoBackdrop   = view.NoBackdrop
	Black        = view.Black
	Checkerboard = view.Checkerboard
	Raw          = view.Raw
)

// Fit is view.Fit.
func Fit(picture, frame image.Point) Region { return view.Fit(picture, frame) }

// Picture holds the pixels of a view, with the top row first. They are 8-bit RGBA, or four 32-bit floats if the view's
// backdrop is Raw. The picture is empty if the view has no size.
type Picture struct {
	Size image.Point
	Pix  []byte
}

// RGBA returns the picture as an image that shares its pixels. Use it for a view that has a backdrop.
func (p Picture) RGBA() *image.RGBA {
	return &image.RGBA{Pix: p.Pix, Stride: 4 * p.Size.X, Rect: image.Rectangle{Max: p.Size}}
}

// NRGBA returns the picture as an image with straight alpha that shares its pixels.
func (p Picture) NRGBA() *image.NRGBA { return (*image.NRGBA)(p.RGBA()) }

// Floats returns one pixel of a Raw picture, premultiplied and unclipped.
func (p Picture) Floats(x, y int) (rgba [4]float32) {
	for i := range rgba {
		rgba[i] = math.Float32frombits(binary.LittleEndian.Uint32(p.Pix[(y*p.Size.X+x)*16+i*4:]))
	}
	return rgba
}

//go:embed wgsl/view.wgsl
var viewSource string

// viewStyle picks a variant of the view shader.
type viewStyle struct {
	backdrop Backdrop
	signal   effects.Signal
	graded   bool
}

func (s viewStyle) build() *shaders.Program {
	return plan.BuildUtility("view", viewSource,
		shaders.Define{Name: "BACKDROP", Type: shaders.I32, Value: float64(s.backdrop)},
		shaders.Define{Name: "SIGNAL", Type: shaders.I32, Value: float64(s.signal)},
		shaders.Define{Name: "GRADED", Type: shaders.Bool, Value: effects.Bool(s.graded).Num})
}

// viewUniforms returns the view shader's uniform block for a look.
func viewUniforms(l view.Look, program *shaders.Program, tone effects.Tone) []byte {
	r := l.Region
	if r == (Region{}) {
		r.Width, r.Height = 1, 1
	}
	return plan.Pack(program.Uniforms, toneValues(tone, map[string]effects.Value{
		"region":  effects.Vector(r.X, r.Y, r.Width, r.Height),
		"channel": effects.Number(float64(l.Channel)),
		"mark":    effects.Bool(l.MarkInvalid),
	}))
}
