package shaders

import (
	"embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/internal/diag"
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

// include adds the files that from includes, and theirs, each once.
func (m *Module) include(from *wgsl.File) diag.List {
	for _, name := range from.Includes {
		parse := includes[name.Text]
		if parse == nil {
			known := slices.Sorted(maps.Keys(includes))
			hint := diag.Closest(name.Text, known)
			if hint == "" {
				hint = "the includes are " + strings.Join(known, ", ")
			}
			return diag.List{diag.Errorf(name.Pos.Span(), wgsl.CodeName, "there is no include named %.40q", name.Text).WithHint(hint)}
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
