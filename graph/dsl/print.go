package dsl

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// lineWidth is how long a call may be before each argument gets a line of its own.
const lineWidth = 100

// printer writes the statements.
type printer struct {
	*exporter
	out      strings.Builder
	searched []string      // the namespaces on the search line
	weftOnly bool          // each line of the current statement begins with the marker, so other hosts do not see it
	indent   string        // the indent of the current step
	group    graph.GroupID // the group of the subchain that is open, or ""
	marked   bool          // the current line already has the marker
}

func (ex *exporter) print() string {
	p := printer{exporter: ex}
	p.search()
	p.settings()
	for _, st := range ex.statements {
		p.statement(st)
	}
	for _, s := range ex.copied {
		p.paragraph(!s.copy.reachable)
		p.read(s, s)
		p.write(s.copy)
	}
	if ex.output != nil {
		p.paragraph(false)
		p.out.WriteString("render(" + ex.output.name(effects.Picture) + ")")
	}
	p.out.WriteByte('\n')
	return p.out.String()
}

// line begins a new line.
func (p *printer) line(text string) {
	p.out.WriteByte('\n')
	p.marked = p.weftOnly
	if p.weftOnly {
		p.out.WriteString(marker + " ")
	}
	p.out.WriteString(p.indent)
	p.out.WriteString(text)
}

// paragraph begins a statement after an empty line, and sets the indent for the later lines of the statement.
func (p *printer) paragraph(weftOnly bool) {
	p.out.WriteByte('\n')
	p.weftOnly = weftOnly
	p.indent = ""
	p.line("")
	p.indent = "  "
}

// annotate adds an annotation to the line.
func (p *printer) annotate(name string, args ...string) {
	if !p.marked {
		p.out.WriteString(" " + marker)
	}
	p.marked = true
	p.out.WriteString(" " + name)
	if len(args) > 0 {
		p.out.WriteString("(" + strings.Join(args, ", ") + ")")
	}
}

// search prints the search line, which lists the standard namespaces that the document uses.
func (p *printer) search() {
	used := map[effects.ID]bool{}
	for _, n := range p.nodes {
		used[n.Effect] = true
	}
	delete(used, graph.Relay)
	ids := slices.Collect(maps.Keys(used))
	p.searched = slices.DeleteFunc(slices.Clone(namespaces), func(namespace string) bool {
		return !slices.ContainsFunc(ids, func(id effects.ID) bool { return id.Namespace() == namespace })
	})
	// A namespace whose name is a reserved word cannot be given to from(), so it must not be shadowed.
	for _, id := range ids {
		if i := slices.Index(p.searched, id.Namespace()); i > 0 && !isPlainName(id.Namespace()) && p.shadowed(id) {
			p.searched = slices.Insert(slices.Delete(p.searched, i, i+1), 0, id.Namespace())
		}
	}
	p.out.WriteString("search " + cmp.Or(strings.Join(p.searched, ", "), namespaces[0]))
}

// shadowed reports whether the bare name of an effect would not find it.
func (p *printer) shadowed(id effects.ID) bool {
	found, ok := findEffect(p.cat, p.searched, id.Func())
	return ok && found != id || !slices.Contains(p.searched, id.Namespace())
}

// settings prints an annotation for each setting of the document that is not at its default.
func (p *printer) settings() {
	doc := p.doc
	setting := func(name string, args ...string) {
		p.out.WriteString("\n" + marker)
		p.marked = true
		p.annotate(name, args...)
	}
	if doc.Width != graph.DefaultWidth || doc.Height != graph.DefaultHeight {
		setting(sizeAnnotation, fmt.Sprint(doc.Width), fmt.Sprint(doc.Height))
		p.addToSummary(settingSummary, "size")
	}
	if doc.Loop != graph.DefaultLoop {
		setting(loopAnnotation, formatNumber(doc.Loop))
		p.addToSummary(settingSummary, "loop length")
	}
	p.timeline(setting)
	if doc.Tone != (effects.Tone{}) {
		setting(toneAnnotation, quoteLine(doc.Tone.Curve.String()), formatNumber(doc.Tone.Exposure))
		p.addToSummary(settingSummary, "tone curve and exposure")
	}
	for _, id := range doc.NoteIDs() {
		setting(noteAnnotation, quoteLine(doc.Notes[id].Text))
		p.addToSummary(settingSummary, "notes")
	}
	if doc.Audio != "" {
		setting(audioAnnotation, quoteLine(p.folder.Relative(doc.Audio)))
		p.addToSummary(settingSummary, "audio file")
	}
	for _, path := range doc.Fonts {
		setting(fontAnnotation, quoteLine(p.folder.Relative(path)))
		p.addToSummary(settingSummary, "font files")
	}
	p.controls(setting)
	for _, id := range doc.SceneIDs() {
		setting(sceneAnnotation, sceneArguments(id, doc.Scenes[id])...)
		p.addToSummary(settingSummary, "scenes")
	}
	p.extras(doc.Extra, setting)
}

func (p *printer) extras(extra graph.Extra, annotate func(string, ...string)) {
	for _, pointer := range slices.Sorted(maps.Keys(extra)) {
		annotate(extraAnnotation, quoteLine(pointer), quoteLine(string(extra[pointer])))
		p.addToSummary(extraSummary, pointer[1:])
	}
}

func (p *printer) statement(st *statement) {
	p.paragraph(!st.last().reachable)
	if first := st.steps[0]; st.source != nil {
		p.read(st.source, st.geometry)
		if first.predecessor() != nil {
			p.annotate(continuesAnnotation)
		} else if st.source.blank {
			p.annotate(unwiredAnnotation)
		}
	}
	for _, s := range st.steps {
		p.step(s)
		if s.isRepeat() {
			continue
		}
		for _, written := range [...]*surface{s.volume, s.picture} {
			if written != nil {
				p.enterSubchain("")
				p.write(written)
			}
		}
	}
	p.enterSubchain("") // A chain that ends in a value node writes nothing.
}

func (p *printer) read(source, geometry *surface) {
	if source.isVolume {
		p.out.WriteString("read3d(" + source.name(effects.Volume) + ", " + geometry.name(effects.Geometry) + ")")
	} else {
		p.out.WriteString("read(" + source.name(effects.Picture) + ")")
	}
}

func (p *printer) write(s *surface) {
	if s.isVolume {
		p.line(".write3d(" + s.name(effects.Volume) + ", " + s.name(effects.Geometry) + ")")
	} else {
		p.line(".write(" + s.name(effects.Picture) + ")")
	}
}
