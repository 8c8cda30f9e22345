package shaders

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// Declared checks a WGSL module, and returns its variables and functions as their author declared them. It is for a
// host whose files bind by group and number. The result is nil if there are errors, and must not be modified.
func (m *Module) Declared(defines []Define) (*ir.Module, diag.List) {
	m.mu.Lock()
	defer m.mu.Unlock()
	front := m.check(Options{Defines: defines})
	diags := slices.Clone(front.diags)
	m.source.finish(diags)
	return front.module, diags
}

// Overrides returns the type of each override that a WGSL module declares. One that states no type has that of its
// literal, or else counts as a float.
func (m *Module) Overrides() map[string]Scalar {
	types := map[string]Scalar{}
	for _, d := range m.file.Decls {
		switch {
		case d.Kind != wgsl.Override:
		case d.Type != nil:
			types[d.Name.Text] = map[string]Scalar{"i32": I32, "u32": U32, "bool": Bool}[d.Type.Text]
		case d.Value != nil && d.Value.Kind == wgsl.Int && strings.HasSuffix(d.Value.Text, "u"):
			types[d.Name.Text] = U32
		case d.Value != nil:
			types[d.Name.Text] = map[wgsl.ExprKind]Scalar{wgsl.Int: I32, wgsl.Bool: Bool}[d.Value.Kind]
		}
	}
	return types
}

// Locations returns the types of an entry point's inputs and of its outputs, each by its @location.
func Locations(entry *ir.Func) (in, out map[int]*ir.Type) {
	byLocation := func(values []stageValue) map[int]*ir.Type {
		types := map[int]*ir.Type{}
		for _, v := range values {
			types[v.io.Location] = v.typ
		}
		return types
	}
	return byLocation(inputs(entry)), byLocation(outputs(entry))
}
