package output

import (
	"sync"

	"gioui.org/app"

	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/player"
)

// Desktop opens real output windows, and passes the player's frames on to them.
type Desktop struct {
	// Player must be set before a window is opened.
	Player *player.Player

	tasks  *task.Queue
	editor gpu.Window // the editor's own window

	mu        sync.Mutex
	listeners map[*nativeWindow]bool // the windows that need to know of each change in the player
}

// NewDesktop returns a desktop whose windows reach the editor's frame loop through tasks.
func NewDesktop(tasks *task.Queue) *Desktop {
	return &Desktop{tasks: tasks, listeners: map[*nativeWindow]bool{}}
}

// SetEditorWindow says which window is the editor's, so that the output can go to another display.
func (d *Desktop) SetEditorWindow(ev app.ViewEvent) { d.editor = nativeHandle(ev) }

// PlayerChanged must be called, from any goroutine, whenever the player has a new status. It wakes the output window
// itself, so that the picture there does not depend on the editor's frames.
func (d *Desktop) PlayerChanged() {
	d.mu.Lock()
	defer d.mu.Unlock()
	for w := range d.listeners {
		w.Wake()
	}
}

// listen has PlayerChanged wake a window, or stop waking it.
func (d *Desktop) listen(w *nativeWindow, on bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if on {
		d.listeners[w] = true
	} else {
		delete(d.listeners, w)
	}
}

// Open is a Controller's Open.
func (d *Desktop) Open(c *Controller, direct, fullScreen bool) Window {
	w := &nativeWindow{desktop: d, controller: c, direct: direct && d.editor != 0, editor: d.editor}
	w.Start(app.Title("Weft output"), windowedSize, app.CustomRenderer(w.direct))
	d.listen(w, !w.direct)
	w.fullScreen.Store(fullScreen)
	go w.loop()
	return w
}
