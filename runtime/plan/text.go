package plan

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/graph/flat"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/media/text"
)

// textPlacement lists the uniforms that decide which part of the picture a node's text covers.
var textPlacement = []string{
	"size", "posX", "posY", "rotation", "leading", "tracking", "boxWidth", "boxHeight", "path", "pathSlide", "pathLift",
}

// textUniforms gives the values of a node that draws text. A uniform that the node lacks is absent.
type textUniforms func(uniform string) effects.Value

func (v textUniforms) number(uniform string, fallback float64) float64 {
	if n := v(uniform).Or(fallback); math.Abs(n) < 1e9 {
		return n
	}
	return fallback
}

func (f *Feed) uniforms(get func(SlotID) effects.Value) textUniforms {
	return func(uniform string) effects.Value { return get(f.Controls[uniform]) }
}

// Text returns what a text feed shows while get gives its node's values.
func (f *Feed) Text(get func(SlotID) effects.Value, curves *CurveCache) text.Block {
	block := textBlock(f.Fonts, f.Width, f.Height, f.uniforms(get))
	if f.Glyphs != nil {
		f.uniforms(get).typography(&block, f.Width, f.Height, curves)
	}
	return block
}

// textBlock returns the text on a picture of that size. A uniform that has no value gets a default.
func textBlock(fonts *text.FontFiles, width, height int, value textUniforms) text.Block {
	number := value.number
	b := text.Block{
		Text:     value("text").Text,
		Font:     value("font").Text,
		Files:    fonts,
		Weight:   number(effects.FontWeight, 400),
		Italic:   number(effects.FontItalic, 0) != 0,
		Size:     number("size", 0.1) * float64(height),
		Leading:  number("leading", 1.2),
		Tracking: number("tracking", 0),
		X:        number("posX", 0.5) * float64(width),
		Y:        number("posY", 0.5) * float64(height),
		Rotation: number("rotation", 0),
		Align:    0.5,
	}
	switch strings.ToLower(value("justify").Text) {
	case "left":
		b.Align = 0
	case "right":
		b.Align = 1
	}
	rgba := [4]uint8{255, 255, 255, 255}
	for i, component := range value("color").Vec {
		rgba[i%4] = uint8(min(max(component, 0), 1)*255 + 0.5)
	}
	b.Color = color.NRGBA{R: rgba[0], G: rgba[1], B: rgba[2], A: rgba[3]}
	return b
}

// textVariants returns a block, and copies of it with whatever else its drivers may choose a font for: each text and
// family that has a keyframe, each weight, and the other style. driver gives the driver of a uniform, or nil.
func textVariants(block text.Block, driver func(uniform string) expr.Expr) []text.Block {
	keyed := func(uniform string) (texts []string) {
		if curve, ok := expr.Base(driver(uniform)).(expr.Curve); ok {
			for _, key := range curve.Keys() {
				texts = append(texts, key.Value.Text)
			}
		}
		slices.Sort(texts)
		return slices.Compact(texts)
	}
	var variants []text.Block
	for _, block.Font = range append(keyed("font"), block.Font) {
		for _, words := range append(keyed("text"), block.Text) {
			variant := block
			variant.Text = words
			variants = append(variants,
				styleVariants(variant, driver(effects.FontWeight) != nil, driver(effects.FontItalic) != nil)...)
		}
	}
	return variants
}

// styleVariants returns a block, and copies of it in each weight and in the other style if those may change.
func styleVariants(block text.Block, anyWeight, anyStyle bool) []text.Block {
	variants := []text.Block{block}
	for weight := 100.0; anyWeight && weight <= 900; weight += 100 {
		block.Weight = weight
		variants = append(variants, block)
	}
	if anyStyle {
		for _, variant := range slices.Clone(variants) {
			variant.Italic = !variant.Italic
			variants = append(variants, variant)
		}
	}
	return variants
}

// textWarnings returns what is wrong with the text of a feed, given the parameters of its node.
func (p *Plan) textWarnings(f *Feed, params flat.Params) (found diag.List) {
	block := f.Text(func(id SlotID) effects.Value { return p.Slots[id].Of(params.Values) }, new(CurveCache))
	faults := block.CheckFonts()
	warn := func(code, hint, format string, args ...any) {
		found.Add(diag.Warningf(diag.Span{}, code, format, args...).WithHint(hint))
	}
	for _, bad := range faults.BadFiles {
		warn("font-file", "", "%s cannot use the project's font %s: %s", f.Node, bad.Path, bad.Reason)
	}
	// An effect's own default font is not the user's choice, and so it is not theirs to correct.
	if _, chosen := params.Values[p.Slots[f.Controls["font"]].Name]; chosen && faults.MissingFont {
		warn("missing-font", "", "this computer has no font %q, so %s is drawn in another", block.Font, f.Node)
	}
	if faults.DamagedFont {
		warn("damaged-font", "choose another font", "a font that %s needs is damaged, so its text is not drawn", f.Node)
	}
	if faults.MissingGlyphs != nil {
		warn("missing-glyph", "install a font that can", "no font on this computer can draw %s in %s",
			listCharacters(faults.MissingGlyphs), f.Node)
	}
	if faults.TooLong {
		warn("cut-text", "", "only the first %d characters of %s are drawn", text.MaxLength, f.Node)
	}
	// Text that a driver moves, such as rolling titles, is meant to leave the picture.
	moves := slices.ContainsFunc(textPlacement, func(uniform string) bool {
		id := f.Controls[uniform]
		return p.Slots[id].Read(id, params).Driven()
	})
	if f.NotesOverflow && !moves && block.Check(f.Width, f.Height).Overflows {
		// This is only a note, because letters may be cropped on purpose.
		d := diag.Warningf(diag.Span{}, "text-overflow", "the text of %s is cut by the edge of the picture", f.Node)
		d.Severity = diag.Note
		found.Add(d.WithHint("make it smaller, move it or break its lines"))
	}
	return found
}

// listCharacters names the first few characters by their code points, since they may not be legible where it is shown.
func listCharacters(characters []rune) string {
	const most = 5
	var names []string
	for _, r := range characters[:min(len(characters), most)] {
		names = append(names, fmt.Sprintf("%#U", r))
	}
	list := strings.Join(names, ", ")
	if len(characters) > most {
		list += fmt.Sprintf(" and %d more", len(characters)-most)
	}
	return list
}

// refuseLostFonts makes errors of those of a node's warnings that say that its font is lost, as a missing picture is an
// error. A bad font file counts only if the node's font is then missing.
func refuseLostFonts(warnings diag.List) {
	isMissing := slices.ContainsFunc(warnings, func(d diag.Diagnostic) bool { return d.Code == "missing-font" })
	for i, warning := range warnings {
		if warning.Code == "damaged-font" || warning.Code == "font-file" && isMissing {
			warnings[i].Severity = diag.Error
		}
	}
}
