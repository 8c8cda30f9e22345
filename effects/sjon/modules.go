package sjon

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weft/weft/effects/sjon/syntax"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/shaders"
	"github.com/weft/weft/shaders/ir"
	"github.com/weft/weft/shaders/wgsl"
)

// module is WGSL that has been checked.
type module struct {
	name     string
	code     *syntax.Node // nil for one that joins two others
	source   shaders.Source
	defines  []shaders.Define // the values of its overrides
	declared *ir.Module
	renamed  map[string]string // for one that joins two others, the new names of the fragment module's declarations
}

func (r *reader) readModule(f *form) {
	m := &module{name: f.name(), code: f.need("code").of(syntax.String)}
	m.source = withMathConstants(r.place(m.code))
	parsed, faults := shaders.Parse(m.source)
	if parsed == nil {
		r.stop(withoutExcerpts(faults)...)
	}
	m.defines = r.readConstants(m.name, parsed.Overrides())
	if m.declared, faults = parsed.Declared(m.defines); m.declared == nil {
		r.stop(withoutExcerpts(faults)...)
	}
	r.modules.add(f, m)
}

// mathConstants are the names that PNGine lets any WGSL use without declaring them.
var mathConstants = []struct {
	name  string
	value float64
}{{"PI", math.Pi}, {"TAU", 2 * math.Pi}, {"E", math.E}}

// withMathConstants returns a source that ends with the declarations of the mathConstants that it needs.
func withMathConstants(source shaders.Source) shaders.Source {
	file, faults := wgsl.Parse(source.File, source.Text)
	if faults.HasErrors() {
		return source // Checking the source reports this.
	}
	for _, c := range mathConstants {
		if lacks(file, c.name) {
			source.Text += fmt.Sprintf("\nconst %s = %v;", c.name, c.value)
		}
	}
	return source
}

// lacks reports whether WGSL uses a name that it does not declare at module scope.
func lacks(file *wgsl.File, name string) bool {
	declares := func(d *wgsl.Decl) bool { return d.Name.Text == name }
	return file.Mentions(name) && !slices.ContainsFunc(file.Decls, declares)
}

// withoutExcerpts drops the lines that diagnostics quote from a shader's text, so that the file's own are quoted.
func withoutExcerpts(diags diag.List) diag.List {
	for i := range diags {
		diags[i].Excerpt = diag.Excerpt{}
	}
	return diags
}

// place returns a source in which the WGSL of each string stands at the line and the column that it has in the file.
// So every later stage names the right place, and knows nothing of this format. The strings must be in order.
func (r *reader) place(code ...*syntax.Node) shaders.Source {
	var text strings.Builder
	line, column := 1, 1
	for _, n := range code {
		if n.Span.Line > line {
			text.WriteString(strings.Repeat("\n", n.Span.Line-line))
			column = 1
		}
		text.WriteString(strings.Repeat(" ", max(n.Span.Col+n.Quotes-column, 0)))
		text.WriteString(wgslOf(n))
		written := text.String()
		line = 1 + strings.Count(written, "\n")
		column = 1 + utf8.RuneCountInString(written[strings.LastIndexByte(written, '\n')+1:])
	}
	r.spend(code[0].Span, text.Len())
	return shaders.Source{File: r.top.File, Text: text.String()}
}

// wgslOf returns the contents of a string. If it lies on one line of the file, so does the result.
func wgslOf(n *syntax.Node) string {
	if !n.OneLine {
		return n.Text
	}
	lines := strings.Split(n.Text, "\n")
	for i, line := range lines {
		code, _, _ := strings.Cut(line, "//")
		lines[i] = code + strings.Repeat(" ", utf8.RuneCountInString(line[len(code):]))
	}
	return strings.Join(lines, "  ") // An escape is two characters wide.
}

// readConstants returns the values that the stages of all pipelines give to a module's overrides. In PNGine, each
// holds for the whole module.
func (r *reader) readConstants(name string, overrides map[string]shaders.Scalar) (defines []shaders.Define) {
	values := map[string]float64{}
	for _, n := range r.stageConstants[name] {
		r.read(n, func(f *form) {
			scalar, ok := overrides[f.name()]
			if !ok {
				r.stop(diag.Errorf(f.need("name").Span, codeBinding, "%s has no override %s", name, f.name()).
					WithHint(diag.Closest(f.name(), slices.Sorted(maps.Keys(overrides)))))
			}
			allowed := [...]bounds{
				shaders.F32: anyReal, shaders.I32: signed, shaders.U32: unsigned, shaders.Bool: {0, 1, 1},
			}
			value := f.need("value").real(allowed[scalar], 0)
			earlier, isSet := values[f.name()]
			if isSet && earlier != value {
				const message = "%s is already %v, and it has one value in all of %s"
				r.fail(f.Span, codeBinding, message, f.name(), earlier, name)
			}
			if !isSet {
				values[f.name()] = value
				defines = append(defines, shaders.Define{Name: f.name(), Type: scalar, Value: value})
			}
		})
	}
	return defines
}

// constantsByModule finds the (constant …) forms of all pipelines, by the name of the module that they are for.
func constantsByModule(nodes []*syntax.Node) map[string][]*syntax.Node {
	found := map[string][]*syntax.Node{}
	for _, pipeline := range nodes {
		for _, stage := range pipeline.Items {
			module := stage.Value("module")
			for _, n := range stage.Items {
				if module != nil && n.Kind == syntax.Form && n.Text == "constant" {
					found[module.Text] = append(found[module.Text], n)
				}
			}
		}
	}
	return found
}

// readStage returns the module and the entry point that a (vertex …), (fragment …) or (compute …) names.
func (r *reader) readStage(f *form) (*module, *ir.Func) {
	m := r.modules.find(f.need("module"), "shader-module")
	f.heads = append(f.heads, "constant") // They were read with the module.
	entry := f.get("entry")
	names := entryPoints(m.declared, ir.Stage(f.Text))
	switch {
	case entry.given() && !slices.Contains(names, entry.symbol()):
		r.stop(diag.Errorf(entry.Span, codeBinding, "%s has no @%s function %s", m.name, f.Text, entry.Text).
			WithHint(diag.Closest(entry.Text, names)))
	case entry.given():
		return m, m.declared.Func(entry.Text)
	case len(names) != 1:
		r.fail(f.Span, codeBinding, "(%s …) needs :entry unless its module has one @%[1]s function, and %s has %d",
			f.Text, m.name, len(names))
	}
	return m, m.declared.Func(names[0])
}

func entryPoints(m *ir.Module, stage ir.Stage) (names []string) {
	for _, f := range m.Funcs {
		if f.Stage == stage {
			names = append(names, f.Name)
		}
	}
	return names
}

// join returns one module for a pipeline whose two stages are in different modules, since a draw has one program.
// Where both declare a name, the fragment module's is changed, and the result records its new name.
func (r *reader) join(at diag.Span, vertex, fragment *module) *module {
	name := vertex.name + " + " + fragment.name
	if m := r.modules[name]; m != nil {
		return m
	}
	m := &module{name: name, renamed: newNames(vertex, fragment), defines: slices.Clone(vertex.defines)}
	for _, d := range fragment.defines {
		d.Name = cmp.Or(m.renamed[d.Name], d.Name)
		m.defines = append(m.defines, d)
	}
	renamed := *fragment.code
	renamed.Text = wgsl.Rename(wgslOf(fragment.code), m.renamed)
	renamed.OneLine = false
	code := []*syntax.Node{vertex.code, &renamed}
	slices.SortFunc(code, func(a, b *syntax.Node) int {
		return cmp.Or(a.Span.Line-b.Span.Line, a.Span.Col-b.Span.Col)
	})
	m.source = withMathConstants(r.place(code...))
	parsed, faults := shaders.Parse(m.source)
	if parsed != nil {
		m.declared, faults = parsed.Declared(m.defines)
	}
	if m.declared == nil {
		r.refuse(at, "a pipeline whose two modules clash: "+faults[0].Message, "put both stages in one module")
	}
	r.modules[name] = m
	return m
}

// newNames returns a free name for each declaration of the fragment module whose name the vertex module also has.
func newNames(vertex, fragment *module) map[string]string {
	other, _ := wgsl.Parse(vertex.name, wgslOf(vertex.code)) // Both modules have been checked.
	own, _ := wgsl.Parse(fragment.name, wgslOf(fragment.code))
	names := map[string]string{}
	for _, d := range own.Decls {
		name := d.Name.Text
		for other.Mentions(name) || name != d.Name.Text && own.Mentions(name) {
			name += "_fragment"
		}
		if name != d.Name.Text {
			names[d.Name.Text] = name
		}
	}
	return names
}
