package editor

import (
	"errors"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/app/project"
	"github.com/weft/weft/app/workshop"
	"github.com/weft/weft/effects"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/ui"
	"github.com/weft/weft/ui/code"
	"github.com/weft/weft/ui/dialog"
)

// bench is the code pane and what stands behind it. It outlasts the project, since effects do.
type bench struct {
	pane     code.EffectPane
	follower workshop.Follower
	effect   effects.ID    // that the pane shows
	node     graph.NodeID  // whose selection chose it
	of       effects.ID    // that node's effect at the time
	queue    []code.Action // the first is under way
	expected map[effects.ID]func(*effects.Definition)
}

func (e *editor) effectCommands() []command {
	return []command{
		{name: "New effect…", keys: on(ctrl|shift, "N"), global: true, run: func() { e.openTab(codeTab); e.workshop.pane.AskNew() }},
		{name: "Edit the code", keys: on(0, "E"), divided: true, context: onNodes, enabled: e.hasSubject, run: func() { e.openTab(codeTab) }},
		{name: "Edit a copy", keys: on(shift, "E"), context: onNodes, enabled: e.hasSubject, run: func() { e.work(code.Copy{Effect: e.shownEffect()}) }},
		{name: "Open in your editor", enabled: e.hasSubject, run: e.openOutside},
		{name: "Pack as a zip…", divided: true, enabled: e.hasSubject, run: e.askPack},
	}
}

// shownEffect follows the selection. With none it stays, so that a click on the canvas takes no code away.
func (e *editor) shownEffect() effects.ID {
	w := &e.workshop
	if n := e.Doc.Nodes[e.Selection.Active()]; n != nil && (n.ID != w.node || n.Effect != w.of) {
		w.effect, w.node, w.of = n.Effect, n.ID, n.Effect
	}
	return w.effect
}

func (e *editor) layoutCode(r image.Rectangle) {
	w, id := &e.workshop, e.shownEffect()
	shown := code.Effect{ID: id, Files: w.follower.Files(e.effects.current, id), Problems: slices.Concat(e.Problems, e.effects.findings)}
	w.pane.Layout(e.c, r, shown, e.work)
}

// showProblem goes to a problem's node, and to its line if that lies in an effect.
func (e *editor) showProblem(d diag.Diagnostic) {
	n := e.Doc.Nodes[graph.NodeID(d.Node)]
	if n != nil {
		e.do(ui.Reveal{Node: n.ID})
	}
	if d.Span.File == "" || d.Span.File == e.file.path || project.Ext(d.Span.File) == project.ProgramExt {
		return
	}
	faulty := e.Catalog.Faulty()
	e.shownEffect()
	if i := slices.IndexFunc(faulty, func(id effects.ID) bool {
		return slices.ContainsFunc(e.Catalog.Faults(id), func(f diag.Diagnostic) bool { return f.Span == d.Span })
	}); n != nil {
		e.workshop.effect = n.Effect
	} else if i >= 0 {
		e.workshop.effect = faulty[i]
	} else {
		return
	}
	e.openTab(codeTab)
	e.workshop.pane.GoTo(d.Span)
}

// work carries out the pane's actions one at a time, so that an older save never lands on a newer.
func (e *editor) work(action code.Action) {
	if e.workshop.queue = append(e.workshop.queue, action); len(e.workshop.queue) == 1 {
		e.workOn()
	}
}

func (e *editor) workOn() {
	w, lib, node := &e.workshop, e.effects.current, e.Selection.Active()
	action := w.queue[0]
	e.tasks.start(func() func() {
		made, err := workshop.Do(lib, action)
		return func() {
			e.worked(action, node, made, err)
			if w.queue = w.queue[1:]; len(w.queue) > 0 {
				e.workOn()
			}
		}
	})
}

func (e *editor) worked(action code.Action, node graph.NodeID, made effects.ID, err error) {
	title, arrived := "Cannot open your editor", func(def *effects.Definition) { e.addNew(def) }
	switch a := action.(type) {
	case code.Save:
		if title = "Cannot save " + filepath.Base(a.Disk); err == nil {
			e.workshop.pane.Saved(a)
		}
	case code.Create:
		title = "Cannot create " + a.Name
	case code.Copy:
		title, arrived = "Cannot copy "+string(a.Effect), func(def *effects.Definition) { e.useCopy(node, a.Effect, def) }
	}
	if err != nil {
		e.fail(title, err)
	} else if made != "" {
		e.workshop.expected[made] = arrived
		e.greetEffects()
	}
}

// greetEffects deals with the new effects that the library has now announced.
func (e *editor) greetEffects() {
	for id, arrived := range e.workshop.expected {
		if def, ok := e.Catalog.Lookup(id); ok {
			delete(e.workshop.expected, id)
			arrived(def)
			e.shownEffect()
			e.workshop.effect = id
			e.openTab(codeTab)
		}
	}
}

func (e *editor) useCopy(node graph.NodeID, original effects.ID, def *effects.Definition) {
	if n := e.Doc.Nodes[node]; n != nil && n.Effect == original {
		e.edit(swap{node, def.ID})
	}
	e.toast.tell("Copied to " + string(def.ID) + ", in your own folder")
}

// swap gives a node another effect with the same parameters and ports.
type swap struct {
	node   graph.NodeID
	effect effects.ID
}

func (swap) Label() string { return "Use the copy" }

func (s swap) Apply(doc *graph.Document) (*graph.Document, error) {
	next, n := *doc, *doc.Nodes[s.node]
	next.Nodes, n.Effect = maps.Clone(doc.Nodes), s.effect
	next.Nodes[s.node] = &n
	return &next, nil
}

// openOutside opens the first file of the selected node's effect, which is its shader.
func (e *editor) openOutside() {
	origin, _ := e.effects.current.Origin(e.shownEffect())
	e.tasks.start(func() func() {
		files, _ := origin.Files() // one that cannot be read has none
		return func() {
			if len(files) == 0 || files[0].Disk == "" {
				e.toast.refuse(errors.New("this effect is read-only; Effect > Edit a copy makes one of your own"))
			} else {
				e.work(code.OpenOutside{Disk: files[0].Disk})
			}
		}
	})
}

// keepCode runs then once the user has saved what they typed in the code pane, or given it up.
func (e *editor) keepCode(then func()) {
	unsaved, lib := e.workshop.pane.Unsaved(), e.effects.current
	if len(unsaved) == 0 {
		then()
		return
	}
	var paths []string
	var saves []code.Save
	for _, typed := range unsaved {
		paths, saves = append(paths, typed.File.Disk), append(saves, code.Save{Disk: typed.File.Disk, Text: typed.Text})
	}
	write := func() func() {
		var failures []error
		for _, save := range saves {
			_, err := workshop.Do(lib, save)
			failures = append(failures, err)
		}
		if err := errors.Join(failures...); err != nil {
			return func() { e.fail("Cannot save the code", err) }
		}
		return func() {
			for _, save := range saves {
				e.workshop.pane.Saved(save)
			}
			then()
		}
	}
	e.ask(&dialog.Prompt{Title: "Save the code that you typed?", Text: "If you discard it, it cannot be brought back.\n" + strings.Join(paths, "\n"),
		Answers: []dialog.Answer{{Label: "Cancel"}, {Label: "Discard", Then: then}, {Label: "Save", Then: func() { e.tasks.start(write) }}}})
}
