package effects

import "math"

// Curve is a tone curve: how light beyond white is brought into what a screen or a file can hold.
type Curve uint8

// The tone curves, numbered as in the <tone> include.
const (
	NoCurve  Curve = iota // clips
	Soft                  // leaves all but the highlights alone
	Reinhard              // compresses everything, and keeps hues
	Filmic                // adds contrast, and fades highlights to white
)

// CurveNames lists the names of the curves, in order.
func CurveNames() []string { return []string{"none", "soft", "reinhard", "filmic"} }

func (c Curve) String() string { return CurveNames()[c] }

// Tone is what is done to a picture as it leaves the engine. The zero Tone does nothing.
type Tone struct {
	Curve    Curve
	Exposure float64 // in stops
}

// Gain returns the factor by which the exposure multiplies light.
func (t Tone) Gain() float64 { return math.Exp2(t.Exposure) }
