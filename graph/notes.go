package graph

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// NoteID identifies a note, such as "note1". It never changes.
type NoteID string

// Note is text on the canvas. It has no effect on the picture.
type Note struct {
	Text string
	Pos  Point // the position of its top left corner
}

// NoteWidth is the width of a note on the canvas. Its height depends on its text.
const NoteWidth = columnPitch + nodeWidth - 2*rowGap

// NoteIDs lists the notes in the order of their numbers.
func (d *Document) NoteIDs() []NoteID { return slices.SortedFunc(maps.Keys(d.Notes), byNumber) }

// Note returns an ID for a new note.
func (m Namer) Note(doc *Document) NoteID { return fresh(m, "note", doc.Notes) }

// SetNote adds a note, or changes the text or the place of one.
type SetNote struct {
	ID   NoteID
	Note Note
}

// Label implements Edit.
func (SetNote) Label() string { return "Note" }

// Apply implements Edit.
func (e SetNote) Apply(doc *Document) (*Document, error) {
	if !finite(float64(e.Note.Pos.X), float64(e.Note.Pos.Y)) {
		return nil, errNotFinite
	}
	if old, ok := doc.Notes[e.ID]; ok && old == e.Note {
		return doc, nil
	}
	next := *doc
	next.Notes = with(doc.Notes, e.ID, e.Note)
	return &next, nil
}

// DeleteNote removes a note.
type DeleteNote struct{ ID NoteID }

// Label implements Edit.
func (DeleteNote) Label() string { return "Delete note" }

// Apply implements Edit.
func (e DeleteNote) Apply(doc *Document) (*Document, error) {
	if _, ok := doc.Notes[e.ID]; !ok {
		return nil, fmt.Errorf("there is no note %q", e.ID)
	}
	next := *doc
	next.Notes = without(doc.Notes, e.ID)
	return &next, nil
}

// height estimates the height of the note. The estimate is more likely to be too large than too small.
func (n Note) height() float32 {
	const (
		lineHeight = 18
		perLine    = 44 // characters
		padding    = 24
	)
	lines := 0
	for line := range strings.SplitSeq(n.Text, "\n") {
		lines += 1 + utf8.RuneCountInString(line)/perLine
	}
	return float32(lines*lineHeight + padding)
}

// tidyNotes returns d with its notes in a row above the origin.
func (d *Document) tidyNotes() *Document {
	notes := maps.Clone(d.Notes)
	for i, id := range d.NoteIDs() {
		notes[id] = Note{notes[id].Text, Point{float32(i * 2 * columnPitch), -notes[id].height() - rowGap}}
	}
	if maps.Equal(notes, d.Notes) {
		return d
	}
	next := *d
	next.Notes = notes
	return &next
}

// pasteNotes returns the notes of d together with those of a fragment, which get new IDs and are moved by an offset.
func (d *Document) pasteNotes(fragment *Document, by Point) map[NoteID]Note {
	if len(fragment.Notes) == 0 {
		return d.Notes
	}
	notes := map[NoteID]Note{}
	namer := Namer{}
	maps.Copy(notes, d.Notes)
	for _, id := range fragment.NoteIDs() {
		n := fragment.Notes[id]
		notes[namer.Note(d)] = Note{n.Text, Point{n.Pos.X + by.X, n.Pos.Y + by.Y}}
	}
	return notes
}

// replaceNotes returns the notes of edited, with the IDs and the positions of the notes of d. Each takes those of
// a note that has the same text. If there is no such note, it takes those of the next note that is left over.
func (d *Document) replaceNotes(edited *Document) map[NoteID]Note {
	if len(edited.Notes) == 0 {
		return nil
	}
	notes := map[NoteID]Note{}
	byText := map[string][]NoteID{}
	for _, id := range d.NoteIDs() {
		byText[d.Notes[id].Text] = append(byText[d.Notes[id].Text], id)
	}
	var changed []Note
	for _, id := range edited.NoteIDs() {
		n := edited.Notes[id]
		if same := byText[n.Text]; len(same) > 0 {
			notes[same[0]] = d.Notes[same[0]]
			byText[n.Text] = same[1:]
		} else {
			changed = append(changed, n)
		}
	}
	spare := slices.DeleteFunc(d.NoteIDs(), func(id NoteID) bool {
		_, kept := notes[id]
		return kept
	})
	namer := Namer{}
	for i, n := range changed {
		if i < len(spare) {
			notes[spare[i]] = Note{n.Text, d.Notes[spare[i]].Pos}
		} else {
			notes[namer.Note(d)] = n
		}
	}
	return notes
}
