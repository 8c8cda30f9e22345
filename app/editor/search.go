package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/library"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/browser"
	"github.com/weft/weft/ui/canvas"
	"github.com/weft/weft/ui/widget"
)

// These are the nodes that try an effect. They cannot clash, as no ID that the editor gives has a space.
const (
	trialNode   graph.NodeID = "on trial"        // the one that the viewer shows
	trialSource graph.NodeID = "source on trial" // a source that trialNode joins to a chain
)

// effectSearch adds nodes. It owns the search for an effect, and tries the effect under the pointer in the viewer.
type effectSearch struct {
	c      *widget.Context
	state  *ui.State
	scope  *scope
	canvas *canvas.Canvas

	browser browser.Browser
	picks   pickStore
	index   *library.Index
	indexed *effects.Catalog // that index was made from
	place   ui.Place         // that the search was opened for
	trial   trial
	unwired graph.NodeID    // the node that the viewer shows only because the output does not; "" for none
	checked *graph.Document // in which that was last found to be so
}

// trial is a copy of the project with one more node, which only the viewer shows.
type trial struct {
	effect *effects.Definition
	base   *graph.Document // the graph that was open
	doc    *graph.Document // nil if the effect cannot go there
}

func (s *effectSearch) isOpen() bool { return s.browser.IsOpen() }

// open offers the effects that can be wired as the place says.
func (s *effectSearch) open(place ui.Place) {
	st := s.state
	s.place = place
	hint := "Add an effect"
	from, to := st.Doc.Nodes[place.From], st.Doc.Nodes[place.To.Node]
	switch {
	case from != nil && to != nil:
		hint = "Insert between " + st.Title(from) + " and " + st.Title(to)
	case from != nil:
		hint = "Add after " + st.Title(from)
	case to != nil:
		hint = "Add before " + st.Title(to)
	case place.Value.Node != "":
		hint = "Add a node for " + st.Title(st.Doc.Nodes[place.Value.Node]) + " to drive"
	}
	if s.indexed != st.Catalog {
		s.index = library.NewIndex(st.Catalog)
		s.indexed = st.Catalog
	}
	misfits := s.misfits(place)
	isMisfit := func(def *effects.Definition) bool { return misfits[def] }
	s.browser.Open(browser.Offer{
		Prompt: hint,
		Search: func(query string) []*effects.Definition {
			return preferTakers(slices.DeleteFunc(s.index.Search(query), isMisfit), query, s.signalFrom(place))
		},
		Misfit: func(query string) *effects.Definition {
			found := s.index.Search(query)
			if i := slices.IndexFunc(found, isMisfit); i >= 0 {
				return found[i]
			}
			return nil
		},
		Joiner:          func(def *effects.Definition) *effects.Definition { return joinerOf(st, def, place) },
		InProject:       func(def *effects.Definition) bool { return st.Project.OwnsComponent(def.ID) || isPort(def) },
		Picks:           s.picks.current,
		ToggleFavourite: s.picks.toggleFavourite,
	})
}

// signalFrom returns the signal that a new node at a place would be given.
func (s *effectSearch) signalFrom(place ui.Place) effects.Signal {
	if n := s.state.Doc.Nodes[place.From]; n != nil {
		if def, ok := s.state.Catalog.Lookup(n.Effect); ok {
			for _, port := range def.Outputs() {
				if port.Name == place.Output {
					return port.Signal
				}
			}
		}
	}
	return effects.Picture
}

// preferTakers moves to the front the effects that take a signal and have the query in their names. Any node also gives
// a picture, so without this "copies" after a 3D scene would find the flat Copies before Copies 3D.
func preferTakers(found []*effects.Definition, query string, signal effects.Signal) []*effects.Definition {
	if signal == effects.Picture {
		return found
	}
	query = strings.ToLower(strings.TrimSpace(query))
	var takers, others []*effects.Definition
	for _, def := range found {
		ports := def.Ports()
		takes := len(ports) > 0 && ports[0].Signal == signal || len(ports) == 0 && def.Gives() == signal
		if takes && strings.Contains(strings.ToLower(def.Name), query) {
			takers = append(takers, def)
		} else {
			others = append(others, def)
		}
	}
	return append(takers, others...)
}

func isPort(def *effects.Definition) bool { return def.ID == graph.Input || def.ID == graph.Output }

// misfits returns the effects that cannot be wired as the place says. To try an effect costs a copy of the document,
// so it tries only one of those that take and give the same signals.
func (s *effectSearch) misfits(place ui.Place) map[*effects.Definition]bool {
	misfits := map[*effects.Definition]bool{}
	fits := map[string]bool{}
	for _, def := range s.index.Search("") {
		wiring := graph.WiringKey(def) + def.Gives().String()
		if _, tried := fits[wiring]; !tried {
			fits[wiring] = newAddition(s.state, def, place).fits()
		}
		misfits[def] = !fits[wiring] || s.containsOpenGraph(def)
	}
	return misfits
}

// containsOpenGraph reports whether an effect is the open component, or uses it at any depth.
func (s *effectSearch) containsOpenGraph(def *effects.Definition) bool {
	st := s.state
	if len(st.Scope) == 0 {
		return false
	}
	body, isComponent := st.Project.Open(st.Catalog, def.ID)
	return def.ID == st.Doc.Within || isComponent && slices.Contains(body.UsedComponents(st.Catalog), st.Doc.Within)
}

// openAfterSelection searches for an effect to follow the selected node.
func (s *effectSearch) openAfterSelection() {
	s.open(s.canvas.After(s.state, s.state.Selection.Active()))
}

// layout draws the search if it is open, and adds the effect that is picked.
func (s *effectSearch) layout() {
	if def := s.browser.Layout(s.c, s.state); def != nil {
		s.add(def, s.place)
		s.picks.noteUse(def.ID)
		if added, _ := s.state.Active(); added != nil && added.Effect == def.ID && s.place.Value.Node != "" {
			s.state.Do(ui.OfferLink{From: s.place.Value, To: added.ID, Screen: s.place.Screen})
		}
	}
}

// add adds a node at a place and selects it. The edits in more are part of the same undo step.
func (s *effectSearch) add(def *effects.Definition, place ui.Place, more ...graph.Edit) {
	st := s.state
	unwired := place.From == "" && place.To.Node == ""
	if unwired {
		place.Pos = s.canvas.FreePlace(st, place.Pos)
	}
	a := newAddition(st, def, place)
	edits := append([]graph.Edit{graph.SetResolution{Node: a.id, Resolution: graph.ResolutionForNew(def)}}, more...)
	if place.From != "" && a.inserted != a.id {
		pos := s.canvas.SidePlace(st, place.From, a.inserted == "")
		edits = append(edits, graph.MoveNodes{To: map[graph.NodeID]graph.Point{a.id: pos}})
	}
	if !s.scope.edit(a.edit(edits...)) {
		return
	}
	st.Do(ui.Reveal{Node: a.id})
	if unwired && def.IsStarter() && givesSignal(def) && !isPort(def) {
		s.viewUnwired()
	}
}

// viewUnwired puts the selected node in the viewer, for as long as followSelection keeps it there.
func (s *effectSearch) viewUnwired() {
	if st := s.state; st.Selection.Active() != st.Doc.Output {
		st.Viewed = st.Selection.Active()
		s.unwired = st.Viewed
	}
}

// addWhereSeen adds a node so that its picture shows. It goes after the selected node or the output if it fits there.
// Otherwise it goes under the graph, and into the viewer.
func (s *effectSearch) addWhereSeen(def *effects.Definition, more ...graph.Edit) {
	st := s.state
	place := s.canvas.Place()
	if from := cmp.Or(st.Selection.Active(), st.Doc.Output); from != "" {
		place = s.canvas.After(st, from)
		if def.IsStarter() || !newAddition(st, def, place).fits() {
			place = ui.Place{Pos: belowAll(st.Doc)}
		}
	}
	s.add(def, place, more...)
	if place.From == "" {
		s.viewUnwired()
	}
}

// followSelection keeps the selected node's controls in effect after viewUnwired has put a node in the viewer. The
// viewer follows the selection among the nodes that the output does not need, and then goes back to the output.
func (s *effectSearch) followSelection() {
	st := s.state
	if s.unwired == "" || s.unwired != st.Viewed { // The user has chosen what the viewer shows.
		s.unwired = ""
		return
	}
	active := st.Selection.Active()
	if active == s.unwired && s.checked == st.Doc {
		return
	}
	s.checked = st.Doc
	if _, def := st.Active(); def == nil || !givesSignal(def) || st.Doc.Feeds(active, "") {
		active = ""
	}
	s.c.Dirty = s.c.Dirty || active != st.Viewed
	s.unwired = active
	st.Viewed = active
}

// belowAll returns a free place under the leftmost column of a document that has nodes.
func belowAll(doc *graph.Document) graph.Point {
	const rowPitch = 200
	var xs, ys []float32
	for _, n := range doc.Nodes {
		xs = append(xs, n.Pos.X)
		ys = append(ys, n.Pos.Y)
	}
	return graph.Point{X: slices.Min(xs), Y: slices.Max(ys) + rowPitch}
}

// updateTrial tries the effect that the search is on. Its input is the node that the search was opened from, or else
// the selected node.
func (s *effectSearch) updateTrial() {
	st := s.state
	def := s.browser.Highlighted()
	if def == s.trial.effect && (def == nil || s.trial.base == st.Doc) {
		return
	}
	s.trial = trial{effect: def, base: st.Doc}
	st.Trial = nil
	s.c.Dirty = true
	if def == nil || !givesSignal(def) || isPort(def) {
		return
	}
	var edits []graph.Edit
	add := func(id graph.NodeID, def *effects.Definition) {
		edits = append(edits, graph.AddNode{ID: id, Effect: def.ID}, graph.SetOutput{Node: st.Doc.Output})
		edits = append(edits, initialValues(id, def)...)
	}
	joiner := joinerOf(st, def, s.place)
	shown := cmp.Or(joiner, def)
	add(trialNode, shown)
	if joiner != nil {
		add(trialSource, def)
		port := freePort(&graph.Node{Effect: joiner.ID}, joiner)
		wire := graph.Wire{From: trialSource}
		edits = append(edits, graph.Connect{Catalog: st.Catalog, To: trialNode, Port: port, Wire: wire})
	}
	if !shown.IsStarter() {
		wire := graph.Wire{From: cmp.Or(s.place.From, st.Selection.Active(), st.Viewed, st.Doc.Output)}
		wire.Port = s.place.Output
		edits = append(edits, graph.Connect{Catalog: st.Catalog, To: trialNode, Port: effects.MainPort, Wire: wire})
	}
	if doc, err := s.scope.inProject(graph.Batch{Edits: edits}).Apply(st.Project); err == nil {
		s.trial.doc = doc
		st.Trial = def
	}
}

// trialDocument returns the document that the player should draw while an effect is being tried, or nil.
func (s *effectSearch) trialDocument() *graph.Document {
	if s.trial.base != s.state.Doc {
		return nil
	}
	return s.trial.doc
}
