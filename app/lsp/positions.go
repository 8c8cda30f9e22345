package lsp

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/library/language"
)

// pathOf returns the file that a URI names. It reports false for anything but a file.
func pathOf(uri protocol.DocumentUri) (string, bool) {
	u, err := url.Parse(uri)
	if err != nil || u.Scheme != "file" {
		return "", false
	}
	path := filepath.FromSlash(u.Path)
	if path != "" && filepath.VolumeName(path[1:]) != "" {
		path = path[1:] // A URI has a slash before the drive of a Windows path.
	}
	return filepath.Clean(path), true
}

func uriOf(path string) protocol.DocumentUri {
	u := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return u.String()
}

// lines converts between offsets in a text and the protocol's positions, which count in units of UTF-16.
type lines struct {
	text   string
	starts []int
}

func newLines(text string) lines {
	l := lines{text: text, starts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' {
			l.starts = append(l.starts, i+1)
		}
	}
	return l
}

// advance returns the offset that lies some units into a line, or else the end of that line. size gives the units of
// a character.
func (l lines) advance(line, units int, size func(rune) int) int {
	if line >= len(l.starts) {
		return len(l.text)
	}
	start := l.starts[line]
	for i, r := range l.text[start:] {
		if units <= 0 || r == '\r' || r == '\n' {
			return start + i
		}
		units -= size(r)
	}
	return len(l.text)
}

func (l lines) offsetOf(p protocol.Position) int {
	return l.advance(int(p.Line), int(p.Character), utf16.RuneLen)
}

// wordAt returns the word, or else the character, at the place of a diagnostic.
func (l lines) wordAt(at diag.Span) language.Range {
	start := l.advance(max(at.Line-1, 0), at.Col-1, func(rune) int { return 1 })
	inWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	end := len(l.text) - len(strings.TrimLeftFunc(l.text[start:], inWord))
	if r, size := utf8.DecodeRuneInString(l.text[start:]); end == start && !unicode.IsSpace(r) {
		end += size
	}
	return language.Range{Start: start, End: end}
}

func (l lines) positionOf(offset int) protocol.Position {
	next, _ := slices.BinarySearch(l.starts, offset+1)
	return protocol.Position{Line: protocol.UInteger(next - 1), Character: units(l.text[l.starts[next-1]:offset])}
}

func units(text string) protocol.UInteger { return protocol.UInteger(len(utf16.Encode([]rune(text)))) }

func (l lines) rangeOf(r language.Range) protocol.Range {
	return protocol.Range{Start: l.positionOf(r.Start), End: l.positionOf(r.End)}
}

func (l lines) editOf(e language.Edit) protocol.TextEdit {
	return protocol.TextEdit{Range: l.rangeOf(e.Range), NewText: e.Text}
}
