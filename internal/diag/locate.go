package diag

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Lines turns byte offsets in one text into spans.
type Lines struct {
	file, text string
	starts     []int
}

// NewLines indexes text, the contents of file.
func NewLines(file, text string) *Lines {
	l := &Lines{file: file, text: text}
	at := 0
	for line := range strings.SplitAfterSeq(text, "\n") {
		l.starts = append(l.starts, at)
		at += len(line)
	}
	return l
}

// Span returns the place of the byte at offset, which is clamped to the text.
func (l *Lines) Span(offset int) Span {
	offset = min(max(offset, 0), len(l.text))
	line, _ := slices.BinarySearch(l.starts, offset+1)
	before := strings.TrimPrefix(l.text[l.starts[line-1]:offset], "\ufeff")
	return Span{File: l.file, Line: line, Col: utf8.RuneCountInString(before) + 1}
}
