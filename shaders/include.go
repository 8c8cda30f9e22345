package shaders

import (
	"embed"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

//go:embed include
var includeFolder embed.FS

// includes holds, by name, a function that parses each shared file once.
var includes = func() map[string]func() (*wgsl.File, diag.List) {
	parsers := map[string]func() (*wgsl.File, diag.List){}
	entries, _ := includeFolder.ReadDir("include") // embedded files cannot fail to be read
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".wgsl"); ok {
			text, _ := includeFolder.ReadFile("include/" + entry.Name())
			parsers[name] = sync.OnceValues(func() (*wgsl.File, diag.List) { return wgsl.Parse("<"+name+">", string(text)) })
		}
	}
	return parsers
}()

// sharedText returns the text of the shared file that diagnostics name as <name>, or "".
func sharedText(file string) string {
	text, _ := includeFolder.ReadFile("include/" + strings.Trim(file, "<>") + ".wgsl")
	return string(text)
}

// parse reads each of the source's own files, and the shared ones that they include.
func (m *Module) parse() diag.List {
	for _, own := range m.source.files() {
		file, diags := wgsl.Parse(own.File, withoutIncludes(own, func(in wgsl.Include) bool { return in.ByPath }))
		switch {
		case file == nil:
			return diags
		case m.file == nil:
			m.file = file
		default:
			m.includes = append(m.includes, file)
		}
		if diags = m.include(file); diags != nil {
			return diags
		}
	}
	return nil
}

// Flatten returns the program that opts select, which must build, as one text with no include line.
// It leaves out what the entry points do not reach, since a host that reads bindings from the text
// would take those for ones to bind.
func (m *Module) Flatten(opts Options) string {
	var roots []string
	for _, entry := range (&builder{file: m.file, opts: opts}).check(m.includes) {
		roots = append(roots, entry.Name)
	}
	all := func(wgsl.Include) bool { return true }
	var b strings.Builder
	b.WriteString(strings.TrimPrefix(withoutIncludes(m.source.files()[0], all), "\ufeff"))
	for _, file := range m.includes {
		text := withoutIncludes(Source{File: file.Name, Text: m.source.textOf(file.Name)}, all)
		fmt.Fprintf(&b, "\n// From %q\n\n%s\n", filepath.Base(file.Name), strings.TrimSpace(strings.TrimPrefix(text, "\ufeff")))
	}
	return wgsl.Prune(b.String(), roots...)
}

// withoutIncludes returns a file's text with some of its include lines left empty.
func withoutIncludes(file Source, drop func(wgsl.Include) bool) string {
	var b strings.Builder
	done := 0
	for _, in := range wgsl.Includes(file.File, file.Text) {
		if drop(in) {
			b.WriteString(file.Text[done:in.Start])
			done = in.End
		}
	}
	return b.String() + file.Text[done:]
}

// include adds the files that from includes, and theirs, each once.
func (m *Module) include(from *wgsl.File) diag.List {
	for _, name := range from.Includes {
		parse := includes[name.Text]
		if parse == nil {
			known := slices.Sorted(maps.Keys(includes))
			hint := diag.Closest(name.Text, known)
			if strings.ContainsAny(name.Text, "./") {
				hint = fmt.Sprintf("for a file of your own, write #include %q", name.Text)
			} else if hint == "" {
				hint = "the includes are " + strings.Join(known, ", ")
			}
			return diag.List{diag.Errorf(name.Pos.Span(), ir.CodeName, "there is no include named %.40q", name.Text).WithHint(hint)}
		}
		file, diags := parse()
		if file != nil && !slices.Contains(m.includes, file) {
			m.includes = append(m.includes, file)
			diags = m.include(file)
		}
		if len(diags) > 0 {
			return slices.Clone(diags)
		}
	}
	return nil
}
