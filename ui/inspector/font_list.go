package inspector

import (
	"image"
	"slices"
	"strings"
	"sync/atomic"

	"gioui.org/io/key"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/runtime/media/text"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// The sizes of the list of fonts.
const (
	fontListWidth = 440
	fontRowHeight = 30
	fontRows      = 11
	sampleWidth   = 200
	maxSamples    = 256 // how many are kept
)

var originLabels = map[text.Origin]string{text.InProject: "project", text.BuiltIn: "built in"}

type fontRowKind uint8

const (
	familyRow  fontRowKind = iota
	typedRow               // It takes the search as it was typed, which may be a list of families.
	addFileRow             // It asks for a font file.
)

type fontRow struct {
	text.Family
	kind fontRowKind
}

// fontList is a field that opens a list of the font families, each with a sample.
type fontList struct {
	field  widget.Dropdown
	popup  widget.Popup
	search *widget.SearchBox
	list   widget.List
	add    widget.Button
	placed bool // The list has been scrolled to the current family.

	families background[string, []text.Family]
	samples  map[sampleKey]*sampleJob
	drawing  atomic.Int32 // how many samples are being drawn
}

type sampleKey struct {
	text.Family
	size image.Point
}

// sampleJob holds a sample once it has been drawn.
type sampleJob struct{ picture atomic.Pointer[image.RGBA] }

// layout shows the current font over r, and returns the row that the user chose.
func (l *fontList) layout(c *widget.Context, r image.Rectangle, current string, files []string) (fontRow, bool) {
	clicked, steps := l.field.Face(c, r, widget.Item{Label: current})
	if clicked {
		l.popup.Open = true
		l.search = widget.NewSearchBox("Type to search")
		l.placed = false
	}
	if !l.popup.Open && steps == 0 {
		return fontRow{}, false
	}
	all, ready := l.families.get(c, joinedPaths(files), func() []text.Family {
		return text.Families(text.NewFontFiles(files))
	})
	place := slices.IndexFunc(all, func(f text.Family) bool { return f.IsFirstOf(current) })
	if !l.popup.Open {
		if len(all) == 0 {
			return fontRow{}, false
		}
		return fontRow{Family: all[min(max(place+steps, 0), len(all)-1)]}, true
	}
	if ready && !l.placed {
		l.list.Show(max(place, 0))
		l.placed = true
	}
	var choice fontRow
	chosen := false
	card := c.Beside(r, c.Size(fontListWidth, 2*theme.Bar+2+2*theme.Gap+fontRows*fontRowHeight))
	l.popup.Layout(c, card, func() { choice, chosen = l.contents(c, card, all, current, ready) })
	if chosen {
		l.popup.Close(c)
	}
	return choice, chosen
}

// contents lays out the search, the families that match it and the button that adds a file.
func (l *fontList) contents(
	c *widget.Context, r image.Rectangle, all []text.Family, current string, ready bool,
) (fontRow, bool) {
	move := c.Arrows() + fontRows*(c.Pressed(key.NamePageDown)-c.Pressed(key.NamePageUp))
	query, typing := l.search.Layout(c, &r)
	rows := matchingFonts(all, strings.TrimSpace(query))
	if typing.Changed {
		l.list.Show(0)
		l.placed = true
	}
	l.list.Move(move, len(rows))

	footer := c.Inset(c.Bottom(&r, theme.Bar), theme.Gap, theme.Gap)
	c.Fill(c.Bottom(&r, 1), theme.Border)
	if l.add.Right(c, &footer, widget.Face{Label: "Add a font file…", Look: widget.Plain}) {
		return fontRow{kind: addFileRow}, true
	}
	hint := "Collecting a project copies its fonts."
	if !ready {
		hint = "Looking for fonts…"
	}
	c.Text(c.Inset(footer, theme.Gap, 0), hint, theme.Caption)

	drawRow := func(i int, row image.Rectangle, hovered bool) {
		c.Highlight(row, i == l.list.Current, hovered)
		l.row(c, row, rows[i], current)
	}
	if click, ok := l.list.Layout(c, c.Inset(r, theme.Gap, theme.Gap), len(rows), fontRowHeight, drawRow); ok {
		return rows[click.Row], true
	}
	if typing.Submitted && ready && l.list.Current < len(rows) {
		return rows[l.list.Current], true
	}
	return fontRow{}, false
}

// matchingFonts returns the families whose names hold every word of a query, and then the query itself.
func matchingFonts(all []text.Family, query string) (rows []fontRow) {
	words := strings.Fields(strings.ToLower(query))
	exact := query == ""
	for _, family := range all {
		name := strings.ToLower(family.Name)
		switch {
		case strings.EqualFold(name, query):
			exact = true
			rows = slices.Insert(rows, 0, fontRow{Family: family})
		case !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) }):
			rows = append(rows, fontRow{Family: family})
		}
	}
	if !exact {
		rows = append(rows, fontRow{Family: text.Family{Name: query}, kind: typedRow})
	}
	return rows
}

func (l *fontList) row(c *widget.Context, r image.Rectangle, row fontRow, current string) {
	mark := c.Left(&r, theme.Row)
	if row.kind == typedRow {
		c.Text(r, "Use “"+row.Name+"”", theme.Label)
		return
	}
	c.Name(r, row.Name)
	if row.IsFirstOf(current) {
		c.Icon(mark, assets.CheckIcon, theme.Accent)
	}
	c.Right(&r, theme.Pad)
	sample := c.Right(&r, sampleWidth)
	if picture := l.sample(c, sampleKey{row.Family, sample.Size()}); picture != nil {
		c.Image(sample, picture)
	}
	c.Right(&r, theme.Pad)
	if origin, ok := originLabels[row.Origin]; ok {
		widget.CutRight(&r, c.TextRight(r, origin, theme.Caption)+c.Dp(theme.Gap))
	}
	c.Text(r, row.Name, theme.Body)
}

// sample returns the picture of a family, or nil while it is being drawn. Only the rows in view ask for one.
func (l *fontList) sample(c *widget.Context, key sampleKey) *image.RGBA {
	job := l.samples[key]
	if job == nil && l.drawing.Load() < fontRows {
		if l.samples == nil || len(l.samples) >= maxSamples {
			l.samples = map[sampleKey]*sampleJob{}
		}
		job = new(sampleJob)
		l.samples[key] = job
		l.drawing.Add(1)
		go func() {
			defer l.drawing.Add(-1)
			job.picture.Store(key.Sample(key.size, theme.Body.Color))
		}()
	}
	if job != nil && job.picture.Load() != nil {
		return job.picture.Load()
	}
	c.RedrawAt(c.Now.Add(pollInterval))
	return nil
}
