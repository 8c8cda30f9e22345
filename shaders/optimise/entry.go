package optimise

import (
	"slices"
	"strconv"

	"github.com/weft/weft/shaders/ir"
)

var vec4f = ir.VectorOf(ir.F32, 4)

func call(f *ir.Func, args ...*ir.Expr) *ir.Expr {
	return &ir.Expr{Op: ir.Call, Func: f, Type: f.Result, Pos: f.Pos, Args: args}
}

func construct(t *ir.Type, args ...*ir.Expr) *ir.Expr {
	return &ir.Expr{Op: ir.Construct, Type: t, Pos: args[0].Pos, Args: args}
}

// constant returns an input's size as a vector.
func constant(kind ir.Kind, in Input) *ir.Expr {
	width, _ := ir.Convert(ir.Number{I: int64(in.Width)}, ir.I32, kind)
	height, _ := ir.Convert(ir.Number{I: int64(in.Height)}, ir.I32, kind)
	return &ir.Expr{Op: ir.Const, Type: ir.VectorOf(kind, 2), Values: []ir.Number{width, height}}
}

// callEntry makes a tree's fragment stage an ordinary function, and gives wrapper a body that calls it.
// wrapper takes the position and uv, and returns the one colour or an array of them all.
func callEntry(wrapper *ir.Func, t *tree) {
	entry, at := t.entries[0], wrapper.Pos
	position, uv := wrapper.Params[0], wrapper.Params[1]
	var args []*ir.Expr
	for _, param := range entry.Params {
		var given []*ir.Expr
		eachIO(param.IO, param.Type, func(io ir.IO, _ *ir.Type) {
			if io.Located {
				given = append(given, ir.RefTo(uv, at))
			} else {
				given = append(given, ir.RefTo(position, at))
			}
		})
		if param.IO = (ir.IO{}); param.Type.Kind == ir.Struct {
			given = []*ir.Expr{construct(param.Type, given...)}
		}
		args = append(args, given...)
	}
	result := &ir.Var{Name: "result", Pos: at, Type: entry.Result}
	colours := []*ir.Expr{ir.RefTo(result, at)}
	if members := entry.Result.Members; members != nil {
		colours = make([]*ir.Expr, len(members))
		for i, m := range members {
			colours[m.IO.Location] = &ir.Expr{Op: ir.Field, Member: int32(i), Type: vec4f, Pos: at, Args: []*ir.Expr{ir.RefTo(result, at)}}
		}
	}
	returned := colours[0]
	if wrapper.Result != vec4f {
		returned = construct(wrapper.Result, colours...)
	}
	entry.Stage, entry.ResultIO = "", ir.IO{}
	wrapper.Body = append(resetPrivates(t),
		&ir.Stmt{Kind: ir.Declare, Pos: at, Var: result, X: call(entry, args...)},
		&ir.Stmt{Kind: ir.Return, Pos: at, X: returned})
}

// resetPrivates returns statements that put back the private variables that a tree changes, since a
// part may now run more than once for a pixel.
func resetPrivates(t *tree) (stmts []*ir.Stmt) {
	changed := summaries{}.of(t.entries[0]).writes
	eachExpr(t.Module, func(e *ir.Expr) {
		if e.Op == ir.AddressOf {
			changed = append(changed, e.Args[0].Root().Var)
		}
	})
	for _, v := range t.Globals {
		if v.Space == ir.Private && slices.Contains(changed, v) {
			initial := &ir.Expr{Op: ir.Construct, Type: v.Type, Pos: v.Pos}
			if v.Init != nil {
				initial = v.Init.Clone()
			}
			stmts = append(stmts, &ir.Stmt{Kind: ir.Assign, Pos: v.Pos, X: ir.RefTo(v, v.Pos), Y: initial})
		}
	}
	return stmts
}

// hoistedParts are the variables that hold other parts' colours at the pixel's own texel, by part.
// Each is worked out once, at the start, where every pixel of a block is running and can take derivatives.
type hoistedParts []*ir.Var

func (h *hoistedParts) variable(part int, at ir.Pos) *ir.Var {
	for len(*h) <= part {
		*h = append(*h, nil)
	}
	if (*h)[part] == nil {
		(*h)[part] = &ir.Var{Name: "own", Pos: at, Type: vec4f, Space: ir.Private, Writable: true}
	}
	return (*h)[part]
}

// insert fills the variables just after a fragment stage has noted its pixel.
func (h hoistedParts) insert(entry *ir.Func, glue *ir.Module) {
	at := slices.IndexFunc(entry.Body, func(s *ir.Stmt) bool { return s.Kind == ir.Assign && s.X.Op == ir.Ref && s.X.Var.Name == ownTexel })
	for part, v := range h {
		if v != nil {
			colour := call(function(glue, "texel"+strconv.Itoa(part)), entry.Body[at].X.Clone())
			entry.Body = slices.Insert(entry.Body, at+1, &ir.Stmt{Kind: ir.Assign, Pos: v.Pos, X: ir.RefTo(v, v.Pos), Y: colour})
		}
	}
}
