package script

import (
	"reflect"
	"strconv"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
)

// markName is the function that every object and array literal of a definition passes through.
const markName = "__mark"

// positions tells where the objects of a running definition were written. A value may reach the effect
// through variables, imports and functions, so only the running script can tell which literal made it.
type positions struct {
	literals []ast.Expression
	made     map[*goja.Object]ast.Expression
	members  map[string]file.Idx // The class members, and the properties that are assigned to this.
}

// markLiterals rewrites each literal in the program as markName(literal, its index).
func markLiterals(program *ast.Program) *positions {
	p := &positions{made: map[*goja.Object]ast.Expression{}, members: map[string]file.Idx{}}
	rewrite(reflect.ValueOf(program), func(node ast.Node) ast.Node {
		switch node := node.(type) {
		case *ast.ObjectLiteral:
			return p.wrap(node)
		case *ast.ArrayLiteral:
			return p.wrap(node)
		case *ast.FieldDefinition:
			p.members[keyName(node.Key)] = node.Key.Idx0()
		case *ast.MethodDefinition:
			p.members[keyName(node.Key)] = node.Key.Idx0()
		case *ast.AssignExpression:
			if dot, ok := node.Left.(*ast.DotExpression); ok {
				if _, ok := dot.Left.(*ast.ThisExpression); ok {
					p.members[dot.Identifier.Name.String()] = dot.Idx0()
				}
			}
		}
		return node
	})
	return p
}

func (p *positions) wrap(literal ast.Expression) ast.Expression {
	at := literal.Idx0()
	index := &ast.NumberLiteral{Idx: at, Value: int64(len(p.literals))}
	p.literals = append(p.literals, literal)
	return &ast.CallExpression{
		Callee: &ast.Identifier{Name: markName, Idx: at}, LeftParenthesis: at, RightParenthesis: literal.Idx1() - 1,
		ArgumentList: []ast.Expression{literal, index},
	}
}

// mark is the function that the script calls as markName. It notes which literal made an object.
func (p *positions) mark(call goja.FunctionCall) goja.Value {
	object, ok := call.Argument(0).(*goja.Object)
	index := call.Argument(1).ToInteger()
	if ok && index >= 0 && index < int64(len(p.literals)) {
		p.made[object] = p.literals[index]
	}
	return call.Argument(0)
}

// start returns where the object's literal begins, or 0.
func (p *positions) start(object *goja.Object) file.Idx {
	if literal := p.made[object]; literal != nil {
		return literal.Idx0()
	}
	return 0
}

// keys returns where the object's literal has each key or index.
func (p *positions) keys(object *goja.Object) map[string]file.Idx {
	keys := map[string]file.Idx{}
	switch literal := p.made[object].(type) {
	case *ast.ObjectLiteral:
		for _, property := range literal.Value {
			switch property := property.(type) {
			case *ast.PropertyKeyed:
				keys[keyName(property.Key)] = property.Key.Idx0()
			case *ast.PropertyShort:
				keys[property.Name.Name.String()] = property.Name.Idx
			}
		}
	case *ast.ArrayLiteral:
		for i, item := range literal.Value {
			if _, spread := item.(*ast.SpreadElement); spread {
				break // The indices of the later items are not known.
			}
			if item != nil {
				keys[strconv.Itoa(i)] = item.Idx0()
			}
		}
	}
	return keys
}
