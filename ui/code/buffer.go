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

// selection is a range of bytes. The caret is the end that moves.
type selection struct{ anchor, caret int }

func at(offset int) selection { return selection{offset, offset} }

func (s selection) bounds() (from, to int) { return min(s.anchor, s.caret), max(s.anchor, s.caret) }

func (s selection) empty() bool { return s.anchor == s.caret }

// moved returns the selection after the range from..to has grown by that many bytes.
func (s selection) moved(from, to, grown int) selection {
	return selection{moved(s.anchor, from, to, grown), moved(s.caret, from, to, grown)}
}

// change is one undo step.
type change struct {
	from              int
	removed, inserted string
	before            selection
}

// marker is a diagnostic at an offset that moves with the text as it is edited.
type marker struct {
	diag.Diagnostic
	offset int
}

// buffer is a text with its selection and its undo history. Positions in it are byte offsets, and lines count from 0.
type buffer struct {
	selection
	others   []selection // those of any further carets
	waiting  []selection // the others, while atEachCaret has set them aside
	partners []int       // the offsets of the closing brackets that were added to typed ones
	text     string
	newlines []int // the offset of each "\n"
	version  int   // increases with each change
	markers  []marker
	lexed    []lexState // the lexer's state at the start of each line, for the lines that have been scanned

	undoStack, redoStack []change
	canMerge             bool // More typing may be merged into the last change.
	group                undoGroup
}

func (b *buffer) lines() int { return len(b.newlines) + 1 }

func (b *buffer) lineOf(offset int) int {
	line, _ := slices.BinarySearch(b.newlines, offset)
	return line
}

// line returns where a line starts, and its text.
func (b *buffer) line(i int) (start int, text string) {
	end := len(b.text)
	if i > 0 {
		start = b.newlines[i-1] + 1
	}
	if i < len(b.newlines) {
		end = b.newlines[i]
	}
	return start, b.text[start:end]
}

// offsetOf returns the offset that is nearest to the line and column of a span.
func (b *buffer) offsetOf(span diag.Span) int {
	start, text := b.line(min(max(span.Line, 1), b.lines()) - 1)
	return start + runeOffset(text, span.Col-1)
}

// runeOffset returns the length in bytes of the first count characters.
func runeOffset(text string, count int) int {
	for i := range text {
		count--
		if count < 0 {
			return i
		}
	}
	return len(text)
}

// advance returns the cell that follows the character r, which starts at the given cell.
// A cell is the width of one narrow character.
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

// lineAndCell returns the line and the cell of an offset.
func (b *buffer) lineAndCell(offset int) (line, cell int) {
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

// step returns the offset one character before or after the given one. A character includes its combining accents.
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

// stepWord skips any blanks, and then one word, one run of symbols or the end of a line.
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
	word := selection{
		anchor: len(strings.TrimRightFunc(b.text[:offset], inWord)),
		caret:  len(b.text) - len(strings.TrimLeftFunc(b.text[offset:], inWord)),
	}
	if word.empty() {
		word.caret = b.step(offset, 1)
	}
	return word
}

// setSelection moves the selection, and drops any other carets. Whatever is typed next starts a new undo step.
func (b *buffer) setSelection(s selection) {
	b.selection = s
	b.others = nil
	b.group.version = 0
	b.canMerge = false
}

// replace replaces a range of bytes as one undo step, and leaves the caret after the new text.
func (b *buffer) replace(from, to int, text string) {
	b.canMerge = false
	if b.text[from:to] != text {
		b.undoStack = append(b.undoStack, change{from, strings.Clone(b.text[from:to]), text, b.selection})
		b.redoStack = nil
		b.splice(from, to, text)
	}
	b.selection = at(from + len(text))
}

// typeOver is replace for a typed key. Consecutive keys share one undo step, until a new word starts.
func (b *buffer) typeOver(from, to int, text string) {
	steps := len(b.undoStack)
	joins := b.canMerge
	b.replace(from, to, text)
	b.canMerge = len(b.undoStack) > steps
	if !joins || !b.canMerge {
		return
	}
	last := &b.undoStack[steps-1]
	next := b.undoStack[steps]
	end := last.from + len(last.inserted)
	switch {
	case to == end && from >= last.from && (text == "" || text == " " || !strings.HasSuffix(last.inserted, " ")):
		last.inserted = last.inserted[:from-last.from] + text
	case from >= last.from && to < end && strings.Trim(last.inserted[to-last.from:], closing) == "":
		last.inserted = last.inserted[:from-last.from] + text + last.inserted[to-last.from:]
	case text == "" && last.inserted == "" && to == last.from:
		last.from = from
		last.removed = next.removed + last.removed
	case text == "" && last.inserted == "" && from == last.from:
		last.removed += next.removed
	default:
		return
	}
	b.undoStack = b.undoStack[:steps]
}

// splice replaces a range of bytes without recording an undo step.
func (b *buffer) splice(from, to int, text string) {
	first := b.lineOf(from)
	grown := len(text) - (to - from)
	var added []int
	for i := range len(text) {
		if text[i] == '\n' {
			added = append(added, from+i)
		}
	}
	b.newlines = slices.Replace(b.newlines, first, b.lineOf(to), added...)
	for i := first + len(added); i < len(b.newlines); i++ {
		b.newlines[i] += grown
	}
	for i := range b.markers {
		b.markers[i].offset = moved(b.markers[i].offset, from, to, grown)
	}
	for _, carets := range [][]selection{b.others, b.waiting} {
		for i := range carets {
			carets[i] = carets[i].moved(from, to, grown)
		}
	}
	b.partners = slices.DeleteFunc(b.partners, func(offset int) bool { return from <= offset && offset < to })
	for i := range b.partners {
		b.partners[i] = moved(b.partners[i], from, to, grown)
	}
	b.text = b.text[:from] + text + b.text[to:]
	b.lexed = b.lexed[:min(len(b.lexed), first+1)]
	b.version++
}

// moved returns the new value of an offset after the range from..to has grown by that many bytes.
func moved(offset, from, to, grown int) int {
	if offset >= to {
		return offset + grown
	}
	return min(offset, from)
}

func (b *buffer) undo() {
	if n := len(b.undoStack) - 1; n >= 0 {
		c := b.undoStack[n]
		b.undoStack = b.undoStack[:n]
		b.redoStack = append(b.redoStack, c)
		b.splice(c.from, c.from+len(c.inserted), c.removed)
		b.setSelection(c.before)
	}
}

func (b *buffer) redo() {
	if n := len(b.redoStack) - 1; n >= 0 {
		c := b.redoStack[n]
		b.undoStack = append(b.undoStack, c)
		b.redoStack = b.redoStack[:n]
		b.splice(c.from, c.from+len(c.removed), c.inserted)
		b.setSelection(at(c.from + len(c.inserted)))
	}
}

// setText changes the buffer to hold text, as one undo step that replaces only the part which differs.
// It returns the offset of that part. The selection moves with the text around it.
func (b *buffer) setText(text string) (from int) {
	from, to, inserted := difference(b.text, text)
	was := b.selection
	b.replace(from, to, inserted)
	b.selection = was.moved(from, to, len(inserted)-(to-from))
	return from
}

// difference returns the shortest run of characters in before that must be replaced to give after, and its replacement.
func difference(before, after string) (from, to int, inserted string) {
	for from < min(len(before), len(after)) && before[from] == after[from] {
		from++
	}
	for from > 0 && from < len(after) && !utf8.RuneStart(after[from]) {
		from--
	}
	to = len(before)
	grown := len(after) - len(before)
	for to > from && to+grown > from && before[to-1] == after[to+grown-1] {
		to--
	}
	for to < len(before) && !utf8.RuneStart(before[to]) {
		to++
	}
	return from, to, after[from : to+grown]
}

// clearHistory empties the undo and redo stacks.
func (b *buffer) clearHistory() {
	b.undoStack = nil
	b.redoStack = nil
	b.canMerge = false
	b.group.version = 0
}
