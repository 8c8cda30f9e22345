package diag

import (
	"os"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

const (
	// excerptRadius is how many characters an excerpt keeps on either side of its column.
	excerptRadius = 100
	// maxQuoted is the size of the largest file that QuoteFiles reads, in bytes.
	maxQuoted = 16 << 20
)

// Excerpt is the line that a diagnostic points to, without its indentation or any control character.
// A long line is cut down to the part around the column. The zero Excerpt has no line.
type Excerpt struct {
	Text string `json:"text"`
	Col  int    `json:"col,omitempty"` // in characters of Text, from 1; 0 if unknown
}

// Caret returns a line that points at the column when it is printed under Text in a fixed-width font. It returns ""
// if the column is unknown.
func (e Excerpt) Caret() string {
	if e.Col == 0 {
		return ""
	}
	text := []rune(e.Text)
	cells := 0
	for _, r := range text[:min(e.Col-1, len(text))] {
		cells += Cells(r)
	}
	return strings.Repeat(" ", cells) + "^"
}

// Cells returns the number of columns that a character takes in fixed-width text.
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

// Quote gives an Excerpt to each diagnostic that has a line number and no excerpt yet. read returns the text of a
// file, or "" if it cannot. It is called once for each file.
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
		text, _ := os.ReadFile(file) // The diagnostic is still useful without an excerpt.
		return string(text)
	})
}

func excerpt(line string, col int) Excerpt {
	var kept []rune
	at := 0     // the column of the current character
	before := 0 // how many kept characters lie to the left of col
	for _, r := range line {
		at++
		if at > col+excerptRadius {
			kept = append(kept, '…')
			break
		}
		switch {
		case at < col-excerptRadius || kept == nil && unicode.IsSpace(r):
			continue
		case at > 1 && at == col-excerptRadius:
			r = '…'
		case unicode.IsSpace(r):
			r = ' '
		case !unicode.IsGraphic(r):
			r = unicode.ReplacementChar
		}
		kept = append(kept, r)
		if at < col {
			before++
		}
	}
	e := Excerpt{Text: strings.TrimRight(string(kept), " ")}
	if col > 0 && e.Text != "" {
		e.Col = before + 1
	}
	return e
}
