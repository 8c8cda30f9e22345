// Package theme holds the editor's look: its colours, its type scale and its spacing.
package theme

import (
	"image/color"

	"gioui.org/unit"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// Surfaces, from the deepest to the most raised.
var (
	Sunken  = rgb(0x0e0f13) // behind pictures and typed text
	Canvas  = rgb(0x14161b)
	Grid    = rgb(0x191c22)
	Panel   = rgb(0x1c1f26)
	Raised  = rgb(0x262a33) // nodes, menus and dialogs
	Control = rgb(0x303541)
	Hover   = rgb(0x3b4150)
	Border  = rgb(0x3a404d)
	Paper   = rgb(0x2f2c22) // notes
	Scrim   = color.NRGBA{A: 0xb0}
)

// Text colours, and the colours that carry a meaning.
var (
	Ink      = rgb(0xe3e6ec)
	Muted    = rgb(0x9ba3b3)
	Faint    = rgb(0x636b7c)
	Dim      = rgb(0x7c8495) // small print that must still be read
	Accent   = rgb(0x7aa5ff)
	Selected = rgb(0x34508a) // the background of selected text and rows
	Output   = rgb(0x5fd3a0)
	Driven   = rgb(0xc39bff)
	Danger   = rgb(0xff7a7a)
	Caution  = rgb(0xf0bd5e)
)

// Channels are the text colours for red, green, blue and alpha.
var Channels = [...]color.NRGBA{Danger, Output, Accent, Muted}

// The spacing scale, and the sizes that panes share.
const (
	Gap    unit.Dp = 4
	Pad    unit.Dp = 8
	Margin unit.Dp = 12
	Radius unit.Dp = 4
	Row    unit.Dp = 24 // the height of a control
	Bar    unit.Dp = 36 // the height of a toolbar
	Icon   unit.Dp = 16
)

// Face is one of the typefaces.
type Face uint8

// The typefaces.
const (
	Regular Face = iota
	Medium
	Mono
)

// Style is the typeface, size and colour of a piece of text.
type Style struct {
	Face  Face
	Size  unit.Sp
	Color color.NRGBA
}

// The type scale.
var (
	Title   = Style{Medium, 15, Ink}
	Strong  = Style{Medium, 13, Ink}
	Body    = Style{Regular, 13, Ink}
	Label   = Style{Regular, 13, Muted}
	Caption = Style{Regular, 11, Muted}
	Code    = Style{Mono, 12, Ink}
)

// In returns the style in another colour.
func (s Style) In(c color.NRGBA) Style {
	s.Color = c
	return s
}

// Signal returns the colour of the ports and wires that carry s.
func Signal(s effects.Signal) color.NRGBA {
	return [...]color.NRGBA{
		effects.Picture:    rgb(0xe8b964),
		effects.Volume:     rgb(0xb08cf5),
		effects.Geometry:   rgb(0x58c9d6),
		effects.Particles:  rgb(0xf283b4),
		effects.MeshSignal: rgb(0x9ad46a),
		effects.Scene3D:    rgb(0x6f9dff),
	}[s]
}

// Severity returns the icon and the colour of a diagnostic.
func Severity(s diag.Severity) (assets.Icon, color.NRGBA) {
	switch s {
	case diag.Error:
		return assets.ErrorIcon, Danger
	case diag.Warning:
		return assets.WarningIcon, Caution
	}
	return assets.NoteIcon, Accent
}

// Mix returns the opaque colour that lies the fraction t of the way from a to b.
func Mix(a, b color.NRGBA, t float32) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8(float32(x) + t*(float32(y)-float32(x)) + 0.5) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: 0xff}
}

func rgb(c uint32) color.NRGBA {
	return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}
}
