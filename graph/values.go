package graph

import "github.com/weft/weft/effects"

// ValueFits reports whether v has the kind and the size that p takes. A number may be used for a boolean and a boolean
// for a number. A colour may have an alpha, and a port holds only text.
func ValueFits(p *effects.Param, v effects.Value) bool {
	switch {
	case p.Default.IsScalar():
		return v.IsScalar()
	case p.Type.IsCompound():
		return v.Kind == p.Default.Kind
	case p.Type == effects.TypeColor:
		return v.Kind == effects.VectorKind && p.Type.Fits(len(v.Vec))
	}
	return v.Kind == p.Default.Kind && len(v.Vec) == len(p.Default.Vec)
}
