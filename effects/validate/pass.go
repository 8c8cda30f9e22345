package validate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/shaders"
)

var (
	passSchema = schema{"in a pass", append([]string{
		"name", "program", "type", "entryPoint", "inputs", "outputs", "uniforms", "samplerTypes",
		"drawMode", "drawBuffers", "count", "countUniform", "repeat", "blend", "clear", "viewport", "conditions",
		"workgroups", "storageBuffers", "storageTextures", "threads", "buffers", "vertexBuffers", "instances",
		"defines", "straightAlpha", "each",
	}, pipelineKeys...)}
	scissorSchema    = schema{"in a scissor", []string{"x", "y", "w", "h", "width", "height"}}
	viewportSchema   = schema{"in a viewport", append([]string{"minDepth", "maxDepth"}, scissorSchema.keys...)}
	conditionsSchema = schema{"in a pass's conditions", []string{"runIf", "skipIf"}}
	predicateSchema  = schema{"in a pass's condition", []string{"uniform", "equals"}}
	bufferSchema     = schema{"in a storage buffer", []string{"size"}}
)

// glSpelling turns the lower-cased name of a GL blend factor into WebGPU's.
var glSpelling = strings.NewReplacer(
	"_color", "",
	"-color", "",
	"saturated", "saturated", // This keeps the next rule from adding a second "d".
	"saturate", "saturated",
	"_", "-",
)

var drawModes = []string{"points", "billboards", "triangles", "quad", "vertices"}

func (c *checker) passes(f field) {
	if !c.require(f, `passes: [{ program: "main", outputs: { color: "outputTex" } }]`) {
		return
	}
	if f.is(tree.Array) && len(f.Children) == 0 {
		c.mismatch(f, "at least one pass")
	}
	for item := range c.children(f, tree.Array, maxPasses) {
		switch {
		case !c.object(item, passSchema):
		case item.has("draws"):
			c.draws(item)
		default:
			c.def.Passes = append(c.def.Passes, c.pass(item))
		}
	}
}

func (c *checker) pass(f field) effects.Pass {
	program := c.program(f.get("program"))
	c.text(f.get("type")) // The type is only a label. The shader says what kind of pass this is.
	p := effects.Pass{
		Name:            cmp.Or(c.text(f.get("name")), program),
		Span:            f.at,
		Program:         program,
		EntryPoint:      c.name(f.get("entryPoint")),
		Inputs:          c.bindings(f.get("inputs"), maxEntries, c.readable),
		Outputs:         c.bindings(f.get("outputs"), maxTargets, c.writable),
		Uniforms:        c.bindings(f.get("uniforms"), maxEntries, c.uniformSource),
		Samplers:        c.bindings(f.get("samplerTypes"), maxEntries, c.samplerType),
		StorageTextures: c.bindings(f.get("storageTextures"), maxEntries, c.writable),
		StorageBuffers:  c.storageBuffers(f.get("storageBuffers")),
		DrawMode:        effects.DrawMode(c.oneOf(f.get("drawMode"), "a draw mode", drawModes...)),
		Count:           c.count(f),
		Viewport:        c.viewport(f.get("viewport"), viewportSchema),
		Workgroups:      c.workgroups(f.get("workgroups")),
		Each:            c.objectFilter(f.get("each")),
		Repeat:          1,
		Defines:         c.passDefines(f.get("defines")),
		StraightAlpha:   c.flag(f.get("straightAlpha")),
	}
	if p.DrawMode == effects.DrawFullScreen && c.def.Programs[program].Source.Vertex != nil {
		p.DrawMode = effects.DrawQuad // The inputs of a GLSL vertex stage are the corners of a quad.
	}
	c.passBuffers(f, &p)
	c.pipeline(f, &p)
	if repeat := f.get("repeat"); repeat.is(tree.String) {
		p.RepeatBy = c.uniformNamed(repeat)
	} else {
		p.Repeat = c.integer(repeat, 1, maxRepeat)
	}
	if conditions := f.get("conditions"); conditions.given() && c.object(conditions, conditionsSchema) {
		p.RunIf = c.predicates(conditions.get("runIf"))
		p.SkipIf = c.predicates(conditions.get("skipIf"))
	}
	if buffers := f.get("drawBuffers"); buffers.given() {
		if n := c.integer(buffers, 1, maxTargets); float64(n) == buffers.Num && n != len(p.Outputs) {
			c.warn(buffers, "bad-value", "make them agree", "is %d, but the pass has %d outputs", n, len(p.Outputs))
		}
	}
	return p
}

func (c *checker) bindings(f field, limit int, read func(field) string) []effects.Binding {
	var bindings []effects.Binding
	for entry := range c.children(f, tree.Object, limit) {
		if !entry.given() {
			c.mismatch(entry, "a string")
		}
		bindings = append(bindings, effects.Binding{Key: entry.Key, Value: read(entry)})
	}
	return bindings
}

// uniformSource reads the name of what supplies a uniform, or a number.
func (c *checker) uniformSource(f field) string {
	if f.is(tree.Number) {
		return effects.ConstantSource(f.Num)
	}
	name := c.text(f)
	if strings.HasPrefix(name, effects.BuiltinPrefix) && effects.BuiltinNamed(name) == effects.NotBuiltin {
		c.fault(f, "bad-value", suggest(name, effects.BuiltinNames()), "there is no built-in value %s", f.Describe())
	}
	return name
}

// samplerType reads a filter and a way to wrap. Either may be the name of a parameter that chooses it.
func (c *checker) samplerType(f field) string {
	known := effects.SamplerWords()
	words := strings.Fields(c.text(f))
	for i, word := range words {
		p := c.param(word)
		if word == "default" && p == nil { // This is Noisemaker's name for its linear, clamped sampler.
			words[i] = effects.LinearWord
			continue
		}
		isOther := func(choice effects.Choice) bool { return !slices.Contains(known, choice.Name) }
		if !slices.Contains(known, word) && (p == nil || p.Choices == nil || slices.ContainsFunc(p.Choices, isOther)) {
			c.fault(f, "bad-value", suggest(word, known), "%q is not a filter or a way to wrap", word)
		}
	}
	return strings.Join(words, " ")
}

// passDefines reads { NAME: value }, where a value is a number or a boolean.
func (c *checker) passDefines(f field) (defines []shaders.Define) {
	for entry := range c.fields(f) {
		value := effects.Bool(entry.is(tree.Bool) && entry.Num != 0)
		if !entry.is(tree.Bool) {
			value = c.number(entry)
		}
		if c.checkName(entry, entry.Key) {
			defines = append(defines, effects.NewDefine(entry.Key, value))
		}
	}
	return defines
}

// storageBuffers reads { name: bytes } and { name: { size: bytes } }. A string only labels a buffer.
func (c *checker) storageBuffers(f field) []effects.StorageBuffer {
	var buffers []effects.StorageBuffer
	for entry := range c.fields(f) {
		buffer := effects.StorageBuffer{Name: entry.Key}
		size := entry
		if entry.is(tree.Object) {
			c.object(entry, bufferSchema)
			size = entry.get("size")
		}
		if size.given() && !entry.is(tree.String) {
			buffer.Size = c.integer(size, 4, maxBufferSize)
		}
		buffers = append(buffers, buffer)
	}
	return buffers
}

func (c *checker) count(pass field) effects.Count {
	count := effects.Count{Uniform: c.uniformNamed(pass.get("countUniform"))}
	if f := pass.get("count"); f.is(tree.String) {
		count.Of = c.oneOf(f, "something to count", "input", "auto", "screen")
	} else if f.given() {
		count.Fixed = c.integer(f, 1, maxCount)
	}
	return count
}

func (c *checker) blend(f field) effects.Blend {
	switch {
	case !f.given() || f.is(tree.Bool) && f.Num == 0:
		return effects.Blend{}
	case f.is(tree.Bool):
		return effects.Blend{Src: "one", Dst: "one"}
	case f.is(tree.Object):
		return c.blendState(f)
	case !f.is(tree.Array) || len(f.Children) != 2:
		c.mismatch(f, `true, or two factors such as ["one", "one-minus-src-alpha"]`)
		return effects.Blend{}
	}
	var factors []string
	blendFactors := effects.BlendFactors()
	for item := range c.items(f) {
		factor := glSpelling.Replace(strings.ToLower(item.Text))
		if !item.is(tree.String) || !slices.Contains(blendFactors, factor) {
			c.fault(item, "bad-value", suggest(factor, blendFactors), "%s is not a blend factor", item.Describe())
		}
		factors = append(factors, factor)
	}
	return effects.Blend{Src: factors[0], Dst: factors[1]}
}

func (c *checker) viewport(f field, s schema) effects.Viewport {
	if !f.given() || !c.object(f, s) {
		return effects.Viewport{}
	}
	size := func(short, long string) effects.Dimension {
		if !f.has(short) {
			d := c.dimension(f.get(long))
			c.readable(f.get(long).get("inputOverride"))
			return d
		}
		if f.has(long) {
			c.warn(f.get(long), "ignored-field", "keep one of the two", "is ignored, because %s is given", short)
		}
		return c.dimension(f.get(short))
	}
	v := effects.Viewport{
		Set: true, X: c.number(f.get("x")).Num, Y: c.number(f.get("y")).Num,
		Width: size("w", "width"), Height: size("h", "height"),
	}
	if f.has("minDepth") || f.has("maxDepth") {
		// The far end is never quite 0, because the zero range stands for the whole one.
		far := max(c.fraction(f.get("maxDepth"), 1), math.SmallestNonzeroFloat64)
		v.DepthRange = [2]float64{c.fraction(f.get("minDepth"), 0), far}
		if v.DepthRange[0] > far {
			c.fault(f.get("minDepth"), "bad-value", "swap the two", "is above maxDepth")
		}
	}
	return v
}

func (c *checker) workgroups(f field) [3]int {
	if !f.given() {
		return [3]int{}
	}
	if !f.is(tree.Array) || len(f.Children) < 1 || len(f.Children) > 3 {
		c.mismatch(f, "an array of one to three whole numbers")
		return [3]int{}
	}
	groups := [3]int{1, 1, 1}
	for i, item := range slices.Collect(c.items(f)) {
		groups[i] = c.integer(item, 1, maxWorkgroups)
	}
	return groups
}

func (c *checker) predicates(f field) []effects.Predicate {
	var predicates []effects.Predicate
	for item := range c.items(f) {
		uniform := item.get("uniform")
		equals := item.get("equals")
		complete := c.object(item, predicateSchema) &&
			c.require(uniform, `uniform: "mode"`) &&
			c.require(equals, "equals: 1")
		if !complete {
			continue
		}
		name := c.uniformNamed(uniform)
		p := c.paramForUniform(name)
		if p == nil { // No parameter sets this uniform, so only the operand can tell its type.
			p = &effects.Param{Name: name, Type: effects.TypeFloat}
			if equals.is(tree.Bool) {
				p.Type = effects.TypeBoolean
			}
		}
		predicates = append(predicates, effects.Predicate{Uniform: name, Equals: c.value(equals, p)})
	}
	return predicates
}
