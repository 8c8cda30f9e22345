package editor

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"gioui.org/app"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"

	"github.com/weft/weft/app/editor/output"
	"github.com/weft/weft/app/editor/task"
	"github.com/weft/weft/app/editor/window"
	"github.com/weft/weft/app/project"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui/widget"
)

// readBackOutput keeps the engine from drawing to the output window directly. Tests set it, to try under X11 the way
// that other systems take.
var readBackOutput bool

// Run opens the editor's window on a project. It must be called on the main goroutine, which some systems never give
// back. So it returns only if there is no display, and otherwise ends the process when the window closes.
func Run(p *project.Project) error {
	if err := output.CheckDisplay(); err != nil {
		return fmt.Errorf("%w to open the editor on; `weft render` needs none", err)
	}
	go func() {
		w := openWindow(p, live.System())
		if err := w.run(w.editor.frame); err != nil {
			fmt.Fprintln(os.Stderr, "weft:", err)
			os.Exit(1)
		}
		os.Exit(0)
	}()
	app.Main()
	return nil
}

// mainWindow is the editor in a real window, with a real player and real previews.
type mainWindow struct {
	window.Window
	editor   *editor
	player   *player.Player
	previews *preview.Renderer
	desktop  *output.Desktop

	title   string
	play    bool // The player is to play once it has started.
	started bool // The engine has opened its adapter, or has failed to.
}

func openWindow(p *project.Project, devices live.Drivers) *mainWindow {
	w := &mainWindow{play: p.Frame == nil}
	arranged := loadArrangement()
	w.Start(
		app.Title("Weft"),
		app.Size(unit.Dp(arranged.Width), unit.Dp(arranged.Height)),
		app.MinSize(unit.Dp(smallestWindow.X), unit.Dp(smallestWindow.Y)),
	)
	adapter := preferStoredAdapter()
	tasks := task.NewQueue(w.Wake)
	w.desktop = output.NewDesktop(tasks)
	w.player = player.NewWith(devices, func() {
		w.desktop.PlayerChanged()
		w.Wake()
	})
	w.desktop.Player = w.player
	w.warmUp(p)

	w.previews = preview.New(previewDir(), w.Wake)
	w.editor = newEditor(p, environment{
		tasks:       tasks,
		player:      w.player,
		previews:    w.previews,
		system:      w.desktop,
		arrangement: arranged,
	})
	w.editor.output.ReadBack = readBackOutput
	w.editor.devices.adapter = adapter
	return w
}

// warmUp has the engine start, compile and draw a first picture while the fonts load and the window opens.
// The player is paused until that picture shows, so as not to compete with them.
func (w *mainWindow) warmUp(p *project.Project) {
	w.player.Play(false)
	request := player.Request{Doc: p.Doc, Catalog: p.Library.Catalog()}
	likelyViewer := image.Rect(0, 0, 512, 288)
	request.Viewer.Size = widget.Fit(likelyViewer, image.Pt(p.Doc.Width, p.Doc.Height)).Size()
	w.player.Update(request)
}

func previewDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "weft", "previews")
}

// run calls frame for each frame, until the editor quits or the window is lost.
func (w *mainWindow) run(frame func(layout.Context)) error {
	defer w.player.Close()
	defer w.previews.Close()
	err := w.loop(frame)
	return errors.Join(err, w.editor.close())
}

func (w *mainWindow) loop(frame func(layout.Context)) error {
	e := w.editor
	var ops op.Ops
	for !e.quit {
		switch ev := w.Event().(type) {
		case app.DestroyEvent:
			if ev.Err != nil {
				return fmt.Errorf("cannot show the editor's window: %w", ev.Err)
			}
			return nil
		case app.ViewEvent:
			w.desktop.SetEditorWindow(ev)
		case *app.ClosingEvent:
			e.commands.runNamed("Quit")
			ev.Abort()
			w.Wake()
		case app.FrameEvent:
			w.BeginFrame()
			frame(app.NewContext(&ops, ev))
			ev.Frame(&ops)
			w.afterFrame()
		default: // A hidden window may get no frames, and the output window must go on following the devices.
			e.tasks.RunPosted()
			if w.started {
				e.live.update()
				e.updatePlayer()
			}
		}
	}
	return nil
}

func (w *mainWindow) afterFrame() {
	if title := w.editor.session.Title() + " - Weft"; title != w.title {
		w.title = title
		w.Option(app.Title(title))
	}
	if status := w.editor.state.Status; !w.started && (status.Adapter != "" || status.Err != nil) {
		w.started = true
		w.player.Play(w.play)
	}
}
