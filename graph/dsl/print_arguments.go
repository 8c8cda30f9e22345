package dsl

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// argumentList holds the values, the drivers and the side inputs of a node, formatted as keyword arguments.
type argumentList struct {
	*printer
	step  *step
	plain []string   // the arguments of the call
	raw   []string   // the arguments of @set, which are those that the call cannot express
	files [][]string // the arguments of each @file
}

func (p *printer) arguments(s *step) argumentList {
	a := argumentList{printer: p, step: s}
	if s.def != nil {
		for _, param := range s.Params(s.def) {
			if param.IsPort() {
				a.port(param)
			} else {
				a.parameter(param)
			}
		}
	}
	a.undeclaredValues()
	for _, in := range s.sides {
		if s.port(in.port) == nil {
			a.undeclaredWire(in)
		}
	}
	if s.readsSelf {
		a.selfInput()
	}
	if s.Bypass {
		a.add(s.Effect != graph.Relay, skipKeyword, "true")
	}
	return a
}

// add puts an argument in the call if plain is set and the key is a valid name. Otherwise it puts it in @set.
func (a *argumentList) add(plain bool, key, text string) {
	if !isName(key) {
		key = quoteLine(key)
		plain = false
	}
	if plain {
		a.plain = append(a.plain, key+": "+text)
	} else {
		a.raw = append(a.raw, key+": "+text)
	}
}

// warnDiffers warns that another host may draw the node differently, unless the step is a repeat or is bypassed.
func (a *argumentList) warnDiffers(format string, args ...any) {
	if !a.step.isRepeat() && !a.step.Bypass {
		a.exporter.warnDiffers(a.step.nodeInfo, format, args...)
	}
}

// noteUnused notes that other hosts ignore a value or a wire of the node, which has no effect at present.
func (a *argumentList) noteUnused(name string) {
	if a.step.reachable {
		a.addToSummary(valueSummary, string(a.step.ID)+"."+name)
	}
}

func (a *argumentList) port(p *effects.Param) {
	s := a.step
	in := s.side(p.Name)
	v := s.Values[p.Name]
	switch {
	case in != nil && in.signal == effects.Picture:
		a.add(true, p.Name, "read("+s.reads[p.Name].name(in.signal)+")")
	case in != nil:
		a.add(true, p.Name, s.reads[p.Name].name(in.signal))
	case v.Text == none && p.Default.Text == effects.InputTex:
		a.add(true, p.Name, none)
		v = effects.Value{}
	}
	a.setRaw(p.Name, assignment{v, s.Drivers[graph.Whole(p.Name)]})
}

func (a *argumentList) parameter(p *effects.Param) {
	if a.linkedParameter(p) {
		return
	}
	s := a.step
	v := s.Values[p.Name]
	d := s.Drivers[graph.Whole(p.Name)]
	if v.IsSet() && isDefault(p, v) {
		v = effects.Value{}
	}
	if isWeftOnlyDriver(d) {
		a.warnDiffers("another host cannot move %s of %s, and leaves it at rest", p.Name, s.ID)
	}
	drivable := p.Type.Components() == 0 &&
		p.Type != effects.TypeFile && p.Type != effects.TypeString && p.Type != effects.TypeBoolean
	switch {
	case d != nil && drivable && !isWeftOnlyDriver(d):
		text, exact := formatDriver(d, false)
		a.add(true, p.Name, text)
		if !exact || p.Type == effects.TypeMember {
			a.warnDiffers("another host cannot move %s of %s as Weft does", p.Name, s.ID)
		}
		if exact {
			d = nil
		}
	case v.Kind == effects.FileKind:
		text := quoteLine(a.folder.Relative(v.Text))
		if p.Type == effects.TypeFile && !p.File.Added && text[0] != '@' {
			a.add(true, p.Name, text)
			v = effects.Value{}
		}
	case v.IsSet():
		v = a.value(p, v)
	}
	a.setRaw(p.Name, assignment{v, d})
}

// value puts v in the call, or else the nearest value that the call can express. It returns what @set must still
// hold: v if the call is not exact, and otherwise an unset value.
func (a *argumentList) value(p *effects.Param, v effects.Value) effects.Value {
	text, exact := formatValue(p, v)
	if a.weftOnly && p.Type == effects.TypeString && (!exact || strings.ContainsAny(text, "\n\u2028\u2029")) {
		return v
	}
	if text != "" {
		a.add(true, p.Name, text)
	}
	if exact {
		return effects.Value{}
	}
	a.warnDiffers("the language cannot give %s of %s the value %s", p.Name, a.step.ID, formatRaw(v))
	return v
}

// setRaw puts a value and a driver in @set, except that a file goes in @file. Either of the two may be absent.
func (a *argumentList) setRaw(name string, s assignment) {
	if s.value.Kind == effects.FileKind {
		a.file(name, s.value.Text)
		s.value = effects.Value{}
	}
	if s.value.IsSet() {
		a.add(false, name, formatRaw(s.value))
	}
	if s.driver != nil {
		text, _ := formatDriver(s.driver, true)
		a.add(false, name, text)
	}
	if s.value.IsSet() || s.driver != nil && !isWeftOnlyDriver(s.driver) {
		a.noteUnused(name)
	}
}

func (a *argumentList) file(name, path string) {
	args := []string{quoteLine(a.folder.Relative(path))}
	if name != fileParameter {
		args = append(args, quoteLine(name))
	}
	a.files = append(a.files, args)
	if a.step.reachable {
		a.addToSummary(fileSummary, string(a.step.ID))
	}
}

// undeclaredValues adds the values and drivers whose names are not those of parameters. These include the drivers of
// single components. If the effect is missing, they go in the call where possible, for a host that has the effect.
func (a *argumentList) undeclaredValues() {
	s := a.step
	names := slices.Collect(maps.Keys(s.Values))
	for target := range s.Drivers {
		names = append(names, target.String())
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		target := graph.ParseTarget(name)
		if s.def != nil {
			if _, ok := s.def.Param(name); ok {
				continue
			}
			if _, isComponent := target.Lookup(s.def); isComponent && !s.Values[name].IsSet() {
				text, _ := formatDriver(s.Drivers[target], true)
				a.add(false, name, text)
				a.warnDiffers("another host cannot move %s of %s, and leaves it at rest", name, s.ID)
				continue
			}
		}
		v := s.Values[name]
		d := s.Drivers[target]
		if a.isMissing() && s.side(name) == nil {
			if text, exact := formatDriver(d, false); d != nil && exact {
				a.add(true, name, text)
				d = nil
			} else if text := formatRaw(v); d == nil && v.IsSet() && v.Kind != effects.FileKind && text[0] != '@' {
				a.add(true, name, text)
				v = effects.Value{}
			}
		}
		a.setRaw(name, assignment{v, d})
	}
}

func (a *argumentList) isMissing() bool { return a.step.def == nil && a.step.Effect != graph.Relay }

// undeclaredWire adds a side input that does not lead into one of the effect's port parameters.
func (a *argumentList) undeclaredWire(in *input) {
	s := a.step
	text := s.reads[in.port].name(in.signal)
	st := s.statement
	switch in.port {
	case effects.InputGeo:
		if s != st.steps[0] || st.geometry == nil {
			a.warnDiffers("another host gives %s the geometry of its chain, not that of %s", s.ID, in.From)
		} else if st.geometry != st.source {
			return // the statement's read3d already names the geometry
		}
	case effects.SelfTex:
	case effects.MainPort:
		if in.NewChain && !in.Delay {
			text = "read(" + text + ")"
		}
		a.noteUnused(in.port)
	default:
		if a.isMissing() {
			a.add(true, in.port, "read("+text+")")
			return
		}
		a.noteUnused(in.port)
	}
	a.add(false, in.port, text)
}

// selfInput handles a node that reads selfTex. In a program, selfTex is always the last frame of the statement's last
// step. If the document means another picture, selfInput keeps that meaning for Weft, and warns about other hosts.
func (a *argumentList) selfInput() {
	s := a.step
	meant := graph.Wire{From: s.chainEnd, Delay: true}
	in := s.side(effects.SelfTex)
	if in != nil {
		meant = graph.Wire{From: in.From, Delay: in.Delay}
	}
	end := s.statement.last()
	if !s.reachable || meant == (graph.Wire{From: end.ID, Delay: true}) {
		return
	}
	if in == nil {
		a.add(false, effects.SelfTex, none)
	}
	if !s.Bypass {
		const message = "%s feeds back the picture of %s, but in another host that of %s, where its statement ends"
		a.exporter.warnDiffers(s.nodeInfo, message, s.ID, meant.From, end.ID)
	}
}
