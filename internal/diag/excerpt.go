package diag

import (
	"os"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

const (
	// excerptReach is how many characters an excerpt keeps on either side of its column.
	excerptReach = 100
	// maxQuoted is the size of the largest file that QuoteFiles reads, in bytes.
	maxQuoted = 16 << 20
)

// Excerpt is the line that a diagnostic points to, without its indentation or any control character.
// A long line is cut down to the part around the column. The zero Excerpt has no line.
type Excerpt struct {
	Text string `json:"text"`
	Col  int    `json:"col,omitempty"` // in characters of Text, from 1; 0 if unknown
}

// Caret returns a line that points at the column when set under Text in fixed width, or "".
func (e Excerpt) Caret() string {
	if e.Col == 0 {
		return ""
	}
	cells, text := 0, []rune(e.Text)
	for _, r := range text[:min(e.Col-1, len(text))] {
		cells += Cells(r)
	}
	return strings.Repeat(" ", cells) + "^"
}

// Cells returns the room that a character takes in fixed-width text.
func Cells(r rune) int {
	switch {
	case r < 0x300:
		return 1
	case unicode.In(r, unicode.Mn, unicode.Me):
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Quote gives an Excerpt to each finding that has a line and none yet. read returns the text of a
// file, or "" if it cannot; it is asked once for each.
func (l List) Quote(read func(file string) string) {
	files := map[string][]string{}
	for i := range l {
		d := &l[i]
		if d.Span.Line < 1 || d.Excerpt != (Excerpt{}) {
			continue
		}
		lines, ok := files[d.Span.File]
		if !ok {
			lines = strings.Split(strings.TrimPrefix(read(d.Span.File), "\ufeff"), "\n")
			files[d.Span.File] = lines
		}
		if d.Span.Line <= len(lines) {
			d.Excerpt = excerpt(lines[d.Span.Line-1], d.Span.Col)
		}
	}
}

// QuoteFiles is Quote for files on disk.
func (l List) QuoteFiles() {
	l.Quote(func(file string) string {
		if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > maxQuoted {
			return ""
		}
		text, _ := os.ReadFile(file) // a finding stands without its excerpt
		return string(text)
	})
}

func excerpt(line string, col int) Excerpt {
	var kept []rune
	at, before := 0, 0 // the characters read, and those kept to the left of the column
	for _, r := range line {
		if at++; at > col+excerptReach {
			kept = append(kept, '…')
			break
		}
		switch {
		case at < col-excerptReach || kept == nil && unicode.IsSpace(r):
			continue
		case at > 1 && at == col-excerptReach:
			r = '…'
		case unicode.IsSpace(r):
			r = ' '
		case !unicode.IsGraphic(r):
			r = unicode.ReplacementChar
		}
		if kept = append(kept, r); at < col {
			before++
		}
	}
	e := Excerpt{Text: strings.TrimRight(string(kept), " ")}
	if col > 0 && e.Text != "" {
		e.Col = before + 1
	}
	return e
}
