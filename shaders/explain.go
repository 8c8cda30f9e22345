package shaders

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
)

// These read the compiler's messages, not WGSL.
var (
	// A quoted line of code, and the carets that underline part of it.
	underlined = regexp.MustCompile(`(?m)^( *(\d+) │ .*)\n( *│[ │]*)\^`)
	position   = regexp.MustCompile(`┌─ .*:(\d+):(\d+)`)
	// Lines that only say where the error passed through.
	boilerplate = regexp.MustCompile(
		`[│┌╭╰·]|^(Caused by:|In wgpu|note:|= note:|Shader validation error)|Validation Error$`)
	// Handles into the compiler's tables, and the fields of structs as Rust prints them.
	dump       = regexp.MustCompile(` ?(Some\(\[\d+\]\)|\[\d+\]|(\(\w+)* \{.*\}\)*)`)
	quotedName = regexp.MustCompile(" ?['`\"][\\pL_][\\pL\\pN_]*['`\"]")
)

// Explain turns the error from compiling p.Code, or from making a pipeline of it, into one diagnostic
// in the author's file. An error that has no position is placed at the entry point.
func (p *Program) Explain(compilerMessage string) diag.Diagnostic {
	at := p.Map.Entry
	if offset, ok := errorOffset(compilerMessage, p.Code); ok {
		at = p.Map.Span(offset)
	}
	return diag.Errorf(at, "wgsl", "%s", reason(compilerMessage))
}

// errorOffset finds the last thing that a message underlines, which is the most specific,
// or else the position that heads its excerpt.
func errorOffset(message, code string) (int, bool) {
	lines := strings.SplitAfter(code, "\n")
	var line, col int
	if m := position.FindStringSubmatch(message); m != nil {
		line, _ = strconv.Atoi(m[1])
		col, _ = strconv.Atoi(m[2])
	}
	for _, m := range underlined.FindAllStringSubmatch(message, -1) {
		if n, _ := strconv.Atoi(m[2]); n >= 1 && n <= len(lines) {
			gutter := utf8.RuneCountInString(m[1]) - utf8.RuneCountInString(strings.TrimSuffix(lines[n-1], "\n"))
			line = n
			col = utf8.RuneCountInString(m[3]) - gutter + 1
		}
	}
	if line < 1 || line > len(lines) {
		return 0, false
	}
	text := []rune(lines[line-1])
	return len(strings.Join(lines[:line-1], "")) + len(string(text[:min(max(col-1, 0), len(text))])), true
}

// reason returns the root cause, which wgpu prints last, in the author's terms.
func reason(message string) string {
	cause := "the shader compiler refused this program"
	for line := range strings.Lines(message) {
		line = strings.TrimSpace(line)
		if line != "" && !boilerplate.MatchString(line) {
			cause = line
		}
	}
	cause = quotedName.ReplaceAllStringFunc(dump.ReplaceAllString(cause, ""), func(quoted string) string {
		name := ir.AuthorsName(strings.Trim(quoted, " '`\""))
		if name == "" {
			return ""
		}
		return " " + strconv.Quote(name)
	})
	cause = strings.Trim(cause, " .:")
	if len(cause) > 1 && cause[0] < utf8.RuneSelf && cause[1] >= 'a' {
		cause = strings.ToLower(cause[:1]) + cause[1:]
	}
	return cause
}
