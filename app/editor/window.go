package editor

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"time"

	"gioui.org/app"
	"gioui.org/op"
	"gioui.org/unit"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/runtime/gpu"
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
		if err := runWindow(p); err != nil {
			fmt.Fprintln(os.Stderr, "weft:", err)
			os.Exit(1)
		}
		os.Exit(0)
	}()
	app.Main()
	return nil
}

func runWindow(p *project.Project) error {
	w, arranged := new(mainWindow), loadArrangement()
	w.start(app.Title("Weft"), app.Size(unit.Dp(arranged.Width), unit.Dp(arranged.Height)), app.MinSize(unit.Dp(leastWindow.X), unit.Dp(leastWindow.Y)))
	stage := newStagehand(w.wake)
	defer stage.Close()
	// The engine starts, compiles and draws a first picture while the fonts load and the window opens.
	// It is paused until that shows, so as not to compete with them.
	stage.Play(false)
	guess := widget.Fit(image.Rect(0, 0, 512, 288), image.Pt(p.Doc.Width, p.Doc.Height))
	stage.Show(player.Scene{Doc: p.Doc, Catalog: p.Library.Catalog(), ViewSize: guess.Size()})

	studio := preview.New(previewDir(), w.wake)
	defer studio.Close()
	e := newEditor(p, stage, studio, arranged, w.wake)
	e.audience.open = func(direct, full bool) screen { return stage.openOutput(e, w.handle, direct, full) }
	if err := w.loop(e); !e.quit {
		return err // nobody was asked, so the draft of any unsaved work stays
	}
	return e.close()
}

func previewDir() string {
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "weft", "previews")
}

// stagehand is the player, and those who wait for its frames.
type stagehand struct {
	*player.Player
	fed   atomic.Pointer[window] // an output window that is fed, which must not depend on the editor's frames
	drawn chan struct{}
}

func newStagehand(wake func()) *stagehand {
	s := &stagehand{drawn: make(chan struct{})}
	s.Player = player.New(func() {
		if output := s.fed.Load(); output != nil {
			output.wake()
		}
		select {
		case s.drawn <- struct{}{}:
		default:
		}
		wake()
	})
	return s
}

// awaitFrame waits until the player finishes a frame. nudge must make it draw one even if it is paused.
func (s *stagehand) awaitFrame(limit time.Duration, nudge func()) {
	for deadline := time.Now().Add(limit); time.Now().Before(deadline); {
		nudge()
		select {
		case <-s.drawn:
			return
		case <-time.After(100 * time.Millisecond):
		}
	}
}

type mainWindow struct {
	window
	handle gpu.Window
}

func (w *mainWindow) loop(e *editor) error {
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
			e.frame(app.NewContext(&ops, ev))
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

// window is a Gio window that never misses a request for a frame.
type window struct {
	app.Window
	wanted, ended chan struct{}
	due           atomic.Bool // a frame was asked for and has not begun
}

func (w *window) start(options ...app.Option) {
	w.wanted, w.ended = make(chan struct{}, 1), make(chan struct{})
	w.Option(options...)
	go w.keepAsking()
}

func (w *window) stop() { close(w.ended) }

// wake asks for a frame. Any goroutine may call it.
func (w *window) wake() {
	w.due.Store(true)
	select {
	case w.wanted <- struct{}{}:
	default:
	}
}

// keepAsking repeats each request until its frame begins, because Gio drops an Invalidate that
// comes while it draws a frame that an earlier one asked for.
func (w *window) keepAsking() {
	for wait := time.Millisecond; ; wait = min(wait+wait/4, time.Second) {
		var again <-chan time.Time
		if w.due.Load() {
			w.Invalidate()
			again = time.After(wait)
		}
		select {
		case <-again:
		case <-w.wanted:
			wait = time.Millisecond
		case <-w.ended:
			return
		}
	}
}
