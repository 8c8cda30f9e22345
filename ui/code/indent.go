package code

import "strings"

const (
	opening = "{[("
	closing = "}])"
)

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeftFunc(line, isBlank))] }

// indentUnit returns the indentation of the first line that has any, or else the language's usual.
func (e *editor) indentUnit() string {
	for line := range strings.Lines(e.text) {
		indent := indentOf(line)
		if indent == "\t" || indent == "  " || indent == "    " {
			return indent
		}
	}
	return e.language.indent
}

// insert types text over the selection. A closing bracket that starts a line goes under its opening one.
func (e *editor) insert(text string) {
	from, to := e.bounds()
	start, _ := e.line(e.lineOf(from))
	if kind := strings.Index(closing, text); len(text) == 1 && kind >= 0 && indentOf(e.text[start:from]) == e.text[start:from] {
		if open := e.opener(from, kind); open >= 0 {
			_, line := e.line(e.lineOf(open))
			from, text = start, indentOf(line)+text
		}
	}
	e.typeOver(from, to, text)
}

// opener returns the nearest bracket of that kind that is still open at an offset, or -1.
func (e *editor) opener(offset, kind int) int {
	for depth := 0; offset > 0; {
		switch offset--; e.text[offset] {
		case closing[kind]:
			depth++
		case opening[kind]:
			if depth--; depth < 0 {
				return offset
			}
		}
	}
	return -1
}

// breakLine starts a line under the last, or one level deeper after an opening bracket.
func (e *editor) breakLine() {
	from, to := e.bounds()
	start, _ := e.line(e.lineOf(from))
	before, after := strings.TrimRightFunc(e.text[start:from], isBlank), strings.TrimLeftFunc(e.text[to:], isBlank)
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

// tab indents the selected lines, or else goes on to the next level.
func (e *editor) tab() {
	unit := e.indentUnit()
	if from, to := e.bounds(); e.lineOf(from) == e.lineOf(to) {
		_, cell := e.place(from)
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

// toggleComment comments the selected lines out, unless they all are.
func (e *editor) toggleComment() {
	e.editLines(func(lines []string) {
		margin, all := len(e.text), true
		for _, line := range lines {
			if indent := indentOf(line); indent != line {
				margin, all = min(margin, len(indent)), all && strings.HasPrefix(line[len(indent):], "//")
			}
		}
		for i, line := range lines {
			switch indent := indentOf(line); {
			case indent == line:
			case all:
				lines[i] = indent + strings.TrimPrefix(line[len(indent)+2:], " ")
			default:
				lines[i] = line[:margin] + "// " + line[margin:]
			}
		}
	})
}

// editLines changes the lines that the selection touches, in one step, and leaves them selected.
func (e *editor) editLines(edit func(lines []string)) {
	was := e.selection
	from, to := e.bounds()
	start, _ := e.line(e.lineOf(from))
	end, last := e.line(e.lineOf(max(to-1, from)))
	end += len(last)
	lines := strings.Split(e.text[start:end], "\n")
	edit(lines)
	e.replace(start, end, strings.Join(lines, "\n"))
	if was.empty() {
		e.selection = at(max(was.caret+e.caret-end, start))
	} else {
		e.anchor = start
	}
}

// erase deletes the selection, or else up to a place.
func (e *editor) erase(upTo int) {
	from, to := e.bounds()
	if e.empty() {
		from, to = selection{e.caret, upTo}.bounds()
	}
	e.typeOver(from, to, "")
}

// behind returns where Backspace erases to: among the spaces that start a line, a whole level.
func (e *editor) behind() int {
	start, _ := e.line(e.lineOf(e.caret))
	if before := e.text[start:e.caret]; before != "" && strings.Trim(before, " ") == "" {
		return e.caret - 1 - (len(before)-1)%len(e.indentUnit())
	}
	return e.step(e.caret, -1)
}
