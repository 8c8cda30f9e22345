package inspector

import (
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	remote "github.com/weft/weft/runtime/control"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// This file joins parameters to a document's controls. Inside a component those are its exposed parameters.

// controlNoun returns what the open document's controls are called.
func controlNoun(st *ui.State) string {
	if st.Doc.Within != "" {
		return "exposed parameter"
	}
	return "control"
}

// controlsTitle returns the heading of the open document's controls.
func controlsTitle(st *ui.State) (title, detail string) {
	if def, ok := st.Catalog.Lookup(st.Doc.Within); ok {
		return def.Name, "Exposed parameters, with their defaults"
	}
	return "Controls", "The project's own parameters"
}

// addControlItems adds the items that expose a parameter, and those that edit the control behind it.
func (f parameterMenu) addControlItems(k *control, anchor image.Rectangle) {
	name := k.param.Name
	if f.n.ID == graph.ControlsID {
		f.addOwnControlItems(k)
		return
	}
	if _, isUse := f.st.Doc.Component(f.st.Catalog, f.n.Effect); isUse {
		f.add(widget.Item{Label: "Edit this parameter…"}, func() {
			f.declaration = &declarationForm{under: name, name: name, component: f.n.Effect}
		})
	}
	for _, source := range ui.FormulaSources(f.formula(k).Text) {
		if _, ok := f.st.Doc.Control(source.Param); ok && source.Node == graph.ControlsID {
			f.add(widget.Item{Label: "Edit the " + controlNoun(f.st) + "…"}, func() {
				f.declaration = &declarationForm{under: name, name: source.Param}
			})
			return
		}
	}
	if f.n.IsPort() {
		return
	}
	label := "Make a control"
	if f.st.Doc.Within != "" {
		label = "Expose"
	}
	f.add(widget.Item{Label: label}, func() { f.expose(k) })
	if slices.ContainsFunc(f.st.Doc.Controls, func(p effects.Param) bool { return canFollow(k.param, &p) }) {
		f.add(widget.Item{Label: "Attach to…"}, func() {
			k.search(anchor, "Find the "+controlNoun(f.st), func(f parameterMenu) { f.addAttachments(k) })
		})
	}
}

func (f parameterMenu) addOwnControlItems(k *control) {
	name := k.param.Name
	at := f.controlIndex(name)
	f.add(widget.Item{Label: "Edit the " + controlNoun(f.st) + "…", Divided: true}, func() {
		f.declaration = &declarationForm{under: name, name: name}
	})
	if f.st.Doc.Within == "" {
		address := remote.PanelAddress(name)
		f.add(widget.Item{Label: "Copy the OSC address", Detail: address}, func() { f.c.Copy(address) })
	}
	f.add(widget.Item{Label: "Move earlier", Disabled: at == 0}, func() {
		f.st.Edit(graph.MoveControl{Name: name, To: at - 1})
	})
	f.add(widget.Item{Label: "Move later", Disabled: at == len(f.st.Doc.Controls)-1}, func() {
		f.st.Edit(graph.MoveControl{Name: name, To: at + 1})
	})
	f.add(widget.Item{Label: "Delete the " + controlNoun(f.st)}, func() {
		f.st.Edit(graph.DeleteControl{Catalog: f.st.Catalog, Name: name, Seconds: f.st.Seconds()})
	})
}

func (f nodeView) controlIndex(name string) int {
	return slices.IndexFunc(f.st.Doc.Controls, func(p effects.Param) bool { return p.Name == name })
}

// expose makes one new control, which the parameter of every node then follows.
func (f form) expose(k *control) {
	name := f.st.Doc.FreshControlName(k.param.Name)
	var edits []graph.Edit
	for _, each := range f.forms() {
		edits = append(edits, graph.Expose{Catalog: f.st.Catalog, Node: each.n.ID, Param: k.param.Name, Name: name})
	}
	f.st.Edit(batchOf(edits))
}

func (f parameterMenu) addAttachments(k *control) {
	for i := range f.st.Doc.Controls {
		if source := &f.st.Doc.Controls[i]; canFollow(k.param, source) {
			item := widget.Item{Label: ui.SentenceCase(source.UI.Label), Detail: source.Name}
			f.add(item, func() { f.attach(k, source) })
		}
	}
}

// attach makes a parameter follow a control. A number crosses its own range as the control crosses that of the control.
func (f form) attach(k *control, source *effects.Param) {
	isRanged := func(p *effects.Param) bool {
		return p.Default.Kind == effects.NumberKind && len(p.Choices) == 0 && p.Max.Or(0) > p.Min.Or(p.Max.Num)
	}
	target := graph.NodeTarget{Node: graph.ControlsID, Target: graph.Whole(source.Name)}
	read := expr.Spell(string(graph.ControlsID), source.Name)
	ends := formatLiteral(k.param.Min.Num) + ", " + formatLiteral(k.param.Max.Num)
	switch {
	case expr.Base(f.driver(k)) != nil: // The control is added to the keyframes or the mapping.
		f.linkTo(k, target)
	case isRanged(k.param) && isRanged(source):
		from, to := formatLiteral(source.Min.Num), formatLiteral(source.Max.Num)
		f.setFormula(k, fmt.Sprintf("remap(%s, %s, %s, %s)", read, from, to, ends), widget.Began)
	case isRanged(k.param) && source.Type == effects.TypeBoolean:
		f.setFormula(k, fmt.Sprintf("mix(%s, %s)", ends, read), widget.Began)
	default:
		f.linkTo(k, target)
	}
}

// componentTools lays out the buttons of a node that is a use of a component.
func (f overview) componentTools(rest *image.Rectangle) {
	c := f.c
	id := f.n.ID
	if _, isUse := f.st.Doc.Component(f.st.Catalog, f.n.Effect); !isUse {
		return
	}
	bar := c.Inset(c.Top(rest, theme.Row), theme.Margin, 0)
	c.Top(rest, theme.Pad)
	enter := widget.Face{Icon: assets.EditIcon, Label: "Enter", Tip: "Edit the nodes inside", Look: widget.Primary}
	if f.enter.Left(c, &bar, enter) {
		f.st.Do(ui.Enter{Node: id})
	}
	c.Left(&bar, theme.Gap)
	unique := widget.Face{Label: "Make unique", Tip: "Give this node a copy of its own to edit", Look: widget.Plain}
	if f.unique.Left(c, &bar, unique) {
		f.st.Do(ui.MakeUnique{Node: id})
	}
	c.Left(&bar, theme.Gap)
	unpack := widget.Face{Label: "Unpack", Tip: "Replace it with the nodes inside", Look: widget.Plain}
	if f.unpack.Left(c, &bar, unpack) {
		f.st.Do(ui.Unpack{Node: id})
	}
}
