package editor

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync/atomic"
	"time"

	"gioui.org/app"
	"gioui.org/op"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/runtime/player"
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
	w := &window{wanted: make(chan struct{}, 1)}
	w.Option(app.Title("Weft"), app.Size(1280, 720), app.MinSize(800, 500))
	go w.keepAsking()
	engine := player.New(w.wake)
	defer engine.Close()
	e := newEditor(p, engine, w.wake)
	if err := w.loop(e); !e.quit {
		return err // nobody was asked, so the draft of any unsaved work stays
	}
	return e.close()
}

type window struct {
	app.Window
	wanted chan struct{}
	due    atomic.Bool // a frame was asked for and has not begun
}

func (w *window) loop(e *editor) error {
	var ops op.Ops
	var title string
	for !e.quit {
		switch ev := w.Event().(type) {
		case app.DestroyEvent:
			if ev.Err != nil {
				return fmt.Errorf("cannot show the editor's window: %w", ev.Err)
			}
			return nil
		case *app.ClosingEvent:
			ev.Abort()
			e.askQuit()
			w.wake()
		case app.FrameEvent:
			w.due.Store(false)
			e.frame(app.NewContext(&ops, ev))
			ev.Frame(&ops)
			if now := e.caption() + " - Weft"; now != title {
				title = now
				w.Option(app.Title(title))
			}
		default:
			e.tasks.finish() // a hidden window may get no frames
		}
	}
	return nil
}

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
	for range w.wanted {
		for wait := time.Millisecond; w.due.Load(); wait = min(wait+wait/4, time.Second) {
			w.Invalidate()
			select {
			case <-time.After(wait):
			case <-w.wanted:
				wait = time.Millisecond
			}
		}
	}
}
