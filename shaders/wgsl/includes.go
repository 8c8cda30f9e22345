package wgsl

import (
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// Include is an include line outside any braces.
type Include struct {
	Name            // what stands between its brackets or quotes
	ByPath     bool // it is in quotes
	Start, End int  // its bytes in the text, counted after any byte order mark
}

// Includes finds a file's include lines without parsing it. It finds none in text that has a lexical error.
func Includes(name, text string) (found []Include) {
	if len(text) > ir.MaxSource || !strings.Contains(text, "#include") {
		return nil
	}
	defer func() {
		if r := recover(); r != nil {
			if _, ok := r.(fault); !ok {
				panic(r)
			}
		}
	}()
	file := &File{File: ir.File{Name: name}}
	depth := 0
	for _, t := range lex(file, strings.TrimPrefix(text, "\ufeff")) {
		switch {
		case t.text == "{":
			depth++
		case t.text == "}":
			depth--
		case t.kind == tDirective && depth == 0:
			if in, ok := includeIn(file, t); ok {
				found = append(found, in)
			}
		}
	}
	return found
}

// includeIn reads a directive, and reports whether it is an include line.
func includeIn(file *File, line token) (Include, bool) {
	rest, isInclude := strings.CutPrefix(line.text, "#include")
	rest = strings.TrimLeft(rest, " \t")
	for _, marks := range []string{`""`, "<>"} {
		inner, opens := strings.CutPrefix(rest, marks[:1])
		name, after, closes := strings.Cut(inner, marks[1:])
		after, _, _ = strings.Cut(after, "//")
		if isInclude && opens && closes && strings.TrimSpace(after) == "" {
			at := file.Pos(line.line, line.col+int32(len(line.text)-len(inner)))
			start := int(line.offset)
			return Include{Name: Name{name, at}, ByPath: marks == `""`, Start: start, End: start + len(line.text)}, true
		}
	}
	return Include{}, false
}
