package flat

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
)

// A Switch becomes several flat nodes. Two pick the input that a transition leaves and the one that it enters. A copy
// of the mixer that is wired to the Switch combines those two. If the Switch restarts its inputs, each of them also
// passes through a node that sets its clock. The Switch's own node comes last, and reads all the others.

// SwitchPart says what a node does for a Switch.
type SwitchPart uint8

// The parts of a Switch.
const (
	NoPart    SwitchPart = iota
	ClockPart            // It is an identity node that sets the clock of one input.
	PickPart             // It has the Switch's effect and inputs, and gives one side of the transition.
)

// The inputs on which a Switch reads the two sides of its transition.
const (
	LeavingPort  = "_leaving"
	EnteringPort = "_entering"
)

// lowerSwitch adds the nodes that come before a Switch, and wires it to them. n must have its inputs.
func (l *lowerer) lowerSwitch(n *Node, source *graph.Node) {
	transition, hasMixer := n.Input(effects.SwitchTransition)
	n.Inputs = slices.DeleteFunc(n.Inputs, func(in Input) bool { return in.Name == effects.SwitchTransition })
	if n.Values[effects.SwitchRestart].Num != 0 {
		l.addClocks(n)
	}
	var sides []Input
	for _, port := range []string{LeavingPort, EnteringPort} {
		pick := n.part(PickPart, port)
		pick.Def = n.Def
		pick.Resolution = n.Resolution
		pick.Inputs = slices.Clone(n.Inputs)
		if main := pick.inputIndex(effects.MainPort); main >= 0 {
			pick.Inputs[main].Continues = false
		}
		l.nodes = append(l.nodes, pick)
		sides = append(sides, Input{Name: port, From: Outlet{pick.Path, PicturePort}})
	}
	n.Inputs = append(n.Inputs, sides...)
	if hasMixer && !transition.Delay {
		l.addMixer(n, source, sides[0].From.Node, sides[1].From.Node)
	}
	sortInputs(n.Inputs)
}

// part returns a new identity node that works for the Switch n.
func (n *Node) part(part SwitchPart, name string) Node {
	return Node{
		Path: n.Path + copyMark + Path(name), Effect: n.Effect, Span: n.Span, Optional: n.Optional,
		Size: n.Size, Timebase: n.Timebase, Part: part,
	}
}

// addClocks leads each undelayed input of a Switch through a node that sets its clock.
func (l *lowerer) addClocks(n *Node) {
	for i := range n.Inputs {
		in := &n.Inputs[i]
		number, ok := effects.SwitchInputOf(in.Name)
		if !ok || in.Delay {
			continue
		}
		clock := n.part(ClockPart, "clock"+strconv.Itoa(number))
		from := Outlet{in.From.Node, ChainPort}
		clock.Inputs = []Input{{Name: effects.MainPort, From: from, Continues: in.Continues, Volume: in.Volume}}
		l.nodes = append(l.nodes, clock)
		in.From.Node = clock.Path
	}
}

// addMixer adds a copy of the mixer that is wired to a Switch, with the two sides of the transition as its pictures.
func (l *lowerer) addMixer(n *Node, source *graph.Node, leaving, entering Path) {
	wired := l.doc.Nodes[source.Inputs[effects.SwitchTransition].From]
	i := slices.IndexFunc(l.nodes, func(other Node) bool { return other.Path == PathOf(wired.ID) })
	if i < 0 || l.nodes[i].Def == nil {
		return // A mixer that is bypassed or missing leaves the plain fade.
	}
	mixer := l.nodes[i]
	port := secondPicture(mixer.Def)
	if port == "" || mixer.Effect == effects.SwitchID || mixer.Retimes() || !isBeside(wired, source) {
		const message = "%s fades, because %s cannot be its transition"
		fault := diag.Warningf(n.Span, "transition", message, n.Path, mixer.Path)
		n.Faults = append(slices.Clip(n.Faults), fault.WithHint("wire in one effect that mixes two pictures"))
		return
	}
	mixer.Path += copyMark + n.Path
	mixer.Optional = n.Optional
	mixer.Resolution = n.Resolution
	mixer.Active = graph.Interval{}
	mixer.Faults = nil
	isReplaced := func(in Input) bool { return in.Name == effects.MainPort || in.Name == port }
	mixer.Inputs = append(slices.DeleteFunc(slices.Clone(mixer.Inputs), isReplaced),
		Input{Name: effects.MainPort, From: Outlet{leaving, ChainPort}},
		Input{Name: port, From: Outlet{entering, PicturePort}},
	)
	sortInputs(mixer.Inputs)
	l.nodes = append(l.nodes, mixer)
	n.Inputs = append(n.Inputs, Input{Name: effects.SwitchTransition, From: Outlet{mixer.Path, PicturePort}})
}

// isBeside reports whether a node lies in the graph of another, or in one around that. Otherwise it is only the last
// node of a component.
func isBeside(n, other *graph.Node) bool {
	return n.Scope == "" || strings.HasPrefix(string(other.ID), string(n.Scope)+graph.PathSeparator)
}

// secondPicture returns the first port of an effect that mixes two pictures, or "" if the effect is no such mixer.
func secondPicture(def *effects.Definition) string {
	ports := def.Ports()
	if def.IsStarter() || len(ports) < 2 || ports[0].Signal != effects.Picture || ports[1].Signal != effects.Picture {
		return ""
	}
	return ports[1].Name
}

func sortInputs(inputs []Input) {
	slices.SortFunc(inputs, func(a, b Input) int { return strings.Compare(a.Name, b.Name) })
}
