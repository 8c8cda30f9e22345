package dsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/graph"
)

// enterSubchain makes group the open subchain, and closes any other. If group is "", no subchain stays open.
func (p *printer) enterSubchain(group graph.GroupID) {
	if group == p.group {
		return
	}
	p.indent = "  "
	if p.group != "" {
		p.line("}")
	}
	p.group = group
	if group != "" {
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

// subchainOf returns the group of s if a subchain can express it, and otherwise "".
func (p *printer) subchainOf(s *step) graph.GroupID {
	if s.Group == "" || s.isRepeat() || s.startsChain() || s.Effect == graph.Relay {
		return ""
	}
	// Other hosts cannot read a string that needs escapes, which quoteLine begins with @.
	if quoteLine(string(s.Group))[0] == '@' || quoteLine(p.doc.Groups[s.Group].Name)[0] == '@' {
		return ""
	}
	return s.Group
}

func (p *printer) step(s *step) {
	p.enterSubchain(p.subchainOf(s))
	if p.outputRelay(s) {
		return
	}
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
	p.span(s.Node)
	p.resolution(s.Resolution)
	for _, file := range args.files {
		p.annotate(fileAnnotation, file...)
	}
	if s.fork != 0 && (!s.isRepeat() || s == s.statement.lastRepeat) {
		p.annotate(forkAnnotation, fmt.Sprint(s.fork))
	}
	if !s.isRepeat() {
		p.metadata(s)
	}
}

// metadata prints the annotations, and makes the notes, that a node gets only once even if its step is repeated.
func (p *printer) metadata(s *step) {
	p.nodeID(s)
	if s.Name != "" {
		p.annotate(nameAnnotation, quoteLine(s.Name))
	}
	if s.Group != p.group {
		p.annotate(groupAnnotation, p.groupArguments(s.Group)...)
	}
	p.sceneValues(s.Node)
	p.extras(s.Extra, p.annotate)
	switch {
	case !s.reachable:
		p.addToSummary(unreachableSummary, string(s.ID))
		return
	case s.def == nil && s.Effect != graph.Relay:
		p.addToSummary(missingSummary, string(s.Effect))
	case s.def != nil && s.def.Builtin:
		p.addToSummary(builtinSummary, string(s.Effect))
	}
	if s.Name != "" || s.Group != p.group {
		p.addToSummary(labelSummary, string(s.ID))
	}
}

// languageCalls lists the calls that are part of the language. An effect with such a name is called through from().
var languageCalls = []string{"from", "read", "read3d", "osc", "midi", "audio"}

func (p *printer) call(s *step, args []string) {
	namespace, name := s.Effect.Namespace(), s.Effect.Func()
	end := ")"
	switch {
	case s.def == nil && (!isPlainName(name) || name == "from" || !isName(namespace)):
		name = "missing"
	case s.def == nil && !isPlainName(namespace): // the @missing annotation gives the namespace
	case p.shadowed(s.Effect) || slices.Contains(languageCalls, name):
		name = "from(" + namespace + ", " + name
		end = "))"
	}
	indent := p.indent
	if s.startsChain() {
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
