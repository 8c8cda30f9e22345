package graph

import (
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph/expr"
)

// Sampler gives the values of a document at any time, without an engine. It compiles only what is asked for. Sound,
// live input and measured pictures are at rest in it. It belongs to one goroutine at a time.
type Sampler struct {
	linker *linker
	terms  map[NodeTarget]expr.Linked
	frame  expr.Frame
}

// Sampler returns a sampler for the document. Keep it for as long as the document and the catalog stay the same.
func (d *Document) Sampler(cat *effects.Catalog) *Sampler {
	return &Sampler{linker: newLinker(d, cat), terms: map[NodeTarget]expr.Linked{}, frame: d.Timing().At(0)}
}

// term returns the term for a parameter or an output. It is the zero Linked if there is no such thing.
func (s *Sampler) term(node NodeID, name string) expr.Linked {
	key := NodeTarget{node, Whole(name)}
	term, ok := s.terms[key]
	if n := s.linker.doc.Nodes[node]; !ok && n != nil {
		if v, err := s.linker.read(n, name, -1); err == nil {
			term = s.linker.builder.Output(v)
			s.frame.Links = nil
		}
		s.terms[key] = term
	}
	return term
}

// Reads returns what a parameter or an output depends on, through all its links. It is empty for a constant. Unless
// it has one of expr.OnInputs, Value gives what the engine does.
func (s *Sampler) Reads(node NodeID, name string) expr.Dependencies {
	return s.term(node, name).Reads()
}

// Value returns a parameter, with all its drivers, or an output of a value node. It is absent if there is none of that
// name. A colour has four components.
func (s *Sampler) Value(node NodeID, name string, seconds float64) effects.Value {
	term := s.term(node, name)
	if s.frame.Links == nil {
		s.frame.Links = expr.NewEvaluator(s.linker.builder.Program())
	}
	s.frame.Seek(seconds)
	return term.Value(&s.frame, nil)
}

// TargetValue is like Value, but for a component it gives that number.
func (s *Sampler) TargetValue(at NodeTarget, seconds float64) effects.Value {
	v := s.Value(at.Node, at.Param, seconds)
	if i, ok := at.Index(); ok && v.IsSet() {
		return effects.Number(v.Component(i, 0))
	}
	return v
}

// literal returns the text with which a formula gives what a parameter or an output is at a time, or "" if it cannot.
func (s *Sampler) literal(node NodeID, name string, seconds float64) string {
	v := s.Value(node, name, seconds)
	if !v.IsSet() {
		return ""
	}
	typed, _ := s.linker.read(s.linker.doc.Nodes[node], name, -1) // It has just been read.
	return expr.Literal(v, typed.IsColour())
}
