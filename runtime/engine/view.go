package engine

import (
	_ "embed" // for go:embed
	"encoding/binary"
	"image"
	"math"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
)

// View asks for a picture of a texture, as it stands at a tap.
type View struct {
	Tap      plan.Tap
	Size     image.Point
	Backdrop Backdrop
	Look
	// Ungraded leaves out the document's tone curve and exposure. So does a Raw view.
	Ungraded bool
	// Through, if set, names a viewer (see pass.AddViewer) that is given the picture. The view is of what that draws.
	Through effects.ID
}

// Look is how a texture is shown. The zero Look is the whole picture as it is.
type Look struct {
	Region      Region
	Channel     Channel
	MarkInvalid bool // paint NaN magenta and infinity cyan
}

// Region is a part of a picture, in fractions of it from the top left. It may reach outside, where
// there is black. The zero Region is the whole picture.
type Region struct{ X, Y, Width, Height float64 }

// Fit returns the region that shows all of a picture, centred, in a frame of another shape.
func Fit(picture, frame image.Point) Region {
	wide := float64(frame.X*picture.Y) / float64(frame.Y*picture.X)
	width, height := max(wide, 1), max(1/wide, 1)
	return Region{(1 - width) / 2, (1 - height) / 2, width, height}
}

// Channel picks one channel to show as grey.
type Channel uint8

// The channels.
const (
	AllChannels Channel = iota
	Red
	Green
	Blue
	Alpha
)

// Backdrop is what a picture's transparent parts become.
type Backdrop uint8

// The backdrops.
const (
	NoBackdrop   Backdrop = iota // they stay transparent, and alpha is straight
	Black                        // opaque
	Checkerboard                 // opaque
	Raw                          // the picture is the texels themselves: see Picture.Floats
)

// Picture is 8-bit RGBA, top row first, unless it is Raw. It is empty for a view of no size.
type Picture struct {
	Size image.Point
	Pix  []byte
}

// RGBA returns a picture that was viewed over a backdrop, sharing its pixels.
func (p Picture) RGBA() *image.RGBA {
	return &image.RGBA{Pix: p.Pix, Stride: 4 * p.Size.X, Rect: image.Rectangle{Max: p.Size}}
}

// NRGBA returns a picture with straight alpha, sharing its pixels.
func (p Picture) NRGBA() *image.NRGBA { return (*image.NRGBA)(p.RGBA()) }

// Floats returns one pixel of a Raw picture, premultiplied and unclipped.
func (p Picture) Floats(x, y int) (rgba [4]float32) {
	for i := range rgba {
		rgba[i] = math.Float32frombits(binary.LittleEndian.Uint32(p.Pix[(y*p.Size.X+x)*16+i*4:]))
	}
	return rgba
}

func (b Backdrop) format() string {
	if b == Raw {
		return "rgba32float"
	}
	return "rgba8unorm"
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
	return plan.BuildOwn("view", viewSource,
		shaders.Define{Name: "BACKDROP", Type: shaders.I32, Value: float64(s.backdrop)},
		shaders.Define{Name: "SIGNAL", Type: shaders.I32, Value: float64(s.signal)},
		shaders.Define{Name: "GRADED", Type: shaders.Bool, Value: effects.Bool(s.graded).Num})
}

// uniforms returns the view shader's uniform block for a look.
func (l Look) uniforms(program *shaders.Program, tone effects.Tone) []byte {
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
