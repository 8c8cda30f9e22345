package diag

import (
	"strings"
	"unicode/utf8"
)

// Cursor turns byte offsets in one text into spans. It continues counting from the previous offset, so asking for
// offsets in ascending order takes linear time, even in a text of one line.
type Cursor struct {
	text   string
	offset int
	at     Span // the position of offset
}

// NewCursor starts at the top of text, the contents of file.
func NewCursor(file, text string) *Cursor {
	return &Cursor{text: text, at: Span{File: file, Line: 1, Col: 1}}
}

// Span returns the place of the byte at offset, which is clamped to the text.
func (c *Cursor) Span(offset int) Span {
	offset = min(max(offset, 0), len(c.text))
	if offset < c.offset {
		*c = *NewCursor(c.at.File, c.text)
	}
	passed := c.text[c.offset:offset]
	if i := strings.LastIndexByte(passed, '\n'); i >= 0 {
		c.at.Line += strings.Count(passed, "\n")
		c.at.Col = 1
		passed = passed[i+1:]
	}
	c.at.Col += utf8.RuneCountInString(passed)
	c.offset = offset
	return c.at
}
