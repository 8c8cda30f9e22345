package glsl

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/shaders/glsl/preprocess"
	"github.com/weft/weft/shaders/ir"
)

// function is one overload of a function.
//
// GLSL copies out parameters back when the function returns. In the IR, they are part of the result. The optimiser can
// follow values through that, and could not follow them through pointers.
type function struct {
	*ir.Func
	params []parameter
	result *ir.Type // as it is declared

	defined    bool
	hasEffects bool // it may assign to a global variable, or discard
}

type parameter struct {
	name             token // its Text may be ""
	typ              *ir.Type
	in, out, isConst bool
	local            *ir.Var // what the body works on
}

func (f *function) signature() string {
	names := make([]string, len(f.params))
	for i, param := range f.params {
		names[i] = TypeName(param.typ)
	}
	return f.Name + "(" + strings.Join(names, ", ") + ")"
}

func (p *parser) parameters() (params []parameter) {
	p.expect("(")
	if p.at("void") && p.ahead(1).Text == ")" {
		p.take()
	}
	for more := !p.at(")"); more; more = p.accept(",") {
		q := p.qualifiers()
		param := parameter{name: token{Pos: p.peek().Pos}, typ: p.typeSpecifier(), isConst: q.isConst}
		param.in = q.storage != "out"
		param.out = q.storage == "out" || q.storage == "inout"
		if p.peek().Kind == preprocess.Word {
			param.name = p.name()
			param.typ = p.arraySizes(param.typ)
		}
		if param.typ.Kind != ir.Texture || param.out {
			p.requireValue(param.typ, param.name.Pos)
		}
		params = append(params, param)
	}
	p.expect(")")
	return params
}

// functionDeclaration reads a prototype or a definition, from its parameters on.
func (p *parser) functionDeclaration(result *ir.Type, name token) {
	if result != voidType {
		p.requireValue(result, name.Pos)
	}
	f := p.overload(name, result, p.parameters())
	switch {
	case p.accept(";"):
	case p.current != nil || !p.at("{"):
		p.unexpected(`";"`)
	case f.defined:
		p.failWithHint(name.Pos, ir.CodeName, f.signature()+" is already defined",
			fmt.Sprintf("the first definition is at %s", f.Pos.Span()))
	default:
		f.Pos = name.Pos
		start := p.next
		if p.skipsBodies || !p.attempt(func() { p.body(f) }) {
			p.next = start
			p.next += p.closing(0, "{", "}")
		}
		f.defined = true
		p.current = nil
		p.out = nil
		p.height = 0
	}
}

// overload returns the function that has those parameters, which it declares if there is none.
func (p *parser) overload(name token, result *ir.Type, params []parameter) *function {
	overloads := p.functions[name.Text]
	p.spend(len(overloads), name.Pos)
	i := slices.IndexFunc(overloads, func(f *function) bool {
		return slices.EqualFunc(f.params, params, func(a, b parameter) bool { return sameType(a.typ, b.typ) })
	})
	if i >= 0 && (!overloads[i].defined || preprocess.InHost(overloads[i].Pos) == preprocess.InHost(name.Pos)) {
		f := overloads[i]
		sameDirection := func(a, b parameter) bool { return a.in == b.in && a.out == b.out }
		if !sameType(f.result, result) || !slices.EqualFunc(f.params, params, sameDirection) {
			p.fail(name.Pos, "this does not match the earlier declaration of %s", f.signature())
		}
		if !f.defined {
			f.params = params
		}
		return f
	}
	f := &function{Func: &ir.Func{Name: name.Text, Pos: name.Pos, Unguarded: true}, params: params, result: result}
	f.Result = f.resultType()
	p.owners[f.Func] = f
	if i >= 0 {
		overloads[i] = f
	} else {
		p.functions[name.Text] = append(overloads, f)
	}
	return f
}

// resultType returns the type of the result together with the out parameters, or nil if there are neither.
func (f *function) resultType() *ir.Type {
	var members []ir.Member
	if f.result != voidType {
		members = append(members, ir.Member{Name: "result", Pos: f.Pos, Type: f.result})
	}
	for i, param := range f.params {
		if param.out {
			members = append(members, ir.Member{Name: fmt.Sprint("out", i), Pos: f.Pos, Type: param.typ})
		}
	}
	switch len(members) {
	case 0:
		return nil
	case 1:
		return members[0].Type
	}
	return ir.StructOf(ir.Generated+f.Name+"_results", f.Pos, members)
}

// leave returns the statement that returns a value, which may be void, together with the out parameters.
func (f *function) leave(value *ir.Expr) *ir.Stmt {
	var results []*ir.Expr
	if f.result != voidType {
		results = append(results, value)
	}
	for _, param := range f.params {
		if param.out {
			results = append(results, ir.RefTo(param.local, value.Pos))
		}
	}
	switch len(results) {
	case 0:
		return &ir.Stmt{Kind: ir.Return, Pos: value.Pos}
	case 1:
		return ir.NewReturn(results[0])
	}
	return ir.NewReturn(ir.NewConstruct(f.Result, results...))
}

func (p *parser) body(f *function) {
	p.current = f
	defer p.openScope()()
	for i := range f.params {
		p.declareParameter(&f.params[i])
	}
	body := p.branch(jumps{})
	if f.Result != nil && ir.ExitsOf(body...)&ir.ByEnd != 0 {
		body = append(body, f.leave(ir.Zero(f.result, f.Pos)))
	}
	ir.Walk(body, func(s *ir.Stmt) {
		if s.Kind == ir.Declare && s.X != nil && !p.assigned[s.Var] {
			s.Var.Space = ""
		}
	})
	for _, param := range f.params {
		f.Body = append(f.Body, p.receive(f, param)...)
	}
	f.Body = append(f.Body, body...)
}

func (p *parser) declareParameter(param *parameter) {
	name := param.name
	if name.Text == "" {
		name.Text = ir.Generated + "unnamed"
	}
	v := &ir.Var{Name: name.Text, Pos: name.Pos, Type: param.typ, Space: ir.Function, Writable: !param.isConst}
	if param.typ.Kind == ir.Texture {
		v.Space = ""
		v.Writable = false
		s := sampler{state: &ir.Var{Name: v.Name, Pos: v.Pos, Type: samplerState}}
		if len(p.premultiplied) > 0 {
			s.premultiplied = ir.RefTo(&ir.Var{Name: "premultiplied", Pos: v.Pos, Type: boolType}, v.Pos)
		}
		p.samplers[v] = s
	}
	param.local = v
	if param.name.Text != "" {
		p.bind(name, v.Type, ir.RefTo(v, v.Pos))
	}
}

// receive adds the IR's parameters for one of f's. It returns the declaration of the body's copy, if it needs one.
func (p *parser) receive(f *function, param parameter) []*ir.Stmt {
	v := param.local
	switch {
	case !param.in:
		return []*ir.Stmt{ir.NewDeclare(v, nil)}
	case p.assigned[v]:
		given := &ir.Var{Name: v.Name, Pos: v.Pos, Type: v.Type}
		f.Params = append(f.Params, given)
		return []*ir.Stmt{ir.NewDeclare(v, ir.RefTo(given, v.Pos))}
	}
	v.Space = ""
	f.Params = append(f.Params, v)
	if s, ok := p.samplers[v]; ok {
		f.Params = append(f.Params, s.state)
		if s.premultiplied != nil {
			f.Params = append(f.Params, s.premultiplied.Var)
		}
	}
	return nil
}

// call resolves a call. The shader's own functions come before the built-in ones, which it may therefore replace.
func (p *parser) call(name token, args []*ir.Expr) *ir.Expr {
	overloads := p.functions[name.Text]
	if f := p.bestOverload(overloads, args); f != nil {
		return p.callFunction(f, args, name.Pos)
	}
	e, known := p.builtin(name, args)
	if e != nil {
		e.Pos = name.Pos
		return e
	}
	if p.builtIn != nil {
		if f := p.bestOverload(p.builtIn.functions[name.Text], args); f != nil {
			return p.callFunction(f, args, name.Pos)
		}
		known = known || p.builtIn.functions[name.Text] != nil
	}
	if !known && overloads == nil {
		p.undefined(name, "function", slices.AppendSeq(slices.Collect(maps.Keys(p.functions)), maps.Keys(builtins)))
	}
	hint := ""
	if len(overloads) > 0 {
		hint = "there is " + overloads[0].signature()
	}
	p.failWithHint(name.Pos, ir.CodeType, fmt.Sprintf("%s does not take %s", name.Text, typeList(args)), hint)
	return nil
}

// bestOverload returns the function that takes the arguments with the fewest conversions, or nil if none takes them.
func (p *parser) bestOverload(overloads []*function, args []*ir.Expr) (best *function) {
	p.work += len(overloads)
	fewest := len(args) + 1
	for _, f := range overloads {
		conversions := 0
		takes := slices.EqualFunc(f.params, args, func(param parameter, arg *ir.Expr) bool {
			if !sameType(param.typ, arg.Type) {
				conversions++
			}
			return (!param.in || converts(arg.Type, param.typ)) && (!param.out || converts(param.typ, arg.Type))
		})
		if takes && conversions < fewest {
			best = f
			fewest = conversions
		}
	}
	return best
}

func (p *parser) callFunction(f *function, args []*ir.Expr, at ir.Pos) *ir.Expr {
	call := ir.NewCall(f.Func, at)
	var targets []*ir.Expr
	for i, param := range f.params {
		arg := args[i]
		if origin := p.origins[arg]; param.out && origin != nil {
			targets = append(targets, origin)
		} else if param.out {
			targets = append(targets, p.fixIndices(arg).Clone())
		}
		if param.in {
			call.Args = append(call.Args, p.convert(arg, param.typ))
		}
		if param.typ.Kind == ir.Texture {
			call.Args = append(call.Args, p.samplers[arg.Var].arguments(at)...)
		}
	}
	hasEffects := f.hasEffects || !f.defined
	if hasEffects {
		p.noteEffect(true)
	}
	value := &ir.Expr{Op: ir.Construct, Type: voidType, Pos: at}
	switch {
	case f.Result == nil:
		p.emit(&ir.Stmt{Kind: ir.Eval, Pos: at, X: call})
		return value
	case len(targets) == 0 && !hasEffects:
		return call
	}
	whole := p.temporary(call)
	results := []*ir.Expr{whole}
	if len(targets) > 1 || len(targets) == 1 && f.result != voidType {
		results = nil
		for i := range whole.Type.Members {
			results = append(results, part(whole, i))
		}
	}
	if f.result != voidType {
		value = results[0]
		results = results[1:]
	}
	for i, target := range targets {
		p.store(target, p.convert(results[i], target.Type))
	}
	return value
}
