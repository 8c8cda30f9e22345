package inspector

import (
	"image"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/nilmap"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// implicitWidgets holds the widgets for the parameters that a definition does not list: those of a mask and of layers.
type implicitWidgets struct {
	controls   map[string]*control // by parameter; each is made when it is first shown
	maskHeader widget.Area
	maskOpen   *bool // nil until the user opens or closes the section
	layers     layerList
}

// implicitForm lays out those parameters.
type implicitForm struct {
	form
	widgets *implicitWidgets
}

func (f implicitForm) layout(rest *image.Rectangle) {
	if f.def == nil || len(f.companions) > 0 {
		return
	}
	if f.def.ID == effects.LayersID {
		f.layerRows(rest)
	}
	if f.def.TakesMask() {
		f.maskSection(rest)
	}
}

// maskSection lays out the mask and the mix. The section starts open if the node uses either.
func (f implicitForm) maskSection(rest *image.Rectangle) {
	w := f.widgets
	if w.maskOpen == nil && f.n.UsesMask() {
		w.maskOpen = new(true)
	}
	open := w.maskOpen != nil && *w.maskOpen
	if section(f.c, rest, &w.maskHeader, effects.MaskCategory, open) {
		open = !open
		w.maskOpen = &open
	}
	if open {
		f.paramRows(rest, effects.MaskParams())
	}
}

func (f implicitForm) paramRows(rest *image.Rectangle, params []effects.Param) {
	for i := range params {
		p := &params[i]
		if f.widgets.controls[p.Name] == nil {
			nilmap.Put(&f.widgets.controls, p.Name, newControl(p))
		}
		switch k := f.widgets.controls[p.Name]; {
		case p.IsPort():
			f.sourceRow(rest, k)
		case p.UI.Requires.Holds(f.value):
			f.control(rest, k, nil)
		}
	}
	f.c.Top(rest, theme.Pad-2)
}

// sourceRow lays out a list of the nodes that can be wired to a port.
func (f implicitForm) sourceRow(rest *image.Rectangle, k *control) {
	port := k.param.Name
	label, field := row(f.c, rest, 1)
	f.c.Text(label, k.param.UI.Label, theme.Label)
	f.c.Name(field, port)
	current := f.n.Inputs[port]
	var sources []graph.NodeID
	items := func() []widget.Item {
		sources = f.sources()
		items := make([]widget.Item, len(sources))
		for i, id := range sources {
			items[i] = widget.Item{Label: f.sourceName(id), Detail: string(id), Checked: id == current.From}
		}
		return items
	}
	picked, ok := k.dropdown.Layout(f.c, field, widget.Item{Label: f.sourceName(current.From)}, items)
	switch {
	case !ok || picked >= len(sources) || sources[picked] == current.From:
	case sources[picked] == "":
		f.st.Edit(graph.Disconnect{To: f.n.ID, Port: port})
	default:
		f.st.Edit(graph.Connect{Catalog: f.st.Catalog, To: f.n.ID, Port: port, Wire: graph.Wire{From: sources[picked]}})
	}
}

// sources lists the empty ID, and then the other nodes that give pictures.
func (f implicitForm) sources() []graph.NodeID {
	ids := slices.DeleteFunc(f.st.Doc.IDs(), func(id graph.NodeID) bool {
		def, ok := f.st.Catalog.Lookup(f.st.Doc.Nodes[id].Effect)
		givesNone := ok && (len(def.Outputs()) == 0 || def.Gives() != effects.Picture || def.ID == graph.Output)
		return id == f.n.ID || givesNone
	})
	return slices.Insert(ids, 0, "")
}

func (f implicitForm) sourceName(id graph.NodeID) string {
	if n := f.st.Doc.Nodes[id]; n != nil {
		return f.st.Title(n)
	}
	return "None"
}
