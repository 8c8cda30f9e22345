// Package manual is the pane that shows the manual.
package manual

import (
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"

	"github.com/weft/weft/assets"
	"github.com/weft/weft/docs"
	"github.com/weft/weft/ui/markdown"
	"github.com/weft/weft/ui/theme"
	"github.com/weft/weft/ui/widget"
)

// The pages that the editor opens by name.
const (
	Contents = "contents.md"
	Tutorial = "guide/tutorial.md"
)

// Pane shows one page of the manual at a time. The zero Pane shows the contents.
type Pane struct {
	visits         []*visit // The last is the page that shows.
	back, contents widget.Button
}

// visit is a page that has been opened.
type visit struct {
	title  string
	file   string
	anchor string // the heading that is yet to be scrolled to
	page   *markdown.Page
	scroll widget.Scroll
}

// Open shows a page. The address is its path in the manual, and may end with # and the anchor of a heading.
func (p *Pane) Open(address string) {
	file, anchor, _ := strings.Cut(address, "#")
	source := read(file)
	page := markdown.NewLinked(source, func(link string) bool { return read(resolve(file, link)) != "" })
	p.visits = append(p.visits, &visit{title: titleOf(source), file: file, anchor: anchor, page: page})
}

// resolve returns the address that a link on a page leads to.
func resolve(file, link string) string {
	if strings.HasPrefix(link, "#") {
		return file + link
	}
	return path.Join(path.Dir(file), link)
}

// read returns the text of the page at an address, or "" if the manual has no such page.
func read(address string) string {
	file, _, _ := strings.Cut(address, "#")
	if file == Contents {
		return contents()
	}
	text, _ := docs.Pages.ReadFile(file)
	return string(text)
}

func titleOf(source string) string {
	first, _, _ := strings.Cut(source, "\n")
	return strings.TrimSpace(strings.TrimPrefix(first, "#"))
}

// contents returns a page that lists the others.
func contents() string {
	var b strings.Builder
	fmt.Fprintf(&b, "# The manual\n\nIf you are new to Weft, start with the [tutorial](%s).\n", Tutorial)
	for _, part := range []struct{ title, folder string }{
		{"Using Weft", "guide"}, {"Writing effects", "authors"}, {"Working on Weft", "contributing"},
	} {
		fmt.Fprintf(&b, "\n## %s\n\n", part.title)
		files, _ := fs.Glob(docs.Pages, part.folder+"/*.md") // The pattern is valid.
		for _, file := range files {
			fmt.Fprintf(&b, "- [%s](%s)\n", titleOf(read(file)), file)
		}
	}
	return b.String()
}

// Layout draws the pane over r.
func (p *Pane) Layout(c *widget.Context, r image.Rectangle) {
	if len(p.visits) == 0 {
		p.Open(Contents)
	}
	c.Fill(r, theme.Panel)
	p.layoutBar(c, c.Inset(c.Top(&r, theme.Bar), theme.Gap, theme.Gap+2))
	c.Fill(c.Top(&r, 1), theme.Sunken)
	v := p.visits[len(p.visits)-1]
	v.scroll.Layout(c, r, func(rest *image.Rectangle) {
		c.Top(rest, theme.Pad)
		c.Left(rest, theme.Margin)
		c.Right(rest, theme.Margin+theme.Gap)
		// The page cannot be scrolled until a frame has measured it.
		if top, ok := v.page.HeadingTop(v.anchor); ok {
			v.scroll.By(top)
			v.anchor = ""
			c.Redraw()
		}
		if link := v.page.Layout(c, rest); link != "" {
			p.Open(resolve(v.file, link))
			c.Redraw()
		}
		c.Top(rest, theme.Margin)
	})
}

func (p *Pane) layoutBar(c *widget.Context, bar image.Rectangle) {
	back := widget.Face{Icon: assets.BackIcon, Tip: "Go back"}
	if len(p.visits) == 1 {
		back.Look = widget.Off
	}
	if p.back.Left(c, &bar, back) {
		p.visits = p.visits[:len(p.visits)-1]
	}
	if p.contents.Right(c, &bar, widget.Face{Label: "Contents"}) {
		p.Open(Contents)
	}
	c.Text(c.Inset(bar, theme.Gap, 0), p.visits[len(p.visits)-1].title, theme.Title)
}
