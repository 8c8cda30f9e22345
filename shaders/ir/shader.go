package ir

import "slices"

// Shader is the IR of one program: its entry points, and a module of all that they reach.
type Shader struct {
	Module
	Main     *Func // the fragment or compute entry point
	Vertex   *Func // nil if Main is a compute entry point
	Uniforms *Var  // the block that the uniforms are merged into; nil if the shader reads none
}

// Entries returns Main, and then Vertex if there is one.
func (s *Shader) Entries() []*Func {
	if s.Vertex == nil {
		return []*Func{s.Main}
	}
	return []*Func{s.Main, s.Vertex}
}

// SetModule gives the shader the module that its entry points now reach, and drops Uniforms if that lacks it.
func (s *Shader) SetModule(m *Module) {
	s.Module = *m
	if !slices.Contains(m.Globals, s.Uniforms) {
		s.Uniforms = nil
	}
}

// Resource returns the variable at a binding, which must exist.
func (s *Shader) Resource(binding int) *Var {
	return s.Globals[slices.IndexFunc(s.Globals, func(v *Var) bool { return v.IsResource() && v.Binding == binding })]
}

// Reachable returns the module of all that some functions use. Its globals are in order of first use.
func Reachable(entries ...*Func) *Module {
	m := &Module{}
	visited := map[*Func]bool{}
	listed := map[*Var]bool{}
	var visit func(*Func)
	visit = func(f *Func) {
		visited[f] = true
		WalkExprs(f.Body, func(e *Expr) bool {
			switch {
			case e.Op == Call && !visited[e.Func]:
				visit(e.Func)
			case e.Op == Ref && e.Var.IsGlobal() && !listed[e.Var]:
				listed[e.Var] = true
				m.Globals = append(m.Globals, e.Var)
			}
			return true
		})
		m.Funcs = append(m.Funcs, f)
	}
	for _, f := range entries {
		visit(f)
	}
	return m
}

// UniformBlockName is the name of the Uniforms of a shader.
const UniformBlockName = Generated + "uniforms"

// NewUniformBlock returns a variable to be the Uniforms of a shader.
func NewUniformBlock(members []Member, binding int, at Pos) *Var {
	t := StructOf(Generated+"Uniforms", at, members)
	return &Var{Name: UniformBlockName, Pos: at, Type: t, Space: Uniform, Binding: binding}
}

// UniformWordsRead reports, for each four-byte word of the Uniforms, whether the shader may read it.
func (s *Shader) UniformWordsRead() []bool {
	read := make([]bool, RoundUp(s.Uniforms.Type.Size, 16)/4)
	var visit func(*Expr) bool
	visit = func(e *Expr) bool {
		if e.Root().Var != s.Uniforms {
			return true
		}
		for _, word := range e.Words() {
			read[word] = true
		}
		e.WalkIndices(visit)
		return false
	}
	for _, f := range s.Funcs {
		WalkExprs(f.Body, visit)
	}
	return read
}

// Words returns the indices of the four-byte words of its variable that e may cover.
func (e *Expr) Words() (words []int) {
	if e.Op == Swizzle {
		if offset, _, exact := e.Args[0].Bytes(); exact {
			for _, letter := range []byte(e.Name) {
				words = append(words, offset/4+Component(letter))
			}
			return words
		}
	}
	offset, size, _ := e.Bytes()
	for i := range size / 4 {
		words = append(words, offset/4+i)
	}
	return words
}

// Bytes returns the bytes of its variable within which e lies, and whether e is exactly those bytes.
func (e *Expr) Bytes() (offset, size int, exact bool) {
	if !e.IsAccess() {
		return 0, e.Type.Size, true
	}
	base := e.Args[0]
	offset, size, exact = base.Bytes()
	switch {
	case exact && e.Op == Field:
		return offset + base.Type.Members[e.Member].Offset, e.Type.Size, true
	case exact && e.Op == Index && e.Args[1].Op == Const:
		return offset + int(e.Args[1].Values[0].I)*base.Type.Stride(), e.Type.Size, true
	}
	return offset, size, false
}
