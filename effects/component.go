package effects

// Interface declares the ports of an effect that has no passes from which they could be inferred. Such an effect is
// a component, or a node that stands for one of a component's ports.
type Interface struct {
	Inputs  []Port // the main one first, if there is one
	Outputs []Port // the main one first; its Name is empty
}

// Body is the graph of a component that comes from a library. Only package graph can look inside it.
type Body interface {
	// Copy returns the contents of a ComponentFile at path, which defines a copy with another ID and another name.
	Copy(id ID, name, path string) ([]byte, error)
}

// Outputs lists the effect's outputs. The first is the main one, whose Name is empty. Only a component has others.
func (d *Definition) Outputs() []Port {
	if d.Interface != nil {
		return d.Interface.Outputs
	}
	return []Port{{Label: "output", Signal: d.Gives()}}
}
