package optimise

import (
	"slices"
	"strconv"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

// KeepTargets returns a specialised draw that writes only some of its colour targets, which take the first locations in
// their order. The driver then leaves out all that only the others need. It returns nil if the draw has an output that
// is not a colour, or lacks one of those.
func KeepTargets(p *shaders.Program, kept []int) (*Specialised, error) {
	var copier ir.Copier
	original := p.IR()
	shader := &ir.Shader{Vertex: copier.Func(original.Vertex), Uniforms: copier.Var(original.Uniforms)}
	called := copier.Func(original.Main)
	outputs := called.Result.Members
	if slices.ContainsFunc(outputs, func(m ir.Member) bool { return !m.IO.Located }) {
		return nil, nil
	}
	all := &ir.Var{Name: "colours", Pos: called.Pos, Type: called.Result}
	var colours []*ir.Expr
	for _, location := range kept {
		i := slices.IndexFunc(outputs, func(m ir.Member) bool { return m.IO.Location == location })
		if i < 0 {
			return nil, nil
		}
		colours = append(colours, ir.NewField(ir.RefTo(all, all.Pos), i))
	}
	shader.Main = entryAround(called, all, colours)
	shader.SetModule(ir.Reachable(shader.Entries()...))
	return finish(p, shader, len(kept), hasFloatHash(&shader.Module))
}

// entryAround makes a fragment stage an ordinary function, and returns an entry point that calls it and then draws some
// colours. Those may name result, which gets what the stage returns.
func entryAround(stage *ir.Func, result *ir.Var, colours []*ir.Expr) *ir.Func {
	at := stage.Pos
	entry := &ir.Func{Name: stage.Name, Pos: at, Stage: ir.Fragment}
	args := demote(stage, func(param *ir.Var, io ir.IO, t *ir.Type) *ir.Expr {
		input := &ir.Var{Name: "input", Pos: at, Type: t, IO: io}
		entry.Params = append(entry.Params, input)
		if io.Located && !usesInterpolated(stage, param) {
			return ir.Zero(t, at)
		}
		return ir.RefTo(input, at)
	})
	members := make([]ir.Member, len(colours))
	for i, colour := range colours {
		io := ir.IO{Located: true, Location: i}
		members[i] = ir.Member{Name: "colour" + strconv.Itoa(i), Pos: at, Type: colour.Type, IO: io}
	}
	entry.Result = ir.StructOf(ir.Generated+"Colours", at, members)
	entry.Body = []*ir.Stmt{
		ir.NewDeclare(result, ir.NewCall(stage, at, args...)),
		ir.NewReturn(ir.NewConstruct(entry.Result, colours...)),
	}
	return entry
}
