package wgsl

import (
	"strings"

	"github.com/weft/weft/shaders/ir"
)

// Include is an include line outside any braces.
type Include struct {
	Name            // what stands between its brackets or quotes
	ByPath     bool // it is in quotes
	Start, End int  // its bytes in the text
}

// Includes finds a file's include lines without parsing it. In text that Parse cannot even split into
// tokens there are none.
func Includes(name, text string) (found []Include) {
	if len(text) > maxSource || !strings.Contains(text, "#include") {
		return nil
	}
	defer func() {
		if r := recover(); r != nil {
			if _, ok := r.(fault); !ok {
				panic(r)
			}
		}
	}()
	file, src, depth := &File{File: ir.File{Name: name}}, strings.TrimPrefix(text, "\ufeff"), 0
	for _, t := range lex(file, src) {
		switch {
		case t.text == "{":
			depth++
		case t.text == "}":
			depth--
		case t.kind == tDirective && depth == 0:
			if in, ok := includeIn(file, t); ok {
				in.Start = int(t.offset) + len(text) - len(src)
				in.End = in.Start + len(t.text)
				found = append(found, in)
			}
		}
	}
	return found
}

func includeIn(file *File, line token) (Include, bool) {
	rest, isInclude := strings.CutPrefix(line.text, "#include")
	rest = strings.TrimLeft(rest, " \t")
	for _, marks := range []string{`""`, "<>"} {
		inner, opens := strings.CutPrefix(rest, marks[:1])
		name, after, closes := strings.Cut(inner, marks[1:])
		after, _, _ = strings.Cut(after, "//")
		if isInclude && opens && closes && strings.TrimSpace(after) == "" {
			at := file.Pos(line.line, line.col+int32(len(line.text)-len(inner)))
			return Include{Name: Name{name, at}, ByPath: marks == `""`}, true
		}
	}
	return Include{}, false
}
