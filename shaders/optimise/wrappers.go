package optimise

import (
	_ "embed" // for go:embed
	"slices"
	"strconv"

	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
)

//go:embed support.wgsl
var supportSource string

var support = shaders.SupportLibrary(supportSource)

// callSupport returns a call to the fused program's copy of a function of support.wgsl.
func (f *fuser) callSupport(name string, args ...*ir.Expr) *ir.Expr {
	return ir.NewCall(f.copier.Func(support().Func(name)), args[0].Pos, args...)
}

// wrapper holds the generated functions through which a fused program evaluates one part.
type wrapper struct {
	// shade(position: vec4f, uv: vec2f) runs the part's fragment stage, and returns its colour.
	// That of the last part returns an array, with a colour for each target.
	shade *ir.Func
	// texel(at: vec2i) returns what the part's texture would hold at a texel inside it. The last part has none.
	texel *ir.Func
	// load(at: vec2i) is like texel, and gives zero outside the texture, as textureLoad does.
	load *ir.Func
}

// newWrapper makes the entry point of a part an ordinary function, and returns the functions that call it.
// resets are the statements to run before each call.
func (f *fuser) newWrapper(index int, entry *ir.Func, resets []*ir.Stmt) wrapper {
	part := f.parts[index]
	number := strconv.Itoa(index)
	if index == len(f.parts)-1 {
		return wrapper{shade: shadeFunc("part"+number, entry, ir.ArrayOf(vec4f, part.Program.Targets), resets)}
	}
	w := wrapper{shade: shadeFunc("part"+number, entry, vec4f, resets)}
	pos := entry.Pos
	texelFunc := func(name string) (*ir.Func, *ir.Expr) {
		at := &ir.Var{Name: "at", Pos: pos, Type: vec2i}
		return &ir.Func{Name: name + number, Pos: pos, Params: []*ir.Var{at}, Result: vec4f}, ir.RefTo(at, pos)
	}

	var at *ir.Expr
	w.texel, at = texelFunc("texel")
	position, colour := f.shadeTexel(part, w.shade, at)
	w.texel.Body = []*ir.Stmt{position, ir.NewReturn(f.rounded(colour, part.Format))}

	w.load, at = texelFunc("load")
	size := sizeConstant(ir.U32, part.Width, part.Height)
	w.load.Body = []*ir.Stmt{ir.NewReturn(f.callSupport("bounded", ir.NewCall(w.texel, pos, at), at.Clone(), size))}
	return w
}

// shadeTexel returns a call to a part's shade function for the centre of a texel, and the declaration that it needs.
func (f *fuser) shadeTexel(part Part, shade *ir.Func, texel *ir.Expr) (*ir.Stmt, *ir.Expr) {
	at := texel.Pos
	centre := &ir.Var{Name: "position", Pos: at, Type: vec2f}
	declaration := ir.NewDeclare(centre, ir.NewBinary(ir.NewConstruct(vec2f, texel), "+", float(0.5, at)))
	position := ir.NewConstruct(vec4f, ir.RefTo(centre, at), float(0, at), float(1, at))
	uv := f.callSupport("uvAt", ir.RefTo(centre, at), sizeConstant(ir.F32, part.Width, part.Height))
	return declaration, ir.NewCall(shade, at, position, uv)
}

// rounded returns a colour as it would be read back after it was drawn to a texture of that format.
func (f *fuser) rounded(colour *ir.Expr, format string) *ir.Expr {
	if format == "rgba16float" && f.opts.Truncates {
		return f.callSupport("rgba16floatTruncated", colour)
	}
	return f.callSupport(format, colour)
}

// shadeFunc makes a fragment stage an ordinary function, and returns a function that calls it as the full-screen
// triangle would. The type of that function's result is vec4f, or an array of it.
func shadeFunc(name string, entry *ir.Func, resultType *ir.Type, resets []*ir.Stmt) *ir.Func {
	at := entry.Pos
	position := &ir.Var{Name: "position", Pos: at, Type: vec4f}
	uv := &ir.Var{Name: "uv", Pos: at, Type: vec2f}
	args := demote(entry, func(_ *ir.Var, io ir.IO, _ *ir.Type) *ir.Expr {
		if io.Located {
			return ir.RefTo(uv, at)
		}
		return ir.RefTo(position, at)
	})

	result := &ir.Var{Name: "result", Pos: at, Type: entry.Result}
	colours := []*ir.Expr{ir.RefTo(result, at)}
	if members := entry.Result.Members; members != nil {
		colours = make([]*ir.Expr, len(members))
		for i, m := range members {
			colours[m.IO.Location] = ir.NewField(ir.RefTo(result, at), i)
		}
	}
	returned := colours[0]
	if resultType != vec4f {
		returned = ir.NewConstruct(resultType, colours...)
	}
	call := ir.NewDeclare(result, ir.NewCall(entry, at, args...))
	body := slices.Concat(resets, []*ir.Stmt{call, ir.NewReturn(returned)})
	return &ir.Func{Name: name, Pos: at, Params: []*ir.Var{position, uv}, Result: resultType, Body: body}
}

// demote makes an entry point an ordinary function. It returns the arguments for a call, in which input gives the value
// of each parameter, or of each member of one that is a struct.
func demote(entry *ir.Func, input func(param *ir.Var, io ir.IO, t *ir.Type) *ir.Expr) (args []*ir.Expr) {
	for _, param := range entry.Params {
		var given []*ir.Expr
		eachIO(param.IO, param.Type, func(io ir.IO, t *ir.Type) { given = append(given, input(param, io, t)) })
		if param.Type.Kind == ir.Struct {
			given = []*ir.Expr{ir.NewConstruct(param.Type, given...)}
		}
		args = append(args, given...)
		param.IO = ir.IO{}
	}
	entry.Stage = ""
	entry.ResultIO = ir.IO{}
	return args
}

// resetPrivates returns statements that give the private variables that a shader changes their initial values again.
// A part needs them because it may run more than once in an invocation.
func resetPrivates(shader *ir.Shader) (resets []*ir.Stmt) {
	changed := addressTaken(&shader.Module)
	for _, f := range shader.Funcs {
		ir.Walk(f.Body, func(s *ir.Stmt) {
			if s.Kind == ir.Assign {
				changed[s.X.Root().Var] = true
			}
		})
	}
	for _, v := range shader.Globals {
		if v.Space != ir.Private || !changed[v] {
			continue
		}
		initial := ir.Zero(v.Type, v.Pos)
		if v.Init != nil {
			initial = v.Init.Clone()
		}
		resets = append(resets, ir.NewAssign(ir.RefTo(v, v.Pos), initial))
	}
	return resets
}

// kernelEntry returns a compute entry point that shades one pixel of the last part, and stores its colours.
func (f *fuser) kernelEntry() *ir.Func {
	last := len(f.parts) - 1
	part := f.parts[last]
	at := f.at
	entry := f.copier.Func(support().Func("kernel"))
	entry.Pos = at
	id := func(letters string) *ir.Expr { return ir.NewSwizzle(ir.RefTo(entry.Params[0], at), letters) }
	number := func(kind ir.Kind, n int) *ir.Expr { return ir.Splat(ir.ScalarOf(kind), ir.Number{I: int64(n)}, at) }

	// Invocations past the edge shade a pixel too, since their neighbours may need it for a derivative.
	position, shaded := f.shadeTexel(part, f.wrappers[last].shade, id("xy"))
	colours := &ir.Var{Name: "colours", Pos: at, Type: shaded.Type}
	insideX := ir.NewBinary(id("x"), "<", number(ir.U32, part.Width))
	insideY := ir.NewBinary(id("y"), "<", number(ir.U32, part.Height))
	store := &ir.Stmt{Kind: ir.If, Pos: at, X: ir.NewBinary(insideX, "&&", insideY)}
	for i, format := range f.opts.KernelFormats {
		colour := ir.NewIndex(ir.RefTo(colours, at), number(ir.I32, i))
		if format == "rgba16float" {
			colour = f.rounded(colour, format) // a store may round differently from a draw
		}
		call := ir.NewBuiltin("textureStore", ir.RefTo(storageTarget(i, format, at), at), id("xy"), colour)
		call.Type = nil
		store.Body = append(store.Body, &ir.Stmt{Kind: ir.Eval, Pos: at, X: call})
	}
	entry.Body = append(entry.Body, position, ir.NewDeclare(colours, shaded), store)
	return entry
}

// storageTarget returns the storage texture that takes the place of a colour target. Its binding is the target's index.
func storageTarget(index int, format string, at ir.Pos) *ir.Var {
	t := &ir.Type{
		Kind: ir.Texture, Name: "texture_storage_2d<" + format + ", write>",
		Count: 2, Elem: vec4f, Format: format, Bindable: true,
	}
	return &ir.Var{Name: "target" + strconv.Itoa(index), Pos: at, Type: t, Space: ir.Handle, Binding: index}
}
