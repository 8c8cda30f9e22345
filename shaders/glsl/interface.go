package glsl

import (
	"fmt"

	"github.com/weft/weft/shaders/ir"
)

// maxOutputs is the number of colours that a fragment stage may write, and of coordinates in gl_TexCoord.
const maxOutputs = 8

// stageInterface is what enters and leaves a stage. The shader sees each of those values as a private variable,
// which a generated entry point fills or returns.
type stageInterface struct {
	attributes   []stageVariable
	varyings     []stageVariable
	byName       map[string]*ir.Var // both of those
	outputs      [maxOutputs]*ir.Expr
	declaredOuts int // the number of locations that the fragment stage has declared
	initialisers []globalInitialiser

	memberInterpolation map[ir.Pos]string // that of each member of a block, by its position
}

// stageVariable is an attribute or a varying.
type stageVariable struct {
	*ir.Var
	qualifiers
}

// globalInitialiser is the code that gives a global variable a value that is not a constant.
type globalInitialiser struct {
	variable   *ir.Var
	body       []*ir.Stmt
	hasEffects bool
}

func (p *parser) declareStageVariable(q qualifiers, name token, t *ir.Type) {
	p.bind(name, t, p.stageVariable(q, name, t))
}

// stageVariable returns a reference to an input or an output of the stage, which it makes if this is its first
// declaration.
func (p *parser) stageVariable(q qualifiers, name token, t *ir.Type) *ir.Expr {
	if v := p.byName[name.Text]; v != nil && sameType(v.Type, t) {
		return ir.RefTo(v, name.Pos)
	}
	v := &ir.Var{Name: name.Text, Pos: name.Pos, Type: t, Space: ir.Private, Writable: true}
	switch {
	case q.storage == "inout":
		p.fail(name.Pos, "only a parameter can be declared inout")
	case p.stage == ir.Fragment && q.storage == "out":
		v = p.declareOutput(v, q.location)
	case p.stage == ir.Vertex && q.storage == "in":
		if t.Width() == 0 || t.Leaf() == ir.Bool {
			p.failf(name.Pos, ir.CodeUnsupported, "an attribute cannot be a %s", TypeName(t))
		}
		p.attributes = append(p.attributes, stageVariable{v, q})
	default:
		p.varyings = append(p.varyings, stageVariable{v, q})
	}
	p.byName[name.Text] = v
	return ir.RefTo(v, name.Pos)
}

// declareOutput gives an output its locations, and returns its variable. That is gl_FragColor's, if the host's code
// has used that already.
func (p *parser) declareOutput(v *ir.Var, location int) *ir.Var {
	if location < 0 {
		location = p.declaredOuts
	}
	whole := ir.RefTo(v, v.Pos)
	colours := []*ir.Expr{whole}
	if v.Type.Kind == ir.Array {
		colours = nil
		for i := range v.Type.Count {
			colours = append(colours, part(whole, i))
		}
	}
	switch {
	case colours[0].Type.Width() == 0:
		p.fail(v.Pos, "an output cannot be a %s", TypeName(v.Type))
	case location+len(colours) > maxOutputs:
		p.failf(v.Pos, ir.CodeLimit, "this output is past the limit of %d colour targets", maxOutputs)
	}
	p.declaredOuts = max(p.declaredOuts, location+len(colours))
	if earlier := p.outputs[location]; earlier != nil && earlier.Op == ir.Ref && earlier.Type == v.Type {
		return earlier.Var
	}
	copy(p.outputs[location:], colours)
	return v
}

// output returns the colour at a location, which is a variable of its own unless the shader has declared one.
func (p *parser) output(location int, at ir.Pos) *ir.Expr {
	if p.outputs[location] == nil {
		v := &ir.Var{Name: "gl_FragColor", Pos: at, Type: vec4Type, Space: ir.Private, Writable: true}
		p.outputs[location] = ir.RefTo(v, at)
	}
	e := p.outputs[location].Clone()
	e.Pos = at
	return e
}

// implicitVariable returns a built-in variable that exists only once it is used, or nil if the name is not of one.
func (p *parser) implicitVariable(name token) *ir.Expr {
	index := func() int {
		p.expect("[")
		i := p.constantInteger(0)
		p.expect("]")
		if i >= maxOutputs {
			p.fail(name.Pos, "%s has only %d elements", name.Text, maxOutputs)
		}
		return i
	}
	switch {
	case name.Text == "gl_FragColor" && p.stage == ir.Fragment:
		return p.output(0, name.Pos)
	case name.Text == "gl_FragData" && p.stage == ir.Fragment:
		return p.output(index(), name.Pos)
	case name.Text == "gl_TexCoord":
		name.Text = fmt.Sprint(name.Text, index())
		return p.stageVariable(qualifiers{}, name, vec4Type)
	}
	return nil
}
