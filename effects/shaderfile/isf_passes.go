package shaderfile

import (
	"cmp"
	"fmt"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/tree"
	"github.com/weft/weft/shaders"
)

// readPasses declares the buffers. For each pass it returns the texture that it draws to, or "" for the screen.
func (s *isfShader) readPasses() (targets []string) {
	passes := children(get(s.header, "PASSES"))
	if len(passes) > maxPasses {
		s.errorf(passes[maxPasses].Span, "limit", "there are more passes than the limit of %d", maxPasses)
		return nil
	}
	textures := map[string]string{} // by the buffer's name
	for _, pass := range passes {
		name := textOf(get(pass, "TARGET"))
		if _, known := textures[name]; !known && name != "" && s.reserve(name, pass.Span) {
			textures[name] = s.addTexture(effects.Texture{Name: name, Span: pass.Span, Format: byteFormat})
			s.declareSampler("sampler2D", name, textures[name])
		}
		if t, ok := s.def.Texture(textures[name]); ok {
			s.describeBuffer(t, pass)
		}
		targets = append(targets, textures[name])
	}
	// ISF 1 lists the persistent buffers apart, either by name or with their properties.
	for _, buffer := range children(get(s.header, "PERSISTENT_BUFFERS")) {
		if t, ok := s.def.Texture(textures[cmp.Or(buffer.Key, textOf(buffer))]); ok {
			t.Persistent = true
			s.describeBuffer(t, buffer)
		}
	}
	if targets == nil {
		return []string{""}
	}
	return targets
}

// describeBuffer adds what an object says of a buffer. The first size that is given for a buffer holds.
func (s *isfShader) describeBuffer(t *effects.Texture, properties *tree.Node) {
	t.Persistent = t.Persistent || isOn(get(properties, "PERSISTENT"))
	if isOn(get(properties, "FLOAT")) {
		t.Format = floatFormat
	}
	if t.Width.Kind == effects.ScreenSize {
		t.Width = s.dimension(get(properties, "WIDTH"))
	}
	if t.Height.Kind == effects.ScreenSize {
		t.Height = s.dimension(get(properties, "HEIGHT"))
	}
}

func (s *isfShader) dimension(n *tree.Node) effects.Dimension {
	formula := effects.Formula(textOf(n))
	if formula == "" {
		return effects.Dimension{}
	}
	names, err := formula.Uniforms()
	for _, name := range names {
		if _, ok := s.def.Param(name); !ok && err == nil {
			err = fmt.Errorf("there is no input %s", name)
		}
	}
	if err != nil {
		s.warnf(n.Span, "bad-value", "%s is taken from the picture, because %v", n.Key, err)
		return effects.Dimension{}
	}
	return effects.Dimension{Kind: effects.FormulaSize, Formula: formula}
}

// addPasses adds the passes, which share one program. The picture of the last pass is that of the effect.
func (s *isfShader) addPasses(targets []string, source shaders.Source) {
	// A buffer that is not persistent is empty until it is drawn in the frame. Until then, passes read an empty
	// texture of the same size in its place, so that the effect has no state.
	undrawn := map[string]string{}
	for _, target := range targets {
		if t, ok := s.def.Texture(target); ok && !t.Persistent && undrawn[target] == "" {
			empty := *t
			empty.Name = "empty_" + target
			undrawn[target] = s.addTexture(empty)
		}
	}
	for i, target := range targets {
		isLast := i == len(targets)-1
		if target == "" && !isLast {
			continue // The last pass would draw over it.
		}
		pass := s.newPass(cmp.Or(target, "main"), "main", cmp.Or(target, effects.OutputTex))
		pass.Defines = []shaders.Define{{Name: passDefine, Type: shaders.I32, Value: float64(i)}}
		pass.Uniforms = isfUniforms
		for _, sampler := range s.samplers {
			bind(&pass, sampler.Key, cmp.Or(undrawn[sampler.Value], sampler.Value), effects.LinearWord)
		}
		s.addPass(pass, source)
		delete(undrawn, target)
		if isLast && target != "" {
			s.addOutputPass(target, false)
		}
	}
}
