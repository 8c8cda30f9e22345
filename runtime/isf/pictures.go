package isf

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/runtime/media"
	"github.com/weft/weft/runtime/plan"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/glsl/printer"
	"github.com/weft/weft/shaders/ir"
)

const keepsState = "it depends on earlier frames"

type textureLevel struct {
	texture plan.TextureID
	level   int
}

// picture is what one level of a texture holds at some point of a frame. If it has neither a step nor a feed, it is
// blank. Shaders reach it through two functions, which are defined once it is known where the picture is kept.
type picture struct {
	step    *step
	feed    *plan.Feed
	problem string // why ISF cannot have it, or ""
	size    size
	format  string

	name   string // of its functions; "" until it is used
	uses   []use
	buffer *buffer // nil if a variable holds it, because only the pass that draws it reads it
}

// use is one step's need of a picture.
type use struct {
	by      *step
	ownOnly bool // it needs only the texel at the pixel's own place
}

// pictureAt returns what a level of a texture holds after the steps so far.
func (x *exporter) pictureAt(id plan.TextureID, level int) *picture {
	key := textureLevel{id, level}
	t := &x.plan.Textures[id]
	if t.Lifetime == plan.Delayed || t.History > 0 {
		return &picture{problem: keepsState}
	}
	if x.current[key] == nil {
		p := &picture{feed: t.Feed, size: fixedSize(t.Size()), problem: x.sourceProblem(t)}
		if t.Size() == x.plan.MainOutput().Size && t.Feed == nil {
			p.size = fullSize
		}
		x.current[key] = p
	}
	return x.current[key]
}

// sourceProblem returns the reason why ISF cannot have a texture that no step has drawn, or "".
func (x *exporter) sourceProblem(t *plan.Texture) string {
	switch {
	case t.Written:
		return keepsState
	case t.Texels != nil:
		return "it reads a mesh or MIDI notes"
	case t.Feed == nil:
		return ""
	}
	switch t.Feed.Kind {
	case media.TextSource:
		return "it draws text"
	case media.PathSource:
		return "it draws a path"
	case media.MeshSource, media.ModelSource, media.PoseSource, media.LUTSource:
		return "it reads a mesh or a look-up table from a file"
	case media.StopsSource:
		for _, id := range t.Feed.Controls {
			if x.values.reads(id) != 0 {
				return "its curve or its gradient moves"
			}
		}
	}
	return ""
}

// declare writes the prototypes of a picture's functions on its first use, and returns their common name.
func (x *exporter) declare(p *picture) string {
	if p.name == "" {
		p.name = x.file.Name("picture")
		x.pictures = append(x.pictures, p)
		x.file.Printf("\nvec2 %ssize();\nvec4 %[1]sat(vec2 place);\n", p.name)
	}
	return p.name
}

func (x *exporter) sizeOf(p *picture) string {
	if p.feed == nil && p.size == fullSize {
		return outputSize
	}
	return x.declare(p) + "size()"
}

// need records that a step uses a picture, and returns the name of the picture's functions.
func (x *exporter) need(s *step, p *picture, ownOnly bool) string {
	if p.problem != "" {
		x.refuse(s.node, p.problem)
	}
	p.uses = append(p.uses, use{s, ownOnly && p.size == s.result.size})
	return x.declare(p)
}

// load returns the GLSL for one texel of a picture.
func (x *exporter) load(s *step, p *picture, ownOnly bool, texel string) string {
	name := x.need(s, p, ownOnly)
	x.file.Define(fmt.Sprintf(`vec4 %sload(ivec2 texel) {
    vec2 place = (vec2(texel) + 0.5) / %s;
    return place == clamp(place, 0.0, 1.0) ? %[1]sat(place) : vec4(0.0);
}`, name, x.sizeOf(p)))
	return name + "load(" + texel + ")"
}

// sample returns the GLSL for a read through a sampler. An ISF host filters linearly, and clamps.
func (x *exporter) sample(s *step, p *picture, ownOnly bool, sampler plan.Binding, place string) string {
	switch sampler.Wrap {
	case effects.Repeat:
		place = "fract(" + place + ")"
	case effects.Mirror:
		place = "1.0 - abs(mod(" + place + ", 2.0) - 1.0)"
	}
	if !sampler.Linear {
		x.file.Define("vec2 weft_centre(vec2 place, vec2 size) { return (floor(place * size) + 0.5) / size; }")
		place = fmt.Sprintf("weft_centre(%s, %s)", place, x.sizeOf(p))
	}
	return x.need(s, p, ownOnly) + "at(" + place + ")"
}

// lookup returns the GLSL for one use of a texture by a step. ownOnly is by resource.
func (x *exporter) lookup(s *step, l printer.Lookup, ownOnly []bool) string {
	resource := func(v *ir.Var) int {
		return slices.IndexFunc(s.program.Resources, func(r shaders.Resource) bool { return r.Binding == v.Binding })
	}
	levels := s.reads[resource(l.Texture)].levels
	own := ownOnly[resource(l.Texture)]
	result := "vec4"
	params := "vec2 place"
	var atLevel func(p *picture, place string) string
	switch l.Kind {
	case printer.Levels:
		return printer.Float(float64(len(levels)))
	case printer.Size:
		result = "vec2"
		l.Place = "vec2(0.0)"
		atLevel = func(p *picture, _ string) string {
			if p.size != fullSize {
				x.need(s, p, false) // Only the host knows how it rounds the size of a buffer.
			}
			return x.sizeOf(p)
		}
	case printer.Load:
		params = "ivec2 place"
		atLevel = func(p *picture, place string) string { return x.load(s, p, own, place) }
	default:
		sampler := s.reads[resource(l.Sampler)].Binding
		atLevel = func(p *picture, place string) string { return x.sample(s, p, own, sampler, place) }
	}
	if len(levels) == 1 || l.Level == "" || l.Level == "0.0" || l.Level == "float(0)" {
		return atLevel(levels[0], l.Place)
	}
	// Each mip level is a buffer of its own.
	body := ""
	for i, p := range levels[:len(levels)-1] {
		body += fmt.Sprintf("    if (level < %d.0) return mix(%s, %s, max(level - %d.0, 0.0));\n",
			i+1, atLevel(p, "place"), atLevel(levels[i+1], "place"), i)
	}
	body += "    return " + atLevel(levels[len(levels)-1], "place") + ";\n"
	name := x.file.Name("levels")
	x.file.Printf("\n%s %s(%s, float level) {\n%s}\n", result, name, params, body)
	return fmt.Sprintf("%s(%s, %s)", name, l.Place, l.Level)
}

// define writes the bodies of a picture's functions.
func (x *exporter) define(p *picture) {
	sides := p.size.glsl()
	size := fmt.Sprintf("vec2(%s, %s)", sides[0], sides[1])
	colour := "return vec4(0.0);"
	switch {
	case p.buffer != nil:
		size = "IMG_SIZE(" + p.buffer.Target + ")"
		colour = "return IMG_NORM_PIXEL(" + p.buffer.Target + ", place);"
	case p.step != nil && p.step.pass != nil:
		size = "RENDERSIZE"
		colour = "return " + p.name + "colour;"
		x.file.Printf("\nvec4 %scolour;", p.name)
	case p.feed == nil:
	case p.feed.Kind == media.StopsSource:
		colour = fmt.Sprintf("return %s(place.x * %s - 0.5);", x.stopsTable(p.feed).write(x.file), sides[0])
	default:
		name := x.inputs.addImage(p.feed.Node.String())
		note(&x.findings, p.feed.Span, "the picture of %s becomes the input %s", p.feed.Node, name)
		size = "IMG_SIZE(" + name + ")"
		colour = imageColour(name, p.feed.Request)
	}
	x.file.Printf("\nvec2 %ssize() { return %s; }\nvec4 %[1]sat(vec2 place) { %[3]s }\n", p.name, size, colour)
}

// imageColour returns the statements that read an image input in the form in which Weft would have loaded a file.
func imageColour(name string, form media.Request) string {
	read := "IMG_NORM_PIXEL(" + name + ", place)"
	switch {
	case form.Plain:
		return "place.y = 1.0 - place.y; return " + read + ";"
	case form.Straight:
		return "return " + read + ";"
	}
	return "vec4 c = " + read + "; return vec4(c.rgb * c.a, c.a);"
}

func (x *exporter) stopsTable(feed *plan.Feed) (t table) {
	for texel := range slices.Chunk(media.StopsTexels(feed.Value(x.plan.first)), plan.TexelBytes(feed.Format)) {
		var row []float64
		for channel := range slices.Chunk(texel, 4) {
			row = append(row, float64(math.Float32frombits(binary.LittleEndian.Uint32(channel))))
		}
		t = append(t, row)
	}
	return t
}
