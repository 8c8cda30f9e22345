// Package markdown lays out Markdown text in a narrow column.
package markdown

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/weft/weft/ui/theme"
)

// block is a paragraph, or anything else that starts on a line of its own.
type block struct {
	spans  []span
	depth  int
	marker string // the bullet or the number of a list item
	anchor string // what a link calls the block, if it is a heading
	code   bool   // The block is one line of a code block.
	tight  bool   // There is no gap above the block.
}

type span struct {
	text  string
	style theme.Style
	link  string // where a click leads; "" for nowhere
}

type parser struct {
	source  []byte
	blocks  []block
	depth   int
	marker  string                 // the list marker for the next block
	follows func(link string) bool // reports whether a link can be followed; nil if none can
}

func parse(source string, follows func(link string) bool) []block {
	p := parser{source: []byte(strings.TrimPrefix(strings.ReplaceAll(source, "\r\n", "\n"), "\ufeff"))}
	p.follows = follows
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(p.source))
	if title, ok := root.FirstChild().(*ast.Heading); ok && title.Level == 1 {
		root.RemoveChild(root, title) // The pane that shows the text has a title of its own.
	}
	p.children(root)
	return p.blocks
}

func (p *parser) add(b block) {
	b.depth = p.depth
	b.marker = p.marker
	p.marker = ""
	p.blocks = append(p.blocks, b)
}

func (p *parser) children(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Heading:
			p.heading(n)
		case *ast.Paragraph, *ast.TextBlock:
			if spans := p.inline(n, theme.Label); len(spans) > 0 {
				p.add(block{spans: spans})
			}
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			for i := range n.Lines().Len() {
				segment := n.Lines().At(i)
				line := strings.ReplaceAll(strings.TrimRight(string(segment.Value(p.source)), "\n"), "\t", "  ")
				p.add(block{spans: []span{{text: line, style: theme.Code}}, code: true, tight: i > 0})
			}
		case *ast.List:
			p.list(n)
		case *ast.Blockquote:
			p.depth++
			p.children(n)
			p.depth--
		case *tables.Table:
			p.table(n)
		}
	}
}

// heading adds a heading. On a page with links, which is a long one, the main headings are larger.
func (p *parser) heading(n *ast.Heading) {
	style := theme.Strong
	if p.follows != nil && n.Level <= 2 {
		style = theme.Title.In(theme.Accent)
	}
	b := block{spans: p.inline(n, style)}
	for _, s := range b.spans {
		b.anchor += strings.Map(anchorRune, s.text)
	}
	p.add(b)
}

// anchorRune maps a character of a heading to that of its anchor, or to -1 if the anchor leaves it out.
func anchorRune(r rune) rune {
	switch {
	case r == ' ' || r == '-':
		return '-'
	case r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
		return unicode.ToLower(r)
	}
	return -1
}

func (p *parser) list(list *ast.List) {
	p.depth++
	for item, number := list.FirstChild(), list.Start; item != nil; item, number = item.NextSibling(), number+1 {
		p.marker = "•"
		if list.IsOrdered() {
			p.marker = strconv.Itoa(number) + "."
		}
		p.children(item)
	}
	p.depth--
}

// table adds each row as a record, since the column is too narrow for a grid. The first cell has a line of its own.
// The others follow under it, each after its heading if there are several.
func (p *parser) table(table ast.Node) {
	cells := func(row ast.Node) (all []ast.Node) {
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			all = append(all, cell)
		}
		return all
	}
	headings := cells(table.FirstChild())
	for row := table.FirstChild().NextSibling(); row != nil; row = row.NextSibling() {
		p.add(block{spans: p.inline(row.FirstChild(), theme.Body)})
		var rest []span
		for i, cell := range cells(row)[1:] {
			value := p.inline(cell, theme.Label)
			if len(value) == 0 || value[0].text == "-" && len(value) == 1 {
				continue
			}
			if len(headings) > 2 {
				rest = append(rest, p.inline(headings[i+1], theme.Label.In(theme.Dim))...)
				rest = append(rest, span{text: ": ", style: theme.Label.In(theme.Dim)})
			}
			rest = slices.Concat(rest, value, []span{{text: "   ", style: theme.Label}})
		}
		p.depth++
		p.add(block{spans: rest, tight: true})
		p.depth--
	}
}

func (p *parser) inline(parent ast.Node, style theme.Style) (spans []span) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Text:
			value := n.Value(p.source)
			if !n.IsRaw() {
				value = util.ResolveNumericReferences(util.ResolveEntityNames(util.UnescapePunctuations(value)))
			}
			spans = append(spans, span{text: string(value), style: style})
			if n.SoftLineBreak() || n.HardLineBreak() {
				spans = append(spans, span{text: " ", style: style})
			}
		case *ast.CodeSpan:
			spans = append(spans, p.inline(n, theme.Code)...)
		case *ast.Emphasis:
			spans = append(spans, p.inline(n, [...]theme.Style{theme.Body, theme.Strong}[n.Level-1])...)
		case *ast.AutoLink:
			spans = append(spans, span{text: string(n.URL(p.source)), style: style})
		case *ast.Link:
			spans = append(spans, p.link(n, style)...)
		case *ast.Image:
			if p.follows == nil { // A page with links says in its text all that its pictures show.
				spans = append(spans, p.inline(n, style)...)
			}
		default:
			spans = append(spans, p.inline(n, style)...)
		}
	}
	return spans
}

// link returns text that can be clicked or, if the link cannot be followed, text with the address after it.
func (p *parser) link(n *ast.Link, style theme.Style) []span {
	spans := p.inline(n, style)
	link := string(n.Destination)
	if p.follows == nil || !p.follows(link) {
		return append(spans, span{text: " (" + link + ")", style: style.In(theme.Dim)})
	}
	for i := range spans {
		spans[i].style.Color = theme.Accent
		spans[i].link = link
	}
	return spans
}
