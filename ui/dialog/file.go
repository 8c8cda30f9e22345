package dialog

import (
	"image"
	"path/filepath"
	"slices"
	"strings"

	"gioui.org/io/key"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/internal/numbered"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// Bookmark is a folder in a File dialog's side bar.
type Bookmark struct {
	Name, Dir string
	Icon      assets.Icon
}

// File picks a file or a folder, from a listing or by a typed path.
type File struct {
	Title, Verb string
	Purpose     Purpose
	Extensions  []string // such as ".weft"
	Dir, Name   string   // where it starts, and the name that it suggests
	Sequences   bool     // A name such as frame%04d.png stands for the files that it matches.
	Places      []Bookmark
	Then        func(path string)
	// Background runs work on another goroutine, since a disk may be slow. It then runs the function that work
	// returns on the goroutine that draws the frames.
	Background func(work func() func())

	started     bool
	entries     []entry
	listed      bool
	fault       error
	existing    string // a file that saving would replace, until that is confirmed
	checkedName string // the typed name that fault and existing are about
	picked      string

	name                widget.Input
	list, places        widget.List
	up, cancel, confirm widget.Button
}

// Layout implements Dialog.
func (d *File) Layout(c *widget.Context) (then func(), done bool) {
	if !d.started {
		d.start()
	}
	r := card(c, d, c.Size(720, 500), d.Title)
	if c.Pressed(key.NameEscape) > 0 {
		if d.existing == "" {
			return nil, true
		}
		d.existing = ""
	}
	submitted := d.keys(c)
	cancelled, confirmed := d.buttons(c, c.Bottom(&r, theme.Row+theme.Gap))
	c.Bottom(&r, theme.Margin)
	side := c.Left(&r, 150)
	c.Left(&r, theme.Margin)
	field := c.Bottom(&r, theme.Row+theme.Gap)
	c.Name(field, "File name")
	d.name.DrawBoxed(c, field, theme.Body)
	c.TextRight(c.Bottom(&side, theme.Row+theme.Gap), "Name or path", theme.Label)
	c.Bottom(&r, theme.Margin)
	d.sidebar(c, side)
	d.location(c, c.Top(&r, theme.Row+theme.Gap))
	c.Top(&r, theme.Gap)
	d.listing(c, r)

	if submitted || confirmed {
		d.submit(confirmed)
	}
	if d.picked != "" {
		return func() { d.Then(d.picked) }, true
	}
	return nil, cancelled
}

func (d *File) start() {
	d.started = true
	d.name.SingleLine = true
	d.name.Submit = true
	d.name.SelectAndFocus(d.Name)
	d.enter(d.Dir)
}

// keys handles typing, and reports whether Enter was pressed.
func (d *File) keys(c *widget.Context) bool {
	if rows := c.Arrows(); rows != 0 && len(d.entries) > 0 {
		d.list.Move(rows, len(d.entries))
		d.name.Set(d.entries[d.list.Current].name)
	}
	if c.Pressed(key.NameTab) > 0 {
		d.complete()
	}
	if !d.name.Focused(c) {
		d.name.Focus()
	}
	typing := d.name.Update(c)
	if d.name.Text() != d.checkedName {
		d.existing = ""
		d.fault = nil
	}
	return typing.Submitted
}

// complete extends a typed name or path to the first entry that starts with it. If that is a folder, it opens it.
func (d *File) complete() {
	typed := d.name.Text()
	dir, start := filepath.Split(typed)
	dir = resolve(d.Dir, dir)
	d.Background(func() func() {
		entries, _ := readFolder(dir, d.Extensions) // A folder that cannot be read completes nothing.
		i := slices.IndexFunc(entries, func(e entry) bool {
			return strings.HasPrefix(strings.ToLower(e.name), strings.ToLower(start))
		})
		return func() {
			switch {
			case i < 0 || d.name.Text() != typed:
			case entries[i].folder:
				d.name.Set("")
				d.enter(filepath.Join(dir, entries[i].name))
			default:
				d.Dir = dir
				d.entries = entries
				d.listed = true
				d.list.Show(i)
				d.name.Set(entries[i].name)
			}
		}
	})
}

func (d *File) enter(dir string) {
	d.Dir = dir
	d.entries = nil
	d.listed = false
	d.fault = nil
	d.existing = ""
	d.list = widget.List{Current: -1}
	d.Background(func() func() {
		entries, err := readFolder(dir, d.Extensions)
		return func() {
			if d.Dir == dir {
				d.entries = entries
				d.listed = true
				if err != nil {
					d.fault = err
					d.checkedName = d.name.Text()
				}
			}
		}
	})
}

// submit acts on the typed name. Enter opens a folder. In a dialog that picks a folder, the button picks it instead.
func (d *File) submit(byButton bool) {
	typed := strings.TrimSpace(d.name.Text())
	switch {
	case d.existing != "":
		d.picked = d.existing
		return
	case typed == "" && !d.Purpose.picksFolder():
		return
	}
	path := resolve(d.Dir, typed)
	d.checkedName = d.name.Text()
	d.Background(func() func() {
		t, err := checkPath(path, d.Purpose, d.Extensions)
		if d.Sequences && numbered.IsPattern(path) {
			t = target{path: path}
			_, err = numbered.Files(path)
		}
		return func() {
			switch {
			case err != nil:
				d.fault = err
			case t.folder && (!d.Purpose.picksFolder() || typed != "" && !byButton):
				d.name.SelectAndFocus(d.Name)
				d.enter(t.path)
			case t.exists && d.Purpose == SaveFile:
				d.existing = t.path
			default:
				d.picked = t.path
			}
		}
	})
}

func (d *File) buttons(c *widget.Context, bar image.Rectangle) (cancelled, confirmed bool) {
	verb := d.Verb
	if d.existing != "" {
		verb = "Replace"
	}
	confirmed = button(c, &d.confirm, &bar, verb, widget.Primary)
	cancelled = button(c, &d.cancel, &bar, "Cancel", widget.Plain)
	switch {
	case d.existing != "":
		c.Icon(c.Left(&bar, theme.Row), assets.WarningIcon, theme.Caution)
		c.Text(bar, filepath.Base(d.existing)+" already exists. Replace it?", theme.Body.In(theme.Caution))
	case d.fault != nil:
		c.Icon(c.Left(&bar, theme.Row), assets.ErrorIcon, theme.Danger)
		c.Text(bar, d.fault.Error(), theme.Body.In(theme.Danger))
	}
	return cancelled, confirmed
}

func (d *File) sidebar(c *widget.Context, r image.Rectangle) {
	drawRow := func(i int, row image.Rectangle, hovered bool) {
		c.Highlight(row, false, hovered || d.Places[i].Dir == d.Dir)
		c.Icon(c.Left(&row, theme.Row+theme.Pad), d.Places[i].Icon, theme.Muted)
		c.Text(row, d.Places[i].Name, theme.Body)
	}
	choice, ok := d.places.Layout(c, r, len(d.Places), theme.Row+theme.Gap, drawRow)
	if ok {
		d.enter(d.Places[choice.Row].Dir)
	}
}

func (d *File) location(c *widget.Context, r image.Rectangle) {
	if d.up.Left(c, &r, widget.Face{Icon: assets.UpIcon, Tip: "Up a folder"}) {
		d.enter(filepath.Dir(d.Dir))
	}
	c.Left(&r, theme.Gap)
	// A path that is too long is cut at its start, since its end is the more useful part.
	parts := strings.Split(d.Dir, string(filepath.Separator))
	shown := d.Dir
	for ; len(parts) > 1 && c.TextWidth(shown, theme.Body) > r.Dx(); parts = parts[1:] {
		shown = filepath.Join("…", filepath.Join(parts[1:]...))
	}
	c.Text(r, shown, theme.Body)
}

func (d *File) listing(c *widget.Context, r image.Rectangle) {
	c.Box(r, theme.Panel)
	if d.listed && len(d.entries) == 0 {
		c.TextCenter(r, "Nothing here to choose from", theme.Label.In(theme.Faint))
	}
	drawRow := func(i int, row image.Rectangle, hovered bool) {
		e := d.entries[i]
		icon := assets.FileIcon
		col := theme.Accent
		if e.folder {
			icon, col = assets.FolderIcon, theme.Muted
		}
		c.Highlight(row, i == d.list.Current, hovered)
		c.Icon(c.Left(&row, theme.Row+theme.Gap), icon, col)
		c.Text(c.Right(&row, 112), e.modified.Format("2006-01-02  15:04"), theme.Caption)
		c.Text(row, e.name, theme.Body)
	}
	choice, ok := d.list.Layout(c, c.Inset(r, theme.Gap, theme.Gap), len(d.entries), theme.Row+2, drawRow)
	if !ok {
		return
	}
	e := d.entries[choice.Row]
	d.list.Current = choice.Row
	if !e.folder || !d.Purpose.saves() {
		d.name.Set(e.name)
	}
	switch {
	case !choice.Double:
	case e.folder:
		if !d.Purpose.saves() {
			d.name.Set("")
		}
		d.enter(filepath.Join(d.Dir, e.name))
	default:
		d.submit(false)
	}
}
