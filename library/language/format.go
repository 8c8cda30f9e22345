package language

import (
	"slices"
	"strings"
)

// Format returns the document's text, indented by its brackets and with spaces around its operators. It keeps the
// author's line breaks, comments, directives and any wider spacing. indent is one level of indentation.
func (d *Document) Format(indent string) string {
	o := d.file
	all := slices.Concat(o.tokens, o.comments)
	slices.SortFunc(all, func(a, b token) int { return a.start - b.start })
	f := formatter{outline: o, indent: indent, newline: "\n"}
	if strings.Contains(o.text, "\r\n") {
		f.newline = "\r\n"
	}
	for i, t := range all {
		f.add(t, all[i+1:])
	}
	if len(all) > 0 {
		f.out.WriteString(f.newline)
	}
	return f.out.String()
}

type formatter struct {
	*outline
	indent, newline string
	out             strings.Builder

	previous    token // the last one written
	code        token // the last one that is neither a comment nor in a directive
	afterBinary bool  // That one is a binary operator.
	attribute   bool  // The line so far starts with an attribute.
	level       int   // of the line that is being written
	open        []bracket
}

// bracket is one that has not been closed.
type bracket struct {
	text   string
	level  int  // that of its closing bracket, if that starts a line
	inCase bool // A label of a GLSL switch has come in its block.
}

func (f *formatter) add(t token, later []token) {
	gap := f.text[f.previous.end():t.start]
	breaks := min(strings.Count(gap, "\n"), 2)
	binary := f.isBinary(t)
	switch {
	case f.previous.kind == noToken:
	case t.directive && f.previous.directive && (breaks == 0 || f.previous.text == `\`):
		f.out.WriteString(gap)
	case breaks > 0:
		f.out.WriteString(strings.Repeat(f.newline, breaks))
		if !t.directive {
			f.level = f.levelOf(t, later)
			f.out.WriteString(strings.Repeat(f.indent, f.level))
		}
	case t.kind != commentToken && f.previous.kind != commentToken && f.isTight(t):
	case gap == "" && (binary || f.wantsSpace(t)):
		f.out.WriteByte(' ')
	default:
		f.out.WriteString(gap)
	}
	if strings.HasPrefix(t.text, "//") {
		f.out.WriteString(strings.TrimRight(t.text, " \t"))
	} else {
		f.out.WriteString(t.text)
	}
	if breaks > 0 || f.previous.kind == noToken {
		f.attribute = t.text == "@" || f.attribute && (t.kind == commentToken || t.directive)
	}
	f.previous = t
	if t.kind != commentToken && !t.directive {
		f.follow(t)
		f.code = t
		f.afterBinary = binary
	}
}

// follow keeps track of the brackets.
func (f *formatter) follow(t token) {
	last := len(f.open) - 1
	switch t.text {
	case "(", "[":
		f.open = append(f.open, bracket{text: t.text, level: f.level})
	case "{":
		f.open = append(f.open, bracket{text: t.text, level: f.blockLevel()})
	case ")", "]", "}":
		f.open = f.open[:max(last, 0)]
	case "case", "default":
		if last >= 0 && !f.dialect.isWGSL {
			f.open[last].inCase = true
		}
	}
}

// blockLevel returns the level at which a new statement would start.
func (f *formatter) blockLevel() int {
	if len(f.open) == 0 {
		return 0
	}
	inner := f.open[len(f.open)-1]
	if inner.inCase && f.code.text != ":" || inner.inCase && f.previous.text != "{" {
		return inner.level + 2
	}
	return inner.level + 1
}

// levelOf returns the indentation of a line that starts with a token. A comment gets that of the code after it.
func (f *formatter) levelOf(t token, later []token) int {
	isComment := t.kind == commentToken
	for i := 0; t.kind == commentToken && i < min(len(later), maxLookahead); i++ {
		t = later[i]
	}
	var inner bracket
	if len(f.open) > 0 {
		inner = f.open[len(f.open)-1]
	}
	switch {
	case t.isAnyOf(")]}") && isComment:
		return f.blockLevel()
	case t.isAnyOf(")]}"):
		return inner.level
	case inner.inCase && (t.text == "case" || t.text == "default"):
		return inner.level + 1
	case inner.text == "(" || inner.text == "[" || t.text == "{" || f.attribute && f.code.text != "=":
		return f.blockLevel()
	case f.code.kind == noToken || f.code.isAnyOf(";{},:"):
		return f.blockLevel()
	}
	return f.blockLevel() + 1 // The line continues a statement.
}

// isBinary reports whether a token is an operator between two operands. In WGSL an angle bracket never counts, since it
// may belong to a type.
func (f *formatter) isBinary(t token) bool {
	if t.kind != symbolToken || t.directive {
		return false
	}
	switch t.text {
	case "=", "==", "!=", "&&", "||", "^^", "->", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=",
		"/", "%", "|", "^", "?":
		return true
	case "<", ">", "<=", ">=", "<<", ">>", "<<=", ">>=":
		return !f.dialect.isWGSL
	case "+", "-", "*", "&":
		isOperand := f.code.kind == numberToken || f.code.kind == wordToken && !f.dialect.isKeyword[f.code.text]
		return isOperand || f.code.text == ")" || f.code.text == "]"
	}
	return false
}

// isTight reports whether no space belongs between the previous token and another.
func (f *formatter) isTight(t token) bool {
	before := f.previous.text
	return t.text == "," || t.text == ";" && before != ";" || t.text == ")" && before != ";" || t.text == "]" ||
		before == "(" || before == "["
}

// wantsSpace reports whether a space belongs between the previous token and another.
func (f *formatter) wantsSpace(t token) bool {
	before := f.previous.text
	switch {
	case t.kind == commentToken || f.previous.kind == commentToken:
		return strings.HasPrefix(t.text, "//")
	case before == ";":
		return t.text != ";" && t.text != ")"
	case before == "{":
		return t.text != "}"
	case before == "}":
		return t.kind == wordToken
	case before == "if" || before == "for" || before == "while" || before == "switch" || before == "return":
		return true
	}
	return f.afterBinary || before == "," || before == ":" || t.text == "{" || t.text == "}"
}
