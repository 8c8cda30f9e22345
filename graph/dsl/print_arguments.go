package dsl

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
)

// arguments is all that a node holds, as keyword arguments.
type arguments struct {
	*printer
	step  *step
	plain []string   // of its call
	raw   []string   // of @set: what the call cannot say
	files [][]string // of each @file
}

func (p *printer) arguments(s *step) arguments {
	a := arguments{printer: p, step: s}
	if s.def != nil {
		for i := range s.def.Params {
			if param := &s.def.Params[i]; param.IsPort() {
				a.port(param)
			} else {
				a.parameter(param)
			}
		}
	}
	a.strays()
	for _, in := range s.sides {
		if s.port(in.port) == nil {
			a.strayWire(in)
		}
	}
	if s.readsSelf {
		a.self()
	}
	if s.Bypass {
		a.add(s.Effect != graph.Relay, skipKeyword, "true")
	}
	return a
}

// add puts an argument in the call if plain and its key allows, and otherwise in @set.
func (a *arguments) add(plain bool, key, text string) {
	if !isName(key) {
		key, plain = quoteLine(key), false
	}
	if plain {
		a.plain = append(a.plain, key+": "+text)
	} else {
		a.raw = append(a.raw, key+": "+text)
	}
}

// differs is the exporter's, once for a node that runs.
func (a *arguments) differs(format string, args ...any) {
	if !a.step.isRepeat() && !a.step.Bypass {
		a.exporter.differs(a.step.item, format, args...)
	}
}

func (a *arguments) unused(name string) {
	if a.step.live {
		a.remark(valueRemark, string(a.step.ID)+"."+name)
	}
}

func (a *arguments) port(p *effects.Param) {
	s := a.step
	in, v := s.side(p.Name), s.Values[p.Name]
	switch {
	case in != nil && in.signal == effects.Picture:
		a.add(true, p.Name, "read("+s.reads[p.Name].name(in.signal)+")")
	case in != nil:
		a.add(true, p.Name, s.reads[p.Name].name(in.signal))
	case v.Text == none && p.Default.Text == effects.InputTex:
		a.add(true, p.Name, none)
		v = effects.Value{}
	}
	a.setRaw(p.Name, setting{v, s.Drivers[graph.Whole(p.Name)]})
}

func (a *arguments) parameter(p *effects.Param) {
	s := a.step
	v, d := s.Values[p.Name], s.Drivers[graph.Whole(p.Name)]
	if v.IsSet() && isDefault(p, v) {
		v = effects.Value{}
	}
	if isOwnDriver(d) {
		a.differs("another host cannot move %s of %s, and leaves it at rest", p.Name, s.ID)
	}
	switch drivable := p.Type.Components() == 0 && p.Type != effects.TypeFile && p.Type != effects.TypeString && p.Type != effects.TypeBoolean; {
	case d != nil && drivable && !isOwnDriver(d):
		text, exact := formatDriver(d, false)
		if a.add(true, p.Name, text); !exact || p.Type == effects.TypeMember {
			a.differs("another host cannot move %s of %s as Weft does", p.Name, s.ID)
		}
		if exact {
			d = nil
		}
	case v.Kind == effects.FileKind:
		if text := quoteLine(a.folder.Relative(v.Text)); p.Type == effects.TypeFile && !p.File.Added && text[0] != '@' {
			a.add(true, p.Name, text)
			v = effects.Value{}
		}
	case v.IsSet():
		v = a.value(p, v)
	}
	a.setRaw(p.Name, setting{v, d})
}

// value puts v in the call, as nearly as it can. It returns v if that is not exact.
func (a *arguments) value(p *effects.Param, v effects.Value) effects.Value {
	text, exact := formatValue(p, v)
	if a.hidden && p.Type == effects.TypeString && (!exact || strings.ContainsAny(text, "\n\u2028\u2029")) {
		return v
	}
	if text != "" {
		a.add(true, p.Name, text)
	}
	if exact {
		return effects.Value{}
	}
	a.differs("the language cannot give %s of %s the value %s", p.Name, a.step.ID, formatRaw(v))
	return v
}

func (a *arguments) setRaw(name string, s setting) {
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
	if s.value.IsSet() || s.driver != nil && !isOwnDriver(s.driver) {
		a.unused(name)
	}
}

func (a *arguments) file(name, path string) {
	args := []string{quoteLine(a.folder.Relative(path))}
	if name != fileParameter {
		args = append(args, quoteLine(name))
	}
	if a.files = append(a.files, args); a.step.live {
		a.remark(fileRemark, string(a.step.ID))
	}
}

// strays adds the drivers of components, and the values and drivers that are for no parameter. Those of a missing effect go in the
// call, for a host that has it.
func (a *arguments) strays() {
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
				a.differs("another host cannot move %s of %s, and leaves it at rest", name, s.ID)
				continue
			}
		}
		v, d := s.Values[name], s.Drivers[target]
		if a.isMissing() && s.side(name) == nil {
			if text, exact := formatDriver(d, false); d != nil && exact {
				a.add(true, name, text)
				d = nil
			} else if text := formatRaw(v); d == nil && v.IsSet() && v.Kind != effects.FileKind && text[0] != '@' {
				a.add(true, name, text)
				v = effects.Value{}
			}
		}
		a.setRaw(name, setting{v, d})
	}
}

func (a *arguments) isMissing() bool { return a.step.def == nil && a.step.Effect != graph.Relay }

// strayWire adds a wire into something other than a port.
func (a *arguments) strayWire(in *input) {
	s := a.step
	text := s.reads[in.port].name(in.signal)
	switch st := s.statement; in.port {
	case effects.InputGeo:
		if s != st.steps[0] || st.geometry == nil {
			a.differs("another host gives %s the geometry of its chain, not that of %s", s.ID, in.From)
		} else if st.geometry != st.source {
			return // read3d says it
		}
	case effects.SelfTex:
	case effects.MainPort:
		if in.NewChain && !in.Delay {
			text = "read(" + text + ")"
		}
		a.unused(in.port)
	default:
		if a.isMissing() {
			a.add(true, in.port, "read("+text+")")
			return
		}
		a.unused(in.port)
	}
	a.add(false, in.port, text)
}

// self deals with selfTex, which in a program is always the last frame of the statement's end.
func (a *arguments) self() {
	s := a.step
	meant := graph.Wire{From: s.end, Delay: true}
	in := s.side(effects.SelfTex)
	if in != nil {
		meant = graph.Wire{From: in.From, Delay: in.Delay}
	}
	end := s.statement.last()
	if !s.live || meant == (graph.Wire{From: end.ID, Delay: true}) {
		return
	}
	if in == nil {
		a.add(false, effects.SelfTex, none)
	}
	if !s.Bypass {
		a.exporter.differs(s.item, "%s feeds back the picture of %s, but in another host that of %s, where its statement ends", s.ID, meant.From, end.ID)
	}
}
