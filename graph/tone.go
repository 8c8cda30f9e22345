package graph

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
)

// MaxExposure is the most stops, up or down, that a document may ask for.
const MaxExposure = 16

// SetToneCurve chooses the tone curve, by one of effects.CurveNames.
type SetToneCurve struct{ Name string }

// Label implements Edit.
func (SetToneCurve) Label() string { return "Set tone curve" }

// Apply implements Edit.
func (e SetToneCurve) Apply(doc *Document) (*Document, error) {
	i := slices.Index(effects.CurveNames(), e.Name)
	if i < 0 {
		names := strings.Join(effects.CurveNames(), ", ")
		return nil, fmt.Errorf("there is no tone curve %.40q; the curves are %s", e.Name, names)
	}
	return doc.withTone(effects.Tone{Curve: effects.Curve(i), Exposure: doc.Tone.Exposure}), nil
}

// SetExposure sets the exposure.
type SetExposure struct{ Stops float64 }

// Label implements Edit.
func (SetExposure) Label() string { return "Set exposure" }

// Apply implements Edit.
func (e SetExposure) Apply(doc *Document) (*Document, error) {
	if !(math.Abs(e.Stops) <= MaxExposure) {
		return nil, fmt.Errorf("the exposure is %v stops, but must be from -%d to %[2]d", e.Stops, MaxExposure)
	}
	return doc.withTone(effects.Tone{Curve: doc.Tone.Curve, Exposure: e.Stops}), nil
}

func (d *Document) withTone(tone effects.Tone) *Document {
	if tone == d.Tone {
		return d
	}
	next := *d
	next.Tone = tone
	return &next
}
