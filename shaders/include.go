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

// includes holds, for the name of each shared include, a function that parses it on first use.
var includes = func() map[string]func() (*wgsl.File, diag.List) {
	parsers := map[string]func() (*wgsl.File, diag.List){}
	entries, _ := includeFolder.ReadDir("include") // embedded files cannot fail to be read
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".wgsl"); ok {
			text, _ := includeFolder.ReadFile("include/" + entry.Name())
			parsers[name] = sync.OnceValues(func() (*wgsl.File, diag.List) {
				return wgsl.Parse("<"+name+">", string(text))
			})
		}
	}
	return parsers
}()

// parse reads each of the source's own files, and the shared ones that they include.
func (m *Module) parse() diag.List {
	if m.source.Language == GLSL {
		return m.lexGLSL()
	}
	for _, own := range m.source.Files() {
		file, diags := wgsl.Parse(own.Name, own.Text)
		switch {
		case file == nil:
			return diags
		case m.file == nil:
			m.file = file
		default:
			m.includes = append(m.includes, file)
		}
		if diags := m.include(file); diags != nil {
			return diags
		}
	}
	return nil
}

// Flatten returns the program that opts select, which must build, as one text with no include line.
// It leaves out what the entry points do not reach, since a host that reads bindings from the text
// would take those for ones to bind.
func (m *Module) Flatten(opts Options) string {
	m.mu.Lock()
	defer m.mu.Unlock()
	b := builder{opts: opts}
	main, vertex := b.chooseEntryPoints(m.check(opts))
	roots := []string{main.Name}
	if vertex != nil {
		roots = append(roots, vertex.Name)
	}
	var text strings.Builder
	text.WriteString(m.withoutIncludes(m.file))
	for _, file := range m.includes {
		fmt.Fprintf(&text, "\n// From %q\n\n%s\n", filepath.Base(file.Name), strings.TrimSpace(m.withoutIncludes(file)))
	}
	return wgsl.Prune(text.String(), roots...)
}

// withoutIncludes returns a file's text with its include lines left empty, and with no byte order mark.
func (m *Module) withoutIncludes(file *wgsl.File) string {
	text := strings.TrimPrefix(m.source.textOf(file.Name), "\ufeff")
	var b strings.Builder
	done := 0
	for _, include := range file.Includes {
		b.WriteString(text[done:include.Start])
		done = include.End
	}
	return b.String() + text[done:]
}

// include adds the shared files that from includes, and those that they include, each once.
func (m *Module) include(from *wgsl.File) diag.List {
	for _, name := range from.Includes {
		if name.ByPath {
			continue // Gather has added it to the source
		}
		parse := includes[name.Text]
		if parse == nil {
			known := slices.Sorted(maps.Keys(includes))
			hint := diag.Closest(name.Text, known)
			if strings.ContainsAny(name.Text, "./") {
				hint = fmt.Sprintf("for a file of your own, write #include %q", name.Text)
			} else if hint == "" {
				hint = "the includes are " + strings.Join(known, ", ")
			}
			d := diag.Errorf(name.Pos.Span(), ir.CodeName, "there is no include named %.40q", name.Text)
			return diag.List{d.WithHint(hint)}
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
