package engine

import (
	"errors"
	"fmt"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/plan"
)

// passFault turns the failure of a pass into a finding about its node.
func passFault(p *plan.Plan, pass *plan.Pass, err error) diag.Diagnostic {
	node := &p.Nodes[pass.Node]
	d := diag.Errorf(pass.Span, "gpu", "pass %q of %s cannot run: %v", pass.Name, node.Effect, err)
	d.Node = string(node.Path.Canvas())
	return d
}

// compileFault is like passFault, but it locates a refusal by the shader compiler in the author's file.
func compileFault(p *plan.Plan, pass *plan.Pass, err error) diag.Diagnostic {
	refusal, ok := errors.AsType[*gpu.Error](err)
	if !ok {
		return passFault(p, pass, err)
	}
	d := p.Programs[pass.Program].Explain(refusal.Raw)
	d.Node = string(p.Nodes[pass.Node].Path.Canvas())
	return d
}

// textureFault turns the failure to make a texture into a fault of the first pass that uses it.
func textureFault(p *plan.Plan, id plan.TextureID, err error) error {
	t := &p.Textures[id]
	err = fmt.Errorf("a %dx%d %s texture cannot be made: %w", t.Width, t.Height, t.Format, err)
	return firstUserFault(p, err, func(pass *plan.Pass) bool {
		return p.UsesTexture(pass, id)
	})
}

// bufferFault turns the failure to make a buffer into a fault of the first pass that uses it.
func bufferFault(p *plan.Plan, id plan.BufferID, err error) error {
	err = fmt.Errorf("a buffer of %d bytes cannot be made: %w", p.Buffers[id].Size, err)
	return firstUserFault(p, err, func(pass *plan.Pass) bool {
		for used := range p.BufferUses(pass) {
			if *used == id {
				return true
			}
		}
		return false
	})
}

// firstUserFault returns err as a fault of the first pass for which uses is true. If there is none, it returns err.
func firstUserFault(p *plan.Plan, err error, uses func(*plan.Pass) bool) error {
	for i := range p.Passes {
		for pass := range p.Passes[i].Steps() {
			if uses(pass) {
				return diag.List{passFault(p, pass, err)}
			}
		}
	}
	return err
}
