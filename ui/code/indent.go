package code

import "strings"

const (
	opening = "{[("
	closing = "}])"
)

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeftFunc(line, isBlank))] }

// indentUnit returns the indentation of the first line that has one level of it, or else the language's default.
func (e *editor) indentUnit() string {
	for line := range strings.Lines(e.text) {
		indent := indentOf(line)
		if indent == "\t" || indent == "  " || indent == "    " {
			return indent
		}
	}
	return e.language.indent
}

// insert types text over the selection. A closing bracket that starts a line gets the indentation of the line
// with its opening bracket.
func (e *editor) insert(text string) {
	if e.typeBracket(text) {
		return
	}
	from, to := e.bounds()
	start, _ := e.line(e.lineOf(from))
	startsLine := indentOf(e.text[start:from]) == e.text[start:from]
	if kind := strings.Index(closing, text); len(text) == 1 && kind >= 0 && startsLine {
		if open := e.openingBracket(from, kind); open >= 0 {
			_, line := e.line(e.lineOf(open))
			from = start
			text = indentOf(line) + text
		}
	}
	e.typeOver(from, to, text)
}

// openingBracket returns the nearest bracket of that kind that is still open at an offset, or -1.
func (b *buffer) openingBracket(offset, kind int) int {
	for depth := 0; offset > 0; {
		offset--
		switch b.text[offset] {
		case closing[kind]:
			depth++
		case opening[kind]:
			depth--
			if depth < 0 {
				return offset
			}
		}
	}
	return -1
}

// breakLine starts a new line with the same indentation, or one level deeper after an opening bracket.
func (e *editor) breakLine() {
	from, to := e.bounds()
	start, _ := e.line(e.lineOf(from))
	before := strings.TrimRightFunc(e.text[start:from], isBlank)
	after := strings.TrimLeftFunc(e.text[to:], isBlank)
	head, tail := "\n"+indentOf(e.text[start:from]), ""
	if before == "" {
		e.replace(start, to, head)
		return
	}
	if kind := strings.IndexByte(opening, before[len(before)-1]); kind >= 0 {
		if strings.HasPrefix(after, closing[kind:kind+1]) {
			tail = head
		}
		head += e.indentUnit()
	}
	e.replace(start+len(before), len(e.text)-len(after), head+tail)
	e.selection = at(e.caret - len(tail))
}

// tab indents the selected lines. Within one line, it inserts space up to the next level of indentation.
func (e *editor) tab() {
	unit := e.indentUnit()
	if from, to := e.bounds(); e.lineOf(from) == e.lineOf(to) {
		_, cell := e.lineAndCell(from)
		e.typeOver(from, to, unit[cell%len(unit):])
		return
	}
	e.editLines(func(lines []string) {
		for i, line := range lines {
			if line != "" {
				lines[i] = unit + line
			}
		}
	})
}

func (e *editor) outdent() {
	unit := e.indentUnit()
	e.editLines(func(lines []string) {
		for i, line := range lines {
			lines[i] = line[min(len(indentOf(line)), len(unit)):]
		}
	})
}

// toggleComment comments the selected lines out. If they are all comments already, it uncomments them.
func (e *editor) toggleComment() {
	mark := "//"
	if e.language.embedded != nil && !e.stateAt(e.lineOf(e.caret)).embedded {
		mark = ";"
	}
	e.editLines(func(lines []string) {
		margin := len(e.text)
		all := true
		for _, line := range lines {
			if indent := indentOf(line); indent != line {
				margin = min(margin, len(indent))
				all = all && strings.HasPrefix(line[len(indent):], mark)
			}
		}
		for i, line := range lines {
			indent := indentOf(line)
			switch {
			case indent == line:
			case all:
				lines[i] = indent + strings.TrimPrefix(line[len(indent)+len(mark):], " ")
			default:
				lines[i] = line[:margin] + mark + " " + line[margin:]
			}
		}
	})
}

// editLines changes the lines that the selection touches, in one step, and leaves them selected.
func (b *buffer) editLines(edit func(lines []string)) {
	was := b.selection
	from, to := b.bounds()
	start, _ := b.line(b.lineOf(from))
	end, last := b.line(b.lineOf(max(to-1, from)))
	end += len(last)
	lines := strings.Split(b.text[start:end], "\n")
	edit(lines)
	b.replace(start, end, strings.Join(lines, "\n"))
	if was.empty() {
		b.selection = at(max(was.caret+b.caret-end, start))
	} else {
		b.anchor = start
	}
}

// erase deletes the selection. If that is empty, it deletes from the caret to the offset upTo.
func (b *buffer) erase(upTo int) {
	from, to := b.bounds()
	if b.empty() {
		from, to = selection{b.caret, upTo}.bounds()
	}
	b.typeOver(from, to, "")
}

// backspaceTarget returns the offset that Backspace erases to. In the spaces that start a line, it erases a whole
// level.
func (e *editor) backspaceTarget() int {
	start, _ := e.line(e.lineOf(e.caret))
	if before := e.text[start:e.caret]; before != "" && strings.Trim(before, " ") == "" {
		return e.caret - 1 - (len(before)-1)%len(e.indentUnit())
	}
	return e.step(e.caret, -1)
}
