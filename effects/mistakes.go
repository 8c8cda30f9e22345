package effects

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
)

// Mistakes finds what lets an effect run but makes its picture wrong: a picture that is never written, geometry that is
// not handed on, and a buffer that has two layouts. programs holds the built program of each pass. A finding is an
// Error if it cannot be what the author meant, and otherwise a Warning.
func (d *Definition) Mistakes(programs []*shaders.Program) diag.List {
	return slices.Concat(d.missingPicture(programs), d.lostGeometry(programs), d.layoutConflicts(programs))
}

// IsPixelBuffer reports whether a storage buffer of that name holds pixels that become the pass's output.
func (p *Pass) IsPixelBuffer(name string) bool {
	return (name == "output_buffer" || name == "outputBuffer") && len(p.Outputs) > 0
}

// fills reports whether the pass writes a texture when it runs a program. A pass may name more than its shader writes.
func (p *Pass) fills(texture string, program *shaders.Program) bool {
	names := []string{texture}
	if binds(p.Outputs[:min(len(p.Outputs), program.Targets)], names) {
		return true
	}
	stores := func(r shaders.Resource) bool { return r.Kind == shaders.StorageTexture || p.IsPixelBuffer(r.Name) }
	isNamed := binds(p.Outputs, names) || binds(p.StorageTextures, names)
	return isNamed && slices.ContainsFunc(program.Resources, stores)
}

// isNeverFilled reports whether a texture that only passes and copies could fill is filled by none.
func (d *Definition) isNeverFilled(name string, programs []*shaders.Program) bool {
	t, declared := d.Texture(name)
	isPlain := declared && !IsShared(name) && t.Sound == "" && t.Picture.Path == "" && name != d.ExternalTexture
	if name != OutputTex && name != OutputGeo && (!isPlain || d.Script.AsyncInit) {
		return false
	}
	for i := range d.Passes {
		if d.Passes[i].fills(name, programs[i]) {
			return false
		}
	}
	_, copied := d.CopiedTextures()
	return !slices.Contains(copied, name)
}

// changesChain reports whether the effect has a result other than a picture of its own.
func (d *Definition) changesChain() bool {
	if d.Gives() != Picture || d.OutputGeometry != "" || d.Writes(InputTex, OutputGeo) {
		return true
	}
	isUpstream := func(b Binding) bool {
		_, declared := d.Texture(b.Value)
		return IsShared(b.Value) && !declared
	}
	return slices.ContainsFunc(d.Passes, func(p Pass) bool { return slices.ContainsFunc(p.Outputs, isUpstream) })
}

func (d *Definition) missingPicture(programs []*shaders.Program) diag.List {
	const code = "no-picture"
	if len(d.Passes) == 0 {
		return nil
	}
	named := slices.IndexFunc(d.Passes, func(p Pass) bool { return binds(p.Outputs, []string{OutputTex}) })
	switch {
	case !d.isNeverFilled(OutputTex, programs):
		return nil
	case named >= 0:
		hint := "return a colour for each of the pass's outputs"
		if programs[named].Compute != "" {
			hint = "write a storage texture, or a storage buffer called output_buffer"
		}
		pass := &d.Passes[named]
		fault := diag.Errorf(pass.Span, code, "pass %s names outputTex, but its shader never writes it", pass.Name)
		return diag.List{fault.WithHint(hint)}
	case d.OutputTex != "" && d.isNeverFilled(d.OutputTex, programs):
		fault := diag.Errorf(d.Span, code, "outputTex is the texture %q, which no pass writes", d.OutputTex)
		return diag.List{fault.WithHint("name it in a pass's outputs")}
	case d.OutputTex != "" || d.changesChain():
		return nil
	}
	last := &d.Passes[len(d.Passes)-1]
	fault := diag.Errorf(last.Span, code, "no pass writes outputTex, so nothing that the effect draws is seen")
	return diag.List{fault.WithHint("give the last draw outputs: { color: 'outputTex' }")}
}

// geometryEncoder is the function of the include <geometry> that makes a texel of geometry.
const geometryEncoder = "geometryTexel"

func (d *Definition) lostGeometry(programs []*shaders.Program) diag.List {
	const code = "lost-geometry"
	switch {
	case !d.isNeverFilled(OutputGeo, programs) || d.Gives() == Volume: // The renderer of a volume makes its own.
		return nil
	case d.Writes(OutputGeo):
		fault := diag.Errorf(d.Span, code, "a pass names outputGeo, but its shader never writes it")
		return diag.List{fault.WithHint("return a struct with a @location for each of the pass's outputs")}
	case d.OutputGeometry != "" && d.isNeverFilled(d.OutputGeometry, programs):
		fault := diag.Warningf(d.Span, code, "outputGeo is the texture %q, which no pass writes", d.OutputGeometry)
		return diag.List{fault.WithHint("name it in a pass's outputs")}
	case d.OutputGeometry != "" && d.OutputGeometry != InputGeo:
		return nil
	}
	for i := range d.Passes {
		pass := &d.Passes[i]
		encodes := programs[i].Reaches(geometryEncoder)
		for _, out := range pass.Outputs {
			_, declared := d.Texture(out.Value)
			isUnused := declared && !d.Reads(out.Value) && out.Value != d.OutputTex && out.Value != d.OutputVolume
			if isUnused && (encodes || strings.Contains(strings.ToLower(out.Key+out.Value), "geo")) {
				const message = "pass %s draws geometry to %q, but the effect does not hand it on"
				fault := diag.Warningf(pass.Span, code, message, pass.Name, out.Value)
				return diag.List{fault.WithHint(fmt.Sprintf("add outputGeo: '%s' to the definition", out.Value))}
			}
		}
		if encodes && programs[i].Targets > len(pass.Outputs) {
			fault := diag.Warningf(pass.Span, code, "pass %s makes geometry, but has no output for it", pass.Name)
			return diag.List{fault.WithHint("add geometry: 'outputGeo' to its outputs")}
		}
	}
	return nil
}
