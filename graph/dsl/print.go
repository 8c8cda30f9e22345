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
	searched []string
	hidden   bool          // the statement is for Weft only
	indent   string        // of the step being written
	group    graph.GroupID // of the open subchain
	marked   bool          // the line already has the marker
}

func (ex *exporter) print() string {
	p := printer{exporter: ex}
	p.search()
	p.settings()
	for _, st := range ex.statements {
		p.statement(st)
	}
	for _, s := range ex.copies {
		p.begin(!s.copy.live)
		p.read(s, s)
		p.write(s.copy)
	}
	if ex.output != nil {
		p.begin(false)
		p.out.WriteString("render(" + ex.output.name(effects.Picture) + ")")
	}
	p.out.WriteByte('\n')
	return p.out.String()
}

// line begins a new line.
func (p *printer) line(text string) {
	p.out.WriteByte('\n')
	if p.marked = p.hidden; p.hidden {
		p.out.WriteString(marker + " ")
	}
	p.out.WriteString(p.indent)
	p.out.WriteString(text)
}

// begin begins a paragraph, and leaves the indent as its later lines have it.
func (p *printer) begin(hidden bool) {
	p.out.WriteByte('\n')
	p.hidden, p.indent = hidden, ""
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

func (p *printer) search() {
	used := map[effects.ID]bool{}
	for _, n := range p.items {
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
	found, ok := find(p.cat, p.searched, id.Func())
	return ok && found != id || !slices.Contains(p.searched, id.Namespace())
}

func (p *printer) settings() {
	doc := p.doc
	setting := func(name string, args ...string) {
		p.out.WriteString("\n" + marker)
		p.marked = true
		p.annotate(name, args...)
	}
	if doc.Width != graph.DefaultWidth || doc.Height != graph.DefaultHeight {
		setting(sizeAnnotation, fmt.Sprint(doc.Width), fmt.Sprint(doc.Height))
		p.remark(settingRemark, "size")
	}
	if doc.Loop != graph.DefaultLoop {
		setting(loopAnnotation, formatNumber(doc.Loop))
		p.remark(settingRemark, "loop length")
	}
	if doc.Tone != (effects.Tone{}) {
		setting(toneAnnotation, quoteLine(doc.Tone.Curve.String()), formatNumber(doc.Tone.Exposure))
		p.remark(settingRemark, "tone curve and exposure")
	}
	for _, id := range doc.NoteIDs() {
		setting(noteAnnotation, quoteLine(doc.Notes[id].Text))
		p.remark(settingRemark, "notes")
	}
	if doc.Audio != "" {
		setting(audioAnnotation, quoteLine(p.folder.Relative(doc.Audio)))
		p.remark(settingRemark, "audio file")
	}
	for _, path := range doc.Fonts {
		setting(fontAnnotation, quoteLine(p.folder.Relative(path)))
		p.remark(settingRemark, "font files")
	}
	for _, id := range doc.SceneIDs() {
		setting(sceneAnnotation, sceneArguments(id, doc.Scenes[id])...)
		p.remark(settingRemark, "scenes")
	}
	p.extras(doc.Extra, setting)
}

func (p *printer) extras(extra graph.Extra, annotate func(string, ...string)) {
	for _, pointer := range slices.Sorted(maps.Keys(extra)) {
		annotate(extraAnnotation, quoteLine(pointer), quoteLine(string(extra[pointer])))
		p.remark(extraRemark, pointer[1:])
	}
}

func (p *printer) statement(st *statement) {
	p.begin(!st.last().live)
	if first := st.steps[0]; st.source != nil {
		p.read(st.source, st.geometry)
		if first.before() != nil {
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
				p.enter("")
				p.write(written)
			}
		}
	}
}

func (p *printer) read(source, geometry *surface) {
	if source.solid {
		p.out.WriteString("read3d(" + source.name(effects.Volume) + ", " + geometry.name(effects.Geometry) + ")")
	} else {
		p.out.WriteString("read(" + source.name(effects.Picture) + ")")
	}
}

func (p *printer) write(s *surface) {
	if s.solid {
		p.line(".write3d(" + s.name(effects.Volume) + ", " + s.name(effects.Geometry) + ")")
	} else {
		p.line(".write(" + s.name(effects.Picture) + ")")
	}
}

// enter closes the open subchain, unless it is of that group, and opens one for it; "" opens none.
func (p *printer) enter(group graph.GroupID) {
	if group == p.group {
		return
	}
	if p.indent = "  "; p.group != "" {
		p.line("}")
	}
	if p.group = group; group != "" {
		p.line(".subchain(" + strings.Join(p.groupArguments(group), ", ") + ") {")
		p.indent = "    "
	}
}

func (p *printer) groupArguments(group graph.GroupID) []string {
	id := "id: " + quoteLine(string(group))
	if name := p.doc.Groups[group].Name; name != "" {
		return []string{"name: " + quoteLine(name), id}
	}
	return []string{id}
}

// subchainOf returns the group of s if a subchain can say it, and otherwise "".
func (p *printer) subchainOf(s *step) graph.GroupID {
	if s.Group == "" || s.isRepeat() || s.begins() || s.Effect == graph.Relay ||
		quoteLine(string(s.Group))[0] == '@' || quoteLine(p.doc.Groups[s.Group].Name)[0] == '@' {
		return ""
	}
	return s.Group
}

func (p *printer) step(s *step) {
	p.enter(p.subchainOf(s))
	args := p.arguments(s)
	if s.Effect == graph.Relay {
		p.annotate(relayAnnotation)
	} else {
		p.call(s, args.plain)
	}
	if s.def == nil && s.Effect != graph.Relay {
		p.annotate(missingAnnotation, quoteLine(string(s.Effect)))
	}
	if len(args.raw) > 0 {
		p.annotate(setAnnotation, args.raw...)
	}
	for _, file := range args.files {
		p.annotate(fileAnnotation, file...)
	}
	if s.fork != 0 && (!s.isRepeat() || s == s.statement.lastRepeat) {
		p.annotate(forkAnnotation, fmt.Sprint(s.fork))
	}
	if !s.isRepeat() {
		p.describe(s)
	}
}

// describe adds what is said only once of each node.
func (p *printer) describe(s *step) {
	if s.Name != "" {
		p.annotate(nameAnnotation, quoteLine(s.Name))
	}
	if s.Group != p.group {
		p.annotate(groupAnnotation, p.groupArguments(s.Group)...)
	}
	p.stored(s.Node)
	p.extras(s.Extra, p.annotate)
	switch {
	case !s.live:
		p.remark(unconnectedRemark, string(s.ID))
		return
	case s.def == nil && s.Effect != graph.Relay:
		p.remark(missingRemark, string(s.Effect))
	case s.def != nil && s.def.Builtin:
		p.remark(builtinRemark, string(s.Effect))
	}
	if s.Name != "" || s.Group != p.group {
		p.remark(labelRemark, string(s.ID))
	}
}

// languageCalls are the names that some host would not take for an effect's.
var languageCalls = []string{"from", "read", "read3d", "osc", "midi", "audio"}

func (p *printer) call(s *step, args []string) {
	namespace, name, end := s.Effect.Namespace(), s.Effect.Func(), ")"
	switch {
	case s.def == nil && (!isPlainName(name) || name == "from" || !isName(namespace)):
		name = "missing"
	case s.def == nil && !isPlainName(namespace): // its annotation names it
	case p.shadowed(s.Effect) || slices.Contains(languageCalls, name):
		name, end = "from("+namespace+", "+name, "))"
	}
	indent := p.indent
	if s.begins() {
		p.indent = ""
	} else {
		p.line(".")
	}
	if joined := strings.Join(args, ", "); len(args) < 2 || len(name)+len(joined) <= lineWidth {
		p.out.WriteString(name + "(" + joined + end)
	} else {
		p.out.WriteString(name + "(")
		for _, arg := range args[:len(args)-1] {
			p.line("  " + arg + ",")
		}
		p.line("  " + args[len(args)-1])
		p.line(end)
	}
	p.indent = indent
}
