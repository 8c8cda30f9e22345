package editor

import (
	"slices"
	"strings"

	"github.com/weft/weft/app/editor/session"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/runtime/player"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/canvas"
)

// scope decides which graph the panes show: the project's own, or the body of one use of a component.
// The panes name nodes by their IDs in that graph. The session and the player always have the whole project, in which
// an inner node is named by its path. scope translates between the two.
type scope struct {
	state   *ui.State
	session *session.Session
	canvas  *canvas.Canvas

	outer     []outerGraph     // one for each use in State.Scope
	libraries *effects.Catalog // over which State.Catalog lays the effects of the open graph
}

// outerGraph is what the editor showed when a component was entered.
type outerGraph struct {
	view   canvas.View
	viewed graph.NodeID // the path of the node that stays in the viewer; "" for the project's output
}

// reset goes to the top level of a project that has just been opened.
func (s *scope) reset() {
	s.outer = nil
	s.state.Scope = nil
	s.update()
}

// update brings the state up to date with the session. It leaves any component whose use has gone.
func (s *scope) update() {
	st := s.state
	st.Project = s.session.Doc()
	if libraries := s.session.Libraries.Catalog(); libraries != s.libraries {
		s.libraries = libraries
		st.Catalog = libraries
	}
	depth := len(st.Scope)
	for ; depth > 0; depth-- {
		if _, ok := st.Project.ComponentAt(st.Catalog, st.Scope[:depth]); ok {
			break
		}
	}
	s.leaveTo(depth)
	s.open()
}

// open shows the graph that State.Scope leads to, and drops whatever refers to a part of it that has gone.
func (s *scope) open() {
	st := s.state
	st.Doc = st.Project
	if id, ok := st.Project.ComponentAt(st.Catalog, st.Scope); ok {
		st.Doc, _ = st.Project.Open(st.Catalog, id)
	}
	st.Catalog = st.Doc.Catalog(st.Catalog)
	st.Selection = ui.NewSelection(st.Doc, st.Selection.IDs())
	if st.Doc.Nodes[st.Viewed] == nil {
		st.Viewed = ""
	}
	if st.Doc.Nodes[st.Compared] == nil {
		st.Compared = ""
	}
	if _, ok := st.Doc.Notes[st.Note]; !ok {
		st.Note = ""
	}
	s.canvas.Cancel()
}

// enter opens the body of a use that is in the open graph. The viewer goes on showing what it showed, unless that does
// not depend on the use. Then it shows the use.
func (s *scope) enter(use graph.NodeID) {
	st := s.state
	viewed := s.viewed(st.Viewed)
	if !st.Doc.Feeds(use, st.Viewed) {
		viewed = s.path(use)
	}
	s.outer = append(s.outer, outerGraph{view: s.canvas.Switch(canvas.View{}), viewed: viewed})
	s.moveTo(append(slices.Clip(st.Scope), use), nil)
}

// leaveTo goes out to the graph that lies depth uses below the project, and selects the use that it has left.
func (s *scope) leaveTo(depth int) {
	uses := s.state.Scope
	if depth >= len(uses) {
		return
	}
	left := s.outer[depth]
	s.outer = s.outer[:depth]
	s.canvas.Switch(left.view)
	s.moveTo(uses[:depth], uses[depth:depth+1])
	if id, ok := s.local(left.viewed); ok && left.viewed != s.viewed("") && s.state.Doc.Nodes[id] != nil {
		s.state.Viewed = id
	}
}

func (s *scope) moveTo(uses, selected []graph.NodeID) {
	st := s.state
	st.Scope = uses
	st.Viewed = ""
	st.Compared = ""
	st.Do(ui.Select{})
	st.Do(ui.Learn{})
	s.open()
	st.Do(ui.Select{Nodes: selected})
}

// goTo opens the graph that holds the node at a path, and returns the node's ID there.
// It reports false, and stays where it is, if there is no such node.
func (s *scope) goTo(path graph.NodeID) (graph.NodeID, bool) {
	uses, id, ok := s.state.Project.SplitID(s.state.Catalog, path)
	if !ok {
		return "", false
	}
	shared := 0
	for shared < min(len(uses), len(s.state.Scope)) && uses[shared] == s.state.Scope[shared] {
		shared++
	}
	s.leaveTo(shared)
	for _, use := range uses[shared:] {
		s.enter(use)
	}
	return id, true
}

// inProject turns an edit of the open graph into an edit of the project.
func (s *scope) inProject(e graph.Edit) graph.Edit {
	if within := s.state.Doc.Within; within != "" {
		return graph.Inside{Catalog: s.state.Catalog, Component: within, Edit: e}
	}
	return e
}

// edit changes the open graph in one undo step. If the edit is refused, it tells the user why and returns false.
func (s *scope) edit(e graph.Edit) bool { return s.session.Edit(s.inProject(e)) }

// path returns the name in the project of a node of the open graph.
func (s *scope) path(id graph.NodeID) graph.NodeID { return graph.PathID(s.state.Scope, id) }

// prefix returns what the paths of all the nodes of the open graph begin with.
func (s *scope) prefix() string {
	const id = "-"
	return strings.TrimSuffix(string(s.path(id)), id)
}

// local undoes path. It reports false for a path that does not lead into the open graph.
func (s *scope) local(path graph.NodeID) (graph.NodeID, bool) {
	id, ok := strings.CutPrefix(string(path), s.prefix())
	return graph.NodeID(id), ok
}

// viewed returns the path of the node that the viewer shows while State.Viewed is id.
func (s *scope) viewed(id graph.NodeID) graph.NodeID {
	if id == "" && len(s.outer) > 0 {
		kept := s.outer[len(s.outer)-1].viewed
		if _, _, exists := s.state.Project.SplitID(s.state.Catalog, kept); exists {
			return kept
		}
	}
	return s.path(id)
}

// projectRequest turns a request that names nodes of the open graph into one for the whole project.
func (s *scope) projectRequest(r player.Request) player.Request {
	r.Catalog = r.Doc.Catalog(s.state.Catalog)
	if len(s.state.Scope) == 0 {
		return r
	}
	r.Viewer.Node = s.viewed(r.Viewer.Node)
	r.Viewer.Compare = s.path(r.Viewer.Compare)
	r.Passes.Node = s.path(r.Passes.Node)
	r.Thumbnails.Nodes = slices.Clone(r.Thumbnails.Nodes)
	for i, id := range r.Thumbnails.Nodes {
		r.Thumbnails.Nodes[i] = s.path(id)
	}
	return r
}

// localStatus returns what the player's status says about the nodes of the open graph, under their IDs there.
func (s *scope) localStatus(status player.Status) player.Status {
	if len(s.state.Scope) == 0 {
		return status
	}
	prefix := s.prefix()
	status.Thumbnails = under(prefix, status.Thumbnails)
	status.Costs = under(prefix, status.Costs)
	moving := map[player.Param]effects.Value{}
	for p, v := range status.Moving {
		if id, ok := strings.CutPrefix(string(p.Node), prefix); ok {
			moving[player.Param{Node: graph.NodeID(id), Name: p.Name}] = v
		}
	}
	status.Moving = moving
	return status
}

// under returns the entries whose paths begin with a prefix, without that prefix.
func under[V any](prefix string, byPath map[graph.NodeID]V) map[graph.NodeID]V {
	byID := map[graph.NodeID]V{}
	for path, v := range byPath {
		if id, ok := strings.CutPrefix(string(path), prefix); ok {
			byID[graph.NodeID(id)] = v
		}
	}
	return byID
}

// topLevel returns the state for a pane that shows the whole project even while a component is open.
// It is good for one frame.
func (s *scope) topLevel() *ui.State {
	if len(s.state.Scope) == 0 {
		return s.state
	}
	top := new(ui.State)
	follow := func(do func(ui.Action)) {
		*top = *s.state
		top.Doc = top.Project
		top.Catalog = top.Project.Catalog(s.state.Catalog)
		top.Scope = nil
		top.Selection = ui.Selection{}
		top.Do = do
	}
	follow(func(action ui.Action) {
		if edit, ok := action.(ui.Edit); ok {
			edit.Project = true
			action = edit
		}
		s.state.Do(action)
		follow(top.Do)
	})
	return top
}
