package output

import (
	"errors"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gioui.org/app"

	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/stage"
)

// displayPoll is how often the displays are listed, once anything has asked for them.
const displayPoll = 250 * time.Millisecond

// ErrNoDisplay says that no window can be opened.
var ErrNoDisplay = errors.New("there is no display")

// ErrWindow is in the warning of a window that could not be opened, or has been lost.
var ErrWindow = errors.New("cannot show an output window")

// CheckDisplay returns ErrNoDisplay if the process has no window system.
func CheckDisplay() error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return ErrNoDisplay
	}
	return nil
}

// Desktop is the real System. It also passes the player's frames on to the windows.
type Desktop struct {
	// Player must be set before a window is opened.
	Player *player.Player

	tasks  *task.Queue
	editor atomic.Uint64 // the handle of the editor's own window, or 0

	mu        sync.Mutex
	listeners map[*nativeWindow]bool // the windows that need to know of each change in the player
}

// NewDesktop returns a desktop whose windows reach their controller's loop through tasks.
func NewDesktop(tasks *task.Queue) *Desktop {
	return &Desktop{tasks: tasks, listeners: map[*nativeWindow]bool{}}
}

// SetEditorWindow says which window is the editor's, so that the outputs can go to other displays.
func (d *Desktop) SetEditorWindow(ev app.ViewEvent) { d.editor.Store(uint64(nativeHandle(ev))) }

// PlayerChanged must be called, from any goroutine, whenever the player has a new status. It wakes the output windows
// itself, so that their pictures do not depend on the editor's frames.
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

// Open implements System.
func (d *Desktop) Open(c *Controller, options WindowOptions) Window {
	options.Direct = options.Direct && hasNativeHandles()
	w := &nativeWindow{WindowOptions: options, desktop: d, controller: c}
	w.Start(app.Title(options.Title), windowedSize, app.CustomRenderer(options.Direct))
	d.listen(w, !options.Direct)
	w.fullScreen.Store(options.FullScreen)
	go w.loop()
	return w
}

// WatchDisplays implements System. It watches for as long as the process lasts.
func (d *Desktop) WatchDisplays(changed func([]stage.Display)) []stage.Display {
	list := displayLister()
	if list == nil {
		return nil
	}
	first := list(gpu.Window(d.editor.Load()))
	go func() {
		known := first
		for range time.Tick(displayPoll) {
			if displays := list(gpu.Window(d.editor.Load())); !slices.Equal(displays, known) {
				known = displays
				d.tasks.Post(func() { changed(displays) })
			}
		}
	}()
	return first
}
