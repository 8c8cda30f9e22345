// Package builtins tests what the built-in effects draw.
package builtins

import (
	"fmt"
	"image"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/assets/examples"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/engine"
	"github.com/weft/weft/runtime/engine/enginetest"
)

// galleryProbes feed and inspect the built-in effects. waves is a smooth, looping picture with uneven
// alpha. Each straight channel of swatches is a whole number of quarters. faults is white where its
// input is not finite, or not a premultiplied colour.
const galleryProbes = `
-- waves.js --
globals: { seed: { type: "float", default: 0 } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- waves/main.wgsl --
struct Uniforms { resolution: vec2f, time: f32, seed: f32 }
@group(0) @binding(0) var<uniform> u: Uniforms;
let q = at.xy / min(u.resolution.x, u.resolution.y) + 0.2 * sin(6.2831853 * u.time) + u.seed;
let a = 0.75 + 0.25 * sin(3.0 * q.x + 5.0 * q.y);
return vec4f(a * (0.5 + 0.5 * sin(vec3f(9.0, 5.0, -7.0) * q.x + vec3f(4.0, 8.0, 6.0) * q.y)), a);
-- swatches.js --
globals: { seed: { type: "float", default: 0 } },
passes: [{ program: "main", outputs: { color: "outputTex" } }],
-- swatches/main.wgsl --
@group(0) @binding(0) var<uniform> seed: f32;
let n = (u32(at.x) + 64u * u32(at.y) + 1u) * u32(37.0 + 64.0 * seed) % 631u;
let c = vec4f(vec4u(n) / vec4u(1u, 5u, 25u, 125u) % vec4u(5u)) / 4.0;
return vec4f(c.rgb * c.a, c.a);
-- faults.js --
passes: [{ program: "main", inputs: { inputTex: "inputTex" }, outputs: { color: "outputTex" } }],
-- faults/main.wgsl --
@group(0) @binding(0) var inputTex: texture_2d<f32>;
let c = textureLoad(inputTex, vec2i(at.xy), 0);
let finite = all((bitcast<vec4u>(c) & vec4u(0x7f800000u)) != vec4u(0x7f800000u));
let sound = finite && all(c >= vec4f(-0.004)) && all(c.rgb <= vec3f(c.a + 0.004)) && c.a <= 1.004;
return vec4f(f32(!sound));
`

// gallery draws the built-in effects.
type gallery struct {
	*enginetest.Rig
	t *testing.T
}

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

func newGallery(t *testing.T) gallery {
	return gallery{enginetest.New(t, enginetest.Catalog(t, enginetest.Library(t, galleryProbes)), engine.Options{}), t}
}

func (g gallery) document(chain string, width, height int) *graph.Document {
	return enginetest.Import(g.t, g.Catalog, "search synth, filter, mixer, user\n"+chain+".write(o0)", width, height)
}

func (g gallery) draw(chain string, width, height, frame int) galleryPicture {
	return galleryPicture{g.Play(g.document(chain, width, height), frame)}
}

// builtins lists the built-in effects.
func (g gallery) builtins() []*effects.Definition {
	return slices.DeleteFunc(slices.Clone(g.Catalog.All()), func(d *effects.Definition) bool { return !d.Builtin })
}

// gallerySetting holds the values of an effect that are not at their defaults.
type gallerySetting map[string]effects.Value

func (s gallerySetting) with(param string, v effects.Value) gallerySetting {
	next := gallerySetting{}
	maps.Copy(next, s)
	next[param] = v
	return next
}

// show returns a small document that runs an effect, with every port fed, and then the calls in suffix.
func (g gallery) show(def *effects.Definition, s gallerySetting, suffix string) *graph.Document {
	var ports []string
	for _, p := range def.Params {
		if p.IsPort() {
			ports = append(ports, p.Name+": waves(seed: 1)")
		}
	}
	chain := def.ID.Func() + "(" + strings.Join(ports, ", ") + ")" + suffix
	if !def.IsStarter() {
		chain = "waves()." + chain
	}
	doc := g.document(chain, 49, 33) // odd, so that one pixel lies on the centre, where angles are undefined
	doc.Loop = 100
	for _, n := range doc.Nodes {
		if n.Effect == def.ID {
			n.Values = s
		}
	}
	return doc
}

// extremes lists the ends of a parameter's range, or all its choices.
func (gallery) extremes(p *effects.Param) (values []effects.Value) {
	for _, c := range p.Choices {
		values = append(values, c.Value)
	}
	switch {
	case values != nil || p.IsPort():
		return values
	case p.Type == effects.TypeBoolean:
		return []effects.Value{effects.Bool(false), effects.Bool(true)}
	case p.Default.Kind == effects.VectorKind:
		lo, hi := p.Min.Or(0), p.Max.Or(1)
		return []effects.Value{effects.Vector(lo, lo, lo), effects.Vector(hi, hi, hi)}
	}
	return []effects.Value{p.Min, p.Max}
}

// galleryStarts moves effects away from defaults at which some parameter has nothing to act on.
var galleryStarts = map[effects.ID]gallerySetting{
	"synth.colorRamp": {"size": effects.Number(0.6), "angle": effects.Number(30)},
	"filter.levels":   {"gamma": effects.Number(2)},
	"mixer.displace":  {"amount": effects.Number(-30), "angle": effects.Number(60)},
}

// enabling returns a setting under which a parameter's control is enabled.
func (g gallery) enabling(def *effects.Definition, p *effects.Param) gallerySetting {
	start := galleryStarts[def.ID]
	candidates := []gallerySetting{start}
	for i := range def.Params {
		for _, v := range g.extremes(&def.Params[i]) {
			candidates = append(candidates, start.with(def.Params[i].Name, v))
		}
	}
	for _, s := range candidates {
		if p.UI.EnabledBy.Holds(func(name string) effects.Value {
			other, _ := def.Param(name)
			return (&graph.Node{Values: s}).Value(other)
		}) {
			return s
		}
	}
	g.t.Fatalf("nothing enables %s of %s", p.Name, def.ID)
	return nil
}

type galleryPicture struct{ *image.NRGBA }

// straight returns a pixel's colour and alpha, from 0 to 1.
func (p galleryPicture) straight(x, y int) (rgb [3]float64, alpha float64) {
	c := p.NRGBAAt(x, y)
	return [3]float64{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}, float64(c.A) / 255
}

// gap returns the mean and the largest difference of premultiplied channels, out of 255.
func (p galleryPicture) gap(q galleryPicture) (mean, most float64) {
	channel := func(pix []uint8, i int) float64 {
		if i%4 == 3 {
			return float64(pix[i])
		}
		return float64(pix[i]) * float64(pix[i|3]) / 255
	}
	for i := range p.Pix {
		d := math.Abs(channel(p.Pix, i) - channel(q.Pix, i))
		mean, most = mean+d/float64(len(p.Pix)), max(most, d)
	}
	return mean, most
}

// TestBuiltinParameters sweeps every built-in effect. The sweeps share an engine, and so its compiled shaders.
func TestBuiltinParameters(t *testing.T) {
	g := newGallery(t)
	if slices.Max(g.draw("fill(color: [1, 0, 0, 0.5]).faults()", 4, 4, 0).Pix) == 0 {
		t.Fatal("the probe misses colour that exceeds alpha")
	}
	for _, def := range g.builtins() {
		if slices.Max(g.Play(g.show(def, nil, ""), 3).Pix) == 0 {
			t.Errorf("%s is blank at its defaults", def.ID)
		}
		var lowest, highest gallerySetting
		for i := range def.Params {
			if p := &def.Params[i]; !p.IsPort() {
				values := g.extremes(p)
				lowest, highest = lowest.with(p.Name, values[0]), highest.with(p.Name, values[len(values)-1])
				g.checkParameter(def, p)
			}
		}
		g.checkSound(def, lowest)
		g.checkSound(def, highest)
	}
}

func (g gallery) checkSound(def *effects.Definition, s gallerySetting) {
	if slices.Max(g.Play(g.show(def, s, ".faults()"), 3).Pix) != 0 {
		g.t.Errorf("%s with %v draws pixels that are not finite, premultiplied colours", def.ID, s)
	}
}

// checkParameter checks that a parameter's extremes draw sound pixels, and that it changes the picture.
func (g gallery) checkParameter(def *effects.Definition, p *effects.Param) {
	base := g.enabling(def, p)
	values := g.extremes(p)
	for _, v := range values {
		g.checkSound(def, base.with(p.Name, v))
	}
	if len(p.Choices) == 0 && p.Max.IsScalar() {
		// The ends of an angle's range are one angle.
		values = []effects.Value{p.Max, effects.Number(p.Min.Num + 0.09*(p.Max.Num-p.Min.Num))}
	}
	var seen []galleryPicture
	for _, v := range values {
		picture := galleryPicture{g.Play(g.show(def, base.with(p.Name, v), ""), 13)}
		for i, earlier := range seen {
			if _, most := picture.gap(earlier); most < 3 {
				g.t.Errorf("%s draws the same with %s at %v and at %v", def.ID, p.Name, values[i], v)
			}
		}
		seen = append(seen, picture)
	}
}

func TestBuiltinLoopsClose(t *testing.T) {
	g := newGallery(t)
	_, welcome := examples.Default()
	docs := map[string]*graph.Document{"the default example": enginetest.Import(t, g.Catalog, welcome, 96, 54)}
	for _, def := range g.builtins() {
		if p, ok := def.Param("speed"); ok {
			docs[string(def.ID)] = g.show(def, g.enabling(def, p).with("speed", effects.Number(3)), "")
		}
	}
	const frames = 40000
	for name, doc := range docs {
		doc.Loop = frames / enginetest.FPS
		first := galleryPicture{g.Play(doc, 0)}
		if mean, _ := first.gap(galleryPicture{g.Frame(frames - 1)}); mean > 0.3 {
			t.Errorf("%s jumps by %.2f as the loop closes", name, mean)
		}
		if mean, _ := first.gap(galleryPicture{g.Frame(frames / 7)}); mean < 2 {
			t.Errorf("%s moves by only %.2f in a seventh of the loop", name, mean)
		}
	}
}

func TestBuiltinLooksKeepAtAnySize(t *testing.T) {
	g := newGallery(t)
	for _, def := range g.builtins() {
		doc, large := g.show(def, nil, ""), g.show(def, nil, "")
		doc.Width, doc.Height, large.Width, large.Height = 80, 120, 240, 360
		small, shrunk := galleryPicture{g.Play(doc, 2)}, image.NewNRGBA(image.Rect(0, 0, 80, 120))
		big := g.Play(large, 2)
		for i := range 80 * 120 {
			shrunk.SetNRGBA(i%80, i/80, big.NRGBAAt(i%80*3+1, i/80*3+1))
		}
		if mean, _ := small.gap(galleryPicture{shrunk}); mean > 2 {
			t.Errorf("%s differs by %.2f at three times the size", def.ID, mean)
		}
	}
}

func TestBuiltinNeutralSettingsChangeNothing(t *testing.T) {
	g := newGallery(t)
	want := g.draw("swatches()", 32, 20, 0)
	for _, call := range []string{
		"levels()", "levels(channel: alpha)", "cosinePalette(amount: 0)", "gaussianBlur(radius: 0)",
		"glow(intensity: 0)", "glow(threshold: 1)", "turbulence(amount: 0)", "edgeFade(amount: 0)",
		"trails(duration: 0)", "trails(zoom: 0)", "trails(mode: smear, zoom: 0)",
		"blend()", "blend(tex: waves(), mode: difference, opacity: 0)",
		"displace()", "displace(mode: redGreen, dispersion: 1)", "displace(tex: waves(), amount: 0)", "displace(tex: flatColor())",
	} {
		if _, most := want.gap(g.draw("swatches()."+call, 32, 20, 3)); most > 1.5 {
			t.Errorf("%s changes a channel by %.1f", call, most)
		}
	}
}

// w3cColor is a straight colour, with the operations of W3C Compositing and Blending Level 1.
type w3cColor [3]float64

func (c w3cColor) each(f func(float64) float64) w3cColor { return w3cColor{f(c[0]), f(c[1]), f(c[2])} }
func (c w3cColor) lum() float64                          { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }
func (c w3cColor) sat() float64                          { return slices.Max(c[:]) - slices.Min(c[:]) }

func (c w3cColor) setLum(l float64) w3cColor {
	c = c.each(func(v float64) float64 { return v + l - c.lum() })
	lo, hi := slices.Min(c[:]), slices.Max(c[:])
	if lo < -1e-9 {
		c = c.each(func(v float64) float64 { return l + (v-l)*l/(l-lo) })
	}
	if hi > 1+1e-9 {
		c = c.each(func(v float64) float64 { return l + (v-l)*(1-l)/(hi-l) })
	}
	return c
}

func (c w3cColor) setSat(s float64) w3cColor {
	if c.sat() == 0 {
		return w3cColor{}
	}
	return c.each(func(v float64) float64 { return (v - slices.Min(c[:])) * s / c.sat() })
}

// blend returns B(c, s) for the backdrop c.
func (c w3cColor) blend(mode string, s w3cColor) w3cColor {
	switch mode {
	case "hue":
		return s.setSat(c.sat()).setLum(c.lum())
	case "saturation":
		return c.setSat(s.sat()).setLum(c.lum())
	case "color":
		return s.setLum(c.lum())
	case "luminosity":
		return c.setLum(s.lum())
	}
	return w3cColor{w3cChannels(c[0], s[0])[mode], w3cChannels(c[1], s[1])[mode], w3cChannels(c[2], s[2])[mode]}
}

// w3cChannels returns the result of each separable mode.
func w3cChannels(b, s float64) map[string]float64 {
	when := func(cond bool, then, otherwise float64) float64 {
		if cond {
			return then
		}
		return otherwise
	}
	hardLight := func(b, s float64) float64 { return when(s <= 0.5, 2*b*s, 1-2*(1-b)*(1-s)) }
	d := when(b <= 0.25, ((16*b-12)*b+4)*b, math.Sqrt(b))
	return map[string]float64{
		"normal": s, "darken": min(b, s), "lighten": max(b, s), "multiply": b * s, "screen": 1 - (1-b)*(1-s),
		"colorDodge": when(b == 0, 0, min(1, b/(1-s))), "colorBurn": when(b == 1, 1, 1-min(1, (1-b)/s)),
		"hardLight": hardLight(b, s), "overlay": hardLight(s, b), "softLight": when(s <= 0.5, b-(1-2*s)*b*(1-b), b+(2*s-1)*(d-b)),
		"difference": math.Abs(b - s), "exclusion": b + s - 2*b*s, "add": min(1, b+s),
	}
}

func TestBuiltinBlendFollowsW3C(t *testing.T) {
	const side, opacity = 25, 0.75
	g := newGallery(t)
	base, layer := g.draw("swatches()", side, side, 0), g.draw("swatches(seed: 1)", side, side, 0)
	quarters := func(v float64) float64 { return math.Round(4*v) / 4 }
	exact := func(p galleryPicture, i int) (w3cColor, float64) {
		rgb, alpha := p.straight(i%side, i/side)
		return w3cColor(rgb).each(quarters), quarters(alpha)
	}
	def, _ := g.Catalog.Lookup("mixer.blend")
	modes, _ := def.Param("mode")
	for _, mode := range modes.Choices {
		got := g.draw(fmt.Sprintf("swatches().blend(tex: swatches(seed: 1), mode: %s, opacity: %v)", mode.Name, opacity), side, side, 0)
		worst := 0.0
		for i := range side * side {
			cb, ab := exact(base, i)
			cs, as := exact(layer, i)
			as *= opacity
			rgb, alpha := got.straight(i%side, i/side)
			worst = max(worst, math.Abs(alpha-(as+ab*(1-as))))
			for c, mixed := range cb.blend(mode.Name, cs) {
				worst = max(worst, math.Abs(rgb[c]*alpha-(as*((1-ab)*cs[c]+ab*mixed)+(1-as)*ab*cb[c])))
			}
		}
		if !(worst < 1.5/255) {
			t.Errorf("%s is off by %.1f of 255", mode.Name, 255*worst)
		}
	}
}

func TestBuiltinBlurLeavesNoDarkFringe(t *testing.T) {
	got := newGallery(t).draw("sdfShape(shape: circle, size: 0.4).gaussianBlur(radius: 8)", 64, 64, 0)
	soft := 0
	for i := range 64 * 64 {
		if rgb, alpha := got.straight(i%64, i/64); alpha > 0.02 && alpha < 0.9 {
			soft++
			if (1-slices.Min(rgb[:]))*alpha > 1.0/255 {
				t.Fatalf("the rim of a white disc is %v where its alpha is %.2f", rgb, alpha)
			}
		}
	}
	if soft < 1000 {
		t.Errorf("only %d pixels are partly transparent", soft)
	}
}

// A blurred white square on black is, in linear light, a product of error functions. That holds its
// width, its energy and its place, both where every column is kept and where few are.
func TestBuiltinBlurIsGaussianInLinearLight(t *testing.T) {
	const side = 200
	g := newGallery(t)
	for _, radius := range []float64{0.55, 1, 3, 10} {
		square := "flatColor(color: #000).blend(tex: sdfShape(shape: box, size: 0.3, rounding: 0)).levels(inBlack: 0.5, inWhite: 0.5)"
		got := g.draw(fmt.Sprintf("%s.gaussianBlur(radius: %v)", square, radius), side, side, 0)
		spread := radius / 100 * side * math.Sqrt2
		profile := func(i int) float64 {
			offset := float64(i) + 0.5 - side/2
			return (math.Erf((offset+0.15*side)/spread) - math.Erf((offset-0.15*side)/spread)) / 2
		}
		worst := 0.0
		for i := range side * side {
			rgb, _ := got.straight(i%side, i/side)
			light := math.Pow((rgb[0]+0.055)/1.055, 2.4)
			worst = max(worst, math.Abs(light-profile(i%side)*profile(i/side)))
		}
		if worst > 0.02 {
			t.Errorf("radius %v is off by %.3f", radius, worst)
		}
	}
}

func TestBuiltinTrailsFadeAtAnyFrameRate(t *testing.T) {
	g := newGallery(t)
	const flash = "flatColor(opacity: osc(type: oscKind.square, offset: 0.95)).trails(duration: 100, zoom: 0)"
	for _, frames := range []int{40, 160} {
		doc := g.document(flash, 8, 8)
		doc.Loop = float64(frames) / enginetest.FPS
		// The flash ends at 0.05 of the loop, and a trail halves in a sixth of its life.
		lit := frames/20 - 1
		if _, alpha := (galleryPicture{g.Play(doc, lit+frames/4)}).straight(4, 4); math.Abs(alpha-math.Exp2(-1.5)) > 0.02 {
			t.Errorf("with %d frames to the loop, %.3f is left after a quarter of it", frames, alpha)
		}
	}
}

func TestBuiltinsPointTheRightWay(t *testing.T) {
	const dot = "sdfShape(shape: circle, size: 0.2"
	g := newGallery(t)
	for chain, want := range map[string]image.Point{
		dot + ", centerX: -0.5, centerY: 0.5)":                                                  {10, 10},
		dot + ").displace(tex: flatColor(color: #ff0), mode: redGreen, amount: 25)":             {30, 10},
		dot + ").displace(tex: flatColor(color: #000), mode: lightness, amount: 25, angle: 90)": {20, 30},
		dot + ", centerY: 0.5).kaleidoscope(segments: 1, angle: 90)":                            {10, 20},
	} {
		got := g.draw(chain, 40, 40, 0)
		if got.NRGBAAt(want.X, want.Y).A != 255 || got.NRGBAAt(20, 20).A != 0 {
			t.Errorf("%s does not move the dot to %v", chain, want)
		}
	}
}
