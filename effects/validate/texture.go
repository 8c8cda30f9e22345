package validate

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/internal/diag"
)

var (
	scaledSchema    = schema{"beside scale", []string{"scale", "clamp", "inputOverride"}}
	clampSchema     = schema{"in a clamp", []string{"min", "max"}}
	dividedSchema   = schema{"beside screenDivide", []string{"screenDivide", "default", "inputOverride"}}
	paramSizeSchema = schema{"beside param", []string{
		"param", "paramDefault", "default", "multiply", "power", "inputOverride", "inherit",
	}}
	textureSchema = schema{"in a texture", []string{
		"width", "height", "depth", "format", "mipmaps", "persistent", "filter", "sound", "picture",
		"layers", "levels", "samples", "is3D",
	}}
)

var (
	chainInputs  = []string{effects.InputTex, effects.InputVolume, effects.InputGeo}
	chainOutputs = []string{effects.OutputTex, effects.OutputVolume, effects.OutputGeo}
	hostInputs   = append([]string{effects.SelfTex, effects.FeedbackTex, effects.MIDINoteGrid}, effects.PastInputs...)
	screenWords  = []string{"screen", "auto", "input", "resolution"}
)

var compactFormats = map[string]string{
	"rgba8": "rgba8unorm", "rgba16f": "rgba16float", "rgba32f": "rgba32float",
	"r8": "r8unorm", "r16f": "r16float", "r32f": "r32float",
}

// formats are the compact names, and then WebGPU's.
var formats = append([]string{"rgba8", "rgba16f", "rgba32f", "r8", "r16f", "r32f"}, effects.TextureFormats()...)

func (c *checker) textures(effect field) {
	for f := range c.children(effect.get("textures"), tree.Object, maxTextures) {
		c.texture(f, false)
	}
	for f := range c.children(effect.get("textures3d"), tree.Object, maxTextures) {
		c.texture(f, true)
	}
}

func (c *checker) texture(f field, volume bool) {
	c.textureName(f)
	reported := len(c.diags)
	c.object(f, textureSchema)
	for i := reported; i < len(c.diags); i++ {
		c.diags[i].Severity = diag.Error // In a texture, an unknown field is more than a warning.
	}
	if f.has("is3D") && c.flag(f.get("is3D")) != volume {
		c.report(f.get("is3D"), diag.Error, "misplaced-field", "remove it", "only textures3d holds 3D textures")
	}
	format := c.oneOf(f.get("format"), "a texture format", formats...)
	t := effects.Texture{
		Name: f.Key, Span: f.at, Volume: volume,
		Width: c.textureSide(f.get("width")), Height: c.textureSide(f.get("height")),
		Format: cmp.Or(compactFormats[format], format, effects.DefaultFormat),
	}
	if volume {
		c.require(f.get("depth"), "depth: 64")
		t.Depth = c.dimension(f.get("depth"))
		t.Linear = c.oneOf(f.get("filter"), "a filter", "nearest", "linear") == "linear"
		c.misplaced(f, "2D textures", "remove it, or move the texture to textures", "mipmaps", "persistent")
	} else {
		t.Mipmaps = c.flag(f.get("mipmaps"))
		t.Persistent = c.flag(f.get("persistent"))
		c.misplaced(f, "textures3d", "use samplerTypes in the pass that reads the texture", "filter")
		c.misplaced(f, "textures3d", "remove it, or move the texture to textures3d", "depth")
	}
	c.textureParts(f, &t)
	c.suppliedTexture(f, &t)
	c.def.Textures = append(c.def.Textures, t)
}

func (c *checker) textureName(f field) {
	_, declared := c.def.Texture(f.Key)
	p := c.param(f.Key)
	switch {
	case slices.Contains(chainInputs, f.Key) || slices.Contains(chainOutputs, f.Key):
		c.fault(f, "reserved-name", "remove it, or give the texture another name", "the runtime supplies %q", f.Key)
	case slices.Contains(hostInputs, f.Key) || effects.IsChainInput(f.Key):
		c.warn(f, "reserved-name", "give the texture another name",
			"%q also names a texture that the runtime supplies", f.Key)
	case declared || p != nil && p.IsPort():
		c.fault(f, "duplicate-name", "give the texture another name", "%q already names a texture or an input", f.Key)
	}
}

// misplaced rejects fields that are for another kind of texture. The effect runs without them.
func (c *checker) misplaced(f field, kind, hint string, keys ...string) {
	for _, key := range keys {
		if f.has(key) {
			c.report(f.get(key), diag.Error, "misplaced-field", hint, "is only for %s", kind)
		}
	}
}

func (c *checker) dimension(f field) effects.Dimension {
	switch {
	case !f.given() || f.is(tree.String) && slices.Contains(screenWords, f.Text):
		return effects.Dimension{}
	case f.is(tree.Number) && f.Num > 0:
		c.within(f, math.Floor(f.Num), maxTextureSize)
		return effects.Pixels(f.Num)
	case f.is(tree.String):
		digits, isPercent := strings.CutSuffix(f.Text, "%")
		n, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
		if isPercent && err == nil && n > 0 && !math.IsInf(n, 0) {
			return effects.Dimension{Kind: effects.PercentSize, N: n}
		}
		const advice = `write a number of pixels, "screen", or a percentage such as "50%"`
		c.fault(f, "bad-value", cmp.Or(diag.Closest(f.Text, screenWords), advice), "%s is not a size", f.Describe())
	case f.is(tree.Object):
		return c.computedDimension(f)
	default:
		c.mismatch(f, `a number of pixels above 0, "screen", a percentage or an object`)
	}
	return effects.Dimension{}
}

func (c *checker) computedDimension(f field) effects.Dimension {
	d := effects.Dimension{InputOverride: c.text(f.get("inputOverride"))}
	switch {
	case f.has("param"):
		c.object(f, paramSizeSchema)
		d.Kind = effects.ParamSize
		d.Uniform = c.uniformNamed(f.get("param"))
		d.ParamDefault = c.number(f.get("paramDefault"))
		d.Default = c.number(f.get("default"))
		d.Multiply = c.number(f.get("multiply"))
		d.Power = c.number(f.get("power"))
	case f.has("screenDivide"):
		c.object(f, dividedSchema)
		d.Kind = effects.DividedSize
		d.Uniform = c.uniformNamed(f.get("screenDivide"))
		d.Default = c.positive(f.get("default"))
	case f.has("formula"):
		c.fault(f.get("formula"), "misplaced-field", "use scale, param or screenDivide",
			"is only for the width and the height of a texture")
	case f.has("scale"):
		c.object(f, scaledSchema)
		d.Kind = effects.ScaledSize
		d.N = c.positive(f.get("scale")).Num
		if clamp := f.get("clamp"); clamp.given() && c.object(clamp, clampSchema) {
			d.Min = c.number(clamp.get("min"))
			d.Max = c.number(clamp.get("max"))
			c.ordered(clamp.get("min"), d.Min, d.Max)
		}
	default:
		c.fault(f, "missing-field", "add one, such as { scale: 0.5 }", "has none of scale, param and screenDivide")
	}
	return d
}

func (c *checker) positive(f field) effects.Value {
	v := c.number(f)
	if v.Or(1) <= 0 {
		c.mismatch(f, "a number above 0")
	}
	return v
}

// ordered checks that a minimum, which f holds, is not above its maximum.
func (c *checker) ordered(f field, least, most effects.Value) {
	if least.Or(math.Inf(-1)) > most.Or(math.Inf(1)) {
		c.fault(f, "bad-value", "swap min and max", "%v is above the max, %v", least.Num, most.Num)
	}
}

// writable reads the name of a texture that a pass may draw to.
func (c *checker) writable(f field) string {
	name := c.textureAmong(f, "draw to", chainOutputs)
	c.refuseSupplied(f, name)
	return name
}

// readable reads the name of a texture that a pass may read.
func (c *checker) readable(f field) string {
	if !f.given() {
		return ""
	}
	names := slices.Concat(chainInputs, chainOutputs, hostInputs, portSources(effects.TypeSurface))
	if c.def.ExternalTexture != "" {
		names = append(names, c.def.ExternalTexture)
	}
	for i := range c.def.Params {
		if p := &c.def.Params[i]; p.IsPort() || p.Type.IsCompound() || p.File.Fills == p.Name {
			names = append(names, p.Name)
		}
	}
	return c.textureAmong(f, "read", names)
}

// textureAmong reads the name of a declared texture, a shared one, or one of others.
func (c *checker) textureAmong(f field, verb string, others []string) string {
	if !c.hasKind(f, tree.String) {
		return ""
	}
	if _, declared := c.def.Texture(f.Text); declared || effects.IsShared(f.Text) || c.def.Objects.Supplies(f.Text) {
		return f.Text
	}
	if !slices.Contains(others, f.Text) {
		names := slices.Clone(others)
		for i := range c.def.Textures {
			names = append(names, c.def.Textures[i].Name)
		}
		hint := cmp.Or(diag.Closest(f.Text, names), fmt.Sprintf("declare it, such as textures: { %s: {} }", f.Text))
		c.fault(f, "unknown-texture", hint, "there is no texture %s to %s", f.Describe(), verb)
	}
	return f.Text
}
