package script

import (
	"reflect"

	"github.com/dop251/goja/ast"
)

// rewrite calls replace for each expression, statement and class member below v, children first, and puts the
// result in that node's place. It uses reflection because goja has no visitor of its own.
func rewrite(v reflect.Value, replace func(ast.Node) ast.Node) {
	switch v.Kind() {
	case reflect.Interface:
		rewrite(v.Elem(), replace)
		if node, ok := reflect.TypeAssert[ast.Node](v); ok {
			if replacement := replace(node); replacement != node {
				v.Set(reflect.ValueOf(replacement))
			}
		}
	case reflect.Pointer:
		if v.Type().Elem().PkgPath() == astPackage {
			rewrite(v.Elem(), replace)
		}
	case reflect.Slice:
		if v.Type() == declarationList { // These declarations are also in the function's body.
			return
		}
		for i := range v.Len() {
			rewrite(v.Index(i), replace)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			rewrite(v.Field(i), replace)
		}
	}
}

var (
	astPackage      = reflect.TypeFor[ast.Program]().PkgPath()
	declarationList = reflect.TypeFor[[]*ast.VariableDeclaration]()
)

// keyName returns the name of a property's key, or "" if it is computed.
func keyName(key ast.Expression) string {
	switch key := key.(type) {
	case *ast.StringLiteral:
		return key.Value.String()
	case *ast.NumberLiteral:
		return key.Literal
	}
	return ""
}
