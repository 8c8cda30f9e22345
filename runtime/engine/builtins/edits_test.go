package builtins

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/weft/weft/effects"
	"github.com/weft/weft/effects/valuenode"
	"github.com/weft/weft/graph"
	"github.com/weft/weft/graph/dsl"
	"github.com/weft/weft/graph/graphtest"
	"github.com/weft/weft/graph/store"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/runtime/engine/enginetest"
	"github.com/weft/weft/runtime/plan"
)

var editSeeds = flag.Int("edits", 4, "how many random series of edits to try")

// editedEffects together have every kind of port and of parameter.
var editedEffects = []effects.ID{
	"synth.checker", "synth.bezierPath", "synth.image", "synth.lettering", "filter.transform", "filter.curves",
	"filter.gradientMap", "filter.trails", "filter.retime", "filter.pathMask", "mixer.blend", "mixer.wipe",
	effects.LayersID, effects.SwitchID, "points.emitParticles", "points.flowField", "points.drawPoints",
	"synth3d.noiseVolume", "filter3d.warpVolume", "render.volumeCloud", "synth3d.primitive3d", "filter3d.merge3d",
	"render.renderScene", "render.depthFog",
}

func TestRandomEditsKeepADocumentWhole(t *testing.T) {
	cat := newFixture(t).Catalog
	ids := editedEffects
	for i, def := range valuenode.All() {
		if i%3 == 0 {
			ids = append(ids, def.ID)
		}
	}
	var planner plan.Planner
	for seed := range *editSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			editor := graphtest.Editor{Random: rand.New(rand.NewPCG(uint64(seed), 1)), Catalog: cat, Effects: ids}
			s := editSeries{Editor: editor, t: t, planner: &planner, doc: graph.New()}
			s.run(100)
		})
	}
}

// editSeries applies random edits to one document, and checks the result of each.
type editSeries struct {
	graphtest.Editor
	t       *testing.T
	planner *plan.Planner
	doc     *graph.Document
	edit    graph.Edit // the latest
}

func (s *editSeries) run(edits int) {
	defer func() {
		if fault := recover(); fault != nil {
			s.fail("panic: %v\n%s", fault, debug.Stack())
		}
	}()
	saved := s.save(s.doc)
	for i := range edits {
		s.edit = s.choose(i)
		next, err := s.edit.Apply(s.doc)
		if s.save(s.doc) != saved {
			s.fail("the edit modified its argument")
		}
		if err != nil || next == s.doc {
			continue
		}
		saved = s.save(next)
		if again, _ := s.edit.Apply(s.doc); s.save(again) != saved {
			s.fail("the edit has two results:\n%s", cmp.Diff(saved, s.save(again)))
		}
		if keepsPicture(s.edit, s.doc, s.Catalog) {
			s.checkSameWork(s.doc, next)
			for _, scene := range next.SceneIDs() {
				before, _ := graph.RecallScene{ID: scene}.Apply(s.doc) // The scene exists.
				after, _ := graph.RecallScene{ID: scene}.Apply(next)
				s.checkSameWork(before, after)
			}
		}
		s.checkOpens(next, saved)
		s.checkProgram(next)
		s.checkPlan(next)
		s.doc = next
	}
}

// choose returns the edit for a step. The first steps paste whole chains, since random wires seldom make one.
func (s *editSeries) choose(step int) graph.Edit {
	switch {
	case step < 2:
		def, _ := s.Catalog.Lookup(editedEffects[s.Random.IntN(len(editedEffects))])
		return graph.Paste{Fragment: enginetest.Import(s.t, s.Catalog, dsl.Example(def, s.Catalog), 1, 1)}
	case s.Random.IntN(40) == 0:
		text := dsl.ExportForEditing("", s.doc, s.Catalog)
		if doc, _ := dsl.ImportOver(s.doc, "", text, s.Catalog); doc != nil {
			return graph.Replace{With: doc}
		}
	}
	return s.Edit(s.doc)
}

func (s *editSeries) fail(format string, args ...any) {
	s.t.Helper()
	edit := s.edit
	place := ""
	if inside, ok := edit.(graph.Inside); ok {
		edit = inside.Edit
		place = " inside " + string(inside.Component)
	}
	before, _ := store.Marshal("", s.doc)
	s.t.Fatalf("%s\nafter %T%+v%s of\n%s", fmt.Sprintf(format, args...), edit, edit, place, before)
}

func (s *editSeries) save(doc *graph.Document) string {
	data, err := store.Marshal("", doc)
	if err != nil {
		s.fail("it cannot be saved: %v", err)
	}
	return string(data)
}

var sameContents = cmp.Options{
	cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(diag.Span{}), cmpopts.EquateComparable(graph.Target{}),
}

func (s *editSeries) checkOpens(doc *graph.Document, saved string) {
	opened, findings := store.Unmarshal("", []byte(saved))
	if findings != nil {
		s.fail("it does not open cleanly: %v", findings)
	}
	if diff := cmp.Diff(doc, opened, sameContents); diff != "" {
		s.fail("it opens changed:\n%s", diff)
	}
}

func (s *editSeries) checkProgram(doc *graph.Document) {
	text, findings := dsl.Export(doc, s.Catalog)
	if findings.HasErrors() {
		s.fail("it cannot be exported: %v", findings.Err())
	}
	imported, findings := dsl.Import("", text, s.Catalog)
	if imported == nil {
		s.fail("its program cannot be imported: %v\n%s", findings.Err(), text)
		return
	}
	if diff := cmp.Diff(s.meaning(doc), s.meaning(imported)); diff != "" {
		s.fail("its program means something else:\n%s\n%s", diff, text)
	}
}

// meaning describes the top level of a document, and each of its own components.
func (s *editSeries) meaning(doc *graph.Document) string {
	cat := doc.Catalog(s.Catalog)
	text := graphtest.Meaning(doc, cat)
	for _, id := range doc.ComponentIDs() {
		if doc.OwnsComponent(id) {
			open, _ := doc.Open(cat, id)
			text += string(id) + "\n" + graphtest.Meaning(doc.Components[id].Body, open.Catalog(cat))
		}
	}
	return text
}

// checkPlan plans the document as the editor does, and asks that plan to follow the edit backwards.
func (s *editSeries) checkPlan(doc *graph.Document) {
	doc.Shapes(s.Catalog)
	p, _ := s.planner.Compile(doc, s.Catalog, plan.Options{Watch: doc.ExpandedIDs(s.Catalog)})
	if p != nil {
		p.Changes(doc, s.doc)
	}
}

// keepsPicture reports whether an edit of a document promises to leave its picture as it is.
func keepsPicture(edit graph.Edit, doc *graph.Document, cat *effects.Catalog) bool {
	switch edit := edit.(type) {
	case graph.Inside:
		open, _ := doc.Open(cat, edit.Component)
		return keepsPicture(edit.Edit, open, cat)
	case graph.Unpack:
		return !doc.Nodes[edit.Node].Bypass
	case graph.Expose:
		_, exists := doc.Control(edit.Name)
		return !exists
	case graph.MakeComponent, graph.MakeUnique, graph.RenameComponent, graph.RenameControl, graph.MoveControl,
		graph.Rename, graph.GroupNodes, graph.Tidy:
		return true
	}
	return false
}

// checkSameWork compares the work of two documents, unless a mask or a layer has come or gone. Exposing a mix of 1
// adds a mask. Unpacking turns a mask into other nodes, and drops a layer whose input has no wire.
func (s *editSeries) checkSameWork(doc, next *graph.Document) {
	before, partsBefore := s.work(doc)
	after, partsAfter := s.work(next)
	if diff := cmp.Diff(before, after); diff != "" && partsBefore == partsAfter {
		s.fail("the picture changes:\n%s", diff)
	}
}

// work describes each node that draws a part of the output, with its size, its span and its values at one time.
// It also counts the parts of the document's masks and layers.
func (s *editSeries) work(doc *graph.Document) (nodes []string, parts int) {
	p, _ := s.planner.Compile(doc, s.Catalog, plan.Options{})
	expanded, err := doc.Expand(s.Catalog)
	if p == nil || err != nil {
		return nil, 0
	}
	for _, n := range expanded.Nodes {
		if use := expanded.Nodes[n.Scope]; n.UsesMask() || use != nil && use.Effect == effects.LayersID {
			parts++
		}
	}
	sampler := expanded.Sampler(s.Catalog)
	for _, planned := range p.Nodes {
		n := expanded.Nodes[planned.Path.Canvas()]
		def, known := s.Catalog.Lookup(planned.Effect)
		if n == nil || !known || len(planned.Params) == 0 {
			continue
		}
		text := fmt.Sprint(planned.Effect, n.Resolution, n.Active)
		for _, name := range def.ParamNames() {
			text += fmt.Sprintf(" %s=%.5v", name, sampler.Value(n.ID, name, 0.7))
		}
		nodes = append(nodes, text)
	}
	slices.Sort(nodes)
	return nodes, parts
}
