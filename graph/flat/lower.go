package flat

import (
	"errors"
	"image"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/chain"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/nilmap"
)

// CycleCode is the code of the diagnostic for a loop of wires with no delay.
const CycleCode = "cycle"

// Options adjust what is lowered.
type Options struct {
	// Watch names nodes, beside the output, whose signals may be looked at. Here and in Disabled, a node inside
	// a component has its ID from graph.PathID.
	Watch []graph.NodeID
	// Disabled names nodes that have failed. Each is bypassed, or else reads a placeholder if its file is at fault.
	Disabled map[graph.NodeID]bool
	// ShaderSwitches leaves a Switch to the shader of its effect, if that can do all that the Switch needs. Every input
	// is then drawn in every frame, but no pass depends on the host.
	ShaderSwitches bool
}

// Lower returns the flat graph of what a document's output and its watched nodes need. It modifies no argument.
// It fails only for a fault of the whole graph, such as a loop of wires with no delay or a component that contains
// itself. The faults of single nodes are in their Faults.
func Lower(source *graph.Document, cat *effects.Catalog, opts Options) (*Graph, diag.List) {
	cat = source.Catalog(cat)
	doc, err := source.Expand(cat)
	if err != nil {
		return nil, diag.List{graph.DiagnosticOf(err)}
	}
	roots := append([]graph.NodeID{doc.Output}, opts.Watch...)
	order, err := doc.Order(roots...)
	if cycle, ok := errors.AsType[*graph.CycleError](err); ok {
		d := diag.Errorf(doc.Nodes[cycle.Node].Span, CycleCode, "%v", cycle)
		d.Node = string(cycle.Node)
		return nil, diag.List{d}
	}
	needed := order
	if len(opts.Watch) > 0 {
		needed, _ = doc.Order(doc.Output) // A part of a graph with no cycle has none either.
	}

	l := lowerer{
		doc:      doc,
		cat:      cat,
		opts:     opts,
		size:     image.Pt(doc.Width, doc.Height),
		timebase: Timebase{Loop: doc.Loop, Tempo: doc.Timeline.Tempo},
		nodes:    make([]Node, 0, len(order)),
	}
	l.lowerAll(saveTextures(doc, cat, needed), false)
	l.lowerAll(order[len(needed):], true)

	g := &Graph{
		Outputs: []Output{{From: Outlet{l.resultOf(doc.Output), PicturePort}, Size: l.size, Timebase: l.timebase}},
		Tone:    doc.Tone,
		Fonts:   doc.Fonts,
		Visited: make([]graph.NodeID, len(order)),
	}
	for _, id := range opts.Watch {
		g.Watched = append(g.Watched, l.resultOf(id))
	}
	for i, n := range order {
		g.Visited[i] = n.ID
	}
	g.Nodes = skipIdentities(l.nodes, roots)
	g.Omitted = omitted(doc, g.Nodes)
	if faults := retime(g); faults != nil {
		return nil, faults
	}
	return g, nil
}

// lowerer holds the state of one call to Lower.
type lowerer struct {
	doc      *graph.Document
	cat      *effects.Catalog
	opts     Options
	size     image.Point
	timebase Timebase
	nodes    []Node
	seenUses map[graph.NodeID]bool // the uses of components whose faults have been reported
}

// lowerAll lowers either the nodes that the output needs or the optional ones. The chains of the two groups end
// apart, so that watching a node never changes the output.
func (l *lowerer) lowerAll(order []*graph.Node, optional bool) {
	var ends map[graph.NodeID]graph.NodeID
	for _, source := range order {
		n := Node{
			Path:       PathOf(source.ID),
			Effect:     source.Effect,
			Span:       source.Span,
			Optional:   optional,
			Size:       l.size,
			Timebase:   l.timebase,
			Active:     source.Active,
			Resolution: source.Resolution,
			Params:     ParamsOf(source),
		}
		l.chooseEffect(&n, source)
		l.addFaultsOfUses(&n, source)
		for name, wire := range source.Inputs {
			if input, ok := l.input(&n, name, wire); ok && (name != effects.MaskPort || !n.Def.TakesMask()) {
				n.Inputs = append(n.Inputs, input)
			}
		}
		if _, wired := n.Input(effects.SelfTex); !wired && chain.SignatureOf(n.Def).ReadsSelf {
			if ends == nil {
				ends = graph.ChainEnds(order)
			}
			end := Outlet{l.resultOf(ends[source.ID]), PicturePort}
			n.Inputs = append(n.Inputs, Input{Name: effects.SelfTex, From: end, Delay: true})
		}
		sortInputs(n.Inputs)
		if n.Def != nil && n.Effect == effects.SwitchID && (!l.opts.ShaderSwitches || source.LaunchesClips()) {
			l.lowerSwitch(&n, source)
		}
		l.nodes = append(l.nodes, n)
		if l.isMasked(source) {
			l.nodes = append(l.nodes, l.maskAfter(&n, source))
		}
	}
}

// chooseEffect gives n its definition, unless it is to be an identity node.
func (l *lowerer) chooseEffect(n *Node, source *graph.Node) {
	def, known := l.cat.Lookup(source.Effect)
	disabled := l.opts.Disabled[source.ID]
	if source.Bypass || source.Effect == graph.Relay || disabled && (!known || !failsOnlyInReading(def)) {
		return
	}
	if known && def.Interface != nil {
		n.Def = valuenode.Analysis(def.ID) // Any other only holds values, or stands for a port.
		return
	}
	n.Faults = l.cat.Faults(source.Effect)
	if !known {
		if n.Faults == nil {
			const message = "%s needs the effect %s, which no library has"
			d := diag.Errorf(n.Span, "missing-effect", message, n.Path, n.Effect)
			n.Faults.Add(d.WithHint("add its folder with --library"))
		}
		return
	}
	isUnwired := n.Optional && l.doc.Nodes[source.Inputs[effects.MainPort].From] == nil
	if isUnwired && chain.SignatureOf(def).Main != effects.Picture {
		return // With no volume, particles or mesh to work on, there is nothing worth watching.
	}
	n.Def = def
	n.Placeholder = disabled
}

// addFaultsOfUses gives the first node inside a use the faults of the component's file. A use has no node of its own
// in the flat graph, unless it is watched.
func (l *lowerer) addFaultsOfUses(n *Node, source *graph.Node) {
	for id := source.Scope; id != "" && !l.seenUses[id]; id = l.doc.Nodes[id].Scope {
		nilmap.Put(&l.seenUses, id, true)
		if faults := l.cat.Faults(l.doc.Nodes[id].Effect); faults != nil {
			n.Faults = slices.Concat(n.Faults, faults)
		}
	}
}

// failsOnlyInReading reports whether an effect is a built-in that reads a file or a camera. Reading is the only way
// in which such an effect can fail, so after a failure it can still run on a placeholder.
func failsOnlyInReading(def *effects.Definition) bool {
	isFile := func(p effects.Param) bool { return p.Type == effects.TypeFile }
	return def.Builtin && (def.IsLive() || slices.ContainsFunc(def.Params, isFile))
}

// input lowers the wire on one of n's inputs. It reports false if the source does not exist, or n has no such input.
func (l *lowerer) input(n *Node, name string, wire graph.Wire) (Input, bool) {
	source := l.doc.Nodes[wire.From]
	if source == nil {
		return Input{}, false
	}
	input := Input{Name: name, From: Outlet{Node: l.resultOf(wire.From)}, Delay: wire.Delay}
	param, isPort := portParam(n.Def, name)
	switch {
	case name == effects.MainPort:
		input.From.Port = ChainPort
		input.Continues = wire.Continues()
		if !input.Continues {
			input.Volume = l.surfaceFit(n.Effect, source.Effect)
		}
	case isPort && param.Type == effects.TypeScene3D:
		input.From.Port = ChainPort
	case isPort:
		input.From.Port = SignalPorts[param.Signal()]
		// A port whose default is a surface, such as vol0, was written for volumes of that size.
		input.Volume = KeepSize
		if strings.HasPrefix(param.Default.Text, "vol") {
			input.Volume = l.surfaceFit(n.Effect, source.Effect)
		}
	case name == effects.InputGeo:
		input.From.Port = GeometryPort
	case name == effects.SelfTex && n.Def != nil:
		input.From.Port = PicturePort
	default:
		return Input{}, false
	}
	return input, true
}

// portParam returns the parameter of that name if it takes a wire. The definition may be nil.
func portParam(def *effects.Definition, name string) (*effects.Param, bool) {
	if def == nil || name == effects.MainPort {
		return nil, false
	}
	p, ok := def.Param(name)
	return p, ok && p.IsPort()
}

// surfaceFit says how a volume is brought to the size of a surface on a wire between two effects. It is stretched
// only if Noisemaker could run both, so that such a program keeps its picture.
func (l *lowerer) surfaceFit(ends ...effects.ID) VolumeFit {
	for _, id := range ends {
		if def, ok := l.cat.Lookup(id); ok && def.Builtin {
			return Resample
		}
	}
	return Stretch
}

// skipIdentities connects each chain past the identity nodes in its middle, and returns the nodes that remain.
// Such a node stays if it is one of roots, or if another chain reads it, because a delay keeps its state there.
func skipIdentities(nodes []Node, roots []graph.NodeID) []*Node {
	skipTo := map[Path]Outlet{}
	for i := range nodes {
		n := &nodes[i]
		index := n.inputIndex(effects.MainPort)
		if index < 0 || !n.Inputs[index].Continues {
			continue
		}
		main := &n.Inputs[index]
		if source, ok := skipTo[main.From.Node]; ok {
			main.From = source
		}
		if n.Def == nil && n.Part == NoPart && n.Faults == nil && len(n.Inputs) == 1 {
			skipTo[n.Path] = main.From
		}
	}
	if len(skipTo) > 0 {
		for _, id := range roots {
			delete(skipTo, PathOf(id))
		}
		for i := range nodes {
			for _, input := range nodes[i].Inputs {
				delete(skipTo, input.From.Node)
			}
		}
	}
	remaining := make([]*Node, 0, len(nodes))
	for i := range nodes {
		if _, skipped := skipTo[nodes[i].Path]; !skipped {
			remaining = append(remaining, &nodes[i])
		}
	}
	return remaining
}

// omitted lists, in order, the nodes of a document that are not among nodes.
func omitted(doc *graph.Document, nodes []*Node) (paths []Path) {
	isExtra := func(n *Node) bool { return n.Path != n.Path.Original() }
	if len(nodes) == len(doc.Nodes) && !slices.ContainsFunc(nodes, isExtra) {
		return nil
	}
	present := make(map[Path]bool, len(nodes))
	for _, n := range nodes {
		present[n.Path] = true
	}
	for id := range doc.Nodes {
		if path := PathOf(id); !present[path] {
			paths = append(paths, path)
		}
	}
	slices.Sort(paths)
	return paths
}
