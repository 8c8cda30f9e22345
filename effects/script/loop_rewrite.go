package script

import (
	"reflect"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// Hooks that work pixel by pixel spend nearly all their time in loops over numbers and typed arrays, where the
// interpreter allocates for every sum. Such a loop is compiled for a small virtual machine, which gives the same
// results. Real effects that paint with asyncInit are from 5 to 20 times as slow without it. The interpreter still
// runs the loop whenever one of its variables turns out to hold something else.

// The global names that rewritten loops use.
const (
	runLoopName = "__runLoop" // This function runs a compiled loop, and reports whether it could.
	ranName     = "__ran"
)

// accelerate compiles each loop of the sandbox's module that it can, and rewrites that loop as
//
//	{ try { __ran = __runLoop(index, its outer variables...) } catch { __ran = false }; if (!__ran) loop }
func (s *sandbox) accelerate() {
	var compiled []*compiledLoop
	loops := map[ast.Statement]*ast.ForStatement{} // The key is the statement that replaced each loop.
	rewrite(reflect.ValueOf(s.module.tree), func(node ast.Node) ast.Node {
		loop, ok := node.(*ast.ForStatement)
		if !ok {
			return node
		}
		l := compileLoop(loop, loops)
		if l == nil {
			return node
		}
		guarded := guardedLoop(loop, len(compiled), l.outer)
		compiled = append(compiled, l)
		loops[guarded] = loop
		return guarded
	})

	library := s.Get("Math").ToObject(s.Runtime)
	originals := map[string]goja.Value{}
	for _, name := range library.GetOwnPropertyNames() {
		originals[name] = library.Get(name)
	}
	set(s.GlobalObject(), ranName, false)
	set(s.GlobalObject(), runLoopName, func(call goja.FunctionCall) goja.Value {
		l := compiled[call.Argument(0).ToInteger()]
		ready := l.bind(s.Runtime, call.Arguments[1:], originals)
		if ready {
			l.run(&s.stopped)
		}
		return s.ToValue(ready)
	})
}

// guardedLoop returns the statement that accelerate puts in place of a loop.
func guardedLoop(loop *ast.ForStatement, index int, outer []outerVariable) ast.Statement {
	at := loop.For
	name := func(name string) ast.Expression { return &ast.Identifier{Name: unistring.NewFromString(name), Idx: at} }
	block := func(list ...ast.Statement) *ast.BlockStatement {
		return &ast.BlockStatement{LeftBrace: at, RightBrace: at, List: list}
	}
	ran := func(value ast.Expression) *ast.BlockStatement {
		assign := &ast.AssignExpression{Operator: token.ASSIGN, Left: name(ranName), Right: value}
		return block(&ast.ExpressionStatement{Expression: assign})
	}
	call := &ast.CallExpression{Callee: name(runLoopName), LeftParenthesis: at, RightParenthesis: at}
	call.ArgumentList = append(call.ArgumentList, &ast.NumberLiteral{Idx: at, Value: int64(index)})
	for _, v := range outer {
		call.ArgumentList = append(call.ArgumentList, name(v.name))
	}
	catch := &ast.CatchStatement{Catch: at, Body: ran(&ast.BooleanLiteral{Idx: at})}
	notRan := &ast.UnaryExpression{Operator: token.NOT, Idx: at, Operand: name(ranName)}
	return block(
		&ast.TryStatement{Try: at, Body: ran(call), Catch: catch},
		&ast.IfStatement{If: at, Test: notRan, Consequent: loop},
	)
}
