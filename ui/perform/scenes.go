package perform

import (
	"fmt"
	"image"
	"slices"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// SceneKeys are the keys that a scene may be given.
var SceneKeys = []string{"1", "2", "3", "4", "5", "6", "7", "8", "9"}

var morphScale = widget.Scale{Max: graph.MaxMorph, Step: 0.1, Loose: true, Unit: " s"}

// sceneRow holds the controls of one scene.
type sceneRow struct {
	recall, midi, store, remove widget.Button
	name                        widget.Field
	key                         widget.Dropdown
	morph                       widget.Slider
}

func (f form) scenes() {
	bar := f.heading("Scenes")
	add := widget.Face{Icon: assets.AddIcon, Label: "New scene", Tip: "Store all the present values (S)"}
	if f.add.Right(f.c, &bar, add) {
		f.st.Do(ui.NewScene{})
	}
	if len(f.st.Doc.Scenes) == 0 {
		f.paragraph("A scene stores every value, to come back to by a key or a MIDI note.", theme.Caption)
	}
	if f.rows == nil {
		f.rows = map[graph.SceneID]*sceneRow{}
	}
	for _, id := range f.st.Doc.SceneIDs() {
		if f.rows[id] == nil {
			f.rows[id] = new(sceneRow)
		}
		f.scene(f.row(), id, f.rows[id])
	}
}

func (f form) scene(r image.Rectangle, id graph.SceneID, w *sceneRow) {
	c := f.c
	st := f.st
	s := f.st.Doc.Scenes[id]
	place := func(r image.Rectangle, name string) image.Rectangle {
		c.Name(r, string(id)+" "+name)
		return c.Inset(r, 2, 0)
	}
	recall := widget.Face{Icon: assets.PlayIcon, Tip: "Recall " + s.Name, Look: widget.Toggle(st.Scene == id)}
	if w.recall.Left(c, &r, recall) {
		st.Do(ui.Recall{Scene: id})
	}
	const tailWidth, leastName = 216, 64
	var tail image.Rectangle
	if r.Dx() < c.Dp(tailWidth+leastName) {
		tail = f.row()
	} else {
		tail = c.Right(&r, tailWidth)
	}
	if name, ok := w.name.Layout(c, place(r, "name"), s.Name, theme.Body); ok {
		s.Name = name
		st.Edit(graph.SetScene{ID: id, Scene: s})
	}
	keys := append([]string{"–"}, SceneKeys...)
	if i, ok := w.key.Pick(c, place(c.Left(&tail, 48), "key"), keys, max(slices.Index(keys, s.Key), 0)); ok {
		st.Edit(bindKey(st.Doc, id, append([]string{""}, SceneKeys...)[i]))
	}
	morph := place(c.Left(&tail, 56), "morph")
	if v, phase := w.morph.Layout(c, morph, s.Morph, morphScale); phase != widget.Unchanged {
		s.Morph = v
		st.Do(ui.Edit{Edit: graph.SetScene{ID: id, Scene: s}, Continues: phase == widget.Continued})
	}
	f.sceneNote(place(c.Left(&tail, 56), "note"), id, w)
	if w.store.Left(c, &tail, widget.Face{Icon: assets.SaveIcon, Tip: "Store the present values in " + s.Name}) {
		st.Edit(graph.StoreScene{ID: id})
	}
	if w.remove.Left(c, &tail, widget.Face{Icon: assets.DeleteIcon, Tip: "Delete " + s.Name}) {
		st.Edit(graph.DeleteScene{ID: id})
	}
}

func (f form) sceneNote(r image.Rectangle, id graph.SceneID, w *sceneRow) {
	s := f.st.Doc.Scenes[id]
	target := ui.LearnTarget{Scene: id}
	face := widget.Face{Label: "MIDI", Tip: "Learn the note that recalls it", Look: widget.Quiet}
	switch {
	case f.st.Learning == target:
		face = widget.Face{Label: "Play…", Tip: "Stop learning", Look: widget.Active}
		target = ui.LearnTarget{}
	case s.Channel != 0:
		face = widget.Face{
			Label: noteName(s.Note),
			Tip:   fmt.Sprintf("Note %d on channel %d. Click to forget it", s.Note, s.Channel),
			Look:  widget.Plain,
		}
	}
	switch {
	case !w.midi.Layout(f.c, r, face):
	case s.Channel != 0:
		s.Channel, s.Note = 0, 0
		f.st.Edit(graph.SetScene{ID: id, Scene: s})
	default:
		f.st.Do(ui.Learn{Target: target})
	}
}

// noteName returns the name of a MIDI note. Note 60 is C4.
func noteName(note int) string {
	return fmt.Sprint([]string{"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"}[note%12], note/12-1)
}

// bindKey returns the edit that gives a key to a scene, and takes it from any other scene that has it.
func bindKey(doc *graph.Document, id graph.SceneID, key string) graph.Edit {
	batch := graph.Batch{Name: "Change a scene's key"}
	for other, s := range doc.Scenes {
		if other == id {
			s.Key = key
		} else if s.Key == key {
			s.Key = ""
		}
		batch.Edits = append(batch.Edits, graph.SetScene{ID: other, Scene: s})
	}
	return batch
}
