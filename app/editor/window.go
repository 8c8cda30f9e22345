package editor

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"

	"gioui.org/app"
	"gioui.org/layout"
	"gioui.org/op"
	"gioui.org/unit"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/runtime/gpu"
	"github.com/weft/weft/runtime/live"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/runtime/preview"
	"github.com/weft/weft/ui/widget"
)

// Run opens the editor's window on a project. It must be called on the main goroutine, which some
// systems never give back: so it returns only if there is no display, and otherwise ends the process
// when the window closes.
func Run(p *project.Project) error {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("there is no display to open the editor on; `weft render` needs none")
	}
	go func() {
		w := openWindow(p, live.System())
		if err := w.run(w.e.frame); err != nil {
			fmt.Fprintln(os.Stderr, "weft:", err)
			os.Exit(1)
		}
		os.Exit(0)
	}()
	app.Main()
	return nil
}

// mainWindow is the editor in its window, with the player and the maker of previews that serve it.
type mainWindow struct {
	window
	handle gpu.Window
	e      *editor
	stage  *stagehand
	studio *preview.Studio
}

func openWindow(p *project.Project, devices live.Drivers) *mainWindow {
	w, arranged := new(mainWindow), loadArrangement()
	w.start(app.Title("Weft"), app.Size(unit.Dp(arranged.Width), unit.Dp(arranged.Height)), app.MinSize(unit.Dp(leastWindow.X), unit.Dp(leastWindow.Y)))
	w.stage = newStagehand(devices, w.wake)
	// The engine starts, compiles and draws a first picture while the fonts load and the window opens.
	// It is paused until that shows, so as not to compete with them.
	w.stage.Play(false)
	guess := widget.Fit(image.Rect(0, 0, 512, 288), image.Pt(p.Doc.Width, p.Doc.Height))
	w.stage.Show(player.Scene{Doc: p.Doc, Catalog: p.Library.Catalog(), ViewSize: guess.Size()})

	w.studio = preview.New(previewDir(), w.wake)
	w.e = newEditor(p, w.stage, w.studio, arranged, w.wake)
	w.e.audience.open = func(direct, full bool) screen { return w.stage.openOutput(w.e, w.handle, direct, full) }
	return w
}

// run calls frame for each frame until the editor quits or the window is lost.
func (w *mainWindow) run(frame func(layout.Context)) error {
	defer w.stage.Close()
	defer w.studio.Close()
	if err := w.loop(frame); !w.e.quit {
		return err // nobody was asked, so the draft of any unsaved work stays
	}
	return w.e.close()
}

func previewDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "weft", "previews")
}

func (w *mainWindow) loop(frame func(layout.Context)) error {
	e := w.e
	var ops op.Ops
	var title string
	for started := false; !e.quit; {
		switch ev := w.Event().(type) {
		case app.DestroyEvent:
			if ev.Err != nil {
				return fmt.Errorf("cannot show the editor's window: %w", ev.Err)
			}
			return nil
		case app.ViewEvent:
			w.handle = nativeHandle(ev)
		case *app.ClosingEvent:
			e.run(e.named("Quit"))
			ev.Abort()
			w.wake()
		case app.FrameEvent:
			w.due.Store(false)
			frame(app.NewContext(&ops, ev))
			ev.Frame(&ops)
			if now := e.caption() + " - Weft"; now != title {
				title = now
				w.Option(app.Title(title))
			}
			if !started && (e.Status.Adapter != "" || e.Status.Err != nil) {
				started = true
				e.player.Play(true)
			}
		default:
			if e.tasks.finish(); started { // a hidden window may get no frames
				e.followLive()
				e.show()
			}
		}
	}
	return nil
}
