package editor

import (
	"image"

	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/assets"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// changeNotice is the bar which says that another program has changed or removed the project's file.
type changeNotice struct {
	session         *session.Session
	reload, dismiss widget.Button
}

// layout draws the bar at the top of r, if there is a change to tell of.
func (n *changeNotice) layout(c *widget.Context, r image.Rectangle) {
	file := &n.session.File
	change := file.Notice()
	if change == session.Unchanged {
		return
	}
	r = c.Top(&r, theme.Bar)
	c.Block(r, n)
	r = c.Toolbar(r, theme.Mix(theme.Panel, theme.Caution, 0.16))
	c.Icon(c.Left(&r, theme.Row+theme.Gap), assets.WarningIcon, theme.Caution)
	if n.dismiss.Right(c, &r, widget.Face{Label: "Keep mine"}) {
		file.DismissNotice()
	}
	if change == session.Removed {
		c.Text(r, file.Name()+" is no longer on disk. Save to write it again.", theme.Body)
		return
	}
	c.Right(&r, theme.Gap)
	if n.reload.Right(c, &r, widget.Face{Label: "Reload", Look: widget.Primary}) {
		n.session.Reload()
	}
	c.Text(r, file.Name()+" has changed on disk.", theme.Body)
}
