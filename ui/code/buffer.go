package code

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/diag"
)

// tabCells is the distance between tab stops.
const tabCells = 4

// selection is a run of bytes. The caret is the end that moves.
type selection struct{ anchor, caret int }

func at(offset int) selection { return selection{offset, offset} }

func (s selection) bounds() (from, to int) { return min(s.anchor, s.caret), max(s.anchor, s.caret) }

func (s selection) empty() bool { return s.anchor == s.caret }

// change is one undo step.
type change struct {
	from              int
	removed, inserted string
	before            selection
}

// mark is a finding at a place that moves with the text.
type mark struct {
	diag.Diagnostic
	offset int
}

// buffer is a text with its selection and its history. Places in it are byte offsets, and lines count from 0.
type buffer struct {
	selection
	text    string
	breaks  []int // the offset of each "\n"
	version int   // counts changes
	marks   []mark
	lexed   []lexState // at the start of each line, as far as that is known

	done, undone []change
	open         bool // more typing may join the last change
}

func (b *buffer) lines() int { return len(b.breaks) + 1 }

func (b *buffer) lineOf(offset int) int {
	line, _ := slices.BinarySearch(b.breaks, offset)
	return line
}

// line returns where a line starts, and its text.
func (b *buffer) line(i int) (start int, text string) {
	end := len(b.text)
	if i > 0 {
		start = b.breaks[i-1] + 1
	}
	if i < len(b.breaks) {
		end = b.breaks[i]
	}
	return start, b.text[start:end]
}

// offsetOf returns the nearest place to a span's.
func (b *buffer) offsetOf(span diag.Span) int {
	start, text := b.line(min(max(span.Line, 1), b.lines()) - 1)
	return start + runeOffset(text, span.Col-1)
}

// runeOffset returns the bytes that the first count characters take.
func runeOffset(text string, count int) int {
	for i := range text {
		if count--; count < 0 {
			return i
		}
	}
	return len(text)
}

// advance returns the cell after a character that starts at a cell.
func advance(cell int, r rune) int {
	if r == '\t' {
		return cell + tabCells - cell%tabCells
	}
	return cell + diag.Cells(r)
}

func cellsOf(text string) (cells int) {
	for _, r := range text {
		cells = advance(cells, r)
	}
	return cells
}

// place returns the line and the cell of an offset.
func (b *buffer) place(offset int) (line, cell int) {
	line = b.lineOf(offset)
	start, _ := b.line(line)
	return line, cellsOf(b.text[start:offset])
}

// nearest returns the offset closest to a cell of a line.
func (b *buffer) nearest(line int, cell float32) int {
	switch {
	case line < 0:
		return 0
	case line >= b.lines():
		return len(b.text)
	}
	start, text := b.line(line)
	left := 0
	for i, r := range text {
		right := advance(left, r)
		if right > left && cell < float32(left+right)/2 {
			return start + i
		}
		left = right
	}
	return start + len(text)
}

// step returns the place one character, with its accents, before or after an offset.
func (b *buffer) step(offset, direction int) int {
	for {
		if direction < 0 {
			_, size := utf8.DecodeLastRuneInString(b.text[:offset])
			offset -= size
		} else {
			_, size := utf8.DecodeRuneInString(b.text[offset:])
			offset += size
		}
		if r, _ := utf8.DecodeRuneInString(b.text[offset:]); offset == 0 || diag.Cells(r) > 0 {
			return offset
		}
	}
}

func inWord(r rune) bool { return r == '_' || unicode.In(r, unicode.L, unicode.N, unicode.M) }

func isBlank(r rune) bool { return r == ' ' || r == '\t' }

func isSymbol(r rune) bool { return !inWord(r) && !unicode.IsSpace(r) }

// stepWord passes any blanks, and then a word, a run of symbols or the end of a line.
func (b *buffer) stepWord(offset, direction int) int {
	pass := func(offset int, class func(rune) bool) int {
		if direction < 0 {
			return len(strings.TrimRightFunc(b.text[:offset], class))
		}
		return len(b.text) - len(strings.TrimLeftFunc(b.text[offset:], class))
	}
	start := pass(offset, isBlank)
	for _, class := range []func(rune) bool{inWord, isSymbol} {
		if end := pass(start, class); end != start {
			return end
		}
	}
	if start != offset {
		return start
	}
	return b.step(offset, direction)
}

// wordAt returns the word that touches an offset, or else the character after it.
func (b *buffer) wordAt(offset int) selection {
	word := selection{len(strings.TrimRightFunc(b.text[:offset], inWord)), len(b.text) - len(strings.TrimLeftFunc(b.text[offset:], inWord))}
	if word.empty() {
		word.caret = b.step(offset, 1)
	}
	return word
}

// choose moves the selection, which ends a run of typing.
func (b *buffer) choose(s selection) { b.selection, b.open = s, false }

// replace is an undo step that leaves the caret after the new text.
func (b *buffer) replace(from, to int, text string) {
	if b.open = false; b.text[from:to] != text {
		b.done, b.undone = append(b.done, change{from, strings.Clone(b.text[from:to]), text, b.selection}), nil
		b.splice(from, to, text)
	}
	b.selection = at(from + len(text))
}

// typeOver is replace for a key, which shares a step with those before it up to the start of a word.
func (b *buffer) typeOver(from, to int, text string) {
	steps, joins := len(b.done), b.open
	b.replace(from, to, text)
	if b.open = len(b.done) > steps; !joins || !b.open {
		return
	}
	last, next := &b.done[steps-1], b.done[steps]
	end := last.from + len(last.inserted)
	switch {
	case to == end && from >= last.from && (text == "" || text == " " || !strings.HasSuffix(last.inserted, " ")):
		last.inserted = last.inserted[:from-last.from] + text
	case text == "" && last.inserted == "" && to == last.from:
		last.from, last.removed = from, next.removed+last.removed
	case text == "" && last.inserted == "" && from == last.from:
		last.removed += next.removed
	default:
		return
	}
	b.done = b.done[:steps]
}

func (b *buffer) splice(from, to int, text string) {
	first, grown := b.lineOf(from), len(text)-(to-from)
	var added []int
	for i := range len(text) {
		if text[i] == '\n' {
			added = append(added, from+i)
		}
	}
	b.breaks = slices.Replace(b.breaks, first, b.lineOf(to), added...)
	for i := first + len(added); i < len(b.breaks); i++ {
		b.breaks[i] += grown
	}
	for i := range b.marks {
		b.marks[i].offset = moved(b.marks[i].offset, from, to, grown)
	}
	b.text, b.lexed, b.version = b.text[:from]+text+b.text[to:], b.lexed[:min(len(b.lexed), first+1)], b.version+1
}

// moved returns where an offset goes when the bytes from one place to another grow.
func moved(offset, from, to, grown int) int {
	if offset >= to {
		return offset + grown
	}
	return min(offset, from)
}

func (b *buffer) undo() {
	if n := len(b.done) - 1; n >= 0 {
		c := b.done[n]
		b.done, b.undone = b.done[:n], append(b.undone, c)
		b.splice(c.from, c.from+len(c.inserted), c.removed)
		b.choose(c.before)
	}
}

func (b *buffer) redo() {
	if n := len(b.undone) - 1; n >= 0 {
		c := b.undone[n]
		b.done, b.undone = append(b.done, c), b.undone[:n]
		b.splice(c.from, c.from+len(c.removed), c.inserted)
		b.choose(at(c.from + len(c.inserted)))
	}
}

// become replaces the part that differs from text, as an undo step, and returns where that starts.
// The selection stays with the text around it.
func (b *buffer) become(text string) (from int) {
	for from < min(len(b.text), len(text)) && b.text[from] == text[from] {
		from++
	}
	for from > 0 && from < len(text) && !utf8.RuneStart(text[from]) {
		from--
	}
	to, grown := len(b.text), len(text)-len(b.text)
	for to > from && to+grown > from && b.text[to-1] == text[to+grown-1] {
		to--
	}
	for to < len(b.text) && !utf8.RuneStart(b.text[to]) {
		to++
	}
	was := b.selection
	b.replace(from, to, text[from:to+grown])
	b.selection = selection{moved(was.anchor, from, to, grown), moved(was.caret, from, to, grown)}
	return from
}

// forget drops the history.
func (b *buffer) forget() { b.done, b.undone, b.open = nil, nil, false }
