package perform

import (
	"cmp"
	"image"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

var morphScale = widget.Scale{Max: graph.MaxMorph, Step: 0.1, Loose: true}

// sceneWidgets holds the controls of the scene that is previewed.
type sceneWidgets struct {
	store, remove widget.Button
	name          widget.Field
	unit, quantum widget.Dropdown
	morph         widget.Slider

	everyScene  widget.Checkbox
	editsAll    bool         // A tick applies to every scene.
	open        graph.NodeID // the node whose parameters are listed
	recallTicks widget.Cache[graph.NodeTarget, *recallTick]
}

// recallTick holds the controls of a node or a parameter that a scene may leave out.
type recallTick struct {
	box  widget.Checkbox
	open widget.Button
}

func (f form) scenes() {
	bar := f.heading("Scenes")
	add := widget.Face{Icon: assets.AddIcon, Label: "New scene", Tip: "Store all the present values (S)"}
	if f.addScene.Right(f.c, &bar, add) {
		f.st.Do(ui.NewScene{})
	}
	if len(f.st.Doc.Scenes) == 0 {
		f.paragraph("A scene stores every value, to come back to by a key, a MIDI note or OSC.", theme.Caption)
	}
	var cues []graph.Cue
	for _, id := range f.st.Doc.SceneIDs() {
		cues = append(cues, graph.Cue{Scene: id})
	}
	f.grid(cues)
}

func (f form) sceneSettings(id graph.SceneID) {
	c := f.c
	st := f.st
	w := &f.sceneWidgets
	s := st.Doc.Scenes[id]
	set := func(phase widget.Phase) {
		st.Do(ui.Edit{Edit: graph.SetScene{ID: id, Scene: s}, Continues: phase == widget.Continued})
	}
	row := f.labelled("Scene name")
	if w.remove.Right(c, &row, widget.Face{Icon: assets.DeleteIcon, Tip: "Delete " + s.Name}) {
		st.Edit(graph.DeleteScene{ID: id})
		return
	}
	if w.store.Right(c, &row, widget.Face{Icon: assets.SaveIcon, Tip: "Store the present values in " + s.Name}) {
		st.Do(ui.StoreScene{Scene: id})
	}
	if name, ok := w.name.Layout(c, row, s.Name, theme.Body); ok {
		s.Name = name
		set(widget.Began)
	}

	row = f.row()
	c.Text(c.Left(&row, labelWidth), "Morph", theme.Label)
	unit := 0
	if s.InBeats {
		unit = 1
	}
	place := c.Right(&row, 88)
	c.Name(place, "Morph unit")
	if i, ok := w.unit.Pick(c, place, []string{"Seconds", "Beats"}, unit); ok {
		s.InBeats = i == 1
		set(widget.Began)
	}
	c.Right(&row, theme.Gap)
	c.Name(row, "Morph time")
	if v, phase := w.morph.Layout(c, row, s.Morph, morphScale); phase != widget.Unchanged {
		s.Morph = v
		set(phase)
	}
	if i, ok := w.quantum.Pick(c, f.labelled("Quantise"), quantumLabels, int(s.Quantum)); ok {
		s.Quantum = graph.Quantum(i)
		set(widget.Began)
	}
	c.Text(f.toggle("Every scene", &w.everyScene, &w.editsAll), "Apply the ticks below to all", theme.Caption)
	for _, node := range st.Doc.IDs() {
		f.recalledNode(id, st.Doc.Nodes[node])
	}
}

// recalledNode lays out whether a scene sets a node, and each of its parameters if the node is open.
func (f form) recalledNode(scene graph.SceneID, n *graph.Node) {
	w := &f.sceneWidgets
	def, known := f.st.Catalog.Lookup(n.Effect)
	row := f.row()
	if !known || !row.Overlaps(f.visible) && w.open != n.ID {
		return
	}
	open := widget.Face{Icon: assets.CollapsedIcon, Tip: "Parameters of " + string(n.ID)}
	if w.open == n.ID {
		open.Icon = assets.ExpandedIcon
	}
	if w.tick(n.ID, graph.WholeNode).open.Left(f.c, &row, open) {
		w.toggle(n.ID)
	}
	f.recallBox(row, scene, n, graph.WholeNode, f.st.Title(n))
	if w.open != n.ID || !n.Recalls(scene, graph.WholeNode) {
		return
	}
	for _, p := range n.Params(def) {
		if !p.IsPort() && p.Type != effects.TypeFile && !n.IsTrigger(p.Name) {
			row := f.row()
			f.c.Left(&row, 2*theme.Row)
			f.recallBox(row, scene, n, p.Name, ui.SentenceCase(cmp.Or(p.UI.Label, p.Name)))
		}
	}
}

// toggle lists the parameters of a node, or stops listing them.
func (w *sceneWidgets) toggle(node graph.NodeID) {
	if w.open == node {
		node = ""
	}
	w.open = node
}

func (w *sceneWidgets) tick(node graph.NodeID, param string) *recallTick {
	key := graph.NodeTarget{Node: node, Target: graph.Whole(param)}
	return w.recallTicks.Get(key, func() *recallTick { return new(recallTick) })
}

func (f form) recallBox(row image.Rectangle, scene graph.SceneID, n *graph.Node, param, label string) {
	w := &f.sceneWidgets
	place := f.c.Left(&row, theme.Row+theme.Gap)
	f.c.Name(place, "Recall "+string(n.ID)+"."+param)
	f.c.Text(row, label, theme.Body)
	recalled := n.Recalls(scene, param)
	if !w.tick(n.ID, param).box.Layout(f.c, place, recalled) {
		return
	}
	scenes := []graph.SceneID{scene}
	if w.editsAll {
		scenes = f.st.Doc.SceneIDs()
	}
	edit := graph.SetRecalled{Node: n.ID, Param: param, Recalled: !recalled}
	batch := graph.Batch{Name: edit.Label()}
	for _, edit.Scene = range scenes {
		batch.Edits = append(batch.Edits, edit)
	}
	f.st.Edit(batch)
}
