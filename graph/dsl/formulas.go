package dsl

import (
	"math"
	"slices"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/expr"
	"github.com/weft/weft/internal/nilmap"
)

// idAnnotation takes (id), and follows a step. It gives the node that ID instead of one that counts the steps, so that
// formulas go on naming the right node when the program is reordered.
const idAnnotation = "@id"

// drawsNothing reports whether an effect, which may be nil, only holds values. A statement that ends in it needs
// no write.
func drawsNothing(def *effects.Definition) bool {
	return valuenode.Is(def) || def != nil && def.ID == graph.ControlsEffect
}

// nodeID reads an idAnnotation.
func (im *importer) nodeID(n *pendingNode, a *call) {
	n.wantedID = graph.NodeID(im.stringArgument(im.bindLenient(a, "id")["id"]))
}

// addNamedNodes adds the nodes whose IDs the program gives. It must run before any other node gets an ID.
func (l *linker) addNamedNodes() {
	taken := map[graph.NodeID]bool{}
	for _, written := range l.pending {
		n := written.original()
		id := written.wantedID
		if n.Effect == graph.ControlsEffect {
			id = graph.ControlsID
		}
		switch {
		case id == "" || n.ID != "":
		case taken[id] || n.Effect != graph.ControlsEffect && l.doc.Nodes[id] != nil:
			l.warnf(n.at, codeAnnotation, "formulas read the earlier one", "another node already has the ID %q", id)
		default:
			taken[id] = true
			n.ID = id
			l.addNode(n)
		}
	}
}

// resolveFormulas makes each formula name its nodes by their IDs.
func (l *linker) resolveFormulas() {
	const maxSearches = 1000 // Each name that is not an ID takes a search through all the nodes.
	searches := 0
	for _, n := range l.pending {
		for _, target := range n.Targets() {
			formula, ok := n.Drivers[target].(expr.Formula)
			if ok && searches < maxSearches && namesMissingNode(l.doc, formula) {
				n.Drivers[target] = l.doc.WithIDs(formula)
				searches++
			}
		}
	}
}

func namesMissingNode(doc *graph.Document, driver expr.Expr) bool {
	for _, r := range expr.References(driver) {
		if doc.Nodes[graph.NodeID(r.Node)] == nil {
			return true
		}
	}
	return false
}

// analyseFormulas finds the nodes that must keep their IDs, and the values that other hosts get in place of formulas.
func (ex *exporter) analyseFormulas() {
	dangles := false
	for _, n := range ex.nodes {
		for _, id := range n.LinkSources() {
			if source := ex.byID[id]; source != nil {
				source.keepsID = true
			} else {
				dangles = true
			}
		}
	}
	// A name that leads nowhere, as in copied nodes, must not come to mean a node that is numbered anew.
	for _, n := range ex.nodes {
		n.keepsID = (n.keepsID || dangles) && n.Effect != graph.ControlsEffect
	}
	if ex.doc.Within == "" {
		ex.findRestValues()
	}
}

func (ex *exporter) findRestValues() {
	sampler := ex.doc.Sampler(ex.cat)
	for _, n := range ex.nodes {
		for target, driver := range n.Drivers {
			if n.reachable && expr.NeedsBuilder(driver) {
				nilmap.Put(&n.moves, target.Param, sampler.Reads(n.ID, target.Param) != 0)
			}
		}
	}
	// The values are asked for only now, so that the sampler makes one program for all of them.
	for _, n := range ex.nodes {
		for name := range n.moves {
			nilmap.Put(&n.rest, name, withoutRoundingError(sampler.Value(n.ID, name, 0)))
		}
	}
}

// withoutRoundingError rounds the numbers of a value to more digits than a shader has, so that they print briefly.
func withoutRoundingError(v effects.Value) effects.Value {
	round := func(n float64) float64 { return math.Round(n*1e12) / 1e12 }
	v.Num = round(v.Num)
	v.Vec = slices.Clone(v.Vec)
	for i, n := range v.Vec {
		v.Vec[i] = round(n)
	}
	return v
}

// nodeID prints the idAnnotation of a node that needs one.
func (p *printer) nodeID(s *step) {
	if s.keepsID {
		p.annotate(idAnnotation, quoteLine(string(s.ID)))
	}
}

// linkedParameter adds a parameter that a formula or a curve drives. The call gets its value at time 0, which is what
// other hosts draw, and @set gets the node's own value and the driver. It reports false for any other parameter.
func (a *argumentList) linkedParameter(p *effects.Param) bool {
	s := a.step
	rest := s.rest[p.Name]
	if !rest.IsSet() || p.Type == effects.TypeFile {
		return false
	}
	own := s.Value(p)
	if p.Type == effects.TypeColor && len(own.Vec) == 3 && rest.Vec[3] == 1 {
		rest = effects.Vector(rest.Vec[:3]...)
	}
	exact := true
	if !isDefault(p, rest) {
		exact = !a.value(p, rest).IsSet()
	}
	if !exact || !rest.Equal(own) {
		a.add(false, p.Name, formatRaw(own))
	}
	if driver := s.Drivers[graph.Whole(p.Name)]; driver != nil {
		text, _ := formatDriver(driver, true)
		a.add(false, p.Name, text)
		if s.moves[p.Name] {
			a.warnDiffers("another host cannot move %s of %s, and leaves it as it is at the start", p.Name, s.ID)
		}
	}
	return true
}
