package graph

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/internal/diag"
)

// These are the limits on components. A few small components that use each other can expand to billions of nodes.
const (
	MaxExpandedNodes = 100_000 // with every use replaced by its body
	MaxNesting       = 64      // components, one inside another
	MaxComponents    = 1000    // in one project
)

// ComponentCode is the code of the diagnostic for a ComponentError.
const ComponentCode = "component"

// ComponentError reports components that cannot be expanded.
type ComponentError struct {
	Message string
	Span    diag.Span // the position of the use at fault
	Node    NodeID    // the node of the top level that leads to the fault, or ""
}

func (e *ComponentError) Error() string { return e.Message }

// DiagnosticOf returns an error from Expand or CheckComponents in the form of a diagnostic.
func DiagnosticOf(err error) diag.Diagnostic {
	d := diag.Diagnostic{Code: ComponentCode, Message: err.Error()}
	if e, ok := errors.AsType[*ComponentError](err); ok {
		d.Span = e.Span
		d.Node = string(e.Node)
	}
	return d
}

// CheckComponents returns a *ComponentError if one of the document's components, used or not, contains itself, or if
// expansion would pass a limit. It does not expand anything, so its cost grows only with the size of the document.
func (d *Document) CheckComponents(cat *effects.Catalog) error {
	if len(d.Components) > MaxComponents {
		return &ComponentError{Message: fmt.Sprintf("the project has more than %d components", MaxComponents)}
	}
	m := measurer{doc: d, cat: cat, known: map[effects.ID]extent{}}
	for _, id := range d.ComponentIDs() {
		if _, err := m.use(&Node{Effect: id}); err != nil {
			return err
		}
	}
	if _, err := m.body(d); err != nil {
		return err
	}
	return nil
}

// DescribeCycle words the fault of some components, each of which contains the next, while the last contains the first.
func DescribeCycle(cycle []effects.ID) string {
	var path strings.Builder
	for _, id := range cycle {
		path.WriteString(string(id) + " > ")
	}
	return fmt.Sprintf("the component %s contains itself: %s%[1]s", cycle[0], path.String())
}

// extent is the size of a graph after expansion.
type extent struct{ nodes, depth int }

// measurer works out the extent of each component once.
type measurer struct {
	doc   *Document
	cat   *effects.Catalog
	known map[effects.ID]extent
	path  []effects.ID // the components that are being measured, the outermost first
}

func (m *measurer) body(body *Document) (extent, *ComponentError) {
	total := extent{nodes: len(body.Nodes)}
	for _, id := range body.IDs() {
		n := body.Nodes[id]
		inner, err := m.use(n)
		total.nodes += inner.nodes
		total.depth = max(total.depth, inner.depth)
		if err == nil && inner.nodes > 0 && total.nodes > MaxExpandedNodes {
			message := fmt.Sprintf("with its components expanded, the graph has more than %d nodes", MaxExpandedNodes)
			err = &ComponentError{Message: message, Span: n.Span}
		}
		if err != nil {
			if body == m.doc {
				err.Node = id
			}
			return extent{}, err
		}
	}
	return total, nil
}

// use returns the extent of a node's body, which is zero if the node is not a use.
func (m *measurer) use(n *Node) (extent, *ComponentError) {
	c, ok := m.doc.Component(m.cat, n.Effect)
	if !ok {
		const nodesPerLayer = 5
		return extent{nodes: n.LayerCount() * nodesPerLayer}, nil
	}
	if i := slices.Index(m.path, n.Effect); i >= 0 {
		return extent{}, &ComponentError{Message: DescribeCycle(m.path[i:]), Span: n.Span}
	}
	size, known := m.known[n.Effect]
	if len(m.path)+max(size.depth, 1) > MaxNesting {
		message := fmt.Sprintf("components are nested more than %d deep at %s", MaxNesting, n.Effect)
		return extent{}, &ComponentError{Message: message, Span: n.Span}
	}
	if known {
		return size, nil
	}
	m.path = append(m.path, n.Effect)
	size, err := m.body(c.Body)
	m.path = m.path[:len(m.path)-1]
	size.depth++
	m.known[n.Effect] = size
	return size, err
}
