package editor

import (
	"errors"
	"io"
	"slices"
	"strings"

	"gioui.org/io/clipboard"
	"gioui.org/io/transfer"

	"github.com/weft/weft/app/editor/effectcode"
	"github.com/weft/weft/app/editor/prompt"
	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
	"github.com/weft/weft/ui/widget"
)

// textType is Gio's name for text on the clipboard.
const textType = "application/text"

// nodeClipboard copies nodes to the system's clipboard as DSL text, and pastes such text or the paths of files.
type nodeClipboard struct {
	c        *widget.Context
	state    *ui.State
	session  *session.Session
	scope    *scope
	user     prompt.User
	canvas   *canvas.Canvas
	media    *mediaChooser
	code     *effectcode.Controller
	timeline *timelineStrip

	// Pasting the text that was last copied here brings back the nodes themselves, with their places.
	copiedText  string
	copiedNodes *graph.Document
	pasteAt     graph.Point // for the paste that is waiting for the system's clipboard
}

func (b *nodeClipboard) copy() {
	st := b.state
	ids := st.Selection.IDs()
	b.copiedNodes = st.Doc.WithLibraryCopies(st.Catalog).WithLastValues(st.Catalog, ids, st.Seconds()).Fragment(ids)
	b.copiedText, _ = dsl.Export(b.copiedNodes, b.state.Catalog)
	b.c.Copy(b.copiedText)
}

// askPaste asks the system for the clipboard's text, which arrives in a later frame and is passed to receive.
func (b *nodeClipboard) askPaste(at graph.Point) {
	b.pasteAt = at
	b.c.Execute(clipboard.ReadCmd{Tag: widget.Home})
}

func (b *nodeClipboard) receive(ev transfer.DataEvent) {
	b.c.Dirty = true
	data := ev.Open()
	defer data.Close()
	text, err := io.ReadAll(data)
	if err != nil {
		b.user.Warn(err)
		return
	}
	if paths := copiedFiles(string(text)); paths != nil {
		b.media.importFiles(paths...)
	} else {
		b.paste(string(text))
	}
}

func (b *nodeClipboard) paste(text string) {
	if strings.TrimSpace(text) == "" {
		b.user.Warn(errors.New("the clipboard holds no text"))
		return
	}
	if text == b.copiedText {
		b.insert(b.copiedNodes, b.pasteAt)
		return
	}
	if b.timeline.pane.Paste(b.state, text) {
		return
	}
	doc, faults := b.session.ParseSnippetIn(b.state.Doc, text)
	if doc == nil && b.code.PasteShader(text) {
		return
	}
	if doc == nil {
		b.user.Ask(prompt.Failure("The clipboard's text is not a DSL program", faults))
		return
	}
	b.insert(doc, b.pasteAt)
	prompt.ShowNotes(b.user, "Pasted, with warnings", "The nodes were added.", faults)
}

func (b *nodeClipboard) duplicate() {
	fragment := b.state.Doc.Fragment(b.state.Selection.IDs())
	ids := fragment.IDs() // A fragment never holds the node of the controls.
	if len(ids) == 0 {
		return
	}
	corner := fragment.Nodes[ids[0]].Pos
	for _, n := range fragment.Nodes {
		corner = graph.Point{X: min(corner.X, n.Pos.X), Y: min(corner.Y, n.Pos.Y)}
	}
	corner.Y += b.canvas.RoomBelow(b.state, ids)
	b.insert(fragment, corner)
}

// insert adds the nodes of a fragment and selects them.
func (b *nodeClipboard) insert(fragment *graph.Document, at graph.Point) {
	paste := graph.Paste{Fragment: fragment, At: at}
	before := b.state.Doc
	if b.scope.edit(paste) {
		ids := slices.DeleteFunc(b.state.Doc.IDs(), func(id graph.NodeID) bool { return before.Nodes[id] != nil })
		b.state.Do(ui.Select{Nodes: ids})
		b.canvas.Reveal(ids)
	}
}
