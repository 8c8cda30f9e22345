package editor

import (
	"image"
	"os"
	"time"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/internal/samefile"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// watchInterval is how often the project's file is looked at. Asking works on network drives too,
// where notifications do not.
const watchInterval = time.Second

// change is what another program has done to the project's file.
type change uint8

const (
	untouched change = iota
	modified
	removed
)

type watch struct {
	halt
	change change
	hidden bool // the user has dismissed the notice

	reload, dismiss widget.Button
}

func (w *watch) unwatch() {
	w.halt.unwatch()
	*w = watch{}
}

// watchFile reports any change to the project's file from now on.
func (e *editor) watchFile() {
	e.file.unwatch()
	if e.file.path == "" {
		return
	}
	path, stop := e.file.path, e.file.renew()
	last, _ := os.Stat(path) // nil while there is no file
	e.tasks.running.Go(func() {
		for tick := time.Tick(watchInterval); ; {
			select {
			case <-stop:
				return
			case <-tick:
			}
			if now, _ := os.Stat(path); !samefile.Version(last, now) {
				last = now
				e.tasks.post(func() { e.fileChanged(stop, now != nil) })
			}
		}
	})
}

// fileChanged raises the notice. A document whose file is gone is unsaved work.
func (e *editor) fileChanged(watch chan struct{}, exists bool) {
	if e.file.stop != watch {
		return
	}
	e.file.change, e.file.hidden = removed, false
	if exists {
		e.file.change = modified
	} else {
		e.file.saved = nil
		e.autosave()
	}
}

// layoutNotice shows at the top of r that the file has changed.
func (e *editor) layoutNotice(r image.Rectangle) {
	c, f := e.c, &e.file
	if f.change == untouched || f.hidden {
		return
	}
	r = c.Top(&r, theme.Bar)
	c.Block(r, &f.watch)
	r = c.Toolbar(r, theme.Mix(theme.Panel, theme.Caution, 0.16))
	c.Icon(c.Left(&r, theme.Row+theme.Gap), assets.WarningIcon, theme.Caution)
	f.hidden = f.dismiss.Right(c, &r, widget.Face{Label: "Keep mine"})
	if f.change == removed {
		c.Text(r, f.name()+" is no longer on disk. Save to write it again.", theme.Body)
		return
	}
	c.Right(&r, theme.Gap)
	if f.reload.Right(c, &r, widget.Face{Label: "Reload", Look: widget.Primary}) {
		e.leave(func() { e.open(f.path) })
	}
	c.Text(r, f.name()+" has changed on disk.", theme.Body)
}
